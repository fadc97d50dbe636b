package figure

import (
	"math"

	"github.com/themeflow/themeflow/internal/reports/chart"
)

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
