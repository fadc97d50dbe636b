package reports

import (
	"context"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// Sheets are the tables that a result can store, in the order in which it does.
var Sheets = slices.Concat(
	themeSheets, trendSheets, familySheets, graphSheets, keywordSheets, codeSheets, groupSheets, updateSheets, summaries,
)

// A Sheet declares a table that a result stores. It is made in parts, since it can be too large to hold.
type Sheet struct {
	// Name is that of its CSV file, without the extension.
	Name string
	// Commands print it with --table.
	Commands []string
	// Summary says that it is for the terminal, and has no file.
	Summary bool
	// Yields says that a user's own file may well have its name, and then stays.
	Yields bool
	// Absent is the kind of error for a result without the table, if writing its reports again may not bring it.
	Absent reason.Kind
	// Selects says whether it can be made of some of the articles.
	Selects Selectability

	rows   rowSource
	when   func(namedStudy) bool          // whether a study has the table; nil for all
	parts  func(namedStudy) int           // nil for one
	adapt  func(namedStudy, *table.Table) // drops or renames the columns that depend on the study
	curves bool                           // each part is one theme's curve
	// asked makes, for a theme or for all, a table that is never stored.
	asked func(ctx context.Context, s namedStudy, theme int) (*table.Table, error)
	// ranked, if not 0, is how many ranks of a theme a terminal shows.
	ranked int

	// These are for a terminal.
	title, ifEmpty string
	shown          string // the columns, if not all, with spaces between
	bars           string // the column that is drawn as bars when one theme is shown
}

type rowSource struct {
	rowType reflect.Type
	columns []string
	part    func(s namedStudy, part int) *table.Table
}

// rowsFrom takes the function that gives the rows of one part.
func rowsFrom[R any](rows func(s namedStudy, part int) []R) rowSource {
	return rowSource{reflect.TypeFor[R](), table.Columns[R](), func(s namedStudy, part int) *table.Table { return table.Of(rows(s, part)) }}
}

// SheetNamed is nil for an unknown name.
func SheetNamed(name string) *Sheet {
	return findSheet(func(s *Sheet) bool { return s.Name == name })
}

// SheetOf is the first sheet whose rows are of type R, or nil.
func SheetOf[R any]() *Sheet {
	return findSheet(func(s *Sheet) bool { return s.rows.rowType == reflect.TypeFor[R]() })
}

func findSheet(fits func(*Sheet) bool) *Sheet {
	if i := slices.IndexFunc(Sheets, fits); i >= 0 {
		return Sheets[i]
	}
	return nil
}

// A namedStudy is the study that rows are taken from, with its themes' names.
type namedStudy struct {
	*study.Study
	names map[int]string // by theme number
}

// BackgroundName is that of theme 0.
const BackgroundName = "background"

func withNames(s *study.Study) namedStudy {
	names := map[int]string{0: BackgroundName}
	for _, theme := range s.Themes {
		names[theme.Number] = theme.Name
	}
	return namedStudy{s, names}
}

// AppliesTo reports whether a study has the table.
func (s *Sheet) AppliesTo(of *study.Study) bool {
	return s.IsStored() && (s.when == nil || s.when(withNames(of)))
}

// IsStored is false for a table that is made only when it is asked for.
func (s *Sheet) IsStored() bool { return s.asked == nil }

// OfGroups reports whether the table compares groups.
func (s *Sheet) OfGroups() bool { return s.Absent == reason.NoGroups }

func (s *Sheet) countParts(from namedStudy) int {
	if s.parts == nil {
		return 1
	}
	return s.parts(from)
}

// adapted gives a part the columns that suit the study.
func (s *Sheet) adapted(from namedStudy, t *table.Table) *table.Table {
	dropCorrections(from, t)
	if s.adapt != nil {
		s.adapt(from, t)
	}
	return t
}

// Write makes the parts on all cores. In order, it writes each to w as CSV, and
// gives keep the form that [Sheet.Decode] reads. There is at least one part.
func (s *Sheet) Write(ctx context.Context, of *study.Study, w io.Writer, keep func(part []byte) error) error {
	from := withNames(of)
	parts := s.countParts(from)
	type encoded struct{ csv, binary []byte }
	return parallel.Ordered(ctx, max(1, parts), func(_, part int) (encoded, error) {
		t := &table.Table{Columns: slices.Clone(s.rows.columns)}
		if part < parts {
			t = s.rows.part(from, part)
		}
		csv := s.adapted(from, t).CSVRows()
		if part == 0 {
			csv = append(table.CSVHeader(t.Columns), csv...)
		}
		return encoded{csv, t.Encode()}, nil
	}, func(part encoded) error {
		if _, err := w.Write(part.csv); err != nil {
			return err
		}
		return keep(part.binary)
	})
}

// AllThemes stands for a theme's number where every row is wanted.
const AllThemes = -1

// Decode gives the rows of a stored part that concern a theme.
func (s *Sheet) Decode(part []byte, theme int) (*table.Table, error) {
	if theme == AllThemes {
		return table.Decode(part, math.MaxInt)
	}
	read := func(mostRows int) (*table.Table, error) {
		t, err := table.Decode(part, mostRows)
		if err == nil {
			number := table.Integer(int64(theme))
			t.Rows = slices.DeleteFunc(t.Rows, func(row []table.Cell) bool {
				return t.Cell(row, "theme") != number && t.Cell(row, "other") != number
			})
		}
		return t, err
	}
	if s.curves { // the first row tells whose curve it is
		if first, err := read(1); err != nil || len(first.Rows) == 0 {
			return first, err
		}
	}
	return read(math.MaxInt)
}

// Print writes the parts that [Sheet.Decode] gave for a theme.
func (s *Sheet) Print(w io.Writer, format table.Format, theme int, parts table.Parts) error {
	if theme != AllThemes && !slices.Contains(s.rows.columns, "theme") {
		return fmt.Errorf("the table %s is not by theme", s.Name)
	}
	if s.ranked > 0 && s.IsStored() && theme != AllThemes {
		parts = byRank(parts)
	}
	if format == table.CSV || format == table.JSON {
		return table.Write(w, format, parts)
	}
	return table.Write(w, format, func(yield func(*table.Table, error) bool) {
		for part, err := range parts {
			if err == nil {
				s.layOut(part, theme)
			}
			if !yield(part, err) {
				return
			}
		}
	})
}

func (s *Sheet) layOut(t *table.Table, theme int) {
	t.Title, t.IfEmpty = s.title, s.ifEmpty
	if s.ranked > 0 && (theme != AllThemes || !s.IsStored()) {
		keepLeading(t, s.ranked)
		t.Drop("name")
	}
	if s.shown != "" {
		t.Keep(strings.Fields(s.shown))
	}
	if s.bars != "" && theme != AllThemes {
		addBars(t, s.bars)
	}
}
