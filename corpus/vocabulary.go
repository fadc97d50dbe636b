package corpus

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/themeflow/themeflow/corpus/internal/hashed"
	"github.com/themeflow/themeflow/corpus/language"
	"github.com/themeflow/themeflow/internal/sealed"
)

// A Vocabulary holds an archive's terms, and the rules by which words became them.
// Terms are numbered by falling frequency; those that Options.Base lacked follow its own.
type Vocabulary struct {
	language         *language.Language
	terms, removed   []entry
	boilerplate      []Boilerplate
	keepsBoilerplate bool
	// founding is that of the founding articles, if the archive was extended.
	founding *Vocabulary

	indexing sync.Once
	numbers  hashed.Index
}

// An entry is a term, or a word that was removed.
type entry struct {
	word    string
	parts   []Stem
	count   int64
	removal removal
}

type removal uint8

const (
	notRemoved removal = iota
	stopWord
	listedByUser
	tooCommon
	inBoilerplate
)

var removalReasons = [...]string{stopWord: "stop word", listedByUser: "on your stop list", tooCommon: "too common", inBoilerplate: "boilerplate"}

// Len is the number of terms.
func (v *Vocabulary) Len() int { return len(v.terms) }

// Word is a term's commonest spelling, never a stem.
func (v *Vocabulary) Word(term int32) string { return v.terms[term].word }

// Count is the number of a term's uses in the archive, duplicates included.
// It is 0 only for a term of Options.Base.
func (v *Vocabulary) Count(term int32) int64 { return v.terms[term].count }

// Parts gives the stem of each of a term's words: more than one for a phrase.
func (v *Vocabulary) Parts(term int32) []Stem { return v.terms[term].parts }

// Lookup finds the term of a word or phrase, in any inflection and letter case.
func (v *Vocabulary) Lookup(text string) (term int32, ok bool) {
	v.indexing.Do(func() {
		v.numbers.Reserve(len(v.terms))
		for _, e := range v.terms {
			v.numbers.Add(keyOf(e.parts))
		}
	})
	for _, spelling := range []string{text, strings.ToLower(text)} {
		if parts := stemsOf(v.language, spelling); len(parts) > 0 {
			if term := v.numbers.Find(keyOf(parts)); term >= 0 {
				return term, true
			}
		}
	}
	return 0, false
}

// Removed is a word that is frequent and yet no term.
type Removed struct {
	Word   string `json:"word"`
	Count  int64  `json:"count"`
	Reason string `json:"reason"`
}

// Removed lists the words that are too common, boilerplate or on the user's stop
// list, and the commonest of the language's stop words.
func (v *Vocabulary) Removed() (removed []Removed) {
	for _, e := range v.removed {
		if e.count > 0 && e.word != "" {
			removed = append(removed, Removed{e.word, e.count, removalReasons[e.removal]})
		}
	}
	return removed
}

// Boilerplate lists the repeated sentences and sign-offs that no theme gets, commonest first.
func (v *Vocabulary) Boilerplate() (list []Boilerplate) {
	for _, b := range v.boilerplate {
		// A sign-off is often a sentence too.
		if !slices.ContainsFunc(list, func(listed Boilerplate) bool { return listed.Text == b.Text }) {
			list = append(list, b)
		}
	}
	return list
}

// encode writes the string language; the int 1 if boilerplate is kept, else 0; the
// terms and the removed words, each as an int count and, for an entry, string word,
// slice of uint64 stems, int count and int removal; and the boilerplate, as an int count
// and, for each, string text and a slice of two uint64: its key and the bits of its share.
// Version 1 ends there. In an extended archive, the founding vocabulary follows in the same form.
func (v *Vocabulary) encode() []byte {
	keeps := 0
	if v.keepsBoilerplate {
		keeps = 1
	}
	data := sealed.AppendInt(sealed.AppendString(nil, v.language.Code), keeps)
	for _, entries := range [][]entry{v.terms, v.removed} {
		data = sealed.AppendInt(data, len(entries))
		for _, e := range entries {
			data = sealed.AppendSlice(sealed.AppendString(data, e.word), e.parts)
			data = sealed.AppendInt(sealed.AppendInt(data, int(e.count)), int(e.removal))
		}
	}
	data = sealed.AppendInt(data, len(v.boilerplate))
	for _, b := range v.boilerplate {
		data = sealed.AppendSlice(sealed.AppendString(data, b.Text), []uint64{b.key, math.Float64bits(b.Share)})
	}
	if v.founding != nil {
		data = append(data, v.founding.encode()...)
	}
	return data
}

func decodeVocabulary(d *sealed.Decoder) *Vocabulary {
	v := &Vocabulary{language: decodeLanguage(d, d.Text()), keepsBoilerplate: d.Int() == 1}
	v.terms, v.removed = decodeEntries(d), decodeEntries(d)
	for range d.Count(2) {
		if text, numbers := d.Text(), decodeSlice[uint64](d); d.Require(len(numbers) == 2) {
			v.boilerplate = append(v.boilerplate, Boilerplate{text, math.Float64frombits(numbers[1]), numbers[0]})
		}
	}
	if d.Left() > 0 {
		v.founding = decodeVocabulary(d)
	}
	return v
}

func decodeEntries(d *sealed.Decoder) []entry {
	entries := make([]entry, d.Count(4))
	parts := make([]Stem, 0, 2*len(entries))
	for i := range entries {
		e, held := &entries[i], len(parts)
		e.word, parts = d.SharedText(), sealed.Slice(d, parts)
		e.parts, e.count, e.removal = parts[held:len(parts):len(parts)], int64(d.Int()), removal(d.Int())
		d.Require(len(e.parts) > 0 && int(e.removal) < len(removalReasons))
	}
	return entries
}

func decodeLanguage(d *sealed.Decoder, code string) *language.Language {
	l, err := language.Find(code)
	d.Require(err == nil)
	return l
}
