package evolution

import (
	"slices"
	"testing"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/topics"
	"github.com/themeflow/themeflow/topics/internal/mixture"
)

func TestShortWindowsAreJoinedWithinTheirArticle(t *testing.T) {
	s := &topics.Sample{Vocabulary: &corpus.Vocabulary{}, Windows: mixture.NewCounts(2), Article: []int32{0, 0, 0, 0, 1, 2, 2}}
	for _, terms := range []float32{50, 50, 50, 50, 20, 100, 100} {
		s.Windows.Append([]int32{0, 1}, []float32{terms - 1, 1})
	}
	joined := newSource(s)
	if want := []int32{0, 0, 1, 2, 2}; !slices.Equal(joined.article, want) {
		t.Fatalf("the windows are of the articles %v, want %v", joined.article, want)
	}
	if got, want := joined.counts([]int32{1, 2, 4}).Count, []float32{98, 2, 19, 1, 99, 1}; !slices.Equal(got, want) {
		t.Errorf("got the counts %v, want %v", got, want)
	}
}
