package job

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/regression"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// TestOptions steer [Test]. Package result documents them.
type TestOptions struct {
	Break      calendar.Date
	Covariates []string
	Adjust     store.Adjust
}

// Test regresses the share of the query's theme in the articles that it selects. It changes nothing.
func Test(ctx context.Context, dir string, q selection.Query, o TestOptions) (*reports.Tested, error) {
	if len(q.Match) > 0 {
		return nil, reason.New(reason.BadQuery, "a test is of a theme, and takes no words to match")
	}
	c, err := store.Load(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer c.Archive.Close()
	c.Settings.Cycles.Period = c.Period
	if err := errors.Join(o.Adjust.Apply(&c.Settings, "Cycles"), o.Break.Check()); err != nil {
		return nil, err
	}
	s, err := study.Open(ctx, c.Archive, c.Fitted, c.Edits, c.Settings.Options)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(s.Themes, func(theme topics.Theme) bool { return theme.Number == q.Theme })
	if at < 0 {
		return nil, topics.NoTheme(q.Theme)
	}
	frame, err := s.Frame()
	if err != nil {
		return nil, err
	}
	selected, err := q.Articles(c.Archive)
	if err != nil {
		return nil, err
	}
	t := &reports.Tested{
		Theme: q.Theme, Name: s.Themes[at].Name, Language: c.Archive.Summary().Language, Where: q.Where, Break: o.Break,
		Options: frame.Options, Excerpt: c.Settings.Excerpt, Corrected: frame.Corrects(q.Theme, selected.Has),
	}
	t.Uncorrected = !t.Corrected && (c.Fitted.Sample != nil || len(c.Fitted.Answers) > 0)
	if t.Answer, err = regress(c.Archive, frame, q.Theme, selected, o); err != nil {
		return nil, err
	}
	t.Notices = reason.Each(reason.DoubtfulTrends, slices.Concat(frame.Clustering().Warnings(t.Options.Cluster), t.Warnings())...)
	if t.Options.Cluster != "" {
		return t, nil
	}
	likeness, err := lifecycle.FindLikeness(c.Archive, s.Themes, s.Labels, q.Theme)
	t.Notices = append(t.Notices, reason.Each(reason.AlikeArticles, reports.LikenessWarnings(likeness)...)...)
	return t, err
}

func regress(a *corpus.Archive, frame *lifecycle.Frame, theme int, selected selection.Articles, o TestOptions) (*regression.Answer, error) {
	question := regression.Question{Period: frame.Options.Period, Break: o.Break, Clustered: frame.Options.Cluster != ""}
	for _, entry := range o.Covariates {
		name, reference, _ := strings.Cut(entry, "=")
		column, err := corpus.FindColumn(a.Summary().Columns, cmp.Or(strings.TrimSpace(name), entry))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(question.Covariates, func(c regression.Covariate) bool { return c.Column == column }) {
			return nil, reason.New(reason.Untestable, "the covariate %q is given twice", column)
		}
		question.Covariates = append(question.Covariates, regression.Covariate{Column: column, Reference: strings.TrimSpace(reference)})
	}
	rows, err := frame.Rows(a, theme, selected.Has, question.Covariates)
	if err != nil {
		return nil, err
	}
	return regression.Test(rows, question)
}
