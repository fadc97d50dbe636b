package page

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/topics"
)

// mostRows bounds the lists of files, warnings, reasons and edits.
const mostRows = 30

func (b *builder) about() about {
	folder := commonFolder(b.files)
	// message fits a warning for the page, without the inputs' folder.
	message := func(text string) string {
		if len(folder) > len("./") {
			text = strings.ReplaceAll(text, filepath.FromSlash(folder), "")
		}
		return display.Clip(text, longestNote)
	}
	warnings := slices.Concat(b.summary.Warnings, b.study.Model.Warnings, b.codeWarnings(), reports.TrendWarnings(b.study),
		reports.LikenessWarnings(b.study.Likeness))
	a := about{
		Methods:    methodsParagraph(b.study, b.summary, b.options),
		References: referencesOf(b.study),
		Warnings:   each(first(mostRows, warnings), message),
		Tables:     []table{readTable(b.summary), b.filesTable(folder), b.skippedTable(message), b.settingsTable()},
	}
	if updates := b.options.Updates; len(updates) > 0 {
		rows := each(first(mostRows, updates), func(u Update) []string {
			return []string{display.Number(u.Added), display.Number(u.Corrected), cmp.Or(selectionClause(u.Reading), "no selection")}
		})
		a.Tables = append(a.Tables, table{"Updates", rowsNote(len(updates), "run.json"), []string{"Articles added", "Corrected", "Read"}, rows})
	}
	if edits := b.study.Edits; len(edits) > 0 {
		rows := each(first(mostRows, edits), editRow)
		a.Tables = append(a.Tables, table{"Edits", rowsNote(len(edits), "run.json"), []string{}, rows})
	}
	return a
}

func rowsNote(rows int, file string) string {
	if rows <= mostRows {
		return ""
	}
	return fmt.Sprintf("The first %d of %s. The rest are in %s.", mostRows, display.Number(rows), file)
}

func readTable(s corpus.Summary) table {
	return table{"What was read", "", []string{}, [][]string{
		{"Records", fmt.Sprintf("%s: %s, and %s skipped", display.Number(s.Records), display.Count(s.Articles, "article"),
			display.Number(s.Skipped))},
		{"Dates", chart.DateName(s.First) + " to " + chart.DateName(s.Last)},
		{"Words", display.Number(s.Words)},
		{"Language", languageName(s.Language)},
		{"Terms", fmt.Sprintf("%s, with %s", display.Number(s.Terms), display.Count(s.Phrases, "phrase"))},
		{"Reprints and near-duplicates", display.Number(s.Duplicates)},
	}}
}

// filesTable leaves out the folder that the files share, which may name the user.
func (b *builder) filesTable(folder string) table {
	if b.options.NoQuotes {
		return formatsTable(b.files)
	}
	rows := each(first(mostRows, b.files), func(f source.File) []string {
		var columns []string
		for role, column := range f.Columns.Roles() {
			columns = append(columns, fmt.Sprintf("%s from “%s”", role, display.Clip(column, longestWord)))
		}
		name := display.Clip(strings.TrimPrefix(filepath.ToSlash(f.Path), folder), longestTitle)
		return []string{name, f.Format, display.Number(f.Records), strings.Join(columns, ", ")}
	})
	return table{"Files", rowsNote(len(b.files), "run.json"), []string{"File", "Format", "Records", "Columns"}, rows}
}

func formatsTable(files []source.File) table {
	count, records := map[string]int{}, map[string]int{}
	for _, f := range files {
		count[f.Format]++
		records[f.Format] += f.Records
	}
	rows := each(slices.Sorted(maps.Keys(count)), func(format string) []string {
		return []string{cmp.Or(format, "unreadable"), display.Number(count[format]), display.Number(records[format])}
	})
	return table{"Files", "run.json names each file.", []string{"Format", "Files", "Records"}, rows}
}

func (b *builder) skippedTable(message func(string) string) table {
	if b.summary.Skipped == 0 {
		return table{"What was skipped", "Nothing: every record became an article.", []string{}, [][]string{}}
	}
	rows := each(first(mostRows, b.skipReasons), func(r reports.SkipReason) []string {
		return []string{message(r.Reason), display.Number(r.Records)}
	})
	note := fmt.Sprintf("skipped.csv lists the %s.", display.Count(b.summary.Skipped, "record"))
	return table{"What was skipped", note, []string{"Reason", "Records"}, rows}
}

