package mixture

import (
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
)

const (
	// For each subject, the space has dimensionsEach dimensions, and a run of k-means has clustersEach clusters.
	dimensionsEach, clustersEach = 3, 1.75
	// sizePower shrinks the sizes that Ward's rule weighs, so that a small subject keeps its place before a large one is cut in two.
	sizePower = 0.7
	// widestStyle is the length up to which an era's departure from the archive's mean is taken
	// for its style. What exceeds it stays, since an era may also differ by being about one thing.
	widestStyle = 0.4
	// styleWindows is the number of windows at which half of an era's departure is believed.
	styleWindows = 20
)

// SubjectOptions steer [Subjects].
type SubjectOptions struct {
	// Subjects is their number, those of Keywords included.
	Subjects int
	Seed     uint64
	// Era holds the era of each window, from 0 to Eras−1.
	Era  []int32
	Eras int
	// Keywords holds the terms that mark each of the first subjects.
	Keywords [][]int32
}

// Subjects sorts the windows, none of which is empty, into subjects whose words may change from era to era.
// Each run of k-means cuts more clusters than there are subjects, and merges them by how alike they are where
// they meet in time. The subjects are the runs' consensus. Only one with keywords may get no window.
func Subjects(ctx context.Context, windows *Counts, o SubjectOptions) ([]int32, error) {
	f := &fitter{Options: Options{Themes: o.Subjects, Seed: o.Seed}.withDefaults()}
	if err := f.load(ctx, windows); err != nil {
		return nil, err
	}
	points, err := f.embed(ctx, dimensionsFor(int(dimensionsEach*float64(o.Subjects))))
	if err != nil {
		return nil, err
	}
	if err := removeStyle(ctx, points, o); err != nil {
		return nil, err
	}
	subjects, err := f.claimByKeywords(ctx, points, windows, o)
	k := o.Subjects - len(o.Keywords)
	if err != nil || k == 0 {
		return subjects, err
	}
	var free []int32
	lengths := windows.lengths()
	for i, subject := range subjects {
		if subject == NoSubject {
			free = append(free, int32(i))
		} else {
			lengths[i] = 0
		}
	}
	f.Themes = k
	centres, err := f.consensus(ctx, points, lengths, clustersFor(clustersEach, k, len(free)), func(c *clustering, rows []int32) (matrix, error) {
		return mergeOverTime(ctx, c, rows, k, o)
	})
	if err != nil {
		return nil, err
	}
	nearest, err := nearestCentres(ctx, points, centres, 1)
	for n, i := range free {
		nearest[n] = nearest[i]
	}
	fillEmpty(nearest[:len(free)], k)
	for n, i := range free {
		subjects[i] = int32(len(o.Keywords)) + nearest[n]
	}
	return subjects, err
}

// clustersFor gives each of k subjects so many clusters, if there are two windows for each.
func clustersFor(each float64, k, windows int) int {
	return max(k, min(int(each*float64(k)), windows/2))
}

// mergeOverTime merges the clusters of some rows into subjects, and returns their lasting centres.
func mergeOverTime(ctx context.Context, c *clustering, rows []int32, k int, o SubjectOptions) (matrix, error) {
	t := newTracks(c.centres.rows, o.Eras, c.points.columns)
	for i, row := range rows {
		t.add(int(c.cluster[i]), int(o.Era[row]), c.points.row(i))
	}
	lengths := make([]float64, c.centres.rows)
	for j := range lengths {
		t.smooth(j)
		lengths[j] = math.Pow(length(t.whole(int32(j))), sizePower)
	}
	merged, err := ward(ctx, t, lengths, k)
	centres := newMatrix(k, c.points.columns)
	for j, cluster := range merged[:k] {
		copy(centres.row(j), t.whole(cluster))
		normalise(centres.row(j))
	}
	return centres, err
}

// removeStyle moves the windows of each era so that their mean is the archive's.
func removeStyle(ctx context.Context, points matrix, o SubjectOptions) error {
	all := newTracks(1, o.Eras, points.columns)
	for i, era := range o.Era {
		all.add(0, int(era), points.row(i))
	}
	whole := all.whole(0)
	for era, size := range all.sizes.row(0)[:o.Eras] {
		departure := all.piece(all.sums, 0, era)
		addScaled(departure, whole, -size/float32(points.rows))
		kernel.Scale(departure, 1/(size+styleWindows))
		kernel.Scale(departure, float32(widestStyle/max(widestStyle, length(departure))))
	}
	return eachRow(ctx, points.rows, func(_, i int) {
		addScaled(points.row(i), all.piece(all.sums, 0, int(o.Era[i])), -1)
		normalise(points.row(i))
	})
}

// fillEmpty gives each cluster that has no window one from the largest. Windows that are all alike leave some empty.
func fillEmpty(cluster []int32, clusters int) {
	sizes := make([]int, clusters)
	for _, c := range cluster {
		sizes[c]++
	}
	for c := range sizes {
		if sizes[c] == 0 {
			largest := slices.Index(sizes, slices.Max(sizes))
			cluster[slices.Index(cluster, int32(largest))] = int32(c)
			sizes[largest]--
			sizes[c]++
		}
	}
}
