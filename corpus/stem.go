package corpus

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/corpus/internal/hashed"
	"github.com/themeflow/themeflow/corpus/internal/tokens"
	"github.com/themeflow/themeflow/corpus/language"
)

// A Stem identifies a word together with its inflections, for comparing. It is
// the XXH64 of the stem's text, with the lowest bit set for a stop word or number.
type Stem uint64

func (s Stem) isStop() bool { return s&1 != 0 }

func stemOf(l *language.Language, spelling string, kind tokens.Kind) Stem {
	word := l.Bare(language.Fold(spelling))
	switch {
	case kind == tokens.Acronym:
		word = strings.ReplaceAll(word, ".", "")
	case kind != tokens.Plain || l.IsStopWord(word):
		return Stem(xxhash.Sum64String(word) | 1)
	default:
		word = l.Stem(word)
	}
	return Stem(xxhash.Sum64String(word) &^ 1)
}

// keyOf identifies a word or phrase by its stems.
func keyOf(parts []Stem) uint64 {
	key := uint64(parts[0])
	for _, part := range parts[1:] {
		key = hashed.Chain(key, uint64(part))
	}
	return key
}

// stemsOf gives the stems of a word or phrase that a user wrote.
func stemsOf(l *language.Language, entry string) []Stem {
	t := borrowTokenizer(l)
	defer returnTokenizer(l, t)
	t.Start()
	var parts []Stem
	for _, form := range t.AddEntry(strings.ToValidUTF8(entry, " ")).Words {
		parts = append(parts, stemOf(l, string(t.Lexicon().Spelling(form)), t.Lexicon().Kinds[form]))
	}
	return parts
}
