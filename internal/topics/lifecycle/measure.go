package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/correction"
)

// Measure finds the life cycle of each theme in a labelled archive. The correction may be nil.
func Measure(ctx context.Context, a *corpus.Archive, themes []topics.Theme, l *topics.Labels, c *correction.Correction, o Options) (*Result, error) {
	column, err := readGroups(a, o.Group)
	if err != nil {
		return nil, err
	}
	in, err := readLabelled(a, themes, l, c, &o)
	if err != nil {
		return nil, err
	}
	return in.result(ctx, a, column, o)
}

func readLabelled(a *corpus.Archive, themes []topics.Theme, l *topics.Labels, c *correction.Correction, o *Options) (*labelled, error) {
	infos, err := a.Infos()
	if err != nil {
		return nil, err
	}
	in, err := newLabelled(infos, themes, l)
	if err != nil {
		return nil, err
	}
	in.correction = c
	return in, in.readColumns(a, o)
}

// Curves gives the curves that [Measure] would, without their events. It reads no text.
func Curves(a *corpus.Archive, themes []topics.Theme, l *topics.Labels, c *correction.Correction, o Options) (*Series, error) {
	f, err := CorrectedFrame(a, themes, l, c, o)
	if err != nil {
		return nil, err
	}
	return f.Series(nil), nil
}

// result measures the curves while it reads the words, and then checks the one against the other.
func (in *labelled) result(ctx context.Context, a *corpus.Archive, column groupColumn, o Options) (*Result, error) {
	r, err := in.layOut(column, o)
	if err != nil {
		return nil, err
	}
	var wordings []themeWordings
	err = parallel.All(ctx, func() error { return in.measure(ctx, r, column) }, func() (err error) {
		wordings, err = in.wordings(ctx, a, len(r.Periods))
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, w := range wordings {
		r.Cycles[i].Wording, r.Cycles[i].Eras = w.byRun, w.byEra
	}
	if err := in.checkAgainstText(ctx, a, r, wordings); err != nil {
		return nil, err
	}
	return r, nil
}

// Check returns the error that [Measure] would give for these options and so many themes,
// so that a caller can find it before fitting anything.
func Check(a *corpus.Archive, themes int, o Options) error {
	column, err := readGroups(a, o.Group)
	if err != nil {
		return err
	}
	infos, err := a.Infos()
	if err != nil {
		return err
	}
	if len(infos) == 0 {
		return errNoArticles
	}
	in := &labelled{infos: infos, line: newTimeline(infos)}
	if err := in.readColumns(a, &o); err != nil {
		return err
	}
	_, _, err = in.line.settle(o, themes, column.compared())
	return err
}

var errNoArticles = errors.New("the archive has no articles to measure")

// settle fills in the period, lays out the axis and checks the limits.
func (t *timeline) settle(o Options, themes, groups int) (Options, []Period, error) {
	if o.Window < 0 || o.Window > MaxWindow {
		return o, nil, fmt.Errorf("a window of %d periods is outside the limits of 1 and %d: "+
			"choose a narrower window, or a longer period", o.Window, MaxWindow)
	}
	if o.Period.IsZero() {
		o.Period = t.choose()
	}
	periods, err := t.periods(o.Period)
	if curves := (themes + 1) * (groups + 1); len(periods)*curves > MaxPoints {
		err = fmt.Errorf(
			"%s curves of %s periods would pass the limit of %s rows of trends: choose a longer period, or fewer themes or groups",
			display.Number(curves), display.Number(len(periods)), display.Number(MaxPoints))
	}
	return o, periods, err
}

// labelled is an archive without its text.
type labelled struct {
	infos  []corpus.Info
	themes []topics.Theme
	labels *topics.Labels
	line   *timeline
	// dates places each of the line's dates, and bulk is the periods of its bulk, once the axis is laid out.
	dates []placement
	bulk  Stretch
	// starts holds the position of each article's first passage, and then their number.
	starts []int32
	// position holds a theme's place in themes, by its number.
	position []int
	basis    Basis
	// clustering may be nil.
	clustering *Clustering
	// strays counts the articles that lie in the time of another value of the periods' column.
	strays int
	// correction may be nil. Sampled says which periods it reaches, once the axis is laid out.
	correction *correction.Correction
	sampled    []bool
}

func newLabelled(infos []corpus.Info, themes []topics.Theme, l *topics.Labels) (*labelled, error) {
	if len(infos) == 0 {
		return nil, errNoArticles
	}
	if len(l.Articles) != len(infos) {
		return nil, fmt.Errorf("the labels are of %d articles, but the archive has %d", len(l.Articles), len(infos))
	}
	in := &labelled{infos: infos, themes: themes, labels: l, line: newTimeline(infos), starts: make([]int32, len(infos)+1)}
	for i, theme := range themes {
		for len(in.position) <= theme.Number {
			in.position = append(in.position, -1)
		}
		in.position[theme.Number] = i
	}
	for _, passage := range l.Passages {
		if int(passage.Theme) >= len(in.position) || in.position[passage.Theme] < 0 {
			return nil, fmt.Errorf("a passage has theme %d, which is not among the themes given", passage.Theme)
		}
		in.starts[passage.Article+1]++
	}
	for i := range infos {
		in.starts[i+1] += in.starts[i]
	}
	return in, nil
}

func (in *labelled) passagesOf(article int) []topics.Passage {
	return in.labels.Passages[in.starts[article]:in.starts[article+1]]
}

// layOut begins a result with its time axis.
func (in *labelled) layOut(column groupColumn, o Options) (*Result, error) {
	if in.correction != nil && o.Period.IsZero() {
		o.Period = in.periodForSample(in.line.choose())
	}
	o, periods, err := in.line.settle(o, len(in.themes), column.compared())
	if err != nil {
		return nil, err
	}
	r := &Result{Options: o, Periods: periods, Spread: in.line.spread(o.Period), Clustering: in.clustering}
	r.Warnings = slices.Concat(in.clustering.Warnings(o.Cluster), in.strayWarnings(o.Period.Column), in.line.strayDateWarnings())
	in.basis = o.Measure
	if r.Spread > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d of %d articles are dated too coarsely for periods of one %s: "+
			"each is spread evenly over the periods that its date covers", r.Spread, len(in.infos), o.Period))
	}
	in.dates, in.bulk = in.line.place(o.Period, periods), in.line.bulkPeriods(o.Period)
	if in.correction != nil {
		in.markSampled(len(periods))
	}
	return r, nil
}

// measure adds all that needs no text.
func (in *labelled) measure(ctx context.Context, r *Result, column groupColumn) error {
	order := in.byUnit()
	err := parallel.All(ctx,
		func() error { r.Series = in.series(order, len(r.Periods), r.Options.Window); return nil },
		func() error { r.Together, r.Follows = in.relations(); return nil })
	if err != nil {
		return err
	}
	in.checkSample(r)
	in.settleCorrection(r)
	if err := r.addCycles(ctx, in.themes); err != nil || r.Options.Group == "" {
		return err
	}
	return in.addGroups(ctx, r, column, order)
}
