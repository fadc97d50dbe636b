package page

import (
	"cmp"
	"slices"

	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// leadingFindings is the number that overview.js shows before the reader asks for more.
const leadingFindings = 12

// findings gives the changes in their order, and among the leading ones the chief
// change of wording, split or merge, and difference between groups.
func (b *builder) findings(changes []lifecycle.Change) []finding {
	const mostChanges, mostOfAKind = 60, 3
	var chief, further []finding
	for _, kind := range [][]finding{b.rewordingFindings(), b.flowFindings(), b.groupFindings()} {
		if len(kind) > 0 {
			slices.SortStableFunc(kind, func(a, b finding) int { return cmp.Compare(b.size, a.size) })
			chief = append(chief, kind[0])
			further = append(further, first(mostOfAKind, kind)[1:]...)
		}
	}
	all := each(first(mostChanges, changes), b.changeFinding)
	return append(slices.Insert(all, min(len(all), leadingFindings-len(chief)), chief...), further...)
}

// changeFinding charts the theme that changed, or in a handover the one that took over.
func (b *builder) changeFinding(c lifecycle.Change) finding {
	line, strong, stages := b.Line(c.Theme), c.High, []*lifecycle.Stage{c.Before, &c.High, c.After}
	if c.Kind == lifecycle.HandedOver {
		line, strong, stages = b.Line(c.Successor), *c.After, []*lifecycle.Stage{c.After}
	}
	f := b.curveFinding(capitalised(string(c.Kind)), line, strong.Stretch)
	f.Sentence = b.qualified(b.changeSentences(c), line)
	for _, stage := range stages {
		if stage != nil {
			f.Levels = append(f.Levels, b.level(*stage))
		}
	}
	return f
}

// curveFinding shades a run of the tables' periods on a theme's curve, and leads to its passages there.
func (b *builder) curveFinding(kind string, line *chart.Line, s lifecycle.Stretch) finding {
	drawn := b.Drawn(s)
	at := strongestPeriod(line, drawn)
	f := finding{
		Kind: kind, Href: b.pointAddress(line.Number, at), Evidence: "Read the passages",
		Theme: line.Number, Shaded: new(periodRange(drawn)), Focus: periodRange{at, at},
	}
	if drawn.From > 0 && drawn.To < len(b.Periods)-1 {
		f.Focus = *f.Shaded
	}
	return f
}

func (b *builder) level(s lifecycle.Stage) level {
	return level{periodRange(b.Drawn(s.Stretch)), rounded(s.Share), b.tabled.rangeName(s.Stretch)}
}
