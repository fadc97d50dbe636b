package study

import (
	"context"
	"errors"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/evolution"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/quality"
)

// Run fits themes to an archive and studies them.
func Run(ctx context.Context, a *corpus.Archive, o Options) (*Study, error) {
	s, err := beginFit(a, o)
	if err != nil {
		return nil, err
	}
	if err := s.onSample(ctx, s.fit); err != nil {
		return nil, err
	}
	return s.finish(ctx, s.graph, s.diagnose)
}

// Label studies an archive under the themes of another. The archive must have
// been read with the model's vocabulary as its base.
func Label(ctx context.Context, a *corpus.Archive, other Fitted, edits topics.Edits, o Options) (*Study, error) {
	s, err := begin(a, Fitted{Model: other.Model, Findings: Findings{Articles: a.Len(), Confusion: other.Confusion}}, edits, o)
	if err != nil {
		return nil, err
	}
	s.refits = 0 // recurrence is a matter of the archive that was fitted
	if s.Fitted.Labels, err = other.Model.Label(ctx, a); err != nil {
		return nil, err
	}
	return s.finish(ctx, s.graph, s.diagnose)
}

// Restore computes a study again from what was stored, with other edits or
// periods. It draws the graph again only if the graph's options have changed.
func Restore(ctx context.Context, a *corpus.Archive, stored Fitted, edits topics.Edits, o Options) (*Study, error) {
	s, err := begin(a, stored, edits, o)
	if err != nil {
		return nil, err
	}
	if o.Graph != stored.GraphOptions {
		return s.finish(ctx, s.graph)
	}
	return s.finish(ctx)
}

// Update studies an archive that extends the stored study's. The themes stay as they are,
// and so do the passages of founding blocks without a correction. The graph is drawn again,
// and the articles added since the fit are searched for emerging themes.
func Update(ctx context.Context, extended *corpus.Archive, stored Fitted, edits topics.Edits, o Options) (*Study, error) {
	s, err := begin(extended, stored, edits, o)
	if err != nil {
		return nil, err
	}
	if s.Fitted.Labels, err = stored.Model.Relabel(ctx, extended, stored.Labels, extended.Uncorrected); err != nil {
		return nil, err
	}
	return s.finish(ctx, s.graph, s.emerge)
}

// A work is a study in progress.
type work struct {
	*Study
	refits int
	drawn  *topics.Sample // nil until a step needs it
}

// A step is a part of the work that reads the archive's sample.
type step = func(context.Context, *topics.Sample) error

func begin(a *corpus.Archive, fitted Fitted, edits topics.Edits, o Options) (*work, error) {
	themes := o.Topics.K
	if fitted.Model != nil {
		if err := fitted.Model.Check(a); err != nil {
			return nil, err
		}
		themes = len(fitted.Model.Themes)
	}
	err := errors.Join(o.Graph.Check(), lifecycle.Check(a, themes, o.Cycles), quality.Options{Refits: o.Refits}.Check())
	if err != nil {
		return nil, err
	}
	vocabulary, err := a.Vocabulary()
	s := &Study{Archive: a, Vocabulary: vocabulary, Options: o, Edits: edits, Fitted: fitted}
	return &work{Study: s, refits: o.Refits}, err
}

func beginFit(a *corpus.Archive, o Options) (*work, error) {
	if summary := a.Summary(); summary.First == summary.Last {
		return nil, reason.New(reason.OneDate, "every article is dated %s, so there is no change over time to study", summary.First)
	}
	return begin(a, Fitted{Findings: Findings{Articles: a.Len()}}, nil, o)
}

// onSample runs steps in turn. It draws the sample when the first needs it.
func (w *work) onSample(ctx context.Context, steps ...step) (err error) {
	for _, step := range steps {
		if w.drawn == nil {
			if w.drawn, err = topics.Draw(ctx, w.Archive); err != nil {
				return err
			}
		}
		if err := step(ctx, w.drawn); err != nil {
			return err
		}
	}
	return nil
}

