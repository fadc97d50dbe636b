package page

import (
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// A family is drawn as one band, which opens into those of its themes.
type family struct {
	Number int      `json:"number"`
	Name   string   `json:"name"`
	Labels []string `json:"labels"`
	Colour int      `json:"colour"`
	Share  rounded  `json:"share"`
	Curve  curve    `json:"curve"`
	Peak   int      `json:"peak"`
	Themes []int    `json:"themes"`
}

// families are in the stream graph's order.
func (b *builder) families() []family {
	numbers := slices.Compact(each(b.Stack, func(line *chart.Line) int { return b.study.Families.Of(line.Number) }))
	return each(numbers, func(number int) family {
		f := b.study.Families[number-1]
		largest := b.Line(f.Themes[0])
		labels, peak := familyLabels(f.Name), lifecycle.Never
		if len(f.Themes) == 1 {
			labels, peak = largest.Labels[:], largest.Peak
		}
		return family{
			Number: number,
			Name:   display.Clip(f.Name, longestName),
			Labels: each(labels, func(label string) string { return display.Clip(label, longestName) }),
			Colour: largest.Colour,
			Share:  rounded(b.familyCurves.Overall(number).Share),
			Curve:  newCurve(b.familyCurves.Curve(number), b.Volumes, peak, b.familyCurves.Corrects(number)),
			Peak:   peak,
			Themes: f.Themes,
		}
	})
}

// familyLabels are a family's name and its shortenings, the longest first. An ellipsis says that the band holds more.
func familyLabels(name string) []string {
	const separator, more = " / ", " / …"
	words := strings.Split(strings.TrimSuffix(name, more), separator)
	labels := []string{name}
	for n := len(words) - 1; n > 0; n-- {
		labels = append(labels, strings.Join(words[:n], separator)+more)
	}
	return labels
}

// successors gives the theme that each merged one is now part of, and 0 for each that was dropped.
func (b *builder) successors() map[int]int32 {
	numbers, _ := b.study.Edits.Numbers(b.study.Model) // the study has applied these edits
	successors := map[int]int32{}
	for fitted, number := range numbers {
		if int(number) != fitted {
			successors[fitted] = number
		}
	}
	return successors
}
