package reports

import (
	"iter"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/table"
)

// RateWords is the number of words that a rate of uses is stated for.
const RateWords = 1e6

// A TermCount says how often a query is used. Period is empty in a total, and Group unless groups are compared.
type TermCount struct {
	Query, Period         string
	Uses, Articles        float64 `as:"count"` // Its uses, and the articles that have any
	Rate, Low, High       float64 // Uses per million words, with a 95% interval
	AllArticles, AllWords float64 `as:"count"` // The denominators
	Group                 string
}

// A TermForm is a spelling that a query found.
type TermForm struct {
	Query, Form    string
	Uses, Articles int
}

// A TermUse is a line of a concordance.
type TermUse struct {
	Query, ID, Date    string
	Left, Match, Right string // Together they are the text, on one line
	Theme              int32  // That of the passage, or 0
	Start, End         int32  // As for a passage
	Title              string
	Others             []string // The input's other columns
}

// A TermCompany is a term that keeps a query company in one era.
type TermCompany struct {
	Query          string
	From, To       string // The dates of the era's first and last use
	Rank           int
	Word           string
	Uses, Articles int     // In the sentences that have the query
	Lift           float64 // Its uses there, over those that chance would give
	Score          float64 // The log-likelihood ratio, G²
}

// A TermTheme is a theme whose passages hold uses of a query.
type TermTheme struct {
	Query          string
	Theme          int
	Uses, Articles int
	Share          float64 `as:"percent"` // Of the query's uses
	Rate           float64 // Per million of the theme's words
	Name           string
}

// TermCounts makes a table without the columns that its rows leave empty. For a terminal, it draws the rates as bars.
func TermCounts(rows []TermCount, format table.Format, notes ...string) *table.Table {
	t := table.Of(rows)
	if len(rows) > 0 && rows[0].Period == "" {
		t.Drop("period")
	}
	if len(rows) > 0 && rows[0].Group == "" {
		t.Drop("group")
	}
	if format == table.Terminal {
		t.Keep(strings.Fields("query group period uses articles rate low high"))
		addBars(t, "rate")
		t.Notes = append([]string{"Rates are per million words; low and high bound their 95% intervals."}, notes...)
	}
	return t
}

// TermSummary is for a terminal: the totals, each with its trend as a sparkline.
func TermSummary(totals, trends []TermCount, notes ...string) *table.Table {
	t := TermCounts(totals, table.Terminal, notes...)
	last, periods := len(t.Columns)-1, len(trends)/len(totals)
	t.Columns[last] = trends[0].Period + " to " + trends[periods-1].Period
	for i, row := range t.Rows {
		var uses, words []float64
		for _, trend := range trends[i*periods:][:periods] {
			uses, words = append(uses, trend.Uses), append(words, trend.AllWords)
		}
		row[last] = table.Text(sparkline(uses, words, barWidth))
	}
	return t
}

// TermCompanies makes a table, which for a terminal has a row for each era.
func TermCompanies(rows []TermCompany, format table.Format) *table.Table {
	if format != table.Terminal {
		return table.Of(rows)
	}
	type era struct{ Query, From, To, Words string }
	var eras []era
	for _, row := range rows {
		if row.Rank == 1 {
			eras = append(eras, era{row.Query, row.From, row.To, row.Word})
		} else {
			eras[len(eras)-1].Words += ", " + row.Word
		}
	}
	t := table.Of(eras)
	t.IfEmpty = "No word shares its sentences beyond chance."
	return t
}

// TermLines makes a concordance, given the input's other columns. For a terminal, it sets the uses one below another.
func TermLines(uses iter.Seq2[TermUse, error], format table.Format, columns []string) table.Parts {
	if format != table.Terminal {
		return table.Stream(uses, InputColumns[TermUse](columns)...)
	}
	const side = 40 // cells
	type line struct{ Date, Text, ID string }
	return table.Stream(func(yield func(line, error) bool) {
		for use, err := range uses {
			left := []rune(display.OneLine(use.Left))
			for twwidth.WidthNoCache(string(left)) > side {
				left = slices.Delete(left, 0, 1)
			}
			indent := strings.Repeat(" ", side-twwidth.WidthNoCache(string(left)))
			text := indent + string(left) + "[" + use.Match + "]" + twwidth.Truncate(display.OneLine(use.Right), side)
			if !yield(line{use.Date, text, use.ID}, err) {
				return
			}
		}
	})
}
