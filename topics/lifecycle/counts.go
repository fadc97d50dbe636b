package lifecycle

import (
	"context"
	"slices"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/topics"
	"github.com/themeflow/themeflow/topics/internal/phrase"
)

// wholeArticle is the weight of an article whose date lies wholly in a stretch.
// Weights are integers, so that sums do not depend on the order of the blocks.
const wholeArticle = 1 << 12

// A plainCount is how much a word is used in a stretch of time, alone or within a phrase.
type plainCount struct {
	// uses are those in the whole text, and inside those in one theme's passages.
	uses, inside float64
	// passages counts the theme's passages that have the word, and articles their articles, reprints aside.
	passages, articles float64
}

func (c plainCount) plus(other plainCount) plainCount {
	return plainCount{c.uses + other.uses, c.inside + other.inside, c.passages + other.passages, c.articles + other.articles}
}

// A question asks for the plain counts of a word, beside one theme's passages.
type question struct {
	theme     int32
	stretches []Stretch
	// first is the place of its first stretch among all questions' stretches.
	first  int
	answer []plainCount
}

// A census gathers questions, and answers them all in one reading of the archive.
type census struct {
	vocabulary *corpus.Vocabulary
	byWord     map[int32][]*question
	stretches  int
}

func newCensus(v *corpus.Vocabulary) *census {
	return &census{vocabulary: v, byWord: map[int32][]*question{}}
}

// ask returns a count for each word and each stretch, which take fills in.
func (c *census) ask(words []int32, theme int, stretches ...Stretch) [][]plainCount {
	answers := make([][]plainCount, len(words))
	for i, word := range words {
		answers[i] = make([]plainCount, len(stretches))
		c.byWord[word] = append(c.byWord[word], &question{int32(theme), stretches, c.stretches, answers[i]})
		c.stretches += len(stretches)
	}
	return answers
}

// questionsByTerm gives each term the questions about itself, and about the terms within it.
func (c *census) questionsByTerm() [][]*question {
	byTerm := make([][]*question, c.vocabulary.Len())
	for term, within := range phrase.Within(c.vocabulary) {
		byTerm[term] = slices.Clip(c.byWord[int32(term)])
		for _, word := range within {
			byTerm[term] = append(byTerm[term], c.byWord[word]...)
		}
	}
	return byTerm
}

// overlap reports whether two terms have a word in common, as "health" and "health care" do.
func overlap(v *corpus.Vocabulary, a, b int32) bool {
	return slices.ContainsFunc(v.Parts(a), func(stem corpus.Stem) bool { return slices.Contains(v.Parts(b), stem) })
}

// take reads the archive and answers the questions.
func (c *census) take(ctx context.Context, a *corpus.Archive, in *labelled) error {
	if c.stretches == 0 {
		return nil
	}
	task := progress.Start(ctx, "Counting words", int64(a.Blocks()))
	defer task.Done()
	byTerm := c.questionsByTerm()
	counters := make([]counter, parallel.Workers())
	for i := range counters {
		counters[i] = counter{in: in, byTerm: byTerm, sums: make([]weightedCount, c.stretches)}
	}
	err := parallel.For(ctx, a.Blocks(), func(worker, block int) error {
		defer task.Add(1)
		return counters[worker].read(a, block)
	})
	for _, questions := range c.byWord {
		for _, q := range questions {
			for i := range q.answer {
				for _, counter := range counters {
					q.answer[i] = q.answer[i].plus(counter.sums[q.first+i].plain())
				}
			}
		}
	}
	return err
}

// A weightedCount is a plainCount in the making, in units of 1/wholeArticle.
type weightedCount struct {
	uses, inside, passages, articles int64
	// lastPassage and lastArticle are those last counted, from 1.
	lastPassage, lastArticle int32
}

func (w weightedCount) plain() plainCount {
	plain := func(weighted int64) float64 { return float64(weighted) / wholeArticle }
	return plainCount{plain(w.uses), plain(w.inside), plain(w.passages), plain(w.articles)}
}

// A counter counts for a census on one goroutine.
type counter struct {
	in     *labelled
	byTerm [][]*question
	sums   []weightedCount
	block  corpus.Block
}

func (c *counter) read(a *corpus.Archive, block int) error {
	if err := a.ReadWords(block, &c.block); err != nil {
		return err
	}
	for i, words := range c.block.Articles {
		article, next := c.block.First+i, int32(0)
		for j, p := range c.in.passagesOf(article) {
			c.count(words.Terms[next:p.FirstWord], topics.Passage{Article: p.Article}, 0)
			next = p.FirstWord + p.Words
			c.count(words.Terms[p.FirstWord:next], p, c.in.starts[article]+int32(j)+1)
		}
		c.count(words.Terms[next:], topics.Passage{Article: int32(article)}, 0)
	}
	return nil
}

// count counts the words of a passage with the given number, or of some background.
func (c *counter) count(terms []int32, p topics.Passage, number int32) {
	date := c.in.dateOf(p.Article)
	original := c.in.infos[p.Article].Original == p.Article
	for _, term := range terms {
		if term < 0 {
			continue
		}
		for _, q := range c.byTerm[term] {
			for i, stretch := range q.stretches {
				weight := date.weightIn(stretch)
				if weight == 0 {
					continue
				}
				sum := &c.sums[q.first+i]
				sum.uses += weight
				if p.Theme != q.theme {
					continue
				}
				sum.inside += weight
				if sum.lastPassage != number {
					sum.lastPassage = number
					sum.passages += weight
				}
				if original && sum.lastArticle != p.Article+1 {
					sum.lastArticle = p.Article + 1
					sum.articles += weight
				}
			}
		}
	}
}

// dateOf gives the periods that an article's date covers.
func (in *labelled) dateOf(article int32) Stretch {
	date := in.dates[in.line.ofArticle[article]]
	return Stretch{date.first, date.first + len(date.weights) - 1}
}

// weightIn is the part of s that lies in another stretch, in units of 1/wholeArticle.
func (s Stretch) weightIn(other Stretch) int64 {
	switch {
	case s.To < other.From || s.From > other.To:
		return 0
	case s.From == s.To:
		return wholeArticle
	}
	shared := Stretch{max(s.From, other.From), min(s.To, other.To)}
	return int64(wholeArticle * shared.periods() / s.periods())
}

func (s Stretch) periods() int { return s.To - s.From + 1 }
