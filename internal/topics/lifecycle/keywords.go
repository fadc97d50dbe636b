package lifecycle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/topics"
)

// A Hold counts the uses of keywords in all the text, and those inside one theme's passages.
type Hold struct{ Uses, Held float64 }

// Part is the share of the uses that are held. It is NaN without any.
func (h Hold) Part() float64 { return h.Held / h.Uses }

func (h Hold) plus(other Hold) Hold { return Hold{h.Uses + other.Uses, h.Held + other.Held} }

// A KeywordCount follows one keyword, or all those of a theme, through time.
type KeywordCount struct {
	// Keyword is as typed, and Form is the commonest spelling that it stands for. Both are empty for all together.
	Keyword, Form string
	// ByPeriod lacks the periods without a use.
	ByPeriod map[int]Hold
	Total    Hold
}

// Over sums a stretch of periods.
func (c KeywordCount) Over(s Stretch) (sum Hold) {
	for period := s.From; period <= s.To; period++ {
		sum = sum.plus(c.ByPeriod[period])
	}
	return sum
}

// KeywordUses says how far a theme's passages hold its keywords.
type KeywordUses struct {
	// All counts a use once, even if it is of two keywords, as "income tax" may be.
	All  KeywordCount
	Each []KeywordCount
}

// Quarters cuts the periods into four stretches, or into single periods if there are fewer.
func (r *Result) Quarters() []Stretch {
	first, periods := r.Bulk.From, r.Bulk.length()
	quarters := make([]Stretch, min(4, periods))
	for i := range quarters {
		quarters[i] = Stretch{first + i*periods/len(quarters), first + (i+1)*periods/len(quarters) - 1}
	}
	return quarters
}

// Uneven gives the stretches in which the least and the most of the uses are held, and whether those parts are far apart.
func (k *KeywordUses) Uneven(stretches []Stretch) (least, most Stretch, uneven bool) {
	compared := slices.DeleteFunc(slices.Clone(stretches), func(s Stretch) bool { return k.All.Over(s).Uses < leastQuarterUses })
	if len(compared) == 0 {
		return least, most, false
	}
	byPart := func(a, b Stretch) int { return cmp.Compare(k.All.Over(a).Part(), k.All.Over(b).Part()) }
	least, most = slices.MinFunc(compared, byPart), slices.MaxFunc(compared, byPart)
	return least, most, k.All.Over(least).Part() < leastEvenness*k.All.Over(most).Part()
}

func (c *KeywordCount) add(h Hold, date placement) {
	c.Total = c.Total.plus(h)
	for i, weight := range date.weights {
		c.ByPeriod[date.first+i] = c.ByPeriod[date.first+i].plus(Hold{weight * h.Uses, weight * h.Held})
	}
}

// askKeywords returns a theme's counts, which take fills in, or nil if it has no keywords.
// It finds their terms afresh, since a model of format 1 lists none, and an update may bring one.
func (c *census) askKeywords(theme topics.Theme) *KeywordUses {
	var keywords []string
	for _, keyword := range theme.Keywords { // a merge may repeat one
		if !slices.ContainsFunc(keywords, func(met string) bool { return strings.EqualFold(met, keyword) }) {
			keywords = append(keywords, keyword)
		}
	}
	if keywords == nil {
		return nil
	}
	ask := func(count *KeywordCount, terms []int32) {
		count.ByPeriod = map[int]Hold{}
		c.add(question{theme: int32(theme.Number), keyword: count}, terms)
	}
	uses := &KeywordUses{Each: make([]KeywordCount, len(keywords))}
	holding := c.vocabulary.Holding(keywords)
	ask(&uses.All, slices.Compact(slices.Sorted(slices.Values(slices.Concat(holding...)))))
	for i, keyword := range keywords {
		uses.Each[i].Keyword = keyword
		if len(holding[i]) > 0 {
			uses.Each[i].Form = c.vocabulary.Word(holding[i][0])
		}
		ask(&uses.Each[i], holding[i])
	}
	return uses
}
