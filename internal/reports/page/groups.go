package page

import (
	"cmp"
	"fmt"
	"math"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// drawnGroups is the number of groups, the largest, that get curves.
func (b *builder) drawnGroups() int {
	const most, mostPoints = 6, 40_000
	return min(len(b.Groups), most, mostPoints/max(1, len(b.Lines)*len(b.Periods)))
}

// shownGroups are the largest, as many as the page has room for.
func (b *builder) shownGroups() []lifecycle.Group {
	const mostCells = 24_000
	return first(mostCells/max(1, len(b.Lines)), b.Groups)
}

func (b *builder) groups() []group {
	groups := []group{}
	for i, g := range b.shownGroups() {
		shown := group{display.Clip(g.Name, longestName), rounded(g.Total.Articles), lifecycle.ClearAsEra(g.Contrasts), []groupShare{}, []curve{}}
		for _, contrast := range g.Contrasts {
			overall := contrast.Stated
			share := groupShare{Share: rounded(overall.Share), Low: rounded(overall.Low), High: rounded(overall.High), Rank: contrast.Rank}
			if contrast.Clear {
				share.Lean = cmp.Compare(contrast.Share, contrast.Elsewhere)
			}
			shown.Shares = append(shown.Shares, share)
			if i < b.drawnGroups() {
				shown.Curves = append(shown.Curves, newCurve(g.Curve(contrast.Theme), g.Volumes, lifecycle.Never, g.Corrects(contrast.Theme)))
			}
		}
		groups = append(groups, shown)
	}
	return groups
}

// groupFindings words each clear excess of a theme in a group. Its size is in words.
func (b *builder) groupFindings() (findings []finding) {
	for position, g := range b.shownGroups() {
		if g.Name == lifecycle.OtherGroups || g.Name == lifecycle.BlankGroup {
			continue
		}
		for _, c := range g.Contrasts {
			line := b.Line(c.Theme)
			if c.Clear && c.Share > c.Elsewhere && !b.weak(line) {
				words := say("{} takes {} of the {}{} where {} is “{}”, against {} elsewhere.",
					themeName(line), percent(c.Share), b.unlessZoomed("", "selected "), b.Options.Measure, display.Clip(b.Options.Group, longestName),
					display.Clip(g.Name, longestName), percent(c.Elsewhere))
				if math.IsNaN(c.Alongside) {
					words = words.add(piece{Text: " The other articles are mostly of other times."})
				}
				findings = append(findings, finding{
					Kind: "Groups differ", Sentence: b.qualified(words, line), Href: fmt.Sprint("#/groups?rank=", c.Theme), Evidence: "Compare the groups",
					Theme: c.Theme, Group: &position, size: (c.Share - c.Elsewhere) * b.Options.Measure.Of(g.Total),
				})
			}
		}
	}
	return findings
}
