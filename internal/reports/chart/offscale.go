package chart

import (
	"slices"

	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// OffScale lists the periods that must not set the scale of a curve, lest a share of very little text flatten
// the rest. Such a period has under a quarter of the words of the median one, and stands a quarter above all
// that is sure: the other periods, the low ends of the thin ones' intervals, and the period named as the peak.
func OffScale(points []lifecycle.Point, volumes []lifecycle.Volume, peak int) []int {
	const thinShare, headroom = 0.25, 1.25
	var filled []float64
	for _, volume := range volumes {
		if volume.Words > 0 {
			filled = append(filled, volume.Words)
		}
	}
	slices.Sort(filled)
	var sure float64
	for period, p := range points {
		if words := volumes[period].Words; words > 0 && (words >= thinShare*filled[len(filled)/2] || period == peak) {
			sure = max(sure, p.Share)
		} else if p.Low > sure {
			sure = p.Low
		}
	}
	offScale := []int{}
	for period, p := range points {
		if sure > 0 && p.Share > headroom*sure {
			offScale = append(offScale, period)
		}
	}
	return offScale
}
