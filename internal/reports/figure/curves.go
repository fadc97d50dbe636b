package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

const (
	// bandOpacity lets a curve, and another interval, show through an interval.
	bandOpacity = 0.14
	// keyWidth is that of the sample of a curve in a legend, with the space after it.
	keyWidth = 16
)

// A curve is one line of a panel.
type curve struct {
	name   string
	colour chart.Colour
	dashed bool
	points []lifecycle.Point
	// offScale are the periods that do not set the scale.
	offScale []int
	// area keys a band of the stream graph, not a line.
	area bool
}

// plot draws curves on a frame.
func (s *studyFigure) plot(f *frame, curves []curve) {
	s.plotOn(f, s.scaleOf(curves, len(curves) <= mostBands), curves, nil)
}

// scaleOf gives the top of an axis for curves, with or without their intervals.
func (s *studyFigure) scaleOf(curves []curve, intervals bool) (top float64) {
	const mostHeadroom = 1.6 // times the curve's top: a scale that held a wider interval would flatten the curve
	for _, c := range curves {
		values, _, high := s.columns(c.points)
		for _, period := range c.offScale {
			values[period] = math.NaN()
		}
		_, highest := extent(values)
		if _, bound := extent(high); intervals {
			highest = max(highest, min(bound, mostHeadroom*highest))
		}
		top = max(top, highest)
	}
	return top
}

// plotOn draws curves up to a top, in front of some in grey.
func (s *studyFigure) plotOn(f *frame, top float64, curves, behind []curve) {
	s.labelMarks(f)
	f.maxX = float64(len(s.Periods))
	f.valueAxis(0, top, 4+int(f.bottom-f.top)/60, s.measure != Absolute && s.measure != perMillion)
	s.plotBehind(f, behind)
	x := s.centres()
	for _, c := range curves {
		if _, low, high := s.columns(c.points); len(curves) <= mostBands {
			f.band(faded(c.colour.Ink, bandOpacity), x, low, high)
		}
	}
	for _, c := range curves {
		values, _, _ := s.columns(c.points)
		for _, run := range f.runs(x, values, 0.5) {
			f.shapes = append(f.shapes, shape{run, c.colour.Ink, 1, c.dashed})
		}
		for _, period := range c.offScale {
			if at := f.at(x[period], f.maxY); values[period] > f.maxY {
				f.fill(c.colour.Ink, point{at.x - 2.5, at.y}, point{at.x, at.y - 4}, point{at.x + 2.5, at.y})
			}
		}
	}
	s.palePartial(f)
	s.drawMarks(f)
	f.bottomAxis(s.Axis.Ticks())
}

// withPoints gives a curve its points in a series. They, the volumes and the peak are of the periods drawn.
func (s *studyFigure) withPoints(c curve, points []lifecycle.Point, volumes []lifecycle.Volume, peak int) curve {
	c.points = points
	if s.measure != Absolute {
		c.offScale = chart.OffScale(points, volumes, peak)
	}
	return c
}

// offScaleNote explains the triangles, if there will be any. Each list of curves has one scale, and with apart a panel for each curve.
func (s *studyFigure) offScaleNote(apart bool, lists ...[]curve) string {
	for _, curves := range lists {
		top := s.scaleOf(curves, apart || len(curves) <= mostBands) * (1 + axisRoom)
		for _, c := range curves {
			values, _, _ := s.columns(c.points)
			if slices.ContainsFunc(c.offScale, func(period int) bool { return values[period] > top }) {
				return "A point that rests on very little text runs off the top, at a triangle."
			}
		}
	}
	return ""
}

func (s *studyFigure) intervalNote(curves int) string {
	if s.measure != Share && s.measure != perMillion {
		return ""
	}
	note := "Bands are 95% intervals"
	if s.Clustering != nil && s.Correction == nil {
		note += ", clustered by " + s.Options.Cluster
	}
	if curves > mostBands {
		note = "Each curve has a small panel, with the others in grey. " + note
	}
	return note + "; a wide one runs off the top."
}

// panelHeights are for grids of 1, 2, 3 and 4 columns.
var panelHeights = []float64{220, 130, 96, 76}

// squarePanels adds n panels, in about as many rows as columns.
func (d *drawing) squarePanels(n, mostColumns int) []*frame {
	columns := min(mostColumns, int(math.Ceil(math.Sqrt(float64(n)))))
	return d.panels(n, columns, panelHeights[columns-1])
}

// grid adds a headed panel for each chosen theme.
func (s *studyFigure) grid(mostColumns int) []*frame {
	frames := s.squarePanels(len(s.lines), mostColumns)
	for i, line := range s.lines {
		frames[i].heading(s.headingOf(line))
	}
	return frames
}

func (s *studyFigure) headingOf(line *chart.Line) string {
	return fmt.Sprintf("%d. %s", line.Number, s.nameOf(line))
}

func (s *studyFigure) trends() error {
	curves := make([]curve, len(s.lines))
	for i, line := range s.lines {
		curves[i] = s.withPoints(curve{colour: chart.Shades[line.Colour]}, line.Points, s.Volumes, line.Peak)
	}
	s.describe(s.intervalNote(1), "Each panel has its own scale.", s.offScaleNote(false, slices.Collect(slices.Chunk(curves, 1))...))
	for i, f := range s.grid(4) {
		s.plot(f, curves[i:i+1])
	}
	return nil
}

// nameOf marks a theme that keeps the model's own shares beside corrected ones.
func (s *studyFigure) nameOf(line *chart.Line) string {
	if s.Correction != nil && !line.Cycle.Corrected {
		return "(not corrected) " + line.Name
	}
	return line.Name
}

