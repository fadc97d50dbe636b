package tokens

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/corpus/internal/hashed"
	"github.com/themeflow/themeflow/corpus/language"
)

const mostForms = 1 << 18

// forms numbers the forms that a tokenizer has met, across batches.
type forms struct {
	index     hashed.Index
	all       []form
	spellings []byte
	// inBatch is each form's number in the current batch plus one, or 0; used lists those with one.
	inBatch, used []int32
}

type form struct {
	fold       uint64
	start, end int32 // in spellings
	flags      flags
	kind       Kind
}

func (f *forms) full() bool { return len(f.all) >= mostForms || len(f.spellings) >= 32*mostForms }

func (f *forms) clear() {
	f.index.Clear()
	f.all, f.spellings, f.inBatch, f.used = f.all[:0], f.spellings[:0], f.inBatch[:0], f.used[:0]
}

func (f *forms) leaveBatch() {
	for _, number := range f.used {
		f.inBatch[number] = 0
	}
	f.used = f.used[:0]
}

// enterBatch adds a form to a batch's dictionary, and returns its number there plus one.
func (f *forms) enterBatch(number int32, b *Batch) int32 {
	entered := &f.all[number]
	b.Folds, b.Kinds = append(b.Folds, entered.fold), append(b.Kinds, entered.kind)
	b.spellings = append(b.spellings, f.spellings[entered.start:entered.end]...)
	b.spellingEnds = append(b.spellingEnds, int32(len(b.spellings)))
	f.used = append(f.used, number)
	f.inBatch[number] = int32(len(f.used))
	return f.inBatch[number]
}

// find gives the number of a word's form. A Plain word may turn out to be of another kind.
func (f *forms) find(written []byte, kind Kind) int32 {
	number, added := f.index.Add(xxhash.Sum64(written) + uint64(kind))
	if !added {
		return number
	}
	spelling := language.Normalize(string(written))
	folded := language.Fold(spelling)
	if kind == Plain {
		kind = kindOf(spelling)
	}
	next := form{fold: xxhash.Sum64String(folded) + uint64(kind), kind: kind, start: int32(len(f.spellings))}
	f.spellings = append(f.spellings, spelling...)
	next.end = int32(len(f.spellings))
	if first, _ := utf8.DecodeRuneInString(spelling); unicode.IsLower(first) {
		next.flags = lower | uncapped
	} else if unicode.Is(unicode.Lo, first) {
		next.flags = uncapped
	}
	if kind == Plain {
		next.flags |= wordFlags()[spelling]
	}
	f.all, f.inBatch = append(f.all, next), append(f.inBatch, 0)
	if next.flags&acronym != 0 {
		f.find(written, Acronym)
	}
	return number
}

// longestWord, in bytes, is past any real word: longer ones are codes and debris.
const longestWord = 120

func kindOf(spelling string) Kind {
	letters, capitals := 0, 0
	for _, r := range spelling {
		if unicode.IsLetter(r) {
			letters++
		}
		if unicode.IsUpper(r) {
			capitals++
		}
	}
	first, _ := utf8.DecodeRuneInString(spelling)
	switch {
	case len(spelling) > longestWord:
		return Function
	case letters == 0:
		return Number
	// 5G and 3D are names; 21st, 1990s and 40km are numbers.
	case unicode.IsDigit(first) && letters <= 3 && (len(spelling) > 2 || capitals == 0):
		return Number
	case capitals > 1 && capitals == letters && isDotted([]byte(spelling)):
		return Acronym
	}
	return Plain
}

// isDotted reports whether a word is single letters with dots between, as U.S and e.g are.
func isDotted(word []byte) bool {
	dots := bytes.Count(word, []byte("."))
	return dots > 0 && utf8.RuneCount(word) == 2*dots+1
}
