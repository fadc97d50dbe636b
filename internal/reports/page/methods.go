package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/evolution"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/study"
)

var references = []string{
	"Mei, Q. and Zhai, C. (2005). Discovering evolutionary theme patterns from text: an exploration of temporal text mining. " +
		"In Proceedings of the 11th ACM SIGKDD International Conference on Knowledge Discovery in Data Mining, 198–207.",
	"Rabiner, L. R. (1989). A tutorial on hidden Markov models and selected applications in speech recognition. " +
		"Proceedings of the IEEE, 77(2), 257–286.",
}

// Methods is the report's methods paragraph and its references, as plain text.
func Methods(s *study.Study, o Options) string {
	return methodsParagraph(s, s.Archive.Summary(), o) + "\n\n" + strings.Join(referencesOf(s), "\n\n") + "\n"
}

// A paragraph collects the sentences that apply to a run.
type paragraph []string

func (p *paragraph) say(format string, values ...any) {
	*p = append(*p, fmt.Sprintf(format, values...))
}

func (p *paragraph) sayIf(applies bool, format string, values ...any) {
	if applies {
		p.say(format, values...)
	}
}

func methodsParagraph(s *study.Study, summary corpus.Summary, o Options) string {
	var p paragraph
	p.describeArchive(s, summary, o)
	p.describeVocabulary(s, summary, o)
	p.describeOrigin(s, o)
	p.describeModel(s)
	p.sayIf(len(o.Updates) > 0, "The themes were held fixed in each update, which labelled the text again.")
	p.describeEdits(s)
	p.say("The %s cover %s of all words.", display.Count(len(s.Labels.Passages), "passage"), percent(s.Cycles.Total.Coverage))
	p.describeTime(s)
	return display.Printable(strings.Join(p, " "))
}

func (p *paragraph) describeArchive(s *study.Study, summary corpus.Summary, o Options) {
	p.say("We analysed %s (%s, in %s) dated %s to %s, with themeflow %s, which follows the method of Mei and Zhai (2005).",
		display.Count(summary.Articles, "article"), display.Count(summary.Words, "word"), languageName(summary.Language),
		chart.DateName(summary.First), chart.DateName(summary.Last), reports.Version())
	p.sayIf(s.Options.Excerpt != "", "%s", chart.ExcerptNote(s))
	p.describeReadings(s, o)
	p.sayIf(summary.Skipped > 0, "The input held %s, of which %s could not be used or fell outside the selection.",
		display.Count(summary.Records, "record"), display.Number(summary.Skipped))
	p.describeJoins(o.Joins)
	p.sayIf(summary.Duplicates > 0, "Reprints and near-duplicates (%s) count in the trends, "+
		"but are not fitted on, nor treated as independent evidence.", display.Count(summary.Duplicates, "article"))
}

func (p *paragraph) describeVocabulary(s *study.Study, summary corpus.Summary, o Options) {
	reading := o.Reading
	p.sayIf(stemmed(summary.Language), "Words were reduced to their stems with Snowball.")
	removed := "stop words, numbers and very rare or very common words"
	if len(reading.StopWords) > 0 && !o.Labelled {
		removed = fmt.Sprintf("stop words (%s added by us), numbers and very rare or very common words",
			display.Number(len(reading.StopWords)))
	}
	p.say("Without %s, the vocabulary had %s, including %s.",
		removed, display.Count(summary.Terms, "term"), display.Count(summary.Phrases, "phrase"))
	p.sayIf(len(reading.KeepWords) > 0 && !o.Labelled, "We exempted %s from those rules.", display.Count(len(reading.KeepWords), "word"))
	known := len(s.Model.Background)
	p.sayIf(known < summary.Terms, "The model knows %s of the terms; the rest were not in the vocabulary of its fit.", display.Number(known))
	boilerplate := len(s.Vocabulary.Boilerplate())
	p.sayIf(boilerplate > 0, "The words of boilerplate (%s) were treated as stop words.", display.Count(boilerplate, "recurring sentence"))
	p.sayIf(s.Vocabulary.KeepsBoilerplate, "Boilerplate was kept.")
}

