package corpus

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/themeflow/themeflow/corpus/internal/tokens"
)

// A spelling is one way in which a candidate is written.
type spelling struct {
	text string
	code int32
	// cased counts those of all the uses whose letter case is the word's own.
	all, cased int64
}

// shown gives a dotted acronym the last dot that segment leaves out.
func shown(spelling string, kind tokens.Kind) string {
	if kind == tokens.Acronym && strings.Contains(spelling, ".") {
		return spelling + "."
	}
	return spelling
}

// chooseSpellings gives the word that is shown for each new candidate that was met.
func chooseSpellings(p *plan, coders []coder) []string {
	counted := p.spellings
	for i := range coders {
		for at, uses := range coders[i].spelt {
			counted[at/2].all += uses
			counted[at/2].cased += uses * int64(at%2)
		}
		counted = append(counted, coders[i].phrases.Values...)
	}
	met := make([][]spelling, len(p.candidates))
	for _, s := range counted[1:] {
		s.text = p.language.Bare(s.text)
		same := &met[s.code-firstCode]
		if at := slices.IndexFunc(*same, func(other spelling) bool { return other.text == s.text }); at >= 0 {
			(*same)[at].all += s.all
			(*same)[at].cased += s.cased
		} else {
			*same = append(*same, s)
		}
	}
	words := make([]string, len(met))
	for i, same := range met {
		if len(same) > 0 {
			words[i] = commonest(same)
		}
	}
	return words
}

// A word is shown with capitals if it has them in capitalShare of its uses inside
// sentences, and those are evidenceShare of all its uses.
const (
	capitalShare  = 0.7
	evidenceShare = 0.05
)

// commonest takes the commonest inflection, in the letter case that it has inside a sentence.
func commonest(spellings []spelling) string {
	var best, bestSum spelling
	for _, s := range spellings {
		var sum spelling
		for _, other := range spellings {
			if strings.EqualFold(s.text, other.text) {
				sum.all, sum.cased = sum.all+other.all, sum.cased+other.cased
			}
		}
		better := cmp.Or(cmp.Compare(sum.all, bestSum.all), cmp.Compare(len(best.text), len(s.text)),
			cmp.Compare(s.cased, best.cased), cmp.Compare(s.all, best.all), cmp.Compare(s.text, best.text))
		if better > 0 {
			best, bestSum = s, sum
		}
	}
	small := strings.ToLower(best.text)
	capitalised := bestSum.cased
	if at := slices.IndexFunc(spellings, func(s spelling) bool { return s.text == small }); at >= 0 {
		capitalised -= spellings[at].cased
	}
	if float64(capitalised) > max(capitalShare*float64(bestSum.cased), evidenceShare*float64(bestSum.all)) || bestSum.cased == 0 && hasOwnCase(best.text) {
		return best.text
	}
	return small
}

// hasOwnCase reports whether no headline or sentence's start could explain the
// capitals of a word, as with iPhone, McDonald and U.S.
func hasOwnCase(text string) bool {
	var last rune
	for _, r := range text {
		if unicode.IsUpper(r) && (unicode.IsLower(last) || last == '.') {
			return true
		}
		last = r
	}
	return false
}
