package reports

import (
	"fmt"
	"math"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/regression"
)

// Tested is the answer to a test, with what was asked.
type Tested struct {
	*regression.Answer
	Theme          int
	Name, Language string
	Where          []string
	Break          calendar.Date
	Options        lifecycle.Options
	// Excerpt is that of a zoom's settings.
	Excerpt string
	// Corrected says that a coded sample corrects the shares, and Uncorrected that the result has one which cannot.
	Corrected, Uncorrected bool
	Notices                []reason.Reason
}

// An Effect is a row of a test's table.
type Effect struct {
	Theme                    int
	Effect                   string
	Column, Group, Reference string
	From, To                 calendar.Date
	// Estimate and its bounds are in Unit: percent, points, points a year and so on.
	Estimate, Low, High float64
	Unit                string
	P, AdjustedP        float64
	SamplingError       float64
	Name                string
}

// Rows gives the effects in points of share.
func (t *Tested) Rows() (rows []Effect) {
	for _, e := range t.Effects {
		rows = append(rows, Effect{
			Theme: t.Theme, Name: t.Name, Effect: string(e.Kind), Column: e.Column, Group: e.Group, Reference: e.Reference,
			From: e.From, To: e.To, Estimate: 100 * e.Estimate, Low: 100 * e.Low, High: 100 * e.High, Unit: t.unit(e),
			P: e.P, AdjustedP: e.AdjustedP, SamplingError: 100 * e.SamplingError,
		})
	}
	return rows
}

func (t *Tested) unit(e regression.Effect) string {
	if e.Kind.IsShare() {
		return "percent"
	}
	switch e.Kind {
	case regression.Slope, regression.SlopeBefore, regression.SlopeAfter, regression.SlopeChange:
		return "points a " + chart.PeriodName(t.Step)
	}
	return "points"
}

// Table has every column for CSV and JSON. For a terminal it is in words, with the findings below.
func (t *Tested) Table(format table.Format) *table.Table {
	if format != table.Terminal {
		return table.Of(t.Rows())
	}
	type row struct {
		Effect, Estimate string
		Interval         string `name:"95% interval"`
		P                string
		AdjustedP        string `name:"adjusted p"`
	}
	var rows []row
	adjusted := false
	for _, e := range t.Effects {
		own := row{Effect: t.Label(e), Estimate: t.amount(e), Interval: interval(e), P: pValue(e.P), AdjustedP: pValue(e.AdjustedP)}
		adjusted = adjusted || e.AdjustedP > e.P
		rows = append(rows, own)
	}
	shown := table.Of(rows).Titled(t.Title())
	if !adjusted {
		shown.Drop("adjusted p")
	}
	shown.Notes = append(append([]string{""}, t.Findings()...), t.Scope())
	return shown
}

// Title names the theme.
func (t *Tested) Title() string { return fmt.Sprintf("Theme %d: %s", t.Theme, t.Name) }

// Scope says in a sentence or two what was tested.
func (t *Tested) Scope() string {
	scope := fmt.Sprintf("Shares of %s in %s, %s", t.Options.Measure, display.Count(t.Articles, "article"), datesName(t.First, t.Last))
	if len(t.Where) > 0 {
		scope += ", with " + strings.Join(t.Where, ", ")
	}
	for _, aside := range t.Aside {
		scope += fmt.Sprintf(", without %s of %s", display.Few(aside.Groups), aside.Column)
	}
	scope += fmt.Sprintf("; %s by %s", display.Count(t.Periods, "period"), chart.PeriodName(t.Options.Period))
	if t.Options.Cluster != "" {
		scope += fmt.Sprintf("; %s by %s", display.Count(t.Units, "cluster"), t.Options.Cluster)
	}
	if t.Excerpt != "" {
		scope += ". The text is only " + t.Excerpt
	}
	if t.Corrected {
		scope += ". The shares are corrected by the coded sample"
	}
	if t.Uncorrected {
		scope += ". These are the model's own shares, not corrected ones"
	}
	return scope + "."
}

// Label says in words what an effect is.
func (t *Tested) Label(e regression.Effect) string {
	switch date := chart.DateName(t.Break); e.Kind {
	case regression.LevelBefore:
		return "level just before " + date
	case regression.LevelAfter:
		return "level from " + date
	case regression.LevelChange:
		return "change of level"
	case regression.SlopeChange:
		return "change of slope"
	case regression.MeanChange:
		return "change of mean"
	case regression.Difference:
		return fmt.Sprintf("%s: %s minus %s", e.Column, groupName(e.Group), groupName(e.Reference))
	case regression.PerUnit:
		return e.Column + ": for each 1 more"
	case regression.InRun:
		return "the same in " + datesName(e.From, e.To)
	}
	return strings.ReplaceAll(string(e.Kind), "_", " ")
}

func groupName(group string) string {
	const longest = 40
	return display.Clip(display.OneLine(group), longest)
}

func datesName(from, to calendar.Date) string {
	if from == to {
		return chart.DateName(from)
	}
	return chart.DateName(from) + " to " + chart.DateName(to)
}

func (t *Tested) amount(e regression.Effect) string {
	if e.Kind.IsShare() {
		return points(e, e.Estimate) + "%"
	}
	return points(e, e.Estimate) + " " + t.unit(e)
}

func interval(e regression.Effect) string {
	if math.IsNaN(e.Low) {
		return "too few to tell"
	}
	return points(e, e.Low) + " to " + points(e, e.High)
}

// points writes one of an effect's values in points, to one decimal or to two digits of its interval's width.
func points(e regression.Effect, value float64) string {
	const mostPlaces = 12
	places := 1
	for scale := 1000 * (e.High - e.Low); scale < 10 && places < mostPlaces; scale *= 10 {
		places++
	}
	if e.Kind.IsShare() {
		return fmt.Sprintf("%.*f", places, rounded(100*value, places))
	}
	return fmt.Sprintf("%+.*f", places, 100*value)
}

func pValue(p float64) string {
	switch {
	case math.IsNaN(p):
		return ""
	case p < 0.001:
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}
