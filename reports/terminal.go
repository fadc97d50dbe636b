package reports

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

// steersTerminal reports whether r can move the cursor, start an escape sequence or reorder text.
func steersTerminal(r rune) bool {
	return unicode.IsControl(r) || r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069
}

// Printable returns s with a space for each control character but the line feed.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && steersTerminal(r) {
			return ' '
		}
		return r
	}, s)
}

func oneLine(s string) string { return strings.ReplaceAll(Printable(s), "\n", " ") }

// terminalCell formats a cell for reading, and reports whether it is a number.
// Floats have one decimal if coarse is set, and otherwise three.
func terminalCell(cell any, coarse bool) (text string, number bool) {
	switch value := plain(cell).(type) {
	case string:
		return oneLine(value), false
	case int64:
		return strconv.FormatInt(value, 10), true
	case float32:
		return readable(float64(value), coarse), true
	case float64:
		return readable(value, coarse), true
	case Percent:
		return fmt.Sprintf("%.1f%%", 100*value), true
	case bool:
		if value {
			return "yes", false
		}
		return "no", false
	}
	return "", false
}

func readable(x float64, coarse bool) string {
	switch size := math.Abs(x); {
	case coarse:
		return strconv.FormatFloat(x, 'f', 1, 64)
	case size >= 0.001 || x == 0:
		return strconv.FormatFloat(x, 'f', 3, 64)
	}
	return strconv.FormatFloat(x, 'e', 1, 64)
}

func (t *Table) writeTerminal(w io.Writer) error {
	header := make([]string, len(t.Columns))
	alignment := make(tw.Alignment, len(t.Columns))
	for j, name := range t.Columns {
		header[j], alignment[j] = oneLine(name), tw.AlignLeft
	}
	coarse := make([]bool, len(t.Columns))
	for _, cells := range t.Rows {
		for j, cell := range cells {
			if x, ok := plain(cell).(float64); ok && math.Abs(x) >= 100 {
				coarse[j] = true
			}
		}
	}
	rows := make([][]string, len(t.Rows))
	for i, cells := range t.Rows {
		rows[i] = make([]string, len(cells))
		for j, cell := range cells {
			var number bool
			if rows[i][j], number = terminalCell(cell, coarse[j]); number {
				alignment[j] = tw.AlignRight
			}
		}
	}

	var grid bytes.Buffer
	table := tablewriter.NewTable(&grid,
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithTrimSpace(tw.Off), // a sparkline's spaces are its gaps
		tablewriter.WithAlignment(alignment),
		tablewriter.WithRendition(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		}))
	table.Header(header)
	if err := table.Bulk(rows); err != nil {
		return err
	}
	if err := table.Render(); err != nil {
		return err
	}

	var out strings.Builder
	if t.Title != "" {
		out.WriteString(oneLine(t.Title) + "\n")
	}
	for line := range strings.Lines(grid.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	for _, note := range t.Notes {
		out.WriteString(Printable(note) + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// drawSparkline draws values as at most width bars, from zero to the largest. Neighbours
// are averaged to fit. NaN is a missing value, and a bar without values is a space.
func drawSparkline(values []float64, width int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	means := make([]float64, min(width, len(values)))
	highest := math.SmallestNonzeroFloat64
	for i := range means {
		var sum, n float64
		for _, value := range values[i*len(values)/len(means) : (i+1)*len(values)/len(means)] {
			if !math.IsNaN(value) {
				sum, n = sum+max(value, 0), n+1
			}
		}
		if means[i] = sum / n; n > 0 {
			highest = max(highest, means[i])
		}
	}
	line := make([]rune, len(means))
	for i, mean := range means {
		line[i] = ' '
		if !math.IsNaN(mean) {
			line[i] = bars[int(math.Round(mean/highest*float64(len(bars)-1)))]
		}
	}
	return string(line)
}
