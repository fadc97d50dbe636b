package figure

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/reports/internal/chart"
	"github.com/themeflow/themeflow/topics/evolution"
)

const (
	laneHeight = 25.0
	// flowSpans is about as many spans as one page holds.
	flowSpans = 130
	// mostIntervals leaves each column room for a short word.
	mostIntervals = 24
)

// A stop is where a span is drawn.
type stop struct {
	point
	thickness float64
	colour    chart.Colour
}

// flow draws the evolution graph: a column for each interval, and a lane for each thread.
func (s *subject) flow() error {
	g := s.study.Graph
	spans := s.flowSpans()
	if len(spans) == 0 {
		return errors.New("the evolution graph has no span to draw: the archive is too small for one, or no span is near the chosen themes")
	}
	caption := "Themes fitted in each interval. Thicker is larger; colour is the nearest archive-wide theme; dashes bridge a quiet interval."
	if len(spans) < len(g.Spans) {
		caption += fmt.Sprintf(" %d of %d spans.", len(spans), len(g.Spans))
	}
	s.caption(caption)

	lanes := chart.Lanes(g)
	var used []int
	var largest float64
	for _, span := range spans {
		used, largest = append(used, lanes[span.Thread-1]), max(largest, span.Share)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	column, top := (pageWidth-2*margin)/float64(len(g.Intervals)), s.height+8
	s.height = top + laneHeight*float64(len(used)) + 14
	s.intervalColumns(column, top)

	stops := map[int]stop{}
	for _, span := range spans {
		at := point{margin + column*(float64(span.Interval)+0.5), top + laneHeight*float64(slices.Index(used, lanes[span.Thread-1])+1)}
		colour := chart.Colour{Fill: chart.RGB(0xb4b0a7), Ink: muted}
		if line := s.Line(span.Theme); line != nil {
			colour = chart.Palette[line.Colour]
		}
		stops[span.Number] = stop{at, max(1, 8*math.Sqrt(span.Share/largest)), colour}
	}
	for _, t := range g.Transitions {
		from, to := stops[t.Source], stops[t.Target]
		if from.thickness > 0 && to.thickness > 0 {
			s.ribbon(from, to, t, g.Span(t.Source).Thread == g.Span(t.Target).Thread)
		}
	}
	for _, span := range spans {
		s.drawStop(stops[span.Number], span.Name, column, len(g.Intervals) <= mostIntervals || span.Number == g.Threads[span.Thread-1].Spans[0])
	}
	return nil
}

// flowSpans are those of the threads that touch the chosen themes, or else of the largest threads.
func (s *subject) flowSpans() []evolution.Span {
	g := s.study.Graph
	shown := chart.LargestThreads(g, flowSpans)
	if s.picked {
		clear(shown)
		for _, span := range g.Spans {
			shown[span.Thread-1] = shown[span.Thread-1] || slices.Contains(s.lines, s.Line(span.Theme))
		}
	}
	return slices.DeleteFunc(slices.Clone(g.Spans), func(span evolution.Span) bool { return !shown[span.Thread-1] })
}

func (s *subject) intervalColumns(column, top float64) {
	heading, free := style{6, ink, middle, true}, 0.0
	for i, interval := range s.study.Graph.Intervals {
		left := margin + column*float64(i)
		if i%2 == 0 {
			s.box(chart.RGB(0xf5f5f3), left, top, left+column, s.height-6)
		}
		text := chart.IntervalName(interval, s.study.Archive.Summary())
		if half := heading.width(text) / 2; left+column/2-half >= free && left+column/2+half <= pageWidth {
			s.text(text, point{left + column/2, top - 3}, heading)
			free = left + column/2 + half + 2
		}
	}
	s.line(muted, 0.5, point{margin, top}, point{pageWidth - margin, top})
}

func (d *drawing) ribbon(from, to stop, t evolution.Transition, sameThread bool) {
	const steps = 20
	var path []point
	for i := range steps + 1 {
		along := float64(i) / steps
		path = append(path, point{from.x + (to.x-from.x)*along, from.y + (to.y-from.y)*along*along*(3-2*along)})
	}
	switch {
	case t.Bridge:
		d.shapes = append(d.shapes, shape{path, to.colour.Ink, 0.6, true})
	case sameThread:
		d.fill(faded(to.colour.Fill, 0.8), point{from.x, from.y - from.thickness/2}, point{to.x, to.y - to.thickness/2}, point{to.x, to.y + to.thickness/2}, point{from.x, from.y + from.thickness/2})
	default:
		d.line(faded(to.colour.Fill, 0.45), max(0.7, min(from.thickness, to.thickness*t.Weight)), path...)
	}
}

func (d *drawing) drawStop(at stop, name string, column float64, named bool) {
	half := max(2, at.thickness/2+0.5)
	d.box(at.colour.Ink, at.x-1.3, at.y-half, at.x+1.3, at.y+half)
	words := strings.Split(name, ", ")
	words = words[:min(2, len(words))]
	for i, word := range words {
		if s := (style{size: 5.5, colour: ink, anchor: middle}); named {
			d.text(s.fit(word, max(column-1, 30)), point{at.x, at.y - half - 2 - 6*float64(len(words)-1-i)}, s)
		}
	}
}
