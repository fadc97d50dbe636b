package evolution

import (
	"cmp"
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/internal/topics"
)

// A source is a sample with the terms that lie within each term, as "health" does in "health care".
type source struct {
	*topics.Sample
	within [][]int32
}

func newSource(s *topics.Sample) *source { return &source{s, s.Vocabulary.TermsWithin()} }

type builder struct {
	source    *source
	graph     *Graph
	groupings []*grouping // by interval
	usages    []*usage    // by interval
	nodes     [][]*node   // by interval
	scratch   [][]float32 // by worker: zeros, by term
	// near is the distance of spans with twice as much in common as the calibrated threshold asks.
	near float64
}

// Build draws the evolution graph of a sample. The archive-wide themes give
// each interval's fit its start, and each span its nearest theme.
func Build(ctx context.Context, sample *topics.Sample, themes []topics.Theme, o Options) (*Graph, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	s := newSource(sample)
	infos, err := s.Archive.Infos()
	if err != nil {
		return nil, err
	}
	timeline := timelineOf(s.Article, func(article int32) calendar.Date { return infos[article].Date })
	bulk := corpus.BulkOf(infos) // a stray date must not stretch the first or last interval
	timeline = slices.DeleteFunc(timeline, func(d dateWindows) bool { return !bulk.Holds(d.date) })
	length, intervals, err := divide(timeline, len(s.Article), o.Interval)
	if err != nil {
		return nil, err
	}
	g := &Graph{
		Interval: length, Overlap: o.Overlap, Threshold: o.Threshold, EventsChecked: true,
		Intervals: []Interval{}, Spans: []Span{}, Transitions: []Transition{}, Threads: []Thread{}, Events: []Event{},
	}
	if len(intervals) < 2 {
		return g, nil
	}
	for _, interval := range intervals {
		g.Intervals = append(g.Intervals, interval.describe(length))
	}
	// The first and last periods may reach far beyond the archive.
	g.Intervals[0].From = timeline[0].date.First()
	g.Intervals[len(intervals)-1].To = bulk.Last
	overlapNext(intervals, g.Intervals, o.Overlap)

	b := &builder{source: s, graph: g, scratch: make([][]float32, parallel.Workers())}
	if err := b.fitSpans(ctx, intervals, themes); err != nil {
		return nil, err
	}
	if err := b.joinSpans(ctx); err != nil {
		return nil, err
	}
	if err := b.nameEvents(ctx); err != nil {
		return nil, err
	}
	g.sever(g.Transitions)
	return g, nil
}

func (b *builder) scratchOf(worker int) []float32 {
	if b.scratch[worker] == nil {
		b.scratch[worker] = make([]float32, len(b.source.Background))
	}
	return b.scratch[worker]
}

func (b *builder) fitSpans(ctx context.Context, intervals []intervalText, themes []topics.Theme) error {
	task := progress.Start(ctx, "Following themes through time", int64(len(intervals)))
	defer task.Done()
	s := b.source
	limit := min(max(len(s.Article)/fittedOneIn/len(intervals), lowestCap), highestCap)
	limit = max(limit, limit*fullWindow*len(s.Article)/max(1, len(s.Windows.Term)))
	b.groupings = make([]*grouping, len(intervals))
	b.nodes = make([][]*node, len(intervals))
	b.usages = make([]*usage, len(intervals))
	workspaces := make([]tables, parallel.Workers())
	err := parallel.For(ctx, len(intervals), func(worker, i int) error {
		defer task.Add(1)
		windows := windowsOf(intervals[i].dates)
		b.usages[i] = newUsage(s, windows)
		g := newGrouping(s, evenSample(windows, limit))
		g.fit(&workspaces[worker], themes, len(s.Background))
		b.groupings[i] = g
		b.graph.Intervals[i].Articles = len(slices.Compact(slices.Clone(g.article)))
		for j := range g.members {
			if words := g.distribution(j); !g.generic(j, words) {
				span := &Span{Interval: i, Subject: g.subject(j, words, s, b.scratchOf(worker))}
				span.Match(themes, s.Background)
				b.nodes[i] = append(b.nodes[i], &node{Span: span, group: j, words: words})
			}
		}
		g.tables = nil
		slices.SortStableFunc(b.nodes[i], func(x, y *node) int { return cmp.Compare(y.Share, x.Share) })
		return nil
	})
	for _, n := range slices.Concat(b.nodes...) {
		n.Number = len(b.graph.Spans) + 1
		b.graph.Spans = append(b.graph.Spans, *n.Span)
	}
	return err
}

// joinSpans sets the threshold, joins neighbouring intervals, and then bridges
// the unlinked spans that are one interval apart.
func (b *builder) joinSpans(ctx context.Context) error {
	g := b.graph
	null := make([][]float64, len(b.nodes))
	err := parallel.For(ctx, len(b.nodes), func(worker, i int) error {
		null[i] = nullDistances(b.nodes[i], b.scratchOf(worker))
		return nil
	})
	if err != nil {
		return err
	}
	calibrated, enough := calibrate(slices.Concat(null...))
	g.Calibrated = enough && g.Threshold == 0
	g.Threshold = cmp.Or(g.Threshold, calibrated)
	b.near = 2*calibrated - unrelated
	for skipped, threshold := range []float64{g.Threshold, min(g.Threshold, longestBridge)} {
		step := skipped + 1
		links := make([][]*link, len(b.nodes)-step)
		err := parallel.For(ctx, len(links), func(worker, i int) error {
			sources, targets := unlinked(b.nodes[i], later), unlinked(b.nodes[i+step], earlier)
			links[i] = connect(sources, targets, threshold, b.scratchOf(worker))
			return nil
		})
		if err != nil {
			return err
		}
		for _, l := range slices.Concat(links...) {
			source, target := l.ends[earlier], l.ends[later]
			source.links[later] = append(source.links[later], l)
			target.links[earlier] = append(target.links[earlier], l)
			t := Transition{source.Number, target.Number, l.distance, l.weights[earlier], step > 1}
			g.Transitions = append(g.Transitions, t)
		}
	}
	return nil
}

func (b *builder) nameEvents(ctx context.Context) error {
	return parallel.Ordered(ctx, len(b.nodes)-1, func(_, i int) ([]Event, error) {
		return b.eventsAt(i + 1), nil
	}, func(events []Event) error {
		b.graph.Events = append(b.graph.Events, events...)
		return nil
	})
}
