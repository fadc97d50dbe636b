package language

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/abadojack/whatlanggo"

	"github.com/themeflow/themeflow/internal/parallel"
)

// A Share is the part of some texts that is in one language.
type Share struct {
	Language *Language
	Share    float64
}

const (
	// leastStopShare is the part of a text's words that must be on a stop list for it to count.
	leastStopShare = 0.1
	// trigramBytes is how much of a group of texts the trigram detector gets.
	trigramBytes = 4000
)

// Detect gives the languages of texts, commonest first, and at least one.
// A few hundred bytes of each of a few hundred texts suffice.
//
// Texts are grouped by script and by the stop list that fits them, which is cheap
// and works on a headline. Letter trigrams then name the groups that fit no list,
// and tell a language without a list from its listed neighbour.
func Detect(texts []string) []Share {
	clues := make([]clue, len(texts))
	_ = parallel.Ranges(context.Background(), len(texts), 1, func(_, i, _ int) { clues[i] = examine(texts[i]) }) // never cancelled
	overall := map[*unicode.RangeTable]*clue{}
	for i := range clues {
		if overall[clues[i].script] == nil {
			overall[clues[i].script] = &clue{hits: make([]int, len(supported))}
		}
		overall[clues[i].script].add(clues[i])
	}
	var groups []*group
	for i, text := range texts {
		key := groupKey{clues[i].script, clues[i].guess(overall[clues[i].script])}
		at := slices.IndexFunc(groups, func(g *group) bool { return g.groupKey == key })
		if at < 0 {
			at, groups = len(groups), append(groups, &group{groupKey: key})
		}
		groups[at].texts++
		if len(groups[at].sample) < trigramBytes {
			groups[at].sample += text + "\n"
		}
	}
	var shares []Share
	for _, g := range groups {
		l := g.language()
		at := slices.IndexFunc(shares, func(s Share) bool { return s.Language.Code == l.Code })
		if at < 0 {
			at, shares = len(shares), append(shares, Share{Language: l})
		}
		shares[at].Share += float64(g.texts) / float64(len(texts))
	}
	if len(shares) == 0 {
		return []Share{{undetermined, 1}}
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Share, a.Share) })
	return shares
}

// A clue is what one text, or all the texts of a script, show of their language.
type clue struct {
	script    *unicode.RangeTable
	words     int
	hits      []int // stop words, by position in supported
	han, kana int
}

// listsOf gives the positions in supported of the stop lists that hold a word.
var listsOf = sync.OnceValue(func() map[string][]uint8 {
	lists := make(map[string][]uint8, 10_000)
	for i, l := range supported {
		for word := range l.stopList() {
			lists[word] = append(lists[word], uint8(i))
		}
	}
	return lists
})

func examine(text string) clue {
	c := clue{script: whatlanggo.DetectScript(text), hits: make([]int, len(supported))}
	for word := range strings.FieldsFuncSeq(Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		c.words++
		for _, i := range listsOf()[word] {
			c.hits[i]++
		}
	}
	for _, r := range text {
		switch {
		case !Unspaced(r):
		case isKana(r):
			c.kana++
		default:
			c.han++
		}
	}
	if c.han+c.kana > c.words {
		c.script = unicode.Han
	}
	return c
}

func (c *clue) add(other clue) {
	c.words += other.words
	c.han += other.han
	c.kana += other.kana
	for i, hits := range other.hits {
		c.hits[i] += hits
	}
}

// guess is nil if no stop list fits. A text has the language of all the texts
// in its script, unless it clearly differs.
func (c *clue) guess(all *clue) *Language {
	if c.script == unicode.Han {
		if 10*c.kana > c.han || c.han < 30 && 10*all.kana > all.han {
			return japanese
		}
		return chinese
	}
	own, common := c.best(), all.best()
	switch {
	case c.hits[own] >= 2*c.hits[common]+3 && c.fits(own):
		return supported[own]
	case all.fits(common):
		return supported[common]
	}
	return nil
}

func (c *clue) best() int { return slices.Index(c.hits, slices.Max(c.hits)) }

func (c *clue) fits(list int) bool {
	return c.hits[list] > 0 && float64(c.hits[list]) >= leastStopShare*float64(c.words)
}

type groupKey struct {
	script *unicode.RangeTable
	guess  *Language
}

type group struct {
	groupKey
	texts  int
	sample string
}

func (g *group) language() *Language {
	// English has no close neighbour, and jargon misleads trigrams.
	if g.guess != nil && (g.guess.Code == "en" || g.script == unicode.Han) {
		return g.guess
	}
	if info := whatlanggo.Detect(g.sample); info.IsReliable() {
		if l := fromDetector(info.Lang); g.guess == nil || len(l.stopList()) == 0 {
			return l
		}
	}
	return cmp.Or(g.guess, undetermined)
}