func (b *builder) settingsTable() table {
	s, r := b.study, b.options.Reading
	t := table{"What was set", "run.json holds every setting.", []string{}, nil}
	add := func(applies bool, name string, value any) {
		if applies {
			t.Rows = append(t.Rows, []string{name, display.Clip(fmt.Sprint(value), longestNote)})
		}
	}
	chosen := func(value any, automatic bool) string {
		if automatic {
			return fmt.Sprint(value, " (chosen from the archive)")
		}
		return fmt.Sprint(value)
	}
	add(true, "Version", "themeflow "+reports.Version())
	add(!b.options.Labelled, "Themes fitted", chosen(len(s.Model.Themes), s.Options.Topics.K == 0 && s.Scores == nil))
	add(b.options.Labelled, "Themes fitted", fmt.Sprint(len(s.Model.Themes), ", to another archive"))
	if s.Scores != nil {
		add(true, "Themes from codes", fmt.Sprintf("%d, learnt from %s", s.Model.Codes(), s.Scores.Describe()))
	}
	add(true, "Seed", s.Model.Options.Seed)
	add(s.Model.Options.Textbook, "Model", "the textbook setting")
	add(len(s.Model.Options.Keywords) > 0, "Themes from keywords", len(s.Model.Options.Keywords))
	add(true, "Period", chosen(chart.PeriodName(s.Cycles.Options.Period), s.Options.Cycles.Period.IsZero()))
	add(s.Cycles.Options.Window > 1, "Sliding window", display.Count(s.Cycles.Options.Window, "period"))
	add(s.Cycles.Options.Group != "", "Groups", s.Cycles.Options.Group)
	add(s.Cycles.Options.Cluster != "", "Clusters", s.Cycles.Options.Cluster)
	add(s.Cycles.Options.Measure != "", "Shares of", s.Cycles.Options.Measure)
	if len(s.Graph.Spans) > 0 {
		add(true, "Interval of the graph", chosen(chart.PeriodName(s.Graph.Interval), s.Options.Graph.Interval.IsZero()))
		add(s.Graph.Overlap > 0, "Overlap of intervals", percent(s.Graph.Overlap))
		add(true, "Threshold of a transition", fmt.Sprintf("%.2f nats (%s)", s.Graph.Threshold, thresholdOrigin(s)))
	}
	add(refitsOf(s) > 0, "Refits", refitsOf(s))
	iterations := max(0, len(s.Model.Training.LogLikelihood)-1)
	add(true, "Baum-Welch", fmt.Sprintf("%s; %s", display.Count(iterations, "iteration"), s.Model.Training.Stopped))
	if len(b.options.Updates) == 0 { // otherwise each reading has its own selection, which the methods give
		add(!r.From.IsZero(), "Articles from", r.From)
		add(!r.To.IsZero(), "Articles up to", r.To)
		add(len(r.Where) > 0, "Articles selected by", strings.Join(r.Where, ", "))
		add(r.DropDuplicates, "Duplicates", "dropped")
	}
	add(r.DateOrder != "", "Order of dates", r.DateOrder)
	add(r.DaysSince != "", "Days counted since", r.DaysSince)
	add(r.Encoding != "", "Encoding", r.Encoding)
	add(len(r.StopWords) > 0, "Further stop words", strings.Join(r.StopWords, ", "))
	add(len(r.KeepWords) > 0, "Words kept", strings.Join(r.KeepWords, ", "))
	add(r.MinCount > 0, "Fewest articles of a term", r.MinCount)
	add(r.MaxShare > 0, "Largest share of articles of a term", percent(r.MaxShare))
	add(r.MaxTerms > 0, "Most terms", display.Number(r.MaxTerms))
	add(r.NoPhrases, "Phrases", "not sought")
	add(r.KeepBoilerplate, "Boilerplate", "kept")
	return t
}

func editRow(e topics.Edit) []string {
	switch {
	case e.Rename != 0:
		return []string{"Renamed", fmt.Sprintf("theme %d as “%s”", e.Rename, display.Clip(e.Name, longestName))}
	case e.Hide != "":
		return []string{"Hid", "a word from the names and lists"}
	case e.Drop != 0:
		return []string{"Dropped", fmt.Sprintf("theme %d", e.Drop)}
	}
	return []string{"Merged", "themes " + strings.Join(each(e.Merge, strconv.Itoa), ", ")}
}
