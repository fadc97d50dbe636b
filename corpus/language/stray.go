package language

import (
	"slices"
	"strings"
	"unicode"

	"github.com/abadojack/whatlanggo"
)

const (
	// strayBytes is how much of a theme's passages is read, in equal parts of each.
	strayBytes = 8000
	// leastStrayWords is how many different function words another language must show.
	leastStrayWords = 5
)

// Stray gives the language that some passages are mostly in, if that is clearly not l.
// Text with few function words, such as titles and headlines, counts as being in l
// unless it is in another script. A few dozen passages suffice.
func (l *Language) Stray(passages []string) (other *Language, found bool) {
	if l.Code == Undetermined || len(passages) == 0 {
		return nil, false
	}
	starts := make([]string, len(passages))
	for i, passage := range passages {
		starts[i] = strings.ToValidUTF8(passage[:min(len(passage), max(200, strayBytes/len(passages)))], "")
	}
	text := strings.Join(starts, "\n")
	c := examine(text)
	if c.script == l.script() && c.script != unicode.Han && !l.outnumbered(text, supported[c.best()]) {
		return nil, false
	}
	// A Japanese title may have no kana, but Chinese cannot do without its particle.
	if l == japanese && c.script == unicode.Han && 100*strings.Count(text, "的") < c.han {
		return nil, false
	}
	first := Detect(starts)[0]
	if first.Share <= 0.5 || first.Language.Code == l.Code || first.Language.Code == Undetermined {
		return nil, false
	}
	return first.Language, true
}

// script is that of the language's stop words, or nil if it has none.
func (l *Language) script() *unicode.RangeTable {
	if l.cutter != nil {
		return unicode.Han
	}
	var some []string
	for word := range l.stopList() {
		if some = append(some, word); len(some) == 10 {
			break
		}
	}
	return whatlanggo.DetectScript(strings.Join(some, " "))
}

// outnumbered reports whether a text has more of another language's function words than of l's, leaving out those of both.
// The other's count only in lower case, since Los Angeles and De Beers are names.
func (l *Language) outnumbered(text string, other *Language) bool {
	var theirs []string
	words, ours := 0, 0
	for word := range strings.FieldsFuncSeq(Normalize(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		words++
		switch own, foreign := l.IsStopWord(Fold(word)), other.IsStopWord(word); {
		case own && !foreign:
			ours++
		case foreign && !own:
			theirs = append(theirs, word)
		}
	}
	uses := len(theirs)
	slices.Sort(theirs)
	return uses > ours && float64(uses) >= leastStopShare*float64(words) && len(slices.Compact(theirs)) >= leastStrayWords
}
