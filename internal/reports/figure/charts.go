package figure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// A Chart is a kind of figure of a study.
type Chart string

// The charts.
const (
	Stream  Chart = "stream"  // all themes stacked, over the archive's volume
	Trends  Chart = "trends"  // a small curve for each theme, with its interval
	Compare Chart = "compare" // a few themes on one pair of axes
	Groups  Chart = "groups"  // a panel for each theme, with a curve for each group
	Flow    Chart = "flow"    // the evolution graph
)

// A Measure is a way to state a theme's strength.
type Measure string

// The measures, named as the columns of trends.csv.
const (
	Share      Measure = "share"
	Absolute   Measure = "absolute"
	Normalized Measure = "normalized"
)

// Options say what a figure shows. The zero value is the stream graph of all themes' shares.
type Options struct {
	Chart   Chart
	Measure Measure
	// Themes are numbers. The default is all themes or, where a chart has no room for all, the largest.
	Themes []int
	// Families draws the families in place of the themes.
	Families bool
	// From and To keep the periods that overlap them. A zero date sets no bound.
	From, To calendar.Date
	// Where is what selected the study's articles, for the caption.
	Where []string
	Marks []Mark
	// Unsmoothed draws the stream graph's own values, however jagged.
	Unsmoothed bool
	// Title replaces the chart's own.
	Title string
}

// A kind is how one Chart is drawn.
type kind struct {
	title string
	// usual is the most themes drawn unasked, and most the most that can be asked for.
	usual, most int
	draw        func(*studyFigure) error
}

var kinds = map[Chart]kind{
	Stream:  {"Themes over time", math.MaxInt, math.MaxInt, (*studyFigure).stream},
	Trends:  {"The life of each theme", 40, 200, (*studyFigure).trends},
	Compare: {"Themes compared", 4, len(chart.Palette), (*studyFigure).compare},
	Groups:  {"Themes by group", 12, 60, (*studyFigure).groups},
	Flow:    {"How the themes evolved", math.MaxInt, math.MaxInt, (*studyFigure).flow},
}

// measureNames are followed by what is counted: words or articles.
var measureNames = map[Measure]string{
	Share:      "Share of all",
	Absolute:   "Number of",
	Normalized: "Share of all themes’",
}

// ChartsOf lists the charts that a study has something to show in.
func ChartsOf(s *study.Study) []Chart {
	charts := []Chart{Stream, Trends}
	if len(s.Cycles.Groups) > 0 {
		charts = append(charts, Groups)
	}
	if len(s.Graph.Spans) > 0 {
		charts = append(charts, Flow)
	}
	return charts
}

// Check reports a chart or a measure that does not exist.
func (o Options) Check() error {
	if _, known := kinds[o.Chart]; !known && o.Chart != "" {
		return fmt.Errorf("unknown chart %q: use stream, trends, compare, groups or flow", o.Chart)
	}
	if o.Families && o.Chart == Flow {
		return errors.New("the evolution graph has no families")
	}
	if measureNames[o.Measure] == "" && o.Measure != "" {
		return fmt.Errorf("unknown measure %q: use share, absolute or normalized", o.Measure)
	}
	return nil
}

func (o Options) overlaps(first, last calendar.Date) bool {
	return selection.Query{From: o.From, To: o.To}.Overlaps(first, last)
}

// A studyFigure is a drawing of a study in progress, with what it shows.
type studyFigure struct {
	*drawing
	*chart.Timeline
	study   *study.Study
	options Options
	measure Measure
	// skipped counts the periods before those that are drawn.
	skipped int
	lines   []*chart.Line
}

