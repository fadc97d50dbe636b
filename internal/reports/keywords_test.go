package reports

import (
	"fmt"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

func TestKeywordCautions(t *testing.T) {
	quarters := (&lifecycle.Result{Series: lifecycle.Series{Bulk: lifecycle.Stretch{To: 3}}}).Quarters()
	for _, c := range []struct {
		uses, held []float64
		want       string
	}{
		{[]float64{100, 100, 100, 100}, []float64{90, 60, 70, 80}, ""},
		{[]float64{100, 5, 0, 100}, []float64{90, 0, 0, 80}, ""},
		{[]float64{0, 0, 0, 0}, []float64{0, 0, 0, 0}, ""},
		{[]float64{100, 100, 100, 100}, []float64{90, 80, 40, 80}, "40% of its keywords' uses in Q3 but 90% in Q1"},
		{[]float64{100, 100, 100, 100}, []float64{50, 50, 49, 50}, "only 49%"},
	} {
		all := lifecycle.KeywordCount{Keyword: "surplus", ByPeriod: map[int]lifecycle.Hold{}}
		for period, uses := range c.uses {
			all.ByPeriod[period] = lifecycle.Hold{Uses: uses, Held: c.held[period]}
		}
		all.Total = all.Over(lifecycle.Stretch{To: 3})
		uses := &lifecycle.KeywordUses{All: all, Each: []lifecycle.KeywordCount{{Keyword: "debt"}, all}}
		got := KeywordCaution(uses, quarters, func(s lifecycle.Stretch) string { return fmt.Sprint("Q", s.From+1) })
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || got != "" && !strings.Contains(got, `"surplus"`) {
			t.Errorf("%v of %v: got %q, want %q", c.held, c.uses, got, c.want)
		}
	}
}
