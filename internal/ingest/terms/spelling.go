package terms

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/parallel"
)

// A spelling is one way in which a candidate is written.
type spelling struct {
	text string
	code int32
	caseUses
}

// caseUses counts all uses, and those whose letter case is the word's own.
type caseUses struct{ all, cased int64 }

func (u *caseUses) add(other caseUses) {
	u.all += other.all
	u.cased += other.cased
}

// shown gives a dotted acronym the last dot that segment leaves out.
func shown(spelling string, kind tokens.Kind) string {
	if kind == tokens.Acronym && strings.Contains(spelling, ".") {
		return spelling + "."
	}
	return spelling
}

// chooseSpellings gives the word that is shown for each new candidate that was met.
func chooseSpellings(ctx context.Context, p *Plan) ([]string, error) {
	counted := p.spellings
	for i := range p.coders {
		for at, uses := range p.coders[i].spelt {
			counted[at].add(uses)
		}
		counted = append(counted, p.coders[i].phrases.Values...)
	}
	byCandidate := make([][]spelling, len(p.candidates))
	for _, s := range counted[1:] {
		byCandidate[s.code-firstCode] = append(byCandidate[s.code-firstCode], s)
	}
	words := make([]string, len(byCandidate))
	return words, parallel.Ranges(ctx, len(words), 512, func(_, from, to int) {
		for candidate := from; candidate < to; candidate++ {
			words[candidate] = commonest(bare(byCandidate[candidate], p.Language), p.Language)
		}
	})
}

// bare adds up, in place, the spellings that are the same without their elided articles and possessives.
func bare(spellings []spelling, l *language.Language) []spelling {
	met := spellings[:0]
	for _, s := range spellings {
		s.text = l.Bare(s.text)
		if at := slices.IndexFunc(met, func(other spelling) bool { return other.text == s.text }); at >= 0 {
			met[at].add(s.caseUses)
		} else {
			met = append(met, s)
		}
	}
	return met
}

// A word is shown with capitals if it has them in capitalShare of its uses inside
// sentences, and those are evidenceShare of all its uses.
const (
	capitalShare  = 0.7
	evidenceShare = 0.05
)

// commonest takes the commonest inflection, in the letter case that it has inside a sentence.
func commonest(spellings []spelling, l *language.Language) string {
	alike := strings.EqualFold
	if l.HasOwnCasing() {
		alike = func(a, b string) bool { return l.Lower(a) == l.Lower(b) }
	}
	var best, bestSum spelling
	for _, s := range spellings {
		var sum spelling
		for _, other := range spellings {
			if alike(s.text, other.text) {
				sum.add(other.caseUses)
			}
		}
		better := cmp.Or(cmp.Compare(sum.all, bestSum.all), cmp.Compare(len(best.text), len(s.text)),
			cmp.Compare(s.cased, best.cased), cmp.Compare(s.all, best.all), cmp.Compare(s.text, best.text))
		if better > 0 {
			best, bestSum = s, sum
		}
	}
	small := l.Lower(best.text)
	capitalised := bestSum.cased
	if at := slices.IndexFunc(spellings, func(s spelling) bool { return s.text == small }); at >= 0 {
		capitalised -= spellings[at].cased
	}
	needed := max(capitalShare*float64(bestSum.cased), evidenceShare*float64(bestSum.all))
	if float64(capitalised) > needed || bestSum.cased == 0 && hasOwnCase(best.text) {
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
