package lifecycle

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/kernel/distinct"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/internal/topics"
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

// A question asks how much some terms are used, in all the text and in one theme's passages.
type question struct {
	theme int32
	// It wants a count for each of stretches, which are the census's answers from first on, or else a keyword's count by date.
	stretches []Stretch
	first     int
	keyword   *KeywordCount
}

// A census gathers questions, and answers them all in one reading of the archive.
type census struct {
	vocabulary *corpus.Vocabulary
	phrases    map[int32][]int32 // those that a term lies within
	questions  []question
	byTerm     [][]int32 // positions in questions
	// asked has, by theme, a bit for each term that a question of that theme is about.
	asked   map[int32][]uint64
	answers []*plainCount
}

func newCensus(v *corpus.Vocabulary) *census {
	c := &census{vocabulary: v, phrases: map[int32][]int32{}, byTerm: make([][]int32, v.Len()), asked: map[int32][]uint64{}}
	for phrase, within := range v.TermsWithin() {
		for _, term := range within {
			c.phrases[term] = append(c.phrases[term], int32(phrase))
		}
	}
	return c
}

func (c *census) add(q question, terms []int32) {
	if c.asked[q.theme] == nil {
		c.asked[q.theme] = make([]uint64, len(c.byTerm)/64+1)
	}
	for _, term := range terms {
		c.byTerm[term] = append(c.byTerm[term], int32(len(c.questions)))
		c.asked[q.theme][term/64] |= 1 << (term % 64)
	}
	c.questions = append(c.questions, q)
}

// ask returns a count for each word and each stretch, which take fills in.
func (c *census) ask(words []int32, theme int, stretches ...Stretch) (answers [][]plainCount) {
	for _, word := range words {
		answers = append(answers, c.askAny([]int32{word}, theme, stretches...))
	}
	return answers
}

// askAny returns a count for each stretch of some words together. A passage counts once however many of them it has.
func (c *census) askAny(words []int32, theme int, stretches ...Stretch) []plainCount {
	terms := slices.Clone(words)
	for _, word := range words {
		terms = append(terms, c.phrases[word]...)
	}
	c.add(question{theme: int32(theme), stretches: stretches, first: len(c.answers)}, terms)
	answer := make([]plainCount, len(stretches))
	for i := range answer {
		c.answers = append(c.answers, &answer[i])
	}
	return answer
}

// take reads the archive and answers the questions.
func (c *census) take(ctx context.Context, a *corpus.Archive, in *labelled) error {
	task := progress.Start(ctx, "Counting words", int64(a.Blocks()))
	defer task.Done()
	counters := make([]counter, parallel.Workers())
	for i := range counters {
		counters[i] = counter{
			census: c, in: in, sums: make([]weightedCount, len(c.answers)), holds: map[keywordDate]Hold{},
			held: make([]heldCount, len(c.questions)),
		}
	}
	err := parallel.For(ctx, a.Blocks(), func(worker, block int) error {
		defer task.Add(1)
		return counters[worker].read(a, block)
	})
	holds := map[keywordDate]Hold{}
	for _, counter := range counters {
		for i, answer := range c.answers {
			*answer = answer.plus(counter.sums[i].plain())
		}
		for key, hold := range counter.holds {
			holds[key] = holds[key].plus(hold)
		}
	}
	// These are whole numbers, so their order matters only from here, where they are spread over periods.
	for _, key := range slices.SortedFunc(maps.Keys(holds), func(a, b keywordDate) int { return cmp.Compare(a.date, b.date) }) {
		key.count.add(holds[key], in.dates[key.date])
	}
	return err
}

// A keywordDate is a keyword's count, and a position in the timeline's dates.
type keywordDate struct {
	count *KeywordCount
	date  int32
}

// A weightedCount is a plainCount in the making, in units of 1/wholeArticle.
type weightedCount struct{ uses, inside, passages, articles int64 }

