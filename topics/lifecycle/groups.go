package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/parallel"
)

// A groupColumn holds the distinct values of a column, and each article's position among them.
type groupColumn struct {
	values    []string
	ofArticle []int32
}

// groups joins the values that differ only in letter case or spacing, under their commonest
// spelling. It gives the names, largest group first, and each value's position among them.
func (c *groupColumn) groups() (names []string, ofValue []int) {
	counts := make([]int, len(c.values))
	for _, value := range c.ofArticle {
		counts[value]++
	}
	type group struct {
		name     string
		articles int
		values   []int
	}
	var groups []*group
	byKey := map[string]*group{}
	commonest := make([]int, len(c.values))
	for i := range commonest {
		commonest[i] = i
	}
	slices.SortStableFunc(commonest, func(a, b int) int { return counts[b] - counts[a] })
	for _, value := range commonest {
		if counts[value] == 0 {
			break
		}
		name := cmp.Or(strings.Join(strings.Fields(c.values[value]), " "), BlankGroup)
		key := strings.ToLower(name)
		if byKey[key] == nil {
			byKey[key] = &group{name: name}
			groups = append(groups, byKey[key])
		}
		byKey[key].articles += counts[value]
		byKey[key].values = append(byKey[key].values, value)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return b.articles - a.articles })
	ofValue = make([]int, len(c.values))
	for i, g := range groups {
		names = append(names, g.name)
		for _, value := range g.values {
			ofValue[value] = i
		}
	}
	return names, ofValue
}

// addGroups measures each group on its own words. Order is that of byUnit.
func (in *labelled) addGroups(ctx context.Context, r *Result, column *groupColumn, order []int32) error {
	names, ofValue := column.groups()
	if len(names) > MaxGroups {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the column %q has %d values: the %d largest groups are compared, and the rest are pooled as %s",
			r.Options.Group, len(names), MaxGroups, OtherGroups))
		names = append(names[:MaxGroups], OtherGroups)
	} else if len(names) == 1 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the column %q has one value, so there are no groups to compare", r.Options.Group))
	}
	members := make([][]int32, len(names))
	for _, article := range order {
		group := min(MaxGroups, ofValue[column.ofArticle[article]])
		members[group] = append(members[group], article)
	}
	wholes := make([]evidence, len(in.themes))
	if err := parallel.Ranges(ctx, len(wholes), 1, func(_, i, _ int) { wholes[i] = r.overall(in.themes[i].Number) }); err != nil {
		return err
	}
	r.Groups = make([]Group, len(names))
	return parallel.Ranges(ctx, len(names), 1, func(_, g, _ int) {
		group := Group{Name: names[g], Series: in.series(members[g], r.dates, len(r.Periods), r.window)}
		for i, theme := range in.themes {
			group.Contrasts = append(group.Contrasts,
				contrast(theme.Number, group.overall(theme.Number), wholes[i], r.usual(wholes[i]), len(in.themes)*len(names)))
		}
		r.Groups[g] = group
	})
}
