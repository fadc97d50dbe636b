package topics

import (
	"slices"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/topics/internal/mixture"
)

// windowTerms is the length that the windows of a long article come closest to.
const windowTerms = 100

// longestSequence is the length, in terms, of the pieces in which Baum-Welch samples a very long article.
const longestSequence = 10_000

// A cutter turns blocks of an archive into windows. It serves one goroutine.
type cutter struct {
	plan  *samplePlan
	infos []corpus.Info

	block   corpus.Block
	terms   []int32
	windows *mixture.Builder
}

func (c *cutter) cut(a *corpus.Archive, block int) (*Sample, error) {
	if err := a.ReadWords(block, &c.block); err != nil {
		return nil, err
	}
	part := &Sample{}
	c.windows.Reset()
	for i, words := range c.block.Articles {
		article := c.block.First + i
		if int(c.infos[article].Original) != article {
			continue
		}
		c.terms = corpus.AppendTerms(c.terms[:0], words.Terms, c.windows.Terms)
		if len(c.terms) == 0 {
			continue
		}
		for first := 0; first < len(c.terms); first += longestSequence {
			if lottery(article, -1-first) < c.plan.trainingRate {
				part.sequences = append(part.sequences, slices.Clone(c.terms[first:min(len(c.terms), first+longestSequence)]))
			}
		}
		rate := c.plan.rates[c.plan.slice(c.infos[article])]
		pieces := max(1, (len(c.terms)+windowTerms/2)/windowTerms)
		for piece := range pieces {
			if lottery(article, piece) < rate {
				c.windows.AddRow(c.terms[len(c.terms)*piece/pieces : len(c.terms)*(piece+1)/pieces])
				part.Article = append(part.Article, int32(article))
			}
		}
	}
	part.Windows = c.windows.Clone()
	return part, nil
}

// lottery is a fixed number in [0, 1) for each piece of each article: SplitMix64's finaliser.
func lottery(article, piece int) float64 {
	x := uint64(article)<<32 + uint64(piece) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64((x^x>>31)>>11) / (1 << 53)
}
