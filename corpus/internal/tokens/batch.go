// Package tokens cuts articles into words and sentences, whatever their language.
//
// Word breaks are those of Unicode (UAX #29), from package segment. Text is split
// at white space into chunks, and segment sees only the chunks that are not yet
// in a cache. Before that, markup and hyphenation are masked by characters that
// segment passes over, one for one, so that offsets hold in the original text.
package tokens

import (
	"slices"

	"github.com/themeflow/themeflow/internal/sealed"
)

// A Kind says what sort of word a form is.
type Kind uint8

// The kinds of forms.
const (
	// Plain is a word that the language stems, or lists as a stop word.
	Plain Kind = iota
	// Acronym is never a stop word and has no inflections: US, WHO, U.N.
	Acronym
	// Number starts with a digit and has few letters, if any: 1987, 3.5, 21st.
	Number
	// Function is a link, a command of markup, or grammar by a dictionary's word.
	Function
)

// A Mark describes one use of a word.
type Mark uint8

// The Joint bits of a mark say what lies between a word and the one before.
const (
	// Apart is punctuation or the start of a sentence.
	Apart Mark = iota
	Spaced
	Hyphenated
	// Adjacent is nothing at all, as in Chinese.
	Adjacent
	Joint Mark = 3
)

// The other bits of a mark. All but Cased are set on a sentence's first word only.
const (
	// Cased says that the word's letter case is its own, and not that of a
	// sentence's start or a headline.
	Cased Mark = 4 << iota
	// InTitle is a sentence of the title.
	InTitle
	// Aside is a sentence in brackets.
	Aside
	// Notice is a copyright notice.
	Notice
)

// A Batch holds the words of some articles, with its own dictionary of forms.
// A form is a spelling, in one letter case, of one kind.
type Batch struct {
	// Folds identify each form regardless of letter case.
	Folds []uint64
	Kinds []Kind
	// Words has a form for every word, and Marks a mark.
	Words []int32
	Marks []Mark

	spellings    []byte
	spellingEnds []int32
	// sentences has three entries for each: first word, start and end, within its article.
	sentences []int32
	// wordEnds and sentenceEnds say where each article ends in Words and sentences.
	wordEnds, sentenceEnds []int32
	short                  []uint16
}

// An Article is a view of part of a [Batch].
type Article struct {
	Words     []int32
	Marks     []Mark
	sentences []int32
}

// Len is the number of articles.
func (b *Batch) Len() int { return len(b.wordEnds) }

// Article gives the words of one article.
func (b *Batch) Article(i int) Article {
	return Article{part(b.Words, b.wordEnds, i), part(b.Marks, b.wordEnds, i), part(b.sentences, b.sentenceEnds, i)}
}

// Spelling is a form's text, normalized.
func (b *Batch) Spelling(form int32) []byte { return part(b.spellings, b.spellingEnds, int(form)) }

func part[T any](all []T, ends []int32, i int) []T {
	if i == 0 {
		return all[:ends[0]]
	}
	return all[ends[i-1]:ends[i]]
}

// Sentences is the number of sentences.
func (a *Article) Sentences() int { return len(a.sentences) / 3 }

// Sentence gives a sentence's first word and the one after its last.
func (a *Article) Sentence(i int) (from, to int) {
	if 3*i+3 < len(a.sentences) {
		return int(a.sentences[3*i]), int(a.sentences[3*i+3])
	}
	return int(a.sentences[3*i]), len(a.Words)
}

// Extent gives the code points of a sentence, with its punctuation.
func (a *Article) Extent(i int) (start, end int32) { return a.sentences[3*i+1], a.sentences[3*i+2] }

func (b *Batch) clear() {
	*b = Batch{
		Folds: b.Folds[:0], Kinds: b.Kinds[:0], Words: b.Words[:0], Marks: b.Marks[:0],
		spellings: b.spellings[:0], spellingEnds: b.spellingEnds[:0], sentences: b.sentences[:0],
		wordEnds: b.wordEnds[:0], sentenceEnds: b.sentenceEnds[:0], short: b.short[:0],
	}
}

const shortForms = 1 << 16

// Size is a little over the number of bytes that [Batch.Append] adds.
func (b *Batch) Size() int {
	size := 100 + 13*len(b.Folds) + len(b.spellings) + 3*len(b.Words) + 4*len(b.sentences) + 8*b.Len()
	if len(b.Folds) > shortForms {
		size += 2 * len(b.Words)
	}
	return size
}

// Append writes the batch, for this process alone to read back.
func (b *Batch) Append(data []byte) []byte {
	data = sealed.AppendSlice(sealed.AppendSlice(data, b.Folds), b.Kinds)
	data = sealed.AppendSlice(sealed.AppendSlice(data, b.spellings), b.spellingEnds)
	data = sealed.AppendSlice(sealed.AppendSlice(data, b.sentences), b.Marks)
	data = sealed.AppendSlice(sealed.AppendSlice(data, b.wordEnds), b.sentenceEnds)
	if len(b.Folds) > shortForms {
		return sealed.AppendSlice(data, b.Words)
	}
	b.short = convert(b.short, b.Words)
	return sealed.AppendSlice(data, b.short)
}

// Decode reads what [Batch.Append] wrote, reusing the batch's memory.
func (b *Batch) Decode(d *sealed.Decoder) {
	b.clear()
	b.Folds, b.Kinds = sealed.Slice(d, b.Folds), sealed.Slice(d, b.Kinds)
	b.spellings, b.spellingEnds = sealed.Slice(d, b.spellings), sealed.Slice(d, b.spellingEnds)
	b.sentences, b.Marks = sealed.Slice(d, b.sentences), sealed.Slice(d, b.Marks)
	b.wordEnds, b.sentenceEnds = sealed.Slice(d, b.wordEnds), sealed.Slice(d, b.sentenceEnds)
	if len(b.Folds) > shortForms {
		b.Words = sealed.Slice(d, b.Words)
		return
	}
	b.short = sealed.Slice(d, b.short)
	b.Words = convert(b.Words, b.short)
}

func convert[To, From int32 | uint16](into []To, values []From) []To {
	into = slices.Grow(into[:0], len(values))[:len(values)]
	for i, value := range values {
		into[i] = To(value)
	}
	return into
}
