package figure

import (
	"image/png"
	"io"
	"math"

	"git.sr.ht/~sbinet/gg"
)

const dotsPerPoint = 300.0 / 72

func paintPNG(w io.Writer, d *drawing) error {
	canvas := gg.NewContext(int(math.Round(pageWidth*dotsPerPoint)), int(math.Ceil(d.height*dotsPerPoint)))
	canvas.SetColor(white)
	canvas.Clear()
	canvas.Scale(dotsPerPoint, dotsPerPoint)
	for _, s := range d.shapes {
		for _, p := range s.points {
			canvas.LineTo(p.x, p.y)
		}
		canvas.SetColor(s.colour)
		if s.width == 0 {
			canvas.Fill()
			continue
		}
		canvas.SetLineWidth(s.width * dotsPerPoint)
		canvas.SetDash(s.dashes(dotsPerPoint)...)
		canvas.Stroke()
	}
	setter := newTypesetter(d.language)
	for _, l := range d.labels {
		if err := setter.trace(l, canvas); err != nil {
			return err
		}
		canvas.SetColor(l.colour)
		canvas.Fill()
	}
	return png.Encode(w, canvas.Image())
}
