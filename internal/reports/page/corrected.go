package page

import (
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics/correction"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/study"
)

var correctionReferences = []string{
	"Angelopoulos, A. N., Bates, S., Fannjiang, C., Jordan, M. I. and Zrnic, T. (2023). Prediction-powered inference. " +
		"Science, 382(6671), 669–674.",
	"Egami, N., Hinck, M., Stewart, B. M. and Wei, H. (2023). Using imperfect surrogates for downstream inference: " +
		"design-based supervised learning for social science applications of large language models. " +
		"In Advances in Neural Information Processing Systems 36.",
}

// referencesOf lists the works that a study's methods paragraph cites.
func referencesOf(s *study.Study) []string {
	if s.Cycles.Correction == nil {
		return references
	}
	return slices.Sorted(slices.Values(slices.Concat(references, correctionReferences)))
}

// describeCorrection takes the place of the sentences on the model's own shares.
func (p *paragraph) describeCorrection(r *lifecycle.Result) {
	c := r.Correction
	p.say("A theme’s strength is the share of all %s that the coders would have given to it, by %s. "+
		"We estimated it as the model’s predicted share plus the weighted mean error on %s, "+
		"as in design-based supervised learning (Egami et al. 2023) and prediction-powered inference (Angelopoulos et al. 2023).",
		r.Options.Measure, chart.PeriodName(r.Options.Period), chart.SampleName(c))
	p.sayIf(c.Stratified, "They were drawn at random with known, unequal chances, and weighted by the inverse of those.")
	p.sayIf(!c.Stratified, "They were taken to be a random sample of the archive, "+
		"and did not plainly differ from it in date, length or predicted theme.")
	p.sayIf(c.CrossValidated, "Every article was predicted by a model that had not seen its codes.")
	p.sayIf(c.Whole && r.Options.Measure != lifecycle.OfArticles, "An article’s prediction was the mean of its own theme and its passages’ shares.")
	p.sayIf(c.Scale < 1, "Predictions were multiplied by %.2f, the slope of the coders’ answers on them.", c.Scale)
	p.say("The 95%% intervals allow for the sampling of the coded text, and take the archive and the coders’ answers as given. "+
		"A share needs at least %d coded items. Events were tested on the corrected shares.", correction.LeastDraws)
	p.sayIf(len(r.Groups) > 0, "So were the differences between groups.")
	plain := 0
	for _, cycle := range r.Cycles {
		if !cycle.Corrected {
			plain++
		}
	}
	counted := "words that lie in the model’s passages"
	if r.Options.Measure == lifecycle.OfArticles {
		counted = "articles that the model gives to the theme"
	}
	p.sayIf(plain > 0, "For %s that the coders could not choose, the strength is the uncorrected share of all %s, "+
		"with intervals that treat %s as the independent units.", display.Count(plain, "theme"), counted, unitsOf(r))
	p.sayIf(c.Added > 0, "Periods with any of the %s that came after the sample was drawn are left out of the corrected shares.",
		display.Count(c.Added, "article"))
}

// stated writes a share for a sentence. A corrected one rests on a sample, so it has its interval.
func stated(line *chart.Line, e lifecycle.Estimate) string {
	if line.Cycle.Corrected {
		return withInterval(e)
	}
	return percent(e.Share)
}

// caveat is what the reader of a corrected report must know of a statement about a theme's shares. It is often empty.
func (b *builder) caveat(line *chart.Line) string {
	switch {
	case b.Correction == nil:
		return ""
	case !line.Cycle.Corrected:
		return "These are the model’s own shares, not corrected."
	case b.Correction.Added > 0:
		return b.reachNote()
	}
	return ""
}

// qualified ends a statement with its caveat.
func (b *builder) qualified(words sentence, line *chart.Line) sentence {
	if caveat := b.caveat(line); caveat != "" {
		return say("{} {}", words, caveat)
	}
	return words
}

func (b *builder) reachNote() string {
	return fmt.Sprintf("The shares are of %s only, and of no period with articles that came after the coded sample.", b.rangeName(b.Correction.Reach))
}

// correctionNote follows the lede, whose figures it qualifies.
func (b *builder) correctionNote() string {
	note := b.CorrectionNote(b.Stack)
	if b.Correction != nil && b.Correction.Added > 0 {
		note += " " + b.reachNote()
	}
	return note
}

// coverage is corrected if the background is, in every period.
func (b *builder) coverage() fact {
	switch {
	case b.Correction == nil:
		return fact{"Words that lie in a theme", percent(b.Total.Coverage)}
	case b.Corrects(0) && b.Correction.Added == 0:
		return fact{"In a theme, corrected", percent(1 - b.Overall(0).Share)}
	}
	return fact{"Words in the model’s passages", percent(b.Total.Coverage)}
}

// shareLabel heads a theme's share of the whole archive.
func (b *builder) shareLabel(line *chart.Line) string {
	switch {
	case b.Correction == nil:
		return b.ofAll("Share")
	case !line.Cycle.Corrected:
		return b.ofAll("Share") + ", not corrected"
	case b.Correction.Added > 0:
		return "Corrected share of the sampled periods"
	}
	return b.ofAll("Share") + ", corrected"
}
