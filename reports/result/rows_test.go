package result_test

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/reports/result"
)

// sameAsFile checks typed rows against every cell of a CSV file that an earlier release wrote.
func sameAsFile[R any](t *testing.T, rows func(func(R, error) bool), dir, name string) (all []R) {
	t.Helper()
	for row, err := range rows {
		must.Succeed(t, err)
		all = append(all, row)
	}
	got := must.Get(csv.NewReader(strings.NewReader(string(table.Of(all).CSVRows()))).ReadAll())
	want := must.Get(csv.NewReader(strings.NewReader(string(must.Get(os.ReadFile(filepath.Join(dir, name)))))).ReadAll())
	if len(got) != len(want)-1 {
		t.Fatalf("%s has %d rows, and %d were read", name, len(want)-1, len(got))
	}
	for j, column := range want[0] {
		at := slices.Index(table.Columns[R](), column)
		for i, row := range got {
			if row[at] != want[i+1][j] {
				t.Fatalf("%s, row %d: %s is %q, not %q", name, i+1, column, row[at], want[i+1][j])
			}
		}
	}
	return all
}

func TestStoredResultsGiveTypedRows(t *testing.T) {
	for format, kind := range map[string]string{"format1": "", "format2": "subject"} {
		dir := t.TempDir()
		must.Succeed(t, os.CopyFS(dir, os.DirFS("../../testdata/"+format)))
		r := must.Get(result.Open(t.Context(), dir))
		defer r.Close()
		themes := sameAsFile(t, result.Rows[result.Theme](r), dir, "themes.csv")
		if first := themes[0]; first.Name != "First" || first.Kind != kind || !math.IsNaN(first.Recurrence) {
			t.Errorf("%s: the first theme is %+v", format, first)
		}
		sameAsFile(t, result.Rows[result.Word](r), dir, "words.csv")
		sameAsFile(t, result.Rows[result.Period](r), dir, "periods.csv")
		sameAsFile(t, result.Rows[result.Trend](r), dir, "trends.csv")
		sameAsFile(t, result.Rows[result.Event](r), dir, "events.csv")
		sameAsFile(t, result.Rows[result.Group](r), dir, "groups.csv")
		sameAsFile(t, result.Rows[result.GroupTrend](r), dir, "group_trends.csv")
		sameAsFile(t, result.Rows[result.Span](r), dir, "spans.csv")
		sameAsFile(t, result.Rows[result.Transition](r), dir, "transitions.csv")
		sameAsFile(t, result.Rows[result.Thread](r), dir, "threads.csv")
		sameAsFile(t, result.Rows[result.SpanEvent](r), dir, "span_events.csv")
	}
}
