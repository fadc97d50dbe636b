package language

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Normalize gives a word the spelling that is shown: NFKC, which undoes ligatures
// and full-width letters, with a plain apostrophe and no invisible characters.
func Normalize(word string) string {
	if isNormal(word) {
		return word
	}
	const nonJoiner = '\u200c' // Persian spelling needs it
	return norm.NFKC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '’' || r == '‘' || r == 'ʼ':
			return '\''
		case r >= 0xad && r != nonJoiner && unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, word))
}

// Fold gives the form under which spellings of a word are compared: normalized,
// in lower case, and with the Russian ё as the е that is usually typed for it.
func Fold(word string) string {
	return strings.ReplaceAll(strings.ToLower(Normalize(word)), "ё", "е")
}

// isNormal reports whether a word is all ASCII, accented Latin-1 letters and basic Cyrillic, which normalizing leaves alone.
func isNormal(word string) bool {
	for _, r := range word {
		if r >= utf8.RuneSelf && (r < 'À' || r > 'ÿ') && (r < 'Ѐ' || r > 'џ') {
			return false
		}
	}
	return true
}
