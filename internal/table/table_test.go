package table

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/must"
)

func render(t *testing.T, table *Table, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := table.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextCells(t *testing.T) {
	for text, inCSV := range map[string]string{
		"plain":                   "plain",
		"a, \"b\"\nc":             "a, \"b\"\nc",
		"=1+1":                    "'=1+1",
		" =HYPERLINK(\"x\",1)":    "' =HYPERLINK(\"x\",1)",
		"\t@SUM(A1)":              "'\t@SUM(A1)",
		"\x01=A1":                 "' =A1",
		"-2+3":                    "'-2+3",
		"+cmd|x":                  "'+cmd|x",
		"-inf":                    "'-inf",
		"-12.5":                   "-12.5",
		"-12,5":                   "-12,5",
		"-":                       "-",
		"\x1b[2Jé\u009b31m\x00«»": " [2Jé 31m «»",
	} {
		table := Of([]struct {
			Text string
			N    int
		}{{text, -3}})
		records, err := csv.NewReader(strings.NewReader(render(t, table, CSV))).ReadAll()
		if err != nil || records[1][0] != inCSV || records[1][1] != "-3" {
			t.Errorf("CSV of %q: %q, %v", text, records, err)
		}
		var objects []struct{ Text string }
		if err := json.Unmarshal([]byte(render(t, table, JSON)), &objects); err != nil || objects[0].Text != text {
			t.Errorf("JSON of %q: %q, %v", text, objects, err)
		}
		for _, format := range []Format{Terminal, CSV, JSON} {
			if out := render(t, table, format); strings.ContainsAny(out, "\x00\x01\x1b\u009b") {
				t.Errorf("%s of %q has a control character: %q", format, text, out)
			}
		}
	}
}

func TestNumbersAndGaps(t *testing.T) {
	table := Of([]struct {
		N          int32   `name:"a_b"`
		Share, Gap float64 `as:"percent"`
		Small      float32
		Flag       bool
	}{{7, 0.125, math.NaN(), 0.1, true}})
	for format, want := range map[Format]string{
		CSV:      "a_b,share,gap,small,flag 7,0.125,,0.1,TRUE",
		JSON:     `[ {"a_b": 7, "share": 0.125, "gap": null, "small": 0.1, "flag": true} ]`,
		Terminal: "a_b share gap small flag 7 12.5% 0.100 yes",
	} {
		got := strings.Join(strings.Fields(strings.ReplaceAll(render(t, table, format), "─", "")), " ")
		if got != want {
			t.Errorf("%s: got %s, want %s", format, got, want)
		}
	}
}

type bounds struct {
	Low, High float64 `as:"percent"`
}

type everyKind struct {
	ID       string
	Day      calendar.Date
	Absent   *string
	Zero     *int
	WordUses float64 `as:"count"`
	bounds
	Small float32
	Flag  bool
}

func TestStoredRowsComeBack(t *testing.T) {
	rows := []everyKind{
		{"a", calendar.Date{Year: 1987, Month: 3}, nil, new(0), 3e10, bounds{0.1, 1.0 / 3}, 0.1, true},
		{"", calendar.Date{}, new(""), nil, -2.5, bounds{}, -7, false},
	}
	data := Of(rows).Encode()
	stored, err := Decode(data, math.MaxInt)
	must.Succeed(t, err)
	const want = "id,day,absent,zero,word_uses,low,high,small,flag\na,1987-03,,0,30000000000,0.1,0.3333333333,0.1,TRUE\n,,,,-2.5,0,0,-7,FALSE\n"
	lines := Lines[everyKind]{CSV: CSVHeader(Columns[everyKind]())}
	lines.Add(rows[0])
	lines.Add(rows[1])
	if got := render(t, stored, CSV); got != want || string(lines.CSV) != want {
		t.Errorf("got %s", got)
	}
	if got, err := scan[everyKind](stored); err != nil || !reflect.DeepEqual(got, rows) {
		t.Errorf("got %+v, %v", got, err)
	}

	stored.Drop(append(Columns[bounds](), "id")...)
	got, err := scan[everyKind](stored)
	if err != nil || !math.IsNaN(got[0].Low) || got[0].ID != "" || got[0].Small != 0.1 {
		t.Errorf("without some columns: %+v, %v", got, err)
	}
	if _, err := scan[struct{ Flag string }](stored); err == nil {
		t.Error("a truth value was read as text")
	}
	for size := range data {
		if _, err := Decode(data[:size], math.MaxInt); err == nil {
			t.Errorf("the first %d bytes were read as a table", size)
		}
	}
}

func TestAStreamPrintsAsItsTable(t *testing.T) {
	type row struct {
		N    int
		Rest []float64
	}
	for _, count := range []int{0, 1, 6000} {
		var rows []row
		for n := range count {
			rows = append(rows, row{n, []float64{float64(n) / 7, math.Inf(1)}})
		}
		parts := Stream(func(yield func(row, error) bool) {
			slices.Values(rows)(func(r row) bool { return yield(r, nil) })
		}, "x", "y")
		for _, format := range []Format{Terminal, CSV, JSON} {
			var out strings.Builder
			must.Succeed(t, Write(&out, format, parts))
			if out.String() != render(t, Of(rows, "x", "y"), format) {
				t.Errorf("%d rows as %s differ", count, format)
			}
		}
	}
}

func TestSharesAreWrittenAsStrconvDoes(t *testing.T) {
	for n := -1000; n < 1_100_000; n++ {
		x := float64(n) / 1e6
		if n%1000 == 1 {
			x += 1e-9
		}
		if got, want := string(appendFloat([]byte("10,"), x)), "10,"+strconv.FormatFloat(x, 'g', csvDigits, 64); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func scan[R any](t *Table) (rows []R, err error) {
	for row, err := range Rows[R](func(yield func(*Table, error) bool) { yield(t, nil) }) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}
