// Package sample draws the part of a draft from which terms, phrases and boilerplate are learnt.
package sample

import (
	"context"
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/internal/corpus/hashed"
	"github.com/themeflow/themeflow/internal/corpus/stemming"
	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/ingest/draft"
	"github.com/themeflow/themeflow/internal/kernel/distinct"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

const (
	// countedWords is the size of the sample that proposes terms. It bounds the
	// memory that rare words take, and is spread evenly over the input.
	countedWords = 20_000_000
	// heldWords is the size of the part of it that is held, to find phrases and boilerplate.
	heldWords = 2_000_000
	// stretchWords is the length of the parts of a long article that count as articles.
	stretchWords = 400
)

// A Sample is drawn from the original articles by the hashes of their words.
type Sample struct {
	language *language.Language
	// Rate is the share of the articles whose words are counted.
	Rate float64
	// Stretches counts those of all the original articles.
	Stretches int

	// A form is a word in any letter case, and a variant is one spelling of it.
	// Keys numbers the variants, and folds the forms.
	folds, Keys hashed.Index
	Forms       []Form
	Counts      []int32 // by form
	Variants    []variant
	spellings   []byte

	// The held articles. Cased is marked on capitalised words only. Sentences has
	// each one's first word, and Articles each one's first sentence; both end with the total.
	Words               []int32
	Marks               []tokens.Mark
	Sentences, Articles []int32
}

// A Form is a word regardless of its letter case.
type Form struct {
	stemming.Word
	Fold    uint64
	Variant int32 // the first that was met
}

type variant struct {
	// Unit is twice the form, plus 1 if the spelling starts with a capital.
	Unit int32
	// end is that of the spelling in spellings.
	end int32
}

// StretchesIn counts the equal parts of an article that each count as one, when words are counted by articles.
func StretchesIn(words int) int { return max(1, (words+stretchWords/2)/stretchWords) }

// sampledLexicon is a lexicon of the draft, with each form's unit plus 1 once the sample has it.
type sampledLexicon struct {
	*tokens.Lexicon
	units []int32
}

// Draw counts and holds the words of the sample, and gives each form its stem.
func Draw(ctx context.Context, d *draft.Draft, stemmer *stemming.Stemmer) (*Sample, error) {
	task := progress.Start(ctx, "Counting words", int64(len(d.Batches)))
	defer task.Done()
	s, words := &Sample{language: stemmer.Language}, 0.0
	for _, r := range d.Records {
		if r.IsOriginal() {
			s.Stretches += StretchesIn(int(r.Words))
			words += float64(r.Words)
		}
	}
	s.Rate = min(1, countedWords/words)
	expected := int(min(words, 1.1*heldWords))
	s.Words = make([]int32, 0, expected)
	s.Marks = make([]tokens.Mark, 0, expected)
	prepare := func(l *tokens.Lexicon) (sampledLexicon, error) {
		return sampledLexicon{l, make([]int32, len(l.Folds))}, nil
	}
	var spares parallel.Spares[talliedBatch]
	counters := make([]batchCounter, parallel.Workers())
	err := draft.Scan(ctx, d, prepare, func(worker int, l sampledLexicon, b *tokens.Batch, records []draft.Record) *talliedBatch {
		t := spares.Get()
		t.lexicon = l
		counters[worker].tally(b, records, s.Rate, heldWords/words, t)
		return t
	}, func(t *talliedBatch) error {
		s.add(t)
		t.lexicon = sampledLexicon{}
		spares.Put(t)
		task.Add(1)
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.folds = hashed.Index{}
	s.Articles = append(s.Articles, int32(len(s.Sentences)))
	s.Sentences = append(s.Sentences, int32(len(s.Words)))
	s.Marks = append(s.Marks, tokens.Apart) // so that the last word has a next
	return s, parallel.Ranges(ctx, len(s.Forms), 1024, func(_, from, to int) {
		for i := from; i < to; i++ {
			s.Forms[i].Word = stemmer.InAnyCase(s.Spelling(s.Forms[i].Variant), s.Forms[i].Kind)
		}
	})
}

// Resized returns n values to be overwritten, in the memory of values if that is large enough.
func Resized[T any](values []T, n int) []T { return slices.Grow(values[:0], n)[:n] }

// A talliedBatch is what one batch of the draft gives to the sample.
type talliedBatch struct {
	lexicon sampledLexicon
	// met has the forms of the counted articles in order of first use, and uses their counts.
	met, uses []int32
	held      tokens.Batch
}

// A batchCounter is the scratch space of one goroutine.
type batchCounter struct {
	distinct.Counter
	counted []int32
}

// tally counts and holds the original articles of a batch at the given rates.
func (c *batchCounter) tally(batch *tokens.Batch, records []draft.Record, counted, held float64, out *talliedBatch) {
	c.counted = c.counted[:0]
	out.held.Clear()
	for i := range records {
		draw := float64(hashed.Chain(0, records[i].Wording)>>11) / (1 << 53) // uniform between 0 and 1
		if !records[i].IsOriginal() || draw >= counted {
			continue
		}
		c.counted = append(c.counted, batch.Article(i).Words...)
		if draw < held {
			out.held.Add(batch.Article(i))
		}
	}
	met, uses := c.Count(c.counted, len(out.lexicon.units))
	out.met = append(out.met[:0], met...)
	out.uses = append(out.uses[:0], uses...)
}

func (s *Sample) add(t *talliedBatch) {
	lexicon, units := t.lexicon, t.lexicon.units
	if s.Variants == nil {
		s.reserve(len(units) + len(units)/2) // other lexicons have other rare words
	}
	for n, form := range t.met {
		if units[form] == 0 {
			number, added := s.Keys.Add(lexicon.Key(form))
			if added {
				s.addVariant(lexicon.Spelling(form), lexicon.Folds[form], lexicon.Kinds[form])
			}
			units[form] = s.Variants[number].Unit + 1
		}
		s.Counts[(units[form]-1)/2] += t.uses[n]
	}
	for i := range t.held.Len() {
		s.hold(t.held.Article(i), units)
	}
}

func (s *Sample) reserve(variants int) {
	s.Keys.Reserve(variants)
	s.folds.Reserve(variants)
	s.Forms = make([]Form, 0, variants)
	s.Counts = make([]int32, 0, variants)
	s.Variants = make([]variant, 0, variants)
}

func (s *Sample) hold(article tokens.Article, units []int32) {
	s.Articles = append(s.Articles, int32(len(s.Sentences)))
	for sentence := range article.Sentences() {
		from, _ := article.Sentence(sentence)
		s.Sentences = append(s.Sentences, int32(len(s.Words)+from))
	}
	first := len(s.Words)
	s.Words = append(s.Words, article.Words...)
	s.Marks = append(s.Marks, article.Marks...)
	words, marks := s.Words[first:], s.Marks[first:]
	for at, form := range words {
		unit := units[form] - 1
		words[at] = unit / 2
		if unit%2 == 0 {
			marks[at] &^= tokens.Cased
		}
	}
}

// longestSpelling, in bytes, cuts short the links and debris that are never shown.
const longestSpelling = 128

func (s *Sample) addVariant(spelling []byte, fold uint64, kind tokens.Kind) {
	key := fold
	if s.language.HasOwnCasing() {
		key = hashed.Chain(fold, xxhash.Sum64String(s.language.Fold(string(spelling))))
	}
	form, added := s.folds.Add(key)
	if added {
		s.Counts = append(s.Counts, 0)
		s.Forms = append(s.Forms, Form{Word: stemming.Word{Kind: kind}, Fold: fold, Variant: int32(len(s.Variants))})
	}
	s.spellings = append(s.spellings, spelling[:min(len(spelling), longestSpelling)]...)
	v := variant{Unit: 2 * form, end: int32(len(s.spellings))}
	if first, _ := utf8.DecodeRune(spelling); unicode.IsUpper(first) {
		v.Unit++
	}
	s.Variants = append(s.Variants, v)
}

// AddForm makes a form that the text does not have as such.
func (s *Sample) AddForm(word stemming.Word) int32 {
	s.Forms = append(s.Forms, Form{Word: word})
	s.Counts = append(s.Counts, 0)
	return int32(len(s.Forms) - 1)
}

// Spelling is a variant's text.
func (s *Sample) Spelling(variant int32) string {
	var start int32
	if variant > 0 {
		start = s.Variants[variant-1].end
	}
	return string(s.spellings[start:s.Variants[variant].end])
}

// HeldArticles is the number of articles whose words are held.
func (s *Sample) HeldArticles() int { return len(s.Articles) - 1 }

// Article gives the first held word of an article, and the one after its last.
func (s *Sample) Article(i int) (from, to int32) {
	return s.Sentences[s.Articles[i]], s.Sentences[s.Articles[i+1]]
}

// StretchesOf yields the first word of each stretch of an article, and the one after its last.
func StretchesOf(words int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, n := 0, StretchesIn(words); i < n && yield(i*words/n, (i+1)*words/n); i++ {
		}
	}
}

// HeldStretches yields the first word of each held stretch, and the one after its last.
func (s *Sample) HeldStretches(yield func(from, to int32) bool) {
	for article := range s.HeldArticles() {
		first, end := s.Article(article)
		for from, to := range StretchesOf(int(end - first)) {
			if !yield(first+int32(from), first+int32(to)) {
				return
			}
		}
	}
}

// MergeSpellings gives all the held words that are spellings of one form the same form,
// so that phrases are found as they would be under one house style.
func (s *Sample) MergeSpellings() {
	var firsts hashed.Table[int32]
	firsts.Reserve(len(s.Forms))
	merged := make([]int32, len(s.Forms))
	for i, form := range s.Forms {
		first, added := firsts.Add(hashed.Chain(xxhash.Sum64String(form.Text)+uint64(form.Kind), uint64(form.Stem)))
		if added {
			*first = int32(i)
		} else {
			s.Counts[*first] += s.Counts[i]
			s.Counts[i] = 0
		}
		merged[i] = *first
	}
	for at, form := range s.Words {
		s.Words[at] = merged[form]
	}
}
