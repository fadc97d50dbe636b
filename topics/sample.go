package topics

import (
	"context"
	"math"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/topics/internal/mixture"
)

const (
	// sampleWords is the most words that themes are fitted on.
	sampleWords = 16_000_000
	// trainingWords is the most words that Baum-Welch is run on.
	trainingWords = 1_000_000
	// timeSlices is the number of equal stretches of time that a sample is spread over.
	timeSlices = 64
)

// A Sample is the text that themes are fitted on: windows of the articles that
// repeat no other. It holds them all until they pass 16 million words.
type Sample struct {
	Archive    *corpus.Archive
	Vocabulary *corpus.Vocabulary
	Windows    *mixture.Counts
	// Article is the article of each window, in rising order.
	Article []int32
	// Background holds p(term | sample), by term.
	Background []float32

	// sequences are articles as observations, for Baum-Welch.
	sequences [][]int32
}

// Draw cuts an archive into windows of about a hundred terms. Whole speeches
// give themes that are eras; their windows give themes that are subjects.
func Draw(ctx context.Context, a *corpus.Archive) (*Sample, error) {
	infos, err := a.Infos()
	if err != nil {
		return nil, err
	}
	vocabulary, err := a.Vocabulary()
	if err != nil {
		return nil, err
	}
	task := progress.Start(ctx, "Sampling", int64(a.Blocks()))
	defer task.Done()

	plan := planSample(infos)
	cutters := make([]*cutter, parallel.Workers())
	parts := make([]*Sample, a.Blocks())
	err = parallel.For(ctx, a.Blocks(), func(worker, block int) (err error) {
		if cutters[worker] == nil {
			cutters[worker] = &cutter{plan: plan, infos: infos, windows: mixture.NewBuilder(vocabulary.Len())}
		}
		parts[block], err = cutters[worker].cut(a, block)
		task.Add(1)
		return err
	})
	if err != nil {
		return nil, err
	}
	s := &Sample{Archive: a, Vocabulary: vocabulary}
	windows := make([]*mixture.Counts, len(parts))
	for i, part := range parts {
		windows[i] = part.Windows
		s.Article = append(s.Article, part.Article...)
		s.sequences = append(s.sequences, part.sequences...)
	}
	if s.Windows, err = mixture.Stack(ctx, vocabulary.Len(), windows); err != nil {
		return nil, err
	}
	s.Background = distribution(s.Windows.Totals())
	return s, nil
}

// Select returns the sample of some of the windows, with the same background.
func (s *Sample) Select(keep func(window int) bool) *Sample {
	selected := *s
	selected.Article = nil
	var rows []int32
	for window, article := range s.Article {
		if keep(window) {
			rows = append(rows, int32(window))
			selected.Article = append(selected.Article, article)
		}
	}
	selected.Windows = s.Windows.Select(rows)
	return &selected
}

// distribution turns counts into probabilities, with half a count added to each.
func distribution(counts []float32) []float32 {
	var total float64
	for _, count := range counts {
		total += float64(count) + 0.5
	}
	for i, count := range counts {
		counts[i] = float32((float64(count) + 0.5) / total)
	}
	return counts
}

// A samplePlan says which share of the text to keep at each time.
type samplePlan struct {
	firstDay, days int
	rates          [timeSlices]float64
	// trainingRate is the share of all articles that Baum-Welch sees.
	trainingRate float64
}

// planSample shares the budget of words among slices of time by the square root
// of their volume, so that thin years are heard without drowning out full ones.
func planSample(infos []corpus.Info) *samplePlan {
	first, last := math.MaxInt, math.MinInt
	for _, info := range infos {
		day := info.Date.DayNumber()
		first, last = min(first, day), max(last, day)
	}
	plan := &samplePlan{firstDay: first, days: last - first + 1}
	var volumes [timeSlices]float64
	var total float64
	for i, info := range infos {
		if int(info.Original) == i {
			volumes[plan.slice(info)] += float64(info.Words)
			total += float64(info.Words)
		}
	}
	plan.trainingRate = trainingWords / total

	// Slice i keeps min(volume, c√volume) words. Bisect for the c that spends the budget.
	low, high := 0.0, math.Sqrt(total)
	for range 60 {
		c, kept := (low+high)/2, 0.0
		for _, volume := range volumes {
			kept += min(volume, c*math.Sqrt(volume))
		}
		if kept > sampleWords {
			high = c
		} else {
			low = c
		}
	}
	for i, volume := range volumes {
		plan.rates[i] = high / math.Sqrt(volume)
	}
	return plan
}

func (p *samplePlan) slice(info corpus.Info) int {
	return (info.Date.DayNumber() - p.firstDay) * timeSlices / p.days
}