// mostBands is the most intervals on one pair of axes. More hide one another.
const mostBands = 2

// distinct styles the ith curve on a pair of axes, so that it can be told apart in grey too.
func distinct(i int, name string) curve {
	return curve{name: name, colour: chart.Palette[i], dashed: i%2 == 1}
}

func (s *studyFigure) compare() error {
	inks := map[string]bool{} // themes keep their own colours, unless two are of one family
	for _, line := range s.lines {
		inks[chart.Hex(chart.Shades[line.Colour].Ink)] = true
	}
	var curves []curve
	for i, line := range s.lines {
		c := distinct(i, s.nameOf(line))
		if len(inks) == len(s.lines) {
			c.colour = chart.Shades[line.Colour]
		}
		curves = append(curves, s.withPoints(c, line.Points, s.Volumes, line.Peak))
	}
	s.describe(s.intervalNote(len(s.lines)), s.offScaleNote(false, curves))
	s.legend(curves)
	s.plot(s.panels(1, 1, 250)[0], curves)
	if s.needsPanels(len(curves)) {
		s.plotApart(curves)
	}
	return nil
}

// key draws a sample of a curve and its name, and returns their width.
func (d *drawing) key(c curve, at point, room float64) float64 {
	name := style{size: panelStyle.size, colour: ink}
	text := name.fit(c.name, room-keyWidth)
	if c.area {
		d.box(c.colour.Fill, at.x, at.y-3, at.x+keyWidth-3, at.y+3)
	} else {
		d.shapes = append(d.shapes, shape{[]point{at, {at.x + keyWidth - 3, at.y}}, c.colour.Ink, 1.2, c.dashed})
	}
	d.text(text, point{at.x + keyWidth, at.y + 2.6}, name)
	return keyWidth + name.width(text)
}

// legend adds rows of keys to the drawing.
func (d *drawing) legend(curves []curve) {
	const widest, space, lineHeight = 150, 14, 11
	x := margin
	for _, c := range curves {
		if x+min(widest, keyWidth+panelStyle.width(c.name)) > pageWidth-margin {
			x = margin
			d.height += lineHeight
		}
		x += d.key(c, point{x, d.height + 3}, widest) + space
	}
	d.height += lineHeight + 2
}

// UsualGroups is as many curves as can be told apart in a small panel.
const UsualGroups = 5

// GroupsNote says which of a column's groups are drawn.
func GroupsNote(column string, drawn, all int) string {
	if drawn < all {
		return fmt.Sprintf("Within each of the %d largest groups by %s.", drawn, column)
	}
	return fmt.Sprintf("Within each value of %s.", column)
}

func (s *studyFigure) groups() error {
	mostGroups := UsualGroups
	if filter, _ := selection.ParseFilter(s.options.Where); filter.Names(s.Options.Group) {
		mostGroups = len(chart.Palette)
	}
	if len(s.Groups) == 0 {
		return reason.New(reason.NoGroups, "this result compares no groups")
	}
	groups := s.Groups[:min(len(s.Groups), mostGroups)]
	panels := make([][]curve, len(s.lines))
	from, to := s.skipped, s.skipped+len(s.Periods)
	for i, line := range s.lines {
		for g, group := range groups {
			points := group.Curve(line.Number)[from:to]
			panels[i] = append(panels[i], s.withPoints(distinct(g, group.Name), points, group.Volumes[from:to], lifecycle.Never))
		}
	}
	apart := s.needsPanels(len(groups)) && len(s.options.Themes) > 0 && len(s.lines) <= mostThemesApart
	intervals := ""
	if apart || len(groups) <= mostBands {
		intervals = s.intervalNote(len(groups))
	}
	s.describe(GroupsNote(s.Options.Group, len(groups), len(s.Groups)), intervals, s.offScaleNote(apart && len(s.lines) > 1, panels...))
	if apart && len(s.lines) > 1 {
		for i, line := range s.lines {
			s.plotApartUnder(s.headingOf(line), panels[i])
		}
		return nil
	}
	s.legend(panels[0])
	for i, f := range s.grid(3) {
		s.plot(f, panels[i])
	}
	if apart {
		s.plotApart(panels[0])
	}
	return nil
}

// mostThemesApart is the most themes whose groups each get a panel.
const mostThemesApart = 6

// needsPanels reports whether so many curves have intervals that one pair of axes cannot show.
func (s *studyFigure) needsPanels(curves int) bool { return s.measure == Share && curves > mostBands }

// plotApart adds a small panel for each curve, all on one scale.
func (s *studyFigure) plotApart(curves []curve) {
	const mostColumns, height = 5, 92
	rows := math.Ceil(float64(len(curves)) / mostColumns)
	top := s.scaleOf(curves, true)
	for i, f := range s.panels(len(curves), int(math.Ceil(float64(len(curves))/rows)), height) {
		f.heading(curves[i].name)
		own := curves[i]
		own.dashed = false
		s.plotOn(f, top, []curve{own}, curves)
	}
}

// plotBehind draws curves in grey.
func (s *studyFigure) plotBehind(f *frame, curves []curve) {
	for _, c := range curves {
		values, _, _ := s.columns(c.points)
		for _, run := range f.runs(s.centres(), values, 0.5) {
			f.line(chart.RGB(0xcfcfcf), 0.4, run...)
		}
	}
}

func (s *studyFigure) plotApartUnder(heading string, curves []curve) {
	s.text(panelStyle.fit(heading, pageWidth-2*margin), point{margin, s.height + 6}, panelStyle)
	s.height += 10
	s.plotApart(curves)
}