// finish applies the edits, and then measures life cycles beside the steps.
func (w *work) finish(ctx context.Context, steps ...step) (_ *Study, err error) {
	if w.Themes, w.Labels, err = w.Edits.Apply(w.Fitted.Model, w.Fitted.Labels); err != nil {
		return nil, err
	}
	regroupings := slices.DeleteFunc(slices.Clone(w.Edits), func(e topics.Edit) bool { return e.Rename != 0 || e.Hide != "" })
	if w.asNamedByFit, _, err = regroupings.Apply(w.Fitted.Model, nil); err != nil {
		return nil, err
	}
	if err := w.correct(ctx); err != nil {
		return nil, err
	}
	err = parallel.All(ctx, func() error {
		if err := w.onSample(ctx, steps...); err != nil {
			return err
		}
		return w.editFindings(ctx)
	}, func() (err error) {
		w.Cycles, err = lifecycle.Measure(ctx, w.Archive, w.asNamedByFit, w.Labels, w.correction, w.Options.Cycles)
		if err == nil && w.Options.Cycles.Cluster == "" {
			w.Likeness, err = lifecycle.FindLikeness(w.Archive, w.Themes, w.Labels, 0)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if w.Graph, err = w.graphAgreeingWithCurves(); err != nil {
		return nil, err
	}
	w.withdrawUnbroken(w.Cycles)
	w.addWeaknessesOfPassages()
	w.hideInGraph(w.Edits.Hidden())
	hideInCycles(w.Cycles, w.Edits.Hidden())
	if err := w.scoreCodes(); err != nil {
		return nil, err
	}
	return w.Study, w.gatherFamilies()
}

func (w *work) fit(ctx context.Context, sample *topics.Sample) (err error) {
	w.Fitted.Model, w.Fitted.Labels, err = topics.Fit(ctx, sample, w.Options.Topics)
	return err
}

func (w *work) graph(ctx context.Context, sample *topics.Sample) (err error) {
	w.Fitted.GraphOptions = w.Options.Graph
	w.Fitted.Graph, err = evolution.Build(ctx, sample, w.Fitted.Model.Themes, w.Options.Graph)
	return err
}

func (w *work) emerge(ctx context.Context, sample *topics.Sample) (err error) {
	w.Fitted.Emerging, err = evolution.Emerging(ctx, sample, w.Fitted.Model, w.Fitted.Articles)
	return err
}

func (w *work) diagnose(ctx context.Context, sample *topics.Sample) (err error) {
	model := w.Fitted.Model
	w.Fitted.Diagnoses, err = quality.Diagnose(ctx, sample, model.Themes, quality.Options{Refits: w.refits, Fit: model.Options})
	return err
}

// editFindings derives the study's findings from the fitted ones, which it leaves as they are.
func (w *work) editFindings(ctx context.Context) error {
	defer func() { w.drawn = nil }() // the sample is the largest thing held, and no later step reads it
	f := w.Fitted
	w.Model = f.Model
	w.Graph = f.Graph
	w.Diagnoses = f.Diagnoses
	w.Emerging = slices.Clone(f.Emerging)
	if len(w.Themes) == len(f.Model.Themes) {
		return nil
	}
	w.Graph = f.Graph.Matched(w.asNamedByFit, f.Model.Background)
	for i := range w.Emerging {
		w.Emerging[i].Match(w.asNamedByFit, f.Model.Background)
	}
	return w.diagnoseEdited(ctx)
}

// diagnoseEdited measures the merged themes. The others keep their diagnoses.
func (w *work) diagnoseEdited(ctx context.Context) error {
	merged := map[int]bool{}
	for _, edit := range w.Edits {
		if len(edit.Merge) > 0 {
			merged[edit.Merge[0]] = true
		}
	}
	w.Diagnoses = make([]quality.Diagnosis, len(w.Themes))
	if len(merged) > 0 {
		err := w.onSample(ctx, func(ctx context.Context, sample *topics.Sample) (err error) {
			w.Diagnoses, err = quality.Diagnose(ctx, sample, w.asNamedByFit, quality.Options{})
			return err
		})
		if err != nil {
			return err
		}
	}
	for i, theme := range w.Themes {
		if !merged[theme.Number] {
			w.Diagnoses[i] = w.Fitted.Diagnoses[theme.Number-1] // fitted themes are numbered without gaps
		}
	}
	return nil
}

// Measure finds the life cycles of the study's themes under other options.
func (s *Study) Measure(ctx context.Context, o lifecycle.Options) (*lifecycle.Result, error) {
	if s.selected != nil {
		return lifecycle.MeasurePart(ctx, s.Archive, s.Themes, s.Labels, s.correction, o, s.selected)
	}
	cycles, err := lifecycle.Measure(ctx, s.Archive, s.asNamedByFit, s.Labels, s.correction, o)
	if err == nil {
		s.withdrawUnbroken(cycles)
		hideInCycles(cycles, s.Edits.Hidden())
	}
	return cycles, err
}
