package lifecycle

import (
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/correction"
)

// A Frame is an archive's articles on a time axis. It gives the curves of any set of them,
// with the estimator and the units of [Measure], and reads no text.
type Frame struct {
	// Options are those given, with Period filled in.
	Options Options
	Periods []Period
	// Warnings are about the periods and the clusters.
	Warnings []string

	in *labelled
}

// NewFrame lays out an archive. The themes and labels may be nil, for [Frame.Counting]. Options.Group is ignored.
func NewFrame(a *corpus.Archive, themes []topics.Theme, l *topics.Labels, o Options) (*Frame, error) {
	infos, err := a.Infos()
	if err != nil {
		return nil, err
	}
	if l == nil {
		l = &topics.Labels{Articles: make([]topics.ArticleLabel, len(infos))}
	}
	in, err := newLabelled(infos, themes, l)
	if err != nil {
		return nil, err
	}
	if err := in.readColumns(a, &o); err != nil {
		return nil, err
	}
	return in.frame(o)
}

// CorrectedFrame is [NewFrame] with a correction, which may be nil.
func CorrectedFrame(a *corpus.Archive, themes []topics.Theme, l *topics.Labels, c *correction.Correction, o Options) (*Frame, error) {
	f, err := NewFrame(a, themes, l, o)
	if err == nil && c != nil {
		f.in.correction = c
		f.in.markSampled(len(f.Periods))
	}
	return f, err
}

func (in *labelled) frame(o Options) (*Frame, error) {
	r, err := in.layOut(groupColumn{}, o)
	if err != nil {
		return nil, err
	}
	return &Frame{Options: r.Options, Periods: r.Periods, Warnings: r.Warnings, in: in}, nil
}

// Series gathers some articles, given in any order. Nil stands for all, and an empty slice for none.
func (f *Frame) Series(articles []int32) *Series {
	order := slices.Clone(articles)
	if articles == nil {
		order = f.in.byUnit()
	} else {
		f.in.sortByUnit(order)
	}
	s := f.in.series(order, len(f.Periods), f.Options.Window)
	return &s
}
