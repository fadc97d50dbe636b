package reports

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics/correction"
	"github.com/themeflow/themeflow/internal/topics/regression"
)

// Findings are sentences that say what a test shows, and no more.
func (t *Tested) Findings() (sentences []string) {
	date := chart.DateName(t.Break)
	for _, e := range t.Effects {
		switch e.Kind {
		case regression.Slope:
			const line = "On a straight line over the whole time, the share "
			sentences = append(sentences, t.finding(e, line+"rose", line+"fell", "No steady rise or fall is clear"))
		case regression.LevelChange:
			line := "The share's line from " + date + " on starts "
			sentences = append(sentences, t.finding(e, line+"above the end of the line before", line+"below the end of the line before",
				"No change of level at "+date+" is clear"))
		case regression.SlopeChange:
			sentences = append(sentences, t.finding(e, "The slope turned upward", "The slope turned downward", "No change of slope is clear"))
		case regression.MeanChange:
			const mean = "From before to after, any steady trend included, the mean share "
			sentences = append(sentences, t.finding(e, mean+"rose", mean+"fell", "No change of the mean is clear"))
		case regression.PerUnit:
			more := "At like dates, articles with a greater " + e.Column + " had "
			sentences = append(sentences, t.finding(e, more+"more of the theme", more+"less of the theme", "No link with "+e.Column+" is clear"))
		}
	}
	for differences := t.Of(regression.Difference); len(differences) > 0; {
		count := slices.IndexFunc(differences, func(e regression.Effect) bool { return e.Column != differences[0].Column })
		if count < 0 {
			count = len(differences)
		}
		sentences, differences = append(sentences, t.compared(differences[:count])), differences[count:]
	}
	if runs := t.Of(regression.InRun); len(runs) > 0 {
		sentences = append(sentences, t.since(runs))
	}
	return sentences
}

func (t *Tested) finding(e regression.Effect, up, down, neither string) string {
	words := down
	if e.Estimate > 0 {
		words = up
	}
	switch {
	case e.Clear():
	case e.Moved && (e.Kind == regression.Slope || e.Kind == regression.MeanChange): // these are facts about the archive, whatever their cause
		words += ", but by no more than a wandering share could"
	default:
		words = neither
	}
	return fmt.Sprintf("%s: %s (%s).", words, t.amount(e), interval(e))
}

// compared is for the differences of one column.
func (t *Tested) compared(differences []regression.Effect) string {
	first := differences[0]
	group, reference := groupName(first.Group), groupName(first.Reference)
	if len(differences) == 1 {
		had := "At like dates, " + group + " had "
		return t.finding(first, had+"more of the theme than "+reference, had+"less of the theme than "+reference,
			"No difference of "+group+" from "+reference+" over the whole time is clear")
	}
	var more, less []string
	tested := 0
	for _, e := range differences {
		if !math.IsNaN(e.P) {
			tested++
		}
		if e.Clear() && e.Estimate > 0 {
			more = append(more, e.Group)
		} else if e.Clear() {
			less = append(less, e.Group)
		}
	}
	if tested == 0 {
		return fmt.Sprintf("By %s, the groups are too small to compare.", first.Column)
	}
	var parts []string
	if len(more) > 0 {
		parts = append(parts, "higher in "+display.Few(more))
	}
	if len(less) > 0 {
		parts = append(parts, "lower in "+display.Few(less))
	}
	if len(parts) == 0 {
		parts = []string{"clearly different in none"}
	}
	return fmt.Sprintf("By %s, against %q at like dates and allowing for %s, the share was %s.",
		first.Column, reference, display.Count(tested, "comparison"), strings.Join(parts, "; and "))
}

func (t *Tested) since(runs []regression.Effect) string {
	if t.Since == nil {
		return "There is no date from which they differ clearly in every stretch."
	}
	ahead, behind := groupName(t.Since.Group), groupName(t.Since.Reference)
	if t.Since.Estimate < 0 {
		ahead, behind = behind, ahead
	}
	sentence := fmt.Sprintf("%s had clearly more than %s in every stretch", ahead, behind)
	if t.Since.From == runs[0].From {
		return sentence + "."
	}
	return fmt.Sprintf("%s from %s on. Earlier, a gap is not clear throughout, which does not show that there was none.", sentence, chart.DateName(t.Since.From))
}

// Warnings are the reasons to read a test with care.
func (t *Tested) Warnings() (warnings []string) {
	warn := func(applies bool, format string, values ...any) {
		if applies {
			warnings = append(warnings, fmt.Sprintf(format, values...))
		}
	}
	warn(t.Uncorrected, "the test is of the model's own shares: a correction needs a usable sample whose coders could choose this theme, "+
		"%d coded items in the tested articles, and none of those added by a later update", correction.LeastSample)
	warn(t.Straddling > 0, "left out for a date that covers both sides of the break: %s", display.Count(t.Straddling, "article"))
	warn(t.Strays > 0, "left out for a date far from the rest: %s", display.Count(t.Strays, "article"))
	warn(t.Blank > 0, "left out for lack of a number in a covariate: %s", display.Count(t.Blank, "article"))
	for _, aside := range t.Aside {
		warn(true, "left out for sharing no period with the compared groups of %q: %s, with %s",
			aside.Column, display.Few(aside.Groups), display.Count(aside.Articles, "article"))
	}
	warn(len(t.Brief) > 0, "the difference of %s rests on too few periods to allow for their being alike, so it holds for those periods only",
		display.Few(t.Brief))
	warn(slices.ContainsFunc(slices.Concat(t.Of(regression.LevelBefore), t.Of(regression.LevelAfter)), func(e regression.Effect) bool {
		return e.Estimate < -overshoot || e.Estimate > 1+overshoot
	}), "a line passes 0 or 100%% at the break, so straight lines fit this share badly: test a shorter time around the break")
	return warnings
}

// overshoot is the least that a level beyond 0 or 1 shows when it is rounded.
const overshoot = 0.0005
