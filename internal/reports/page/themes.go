package page

import (
	"fmt"
	"math"
	"strings"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

func (b *builder) themes() []theme {
	const mostRelations = 5
	together, next := map[int][]relation{}, map[int][]relation{}
	for _, r := range b.Together {
		together[r.Theme] = append(together[r.Theme], relation{r.Other, r.Articles, rounded(r.Lift())})
		together[r.Other] = append(together[r.Other], relation{r.Theme, r.Articles, rounded(r.Lift())})
	}
	for _, r := range b.Follows {
		next[r.Theme] = append(next[r.Theme], relation{r.Other, r.Articles, rounded(r.Lift())})
	}
	return each(b.Lines, func(line chart.Line) theme {
		t := b.theme(&line)
		t.Together = first(mostRelations, together[line.Number])
		t.Next = first(mostRelations, next[line.Number])
		return t
	})
}

func (b *builder) theme(line *chart.Line) theme {
	const mostBursts, wordsOfOne, wordsOfAll = 20, 50, 12_500
	mostWords := min(wordsOfOne, wordsOfAll/len(b.Lines))
	c := line.Events
	words := first(mostWords, line.Words)
	return theme{
		Number:     line.Number,
		Name:       themeName(line).Text,
		Labels:     each(line.Labels[:], func(label string) string { return display.Clip(label, longestName) }),
		Colour:     line.Colour,
		Share:      rounded(c.Share),
		Story:      b.story(line),
		Facts:      b.themeFacts(line),
		Keywords:   b.keywordUses(line.Cycle.Keywords),
		Kind:       line.Kind,
		Weaknesses: append([]string{}, b.study.Diagnoses[line.Position].Weaknesses...),
		Words:      spellings(words),
		Weights:    each(words, func(w topics.Word) float64 { return w.Probability }),
		Curve:      newCurve(line.Points, b.Volumes, line.Peak, c.Corrected),
		OwnCurve:   b.ownCurve(line),
		Peak:       line.Peak,
		ClearPeak:  b.clearPeak(line),
		Trend:      string(c.Trend.Direction),
		Change:     rounded(drift(c)),
		Thirds:     b.thirds(c),
		Bursts:     each(first(mostBursts, c.Bursts), func(burst lifecycle.Burst) periodRange { return periodRange(b.Drawn(burst.Stretch)) }),
		Eras: each(c.Eras, func(w lifecycle.Wording) wording {
			return wording{
				Label:    b.tabled.rangeName(w.Stretch),
				Words:    first(mostWords/3, periodWords(w)),
				Entering: each(first(mostWords/5, w.Entering), clipWord),
				Leaving:  each(first(mostWords/12, w.Leaving), clipWord),
			}
		}),
	}
}

// drift is the late share less the early one, whether or not that is a trend.
func drift(c *lifecycle.Cycle) float64 {
	if math.IsNaN(c.Trend.Late - c.Trend.Early) {
		return 0
	}
	return c.Trend.Late - c.Trend.Early
}

func (b *builder) thirds(c *lifecycle.Cycle) string {
	t := c.Trend
	if math.IsNaN(t.Late - t.Early) {
		return ""
	}
	return fmt.Sprintf("%s %s, %s %s", percent(t.Early), b.tabled.during(t.EarlyPeriods), percent(t.Late), b.tabled.during(t.LatePeriods))
}

func (b *builder) clearPeak(line *chart.Line) *level {
	peak := line.Events.Peak
	if peak == nil || !peak.Clear {
		return nil
	}
	mark := b.level(lifecycle.Stage{Stretch: peak.Stretch, Estimate: peak.Estimate})
	if b.Options.Window > 1 && peak.Stretch == b.Window(peak.Period) { // it is one point of the curve
		mark.periodRange = periodRange(only(peak.Period))
	}
	return &mark
}

// ownCurve has each period's own share, and is nil without a sliding window. The stated shares are levels of it.
func (b *builder) ownCurve(line *chart.Line) *curve {
	if b.Options.Window <= 1 {
		return nil
	}
	course := b.Course(line.Number)
	points := make([]lifecycle.Point, len(b.Periods))
	for period := range points {
		e := course.Over(only(period))
		points[period] = lifecycle.Point{Share: e.Share, Low: e.Low, High: e.High}
	}
	return new(newCurve(points, b.Volumes, line.Peak, line.Cycle.Corrected))
}

func (b *builder) themeFacts(line *chart.Line) []fact {
	facts := []fact{{b.shareLabel(line), withInterval(line.Cycle.Estimate)}, {"Articles", display.Number(line.Cycle.Articles)}}
	facts = append(facts, b.codeFacts(line)...)
	diagnosis := b.study.Diagnoses[line.Position]
	if !math.IsNaN(diagnosis.Coherence) {
		facts = append(facts, fact{"Coherence, −1 to 1", fmt.Sprintf("%.2f", diagnosis.Coherence)})
	}
	if !math.IsNaN(diagnosis.Exclusivity) {
		facts = append(facts, fact{"Exclusivity, 0 to 1", fmt.Sprintf("%.2f", diagnosis.Exclusivity)})
	}
	if !math.IsNaN(diagnosis.Recurrence) {
		facts = append(facts, fact{"Found again in refits", percent(diagnosis.Recurrence)})
	}
	if len(line.Keywords) > 0 {
		facts = append(facts, fact{"Keywords", display.Clip(strings.Join(line.Keywords, ", "), longestName)})
	}
	return facts
}

func newCurve(points []lifecycle.Point, volumes []lifecycle.Volume, peak int, corrected bool) curve {
	c := curve{OffScale: chart.OffScale(points, volumes, peak), Corrected: corrected}
	for _, p := range points {
		c.Share = append(c.Share, p.Share)
		c.Low = append(c.Low, p.Low)
		c.High = append(c.High, p.High)
		c.Absolute = append(c.Absolute, p.Absolute)
		c.Normalized = append(c.Normalized, p.Normalized)
	}
	return c
}

func clipWord(word string) string { return display.Clip(word, longestWord) }

func spellings(words []topics.Word) []string {
	return each(words, func(w topics.Word) string { return clipWord(w.Text) })
}

func periodWords(w lifecycle.Wording) []string {
	return each(w.Words, func(w lifecycle.Word) string { return clipWord(w.Text) })
}
