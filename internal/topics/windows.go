package topics

import (
	"iter"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/kernel/distinct"
	"github.com/themeflow/themeflow/internal/topics/mixture"
)

// windowsIn is the number of windows that an article of so many terms is cut into.
func windowsIn(terms int) int { return max(1, (terms+windowTerms/2)/windowTerms) }

// EqualWindows cuts terms into windows of equal length, without regard to sentences.
func EqualWindows(terms []int32) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		windows := min(len(terms), windowsIn(len(terms)))
		for i := range windows {
			if !yield(terms[len(terms)*i/windows : len(terms)*(i+1)/windows]) {
				return
			}
		}
	}
}

// A part is the sampled text of one block of the archive.
type part struct {
	text
	// windowEnds holds the sentence that follows each window.
	windowEnds []int32
}

// A cutter turns blocks of an archive into windows of whole sentences. It serves one goroutine.
type cutter struct {
	plan  *samplePlan
	infos []corpus.Info

	block   corpus.Block
	lister  distinct.Lister
	windows *mixture.Builder
	part    part
	// Of one article: its terms, and where each sentence ends among them.
	terms, ends []int32
}

func (c *cutter) cut(a *corpus.Archive, block int) (*part, *mixture.Counts, error) {
	if err := a.ReadWords(block, &c.block); err != nil {
		return nil, nil, err
	}
	c.windows.Reset()
	c.part.reset()
	c.part.windowEnds = c.part.windowEnds[:0]
	for i, words := range c.block.Articles {
		if article := c.block.First + i; int(c.infos[article].Original) == article {
			c.cutArticle(article, words)
		}
	}
	kept := text{slices.Clone(c.part.terms), slices.Clone(c.part.ends), slices.Clone(c.part.runs)}
	return &part{kept, slices.Clone(c.part.windowEnds)}, c.windows.Clone(), nil
}

// mayBeSampled reports whether any run would be drawn if all the article's words were terms.
func mayBeSampled(article, words int, rate float64) bool {
	for run := 0; run*runWindows < windowsIn(words); run++ {
		if uniformHash(article, run) < rate {
			return true
		}
	}
	return false
}

func (c *cutter) cutArticle(article int, words corpus.Words) {
	rate := c.plan.rates[c.plan.slice(c.infos[article])]
	if !mayBeSampled(article, len(words.Terms), rate) {
		return
	}
	c.terms = c.terms[:0]
	c.ends = append(c.ends[:0], 0)
	for first, end := range sentencesOf(words) {
		c.terms = corpus.AppendTerms(c.terms, words.Terms[first:end], c.windows.Terms)
		if int32(len(c.terms)) > c.ends[len(c.ends)-1] {
			c.ends = append(c.ends, int32(len(c.terms)))
		}
	}
	windows := windowsIn(len(c.terms))
	// A sentence lies in the window that holds its middle.
	windowOf := func(sentence int) int { return int(c.ends[sentence]+c.ends[sentence+1]) * windows / (2 * len(c.terms)) }
	sentences := len(c.ends) - 1
	lastRun := -1
	for first, end := 0, 1; end <= sentences; end++ {
		if end < sentences && windowOf(end) == windowOf(first) {
			continue
		}
		if thisRun := windowOf(first) / runWindows; uniformHash(article, thisRun) < rate {
			if thisRun != lastRun {
				c.part.startRun(run{article: int32(article), skipped: int32(first)})
			}
			c.addWindow(first, end)
			lastRun = thisRun
		}
		first = end
	}
}

func (c *cutter) addWindow(first, end int) {
	c.windows.AddRow(c.terms[c.ends[first]:c.ends[end]])
	for i := first; i < end; i++ {
		sentence := c.terms[c.ends[i]:c.ends[i+1]]
		c.part.add(c.lister.Append(sentence[:0], sentence, c.windows.Terms))
	}
	c.part.windowEnds = append(c.part.windowEnds, int32(len(c.part.ends)))
}

// eachWindow visits the windows in order, with their run and their sentences [first, end).
func (p *part) eachWindow(visit func(r run, first, end int)) {
	runs := p.runs
	first := 0
	for _, end := range p.windowEnds {
		if first == runs[0].end {
			runs = runs[1:]
		}
		visit(runs[0], first, int(end))
		first = int(end)
	}
}

// uniformHash is a fixed number in [0, 1) for each piece of each article: SplitMix64's finaliser.
func uniformHash(article, piece int) float64 {
	x := uint64(article)<<32 + uint64(piece) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64((x^x>>31)>>11) / (1 << 53)
}
