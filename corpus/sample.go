package corpus

import (
	"context"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/themeflow/themeflow/corpus/internal/hashed"
	"github.com/themeflow/themeflow/corpus/internal/tokens"
	"github.com/themeflow/themeflow/corpus/language"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

const (
	// countedWords is the size of the sample that proposes terms. It bounds the
	// memory that rare words take, and is spread evenly over the input.
	countedWords = 24 << 20
	// heldWords is the size of the part of it that is held, to find phrases and boilerplate.
	heldWords = 3 << 20
	// stretchWords is the length of the parts of a long article that count as articles.
	stretchWords = 400
)

// A sample is drawn from the original articles by the hashes of their content.
type sample struct {
	// rate is the share of the articles whose words are counted.
	rate float64
	// stretches counts those of all the original articles.
	stretches int

	folds     hashed.Index
	forms     []sampledForm
	spellings []byte

	// The held articles. Cased is marked on capitalised words only. Sentences has
	// each one's first word, and articles each one's first sentence; both end with the total.
	words               []int32
	marks               []tokens.Mark
	sentences, articles []int32
}

// A sampledForm is a word regardless of its letter case.
type sampledForm struct {
	fold  uint64
	stem  Stem
	count int32
	// The first spelling met starts here in spellings.
	start int32
	size  uint8
	kind  tokens.Kind
}

func stretchesIn(words int) int { return max(1, (words+stretchWords/2)/stretchWords) }

// counted is a batch with the uses of its forms in the sampled articles.
type counted struct {
	wordReader
	uses, used []int32
	held       []int
}

func drawSample(ctx context.Context, d *draft, l *language.Language) (*sample, error) {
	task := progress.Start(ctx, "Counting words", int64(len(d.batches)))
	defer task.Done()
	s, words := &sample{}, 0.0
	for _, r := range d.records {
		if r.isOriginal() {
			s.stretches += stretchesIn(int(r.words))
			words += float64(r.words)
		}
	}
	s.rate = min(1, countedWords/words)
	expected := int(min(words, 1.1*heldWords))
	s.words, s.marks = make([]int32, 0, expected), make([]tokens.Mark, 0, expected)
	idle := sync.Pool{New: func() any { return new(counted) }}
	count := func(_, batch int) (*counted, error) {
		c := idle.Get().(*counted)
		return c, c.count(d, batch, s.rate, heldWords/words)
	}
	err := parallel.Ordered(ctx, len(d.batches), count, func(c *counted) error {
		s.add(c)
		idle.Put(c)
		task.Add(1)
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.articles = append(s.articles, int32(len(s.sentences)))
	s.sentences = append(s.sentences, int32(len(s.words)))
	return s, parallel.Ranges(ctx, len(s.forms), 1024, func(_, from, to int) {
		for i := from; i < to; i++ {
			s.forms[i].stem = stemOf(l, s.spelling(int32(i)), s.forms[i].kind)
		}
	})
}

func (c *counted) count(d *draft, batch int, countRate, holdRate float64) error {
	if err := c.read(d, batch); err != nil {
		return err
	}
	c.uses, c.used, c.held = zeroed(c.uses, len(c.Folds)), c.used[:0], c.held[:0]
	for i := range d.batches[batch].records {
		r := &d.batches[batch].records[i]
		lot := float64(r.content>>11) / (1 << 53)
		if !r.isOriginal() || lot >= countRate {
			continue
		}
		for _, form := range c.Article(i).Words {
			c.uses[form]++
		}
		if lot < holdRate {
			c.held = append(c.held, i)
		}
	}
	for form, uses := range c.uses {
		if uses > 0 {
			c.used = append(c.used, int32(form))
		}
	}
	return nil
}

// zeroed returns n zeros, in the memory of values if that is large enough.
func zeroed[T any](values []T, n int) []T { return append(values[:0], make([]T, n)...) }

func (s *sample) add(c *counted) {
	// Once counted, a form's uses give way to twice its number in the sample, plus 1 if it is capitalised.
	units := c.uses
	for _, form := range c.used {
		spelling := c.Spelling(form)
		number, added := s.folds.Add(c.Folds[form])
		if added {
			spelling := spelling[:min(len(spelling), 255)]
			s.forms = append(s.forms, sampledForm{fold: c.Folds[form], kind: c.Kinds[form], start: int32(len(s.spellings)), size: uint8(len(spelling))})
			s.spellings = append(s.spellings, spelling...)
		}
		s.forms[number].count += c.uses[form]
		units[form] = 2 * number
		if first, _ := utf8.DecodeRune(spelling); unicode.IsUpper(first) {
			units[form]++
		}
	}
	for _, i := range c.held {
		article := c.Article(i)
		s.articles = append(s.articles, int32(len(s.sentences)))
		for sentence := range article.Sentences() {
			from, _ := article.Sentence(sentence)
			s.sentences = append(s.sentences, int32(len(s.words)+from))
		}
		for at, form := range article.Words {
			s.words = append(s.words, units[form]>>1)
			s.marks = append(s.marks, article.Marks[at]&^(tokens.Cased*tokens.Mark(^units[form]&1)))
		}
	}
}

func (s *sample) spelling(form int32) string {
	return string(s.spellings[s.forms[form].start:][:s.forms[form].size])
}

// heldArticles is the number of articles whose words are held.
func (s *sample) heldArticles() int { return len(s.articles) - 1 }

// article gives the first held word of an article, and the one after its last.
func (s *sample) article(i int) (from, to int32) {
	return s.sentences[s.articles[i]], s.sentences[s.articles[i+1]]
}

// stretchesOf yields the first word of each stretch of an article, and the one after its last.
func stretchesOf(words int) func(func(from, to int) bool) {
	return func(yield func(int, int) bool) {
		for i, n := 0, stretchesIn(words); i < n && yield(i*words/n, (i+1)*words/n); i++ {
		}
	}
}
