package evolution

import (
	"github.com/themeflow/themeflow/topics"
	"github.com/themeflow/themeflow/topics/internal/mixture"
	"github.com/themeflow/themeflow/topics/internal/phrase"
)

// windowTerms is the length of window that the fits are made for. Shorter ones say too little to be sorted one by one.
const windowTerms = 100

// windowsIn is the number of windows that an article of so many terms makes.
func windowsIn(terms int) int { return max(1, (terms+windowTerms/2)/windowTerms) }

// A source is a sample whose windows are joined, within each article, to about windowTerms.
type source struct {
	*topics.Sample
	// first holds each window's first row in the sample, and then the number of rows.
	first []int32
	// article is that of each window, in rising order.
	article []int32
	// within lists the terms that lie within each term.
	within [][]int32
}

func newSource(s *topics.Sample) *source {
	src := &source{Sample: s, within: phrase.Within(s.Vocabulary)}
	for from := 0; from < len(s.Article); {
		to := from + 1
		for to < len(s.Article) && s.Article[to] == s.Article[from] {
			to++
		}
		terms := sum(s.Windows.Count[s.Windows.Offsets[from]:s.Windows.Offsets[to]])
		windows := min(windowsIn(int(terms)), to-from)
		for i := range windows {
			src.first = append(src.first, int32(from+(to-from)*i/windows))
			src.article = append(src.article, s.Article[from])
		}
		from = to
	}
	src.first = append(src.first, int32(len(s.Article)))
	return src
}

// counts gives the terms of some windows.
func (s *source) counts(windows []int32) *mixture.Counts {
	var rows, owners []int32
	for _, window := range windows {
		for row := s.first[window]; row < s.first[window+1]; row++ {
			rows, owners = append(rows, row), append(owners, window)
		}
	}
	if len(rows) == len(windows) {
		return s.Windows.Select(rows)
	}
	return s.Windows.Select(rows).Join(owners)
}
