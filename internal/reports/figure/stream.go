package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/themeflow/themeflow/internal/reports/chart"
)

// stream stacks the themes from zero, since a printed figure needs an axis to be read by.
func (s *studyFigure) stream() error {
	reach := s.StreamReach()
	weights := s.Words()
	if s.measure == Absolute {
		weights = slices.Repeat([]float64{1}, len(weights))
	}
	if s.options.Unsmoothed {
		reach = 0
	}
	var notes []string
	if s.Correction != nil && s.measure == Share {
		notes = append(notes, "Each share is estimated by itself, so their sum may pass 100%.")
	}
	if reach > 0 {
		notes = append(notes, fmt.Sprintf("Smoothed over %d periods, except at peaks and steps.", 2*reach+1))
	}
	s.describe(notes...)
	lines := slices.DeleteFunc(slices.Clone(s.Stack), func(line *chart.Line) bool { return !slices.Contains(s.lines, line) })
	slices.Reverse(lines)
	edges := [][]float64{make([]float64, len(s.Periods))}
	for period, volume := range s.Volumes {
		if volume.Words == 0 || slices.ContainsFunc(lines, func(line *chart.Line) bool { return math.IsNaN(line.Points[period].Share) }) {
			edges[0][period] = math.NaN()
		}
	}
	own, smooth := make([][]float64, len(lines)), make([][]float64, len(lines))
	for i, line := range lines {
		own[i], _, _ = s.columns(line.Points)
		smooth[i] = chart.Smoothed(own[i], weights, reach, line.Peak)
	}
	chart.KeepTotals(smooth, own)
	for i, values := range smooth {
		edge := slices.Clone(edges[i])
		for period, value := range values {
			if !math.IsNaN(value) {
				edge[period] += value
			}
		}
		edges = append(edges, edge)
	}

	f := s.panels(1, 1, min(440, 200+6*float64(len(lines))))[0]
	f.maxX = float64(len(s.Periods))
	f.top -= 10
	f.bottom += 12
	s.labelMarks(f)
	_, top := extent(edges[len(lines)])
	f.valueAxis(0, top, 6, s.measure != Absolute)
	x := s.centres()
	var unnamed []curve
	var beneath color.NRGBA
	for i, line := range lines {
		colour := chart.Shades[line.Colour]
		if colour.Fill == beneath { // shades repeat in a large family, and a choice of its themes may bring two together
			colour.Fill = colour.Ink
		}
		beneath = colour.Fill
		f.band(colour.Fill, x, edges[i], edges[i+1])
		low := s.withoutPartial(edges[i])
		high := edges[i+1]
		number := strconv.Itoa(line.Number)
		if text := chart.TextOn(colour.Fill); !f.nameLayer(line.Labels, text, low, high) {
			f.nameLayer([2]string{number, number}, text, low, high)
			unnamed = append(unnamed, curve{name: number + ". " + line.Name, colour: colour, area: true})
		}
	}
	s.palePartial(f)
	s.drawMarks(f)
	s.volume()
	slices.Reverse(unnamed)
	if len(unnamed) > 0 && len(unnamed) <= mostKeys {
		s.height += 5
		s.caption("Bands too thin to name, from top to bottom:")
		s.height -= 4
		s.legend(unnamed)
	}
	return nil
}

// mostKeys is the most unnamed bands that get a legend.
const mostKeys = 45

// withoutPartial makes gaps of the pale periods, where no name can be read, unless there are few others.
func (s *studyFigure) withoutPartial(edge []float64) []float64 {
	const fewPeriods = 8
	edge = slices.Clone(edge)
	for i, period := range s.Periods {
		if period.Partial && len(s.Periods) > fewPeriods {
			edge[i] = math.NaN()
		}
	}
	return edge
}

// nameLayer writes the longer label that fits where the layer has most room, and reports whether either did.
func (f *frame) nameLayer(labels [2]string, colour color.NRGBA, low, high []float64) bool {
	for i, size := range []float64{8, 6.5, 7.5, 6} {
		text := labels[i/2]
		s := style{size, colour, middle, true}
		if centre, height := f.roomBetween(low, high, s.width(text)+5); height > 0.9*s.size {
			f.text(text, point{centre.x, centre.y + 0.3*s.size}, s)
			return true
		}
	}
	return false
}

// roomBetween finds the tallest level box of a width between two curves.
func (f *frame) roomBetween(low, high []float64, width float64) (centre point, height float64) {
	const stride = 2.0
	var tops, bottoms []float64
	for x := f.left; x < f.right; x += stride {
		place := min(max(0, (x-f.left)/(f.right-f.left)*f.maxX-0.5), f.maxX-1)
		before, after := int(place), int(math.Ceil(place))
		y := func(edge []float64) float64 {
			return f.at(0, edge[before]+(edge[after]-edge[before])*(place-float64(before))).y
		}
		tops = append(tops, y(high))
		bottoms = append(bottoms, y(low))
	}
	reach := int(width/stride) + 2
	for i := 0; i+reach <= len(tops); i++ {
		if top, bottom := slices.Max(tops[i:i+reach]), slices.Min(bottoms[i:i+reach]); bottom-top > height { // false in a gap
			centre = point{f.left + stride*(float64(i)+float64(reach-1)/2), (top + bottom) / 2}
			height = bottom - top
		}
	}
	return centre, height
}

// volume adds bars of the number of articles, and the time axis.
func (s *studyFigure) volume() {
	f := s.panels(1, 1, 60)[0]
	f.maxX = float64(len(s.Periods))
	f.text("Articles", point{f.left, f.top - 4}, captionStyle)
	var most float64
	for _, volume := range s.Volumes {
		most = max(most, volume.Articles)
	}
	f.valueAxis(0, most, 3, false)
	for period, volume := range s.Volumes {
		if top := f.at(float64(period)+0.05, volume.Articles); volume.Articles > 0 {
			f.box(chart.RGB(0xa8a8a8), top.x, top.y, f.at(float64(period)+0.95, 0).x, f.bottom)
		}
	}
	s.palePartial(f)
	s.drawMarks(f)
	f.bottomAxis(s.Axis.Ticks())
}