// Write draws one figure of a study, 7 inches wide.
func Write(ctx context.Context, w io.Writer, format Format, s *study.Study, o Options) error {
	if err := o.Check(); err != nil {
		return err
	}
	if o.Families {
		var err error
		if s, err = s.ByFamily(ctx); err != nil {
			return err
		}
	}
	timeline, err := chart.NewTimeline(ctx, s)
	if err != nil {
		return err
	}
	k := kinds[cmp.Or(o.Chart, Stream)]
	if o.Families {
		k.title = "Families of themes"
	}
	summary := s.Archive.Summary()
	figure := &studyFigure{
		drawing:  newDrawing(cmp.Or(o.Title, k.title), summary.Language),
		Timeline: timeline,
		study:    s,
		options:  o,
		measure:  cmp.Or(o.Measure, Share),
	}
	figure.skipped = timeline.Keep(func(p lifecycle.Period) bool { return o.overlaps(p.First, p.Last) })
	if len(timeline.Periods) == 0 {
		return fmt.Errorf("no period lies within those dates: the archive runs from %s to %s", summary.First, summary.Last)
	}
	if err := figure.choose(o.Themes, k); err != nil {
		return err
	}
	if err := figure.placeMarks(); err != nil {
		return err
	}
	if err := k.draw(figure); err != nil {
		return err
	}
	return figure.write(w, format)
}

func (s *studyFigure) choose(numbers []int, k kind) error {
	if len(numbers) > k.most {
		return fmt.Errorf("this chart has room for %d themes, and %d were given", k.most, len(numbers))
	}
	for _, number := range numbers {
		if s.Line(number) == nil {
			return topics.NoTheme(number)
		}
		if !slices.Contains(s.lines, s.Line(number)) {
			s.lines = append(s.lines, s.Line(number))
		}
	}
	if len(s.options.Themes) == 0 {
		s.lines = s.BySize()[:min(len(s.Stack), k.usual)]
		slices.SortFunc(s.lines, func(a, b *chart.Line) int { return a.Number - b.Number })
	}
	return nil
}

// describe writes the caption of a chart of curves.
func (s *studyFigure) describe(notes ...string) {
	measure := fmt.Sprintf("%s %s, by %s", measureNames[s.measure], s.Options.Measure, chart.PeriodName(s.Options.Period))
	if slices.ContainsFunc(s.lines, func(line *chart.Line) bool { return line.Cycle.Corrected }) {
		measure = "Corrected " + strings.ToLower(measure[:1]) + measure[1:]
	}
	if s.Correction != nil {
		notes = slices.Insert(notes, 0, s.CorrectionNote(s.lines))
	}
	if len(s.options.Themes) == 0 && len(s.lines) < len(s.Lines) {
		notes = append(notes, fmt.Sprintf("The %d largest of %d themes.", len(s.lines), len(s.Lines)))
	}
	if s.study.Options.Excerpt != "" {
		notes = append(notes, chart.ExcerptNote(s.study))
	}
	if s.options.Families {
		notes = append(notes, "Each curve is a family of themes.")
	}
	s.captionCurves(measure, notes)
}

// captionCurves adds what any chart of curves must say.
func (s *studyFigure) captionCurves(measure string, notes []string) {
	if s.Options.Window > 1 {
		measure += fmt.Sprintf(", over a window of %d", s.Options.Window)
	}
	if slices.ContainsFunc(s.Periods, func(p lifecycle.Period) bool { return p.Partial }) {
		notes = append(notes, "Pale periods are covered only in part.")
	}
	s.caption(measure + ". " + selection.Query{Where: s.options.Where}.Note() + " " + strings.Join(append(notes, s.markNote()), " "))
}

// columns splits points into the chosen measure and, for shares, its interval.
func (s *studyFigure) columns(points []lifecycle.Point) (values, low, high []float64) {
	for _, p := range points {
		switch s.measure {
		case Absolute:
			values = append(values, p.Absolute)
		case Normalized:
			values = append(values, p.Normalized)
		default:
			values = append(values, p.Share)
			low = append(low, p.Low)
			high = append(high, p.High)
		}
	}
	return values, low, high
}

// centres are the x values of the periods.
func (s *studyFigure) centres() []float64 {
	x := make([]float64, len(s.Periods))
	for period := range x {
		x[period] = float64(period) + 0.5
	}
	return x
}

// palePartial pales the periods that the archive covers only in part.
func (s *studyFigure) palePartial(f *frame) {
	for i, period := range s.Periods {
		if period.Partial {
			f.box(faded(white, 0.5), f.at(float64(i), 0).x, f.top, f.at(float64(i+1), 0).x, f.bottom)
		}
	}
}
