package page

import "github.com/themeflow/themeflow/internal/topics/lifecycle"

// A tally counts, period by period, what lies behind the curves of the archive or of one group. It counts
// as a selection by dates does: an article whose date covers several periods is whole in each.
type tally struct {
	// Where selects the group's articles. It is empty for the archive, and where the page does not hold the group's whole name.
	Where    string        `json:"where"`
	Articles []int         `json:"articles"`
	Passages map[int][]int `json:"passages"` // by theme
}

// tallies gives the archive's, and then those of the groups that have curves.
func (b *builder) tallies() []tally {
	tallies := make([]tally, 1+b.drawnGroups())
	for i := range tallies {
		tallies[i] = tally{Articles: make([]int, len(b.Periods)), Passages: map[int][]int{}}
		for _, line := range b.Lines {
			tallies[i].Passages[line.Number] = make([]int, len(b.Periods))
		}
	}
	for i, group := range b.Groups[:b.drawnGroups()] {
		if b.isNamed(group.Name) {
			tallies[1+i].Where = groupCondition(b.Options.Group, group.Name)
		}
	}
	passages := b.study.Labels.Passages
	for article := range int32(len(b.infos)) {
		own := 0
		for own < len(passages) && passages[own].Article == article {
			own++
		}
		covered := b.periodsOf(article)
		add := func(t tally) {
			for period := covered.From; period <= covered.To; period++ {
				t.Articles[period]++
				for _, p := range passages[:own] {
					t.Passages[int(p.Theme)][period]++
				}
			}
		}
		add(tallies[0])
		for _, group := range b.groupsOfArticle(article) {
			if 1+int(group) < len(tallies) {
				add(tallies[1+group])
			}
		}
		passages = passages[own:]
	}
	return tallies
}

// isNamed reports whether a group's name on the page is its value in the column.
func (b *builder) isNamed(group string) bool {
	return len([]rune(group)) <= longestName && group != lifecycle.OtherGroups && (b.categoryNames == nil || b.categoryNames[group])
}

// groupCondition selects the articles of a group.
func groupCondition(column, group string) string {
	if group == lifecycle.BlankGroup {
		group = ""
	}
	return column + "=" + group
}