func (p *paragraph) describeModel(s *study.Study) {
	m := s.Model
	pieces := display.Count(m.Training.Windows, "window") + " of text, starting from a clustering of them"
	if m.Options.Textbook {
		pieces = "text from " + display.Count(m.Training.Windows, "article") + ", each as one document, from a random start"
	}
	if s.Scores != nil {
		p.describeLearning(s)
	}
	p.sayIf(m.Labelling.BySentence && s.Scores == nil, "We clustered %s of text into %s, whose words may change over %s (seed %d).",
		display.Count(m.Training.Windows, "window"), display.Count(len(m.Themes), "theme"), display.Count(len(m.Eras), "era"),
		m.Options.Seed)
	p.sayIf(!m.Labelling.BySentence,
		"A mixture of %s and a fixed background was fitted by expectation-maximisation to %s (seed %d).",
		display.Count(len(m.Themes), "theme"), pieces, m.Options.Seed)
	p.describeKeywords(m.Options.Keywords)
	p.say("The themes and the background are the %s states of a hidden Markov model "+
		"in which themes connect only through the background. "+
		"Its transitions were trained by the Baum-Welch algorithm, and the Viterbi algorithm labelled the text (Rabiner 1989).",
		display.Number(len(m.Themes)+1))
	p.sayIf(m.Options.Textbook, "The state may change at any word. That training saw %s of terms.", display.Count(m.Training.Terms, "use"))
	p.sayIf(m.Labelling.BySentence, "The state changes only between sentences. "+
		"The themes’ words were estimated again from the sentences that each was given, "+
		"allowing for each era’s use of words%s.", testOfPassages(m))
	p.sayIf(!m.Labelling.BySentence && !m.Options.Textbook,
		"Passages were moved to sentence boundaries, and kept only where their words were clearly more likely under their theme "+
			"than under the background.")
	p.sayIf(refitsOf(s) > 0, "To see which themes recur, the fit was made again %s, each time on four fifths of its articles.",
		display.Count(refitsOf(s), "time"))
	p.describeValidation(s.Scores)
}

// testOfPassages is a clause on which passages were kept. Those of a code need no evidence.
func testOfPassages(m *topics.Model) string {
	const test = "was kept only where its words were clearly more likely under its theme than under the background"
	switch m.Codes() {
	case 0:
		return ", and a passage " + test
	case len(m.Themes):
		return ""
	}
	return ", and a passage of a theme that is no code " + test
}

func (p *paragraph) describeTime(s *study.Study) {
	o, g := s.Cycles.Options, s.Graph
	if s.Cycles.Correction != nil {
		p.describeCorrection(s.Cycles)
	}
	counted := "words that lie in its passages"
	if o.Measure == lifecycle.OfArticles {
		counted = "articles that it fits better than any other theme does"
	}
	p.sayIf(s.Cycles.Correction == nil, "A theme’s strength is the share of all %s, by %s. "+
		"Its 95%% intervals treat %s as the independent units, and need at least %d of them.",
		counted, chart.PeriodName(o.Period), unitsOf(s.Cycles), lifecycle.MinArticles)
	if c := s.Cycles.Clustering; c != nil {
		p.say("Tests of events and of differences between groups use the %s by %s, with a cluster-robust variance and Student’s t. "+
			"Relations between themes and changes of wording are tested over articles.", display.Count(c.Count, "cluster"), display.Clip(o.Cluster, longestName))
		p.sayIf(c.Blank > 0, "Articles without a value (%s) form one cluster.", display.Number(c.Blank))
		p.sayIf(c.Moved > 0, "A reprint belongs to the cluster of its original.")
	}
	p.sayIf(s.Cycles.Correction == nil && s.Fitted.Sample != nil, "The shares are not corrected for the model’s errors.")
	p.say("A rise, fall or peak is reported only where the rate of the theme’s leading words in the whole text bears it out.")
	p.sayIf(o.Window > 1, "Curves and their peaks use a sliding window of %d periods.", o.Window)
	p.sayIf(o.Group != "", "Groups by %s were each measured on their own %s.", display.Clip(o.Group, longestName), o.Measure)
	p.sayIf(s.Cycles.GroupsOverlap(), "An article with several values counts in the group of each.")
	if len(g.Spans) == 0 {
		return
	}
	fitted := each(g.Intervals, func(i evolution.Interval) int { return i.Articles })
	p.say("For the evolution graph, themes were fitted again within each of %d intervals, on text from at most %s in each, "+
		"and linked where the smoothed Kullback-Leibler divergence of the later from the earlier was under %.2f nats.",
		len(g.Intervals), display.Count(slices.Max(fitted), "article"), g.Threshold)
	p.say("That threshold was %s.", thresholdOrigin(s))
	p.sayIf(g.EventsChecked, "A birth, death, split or merge is reported only where word counts and a second fit bear it out.")
	p.sayIf(g.Overlap > 0, "Intervals overlapped by %s.", percent(g.Overlap))
}

func thresholdOrigin(s *study.Study) string {
	switch {
	case s.Graph.Calibrated:
		return "calibrated on pairs of themes from the same interval"
	case s.Fitted.GraphOptions.Threshold > 0:
		return "set by us"
	}
	return "the default, since the intervals had too few themes to calibrate one"
}

// unitsOf names the independent units.
func unitsOf(r *lifecycle.Result) string {
	if r.Clustering == nil {
		return "articles"
	}
	return "the values of " + display.Clip(r.Options.Cluster, longestName)
}

func languageName(code string) string {
	if l, err := language.Find(code); err == nil && code != language.Undetermined {
		return l.Name
	}
	return "an unidentified language"
}

func stemmed(code string) bool {
	l, err := language.Find(code)
	return err == nil && l.HasStemmer()
}