func (w *weightedCount) add(uses int32, held heldCount, weight int64) {
	w.uses += weight * int64(uses)
	w.inside += weight * int64(held.uses)
	w.passages += weight * int64(held.passages)
	w.articles += weight * int64(held.articles)
}

func (w weightedCount) plain() plainCount {
	plain := func(weighted int64) float64 { return float64(weighted) / wholeArticle }
	return plainCount{plain(w.uses), plain(w.inside), plain(w.passages), plain(w.articles)}
}

// A heldCount counts the uses of a question's terms in its theme's passages.
type heldCount struct {
	uses, passages, articles int32
	// lastPassage and lastArticle are those last counted, from 1.
	lastPassage, lastArticle int32
}

func (h *heldCount) addUse(passage, article int32, original bool) {
	h.uses++
	if h.lastPassage != passage {
		h.lastPassage = passage
		h.passages++
	}
	if original && h.lastArticle != article {
		h.lastArticle = article
		h.articles++
	}
}

// A counter counts for a census on one goroutine.
type counter struct {
	*census
	in    *labelled
	sums  []weightedCount
	holds map[keywordDate]Hold
	block corpus.Block
	// terms gathers those of consecutive articles that lie in the periods of date, a position in the timeline's dates.
	date  int32
	terms []int32
	// held has a count for each question, of the same articles.
	held       []heldCount
	distinct   distinct.Counter
	askedTerms []int32 // of one passage
}

func (c *counter) read(a *corpus.Archive, block int) error {
	if err := a.ReadTerms(block, &c.block); err != nil {
		return err
	}
	c.date = c.in.line.ofArticle[c.block.First]
	for i, words := range c.block.Articles {
		article := c.block.First + i
		if date := c.in.line.ofArticle[article]; !c.in.dates[date].equal(c.in.dates[c.date]) {
			c.countUses()
			c.date = date
		}
		at := int32(0)
		for j, p := range c.in.passagesOf(article) {
			c.gather(words.Terms[at:p.FirstWord])
			at = p.FirstWord + p.Words
			c.countInside(c.gather(words.Terms[p.FirstWord:at]), p, c.in.starts[article]+int32(j)+1)
		}
		c.gather(words.Terms[at:])
	}
	c.countUses()
	return nil
}

// gather adds the terms among some words to those gathered, and returns them.
func (c *counter) gather(words []int32) []int32 {
	before := len(c.terms)
	c.terms = corpus.AppendTerms(c.terms, words, len(c.byTerm))
	return c.terms[before:]
}

// countUses adds what has been gathered to the answers, and clears it.
func (c *counter) countUses() {
	date := c.in.dates[c.date].stretch()
	terms, uses := c.distinct.Count(c.terms, len(c.byTerm))
	for n, term := range terms {
		for _, at := range c.byTerm[term] {
			q, held := &c.questions[at], c.held[at]
			c.held[at] = heldCount{} // so that the question's other terms do not add it again
			if q.keyword != nil {
				key := keywordDate{q.keyword, c.date}
				c.holds[key] = c.holds[key].plus(Hold{float64(uses[n]), float64(held.uses)})
			}
			for i, stretch := range q.stretches {
				c.sums[q.first+i].add(uses[n], held, date.weightIn(stretch))
			}
		}
	}
	c.terms = c.terms[:0]
}

// countInside counts the terms of the passage with the given number.
func (c *counter) countInside(terms []int32, p topics.Passage, number int32) {
	asked := c.asked[p.Theme]
	if asked == nil {
		return
	}
	original := c.in.infos[p.Article].Original == p.Article
	c.askedTerms = kernel.AppendMembers(c.askedTerms[:0], terms, asked)
	for _, term := range c.askedTerms {
		for _, at := range c.byTerm[term] {
			if c.questions[at].theme == p.Theme {
				c.held[at].addUse(number, p.Article+1, original)
			}
		}
	}
}

// dateOf gives the periods that an article's date covers.
func (in *labelled) dateOf(article int32) Stretch {
	return in.dates[in.line.ofArticle[article]].stretch()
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
