package reports

import (
	"fmt"
	"io"
	"slices"

	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/audit"
)

// AuditSheet is the table that coders fill in. Nothing in it shows the model's choice.
func AuditSheet(items []audit.Item) *table.Table {
	type row struct{ Item, Theme, Notes, Passage, Choices string }
	var rows []row
	for _, item := range items {
		rows = append(rows, row{Item: item.Code, Passage: item.Text, Choices: item.Choices})
	}
	return table.Of(rows)
}

// Codebook lists the answers that a coder can give.
func Codebook(themes []topics.Theme) *table.Table {
	const wordsShown = 15
	type row struct {
		Theme       int
		Name, Words string
	}
	rows := []row{{Name: "none", Words: "the passage is about none of these themes"}}
	for _, theme := range themes {
		rows = append(rows, row{Theme: theme.Number, Name: theme.Name, Words: leadingWords(theme.Words, wordsShown)})
	}
	return table.Of(rows)
}

type precision struct {
	Items                int
	Precision, Low, High float64 `as:"percent"`
}

func precisionOf(a audit.Accuracy) precision {
	return precision{Items: a.Items, Precision: a.Precision.Share, Low: a.Precision.Low, High: a.Precision.High}
}

type recall struct {
	Recall, RecallLow, RecallHigh float64 `as:"percent"`
	F1                            float64 `as:"percent"`
	F1Low                         float64 `as:"percent" name:"f1_low"`
	F1High                        float64 `as:"percent" name:"f1_high"`
}

func recallOf(a audit.Accuracy) recall {
	return recall{
		Recall: a.Recall.Share, RecallLow: a.Recall.Low, RecallHigh: a.Recall.High,
		F1: a.F1.Share, F1Low: a.F1.Low, F1High: a.F1.High,
	}
}

type themeScore struct {
	Theme int
	Name  string
	precision
	Instead      *int
	InsteadShare *float64 `as:"percent"`
	recall
}

type agreement struct {
	Items     int
	Agreement float64 `as:"percent"`
	Alpha     float64
}

// WriteAuditScores prints an audit's outcome. CSV is one table, with a row for each theme,
// for all themes together, for each coder against the model, and for the coders among themselves.
func WriteAuditScores(w io.Writer, s *audit.Scores, format table.Format) error {
	var between []agreement
	if s.Shared > 0 {
		between = append(between, agreement{Items: s.Shared, Agreement: s.Agreement, Alpha: s.Alpha})
	}
	return writeSections(w, format, append(accuracySections(s, format),
		section{"coders", table.Of(s.Coders).Titled("Each coder against the model, with Cohen's kappa")},
		section{"between_coders", table.Of(between).Titled("The coders among themselves, with Krippendorff's alpha")},
	))
}

// accuracySections have recall only if it was measured. A terminal is too narrow for it beside a theme's precision.
func accuracySections(s *audit.Scores, format table.Format) []section {
	type accuracy struct {
		precision
		recall
	}
	var rows []themeScore
	for _, t := range s.Themes {
		row := themeScore{Theme: t.Theme, Name: t.Name, precision: precisionOf(t.Accuracy), recall: recallOf(t.Accuracy)}
		if t.InsteadShare > 0 {
			row.Instead, row.InsteadShare = &t.Instead, &t.InsteadShare
		}
		rows = append(rows, row)
	}
	themes := table.Of(rows).Titled("Precision of each theme, with its 95% interval and the commonest other answer (0 is none)")
	overall := table.Of([]accuracy{{precisionOf(s.Overall), recallOf(s.Overall)}}).Titled("All themes, weighted by their words")
	switch ofRecall := table.Columns[recall](); {
	case !s.Weighted:
		themes.Drop(ofRecall...)
		overall.Drop(ofRecall...)
		overall.Title = "All coded themes, weighted by their numbers of passages"
	case format == table.Terminal:
		recalls := table.Of(rows).Titled("Recall and F1 of each theme, with their 95% intervals")
		recalls.Keep(append([]string{"theme", "name"}, ofRecall...))
		themes.Drop(ofRecall...)
		return []section{{"themes", themes}, {"recall", recalls}, {"overall", overall}}
	}
	return []section{{"themes", themes}, {"overall", overall}}
}

// A section is one of several tables that a command prints.
type section struct {
	name string
	*table.Table
}

// writeSections gives JSON an array for each name, and CSV a column "part" that holds the name.
func writeSections(w io.Writer, format table.Format, sections []section) error {
	var tables []*table.Table
	byName := map[string]*table.Table{}
	for _, s := range sections {
		tables = append(tables, s.Table)
		byName[s.name] = s.Table
	}
	switch format {
	case table.CSV:
		return stack(sections).Write(w, format)
	case table.JSON:
		return table.WriteJSON(w, byName)
	}
	return writeInTerminal(w, tables)
}

// writeInTerminal prints those of the tables that have rows, with empty lines between.
func writeInTerminal(w io.Writer, tables []*table.Table) error {
	for i, t := range tables {
		if len(t.Rows) == 0 {
			continue
		}
		if i > 0 {
			fmt.Fprintln(w)
		}
		if err := t.Write(w, table.Terminal); err != nil {
			return err
		}
	}
	return nil
}

// stack puts tables under each other, with the columns of all.
func stack(sections []section) *table.Table {
	stacked := &table.Table{Columns: []string{"part"}}
	for _, s := range sections {
		for _, column := range s.Columns {
			if !slices.Contains(stacked.Columns, column) {
				stacked.Columns = append(stacked.Columns, column)
			}
		}
	}
	for _, s := range sections {
		for _, row := range s.Rows {
			cells := []table.Cell{table.Text(s.name)}
			for _, column := range stacked.Columns[1:] {
				cells = append(cells, s.Cell(row, column))
			}
			stacked.Rows = append(stacked.Rows, cells)
		}
	}
	return stacked
}
