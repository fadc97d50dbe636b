package page

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/corpus/source"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/reports"
	"github.com/themeflow/themeflow/reports/internal/chart"
	"github.com/themeflow/themeflow/topics/lifecycle"
	"github.com/themeflow/themeflow/topics/study"
)

// A builder holds all that a page may be made from. This file alone decides what that is, so no
// other part of the page can show what [Options.NoQuotes] withholds: it has no way to reach it.
type builder struct {
	// study has no Archive. What the page needs of that is copied below.
	study   *study.Study
	options Options
	*chart.Timeline
	summary corpus.Summary
	infos   []corpus.Info
	files   []source.File

	// These are empty without quotes.
	articles    *corpus.Archive
	skipReasons []reports.SkipReason
}

func newBuilder(ctx context.Context, s *study.Study, o Options) (b *builder, err error) {
	findings := *s
	findings.Archive = nil
	b = &builder{study: &findings}
	if b.Timeline, err = chart.NewTimeline(ctx, s); err != nil {
		return nil, err
	}
	if b.infos, err = s.Archive.Infos(); err != nil {
		return nil, err
	}
	files, err := s.Archive.Files()
	if err != nil {
		return nil, err
	}
	if o.NoQuotes {
		return b, b.admitFigures(s.Archive, files, o)
	}
	skipped, err := s.Archive.Skipped()
	b.options, b.summary, b.files = o, s.Archive.Summary(), files
	b.articles, b.skipReasons = s.Archive, reports.SkipReasons(skipped)
	return b, err
}

// admitFigures gives the builder the input's numbers and dates, and no text but what is named here.
func (b *builder) admitFigures(archive *corpus.Archive, files []source.File, o Options) error {
	summary := archive.Summary()
	b.summary = withoutText(summary)
	b.summary.Language = summary.Language
	if n := len(summary.Warnings); n > 0 {
		b.summary.Warnings = []string{fmt.Sprintf("reading the input gave %s, which this report leaves to run.json", display.Count(n, "warning"))}
	}
	b.files = each(files, func(f source.File) source.File { return source.File{Format: f.Format, Records: f.Records} })

	b.options = withoutText(o)
	b.options.Title = o.Title
	reading := &b.options.Reading
	reading.DateOrder, reading.Encoding = o.Reading.DateOrder, o.Reading.Encoding
	reading.StopWords, reading.KeepWords = o.Reading.StopWords, o.Reading.KeepWords
	reading.Where = slices.Compact(each(o.Reading.Where, func(condition string) string {
		column, _, _ := strings.Cut(condition, "=") // its value may be an id or a title
		return strings.TrimSuffix(column, "!")
	}))

	if len(b.Groups) == 0 {
		return nil
	}
	values, _, err := archive.Column(b.Options.Group)
	b.Result, b.study.Cycles = b.withCategoryNames(b.Result, len(values)), b.withCategoryNames(b.study.Cycles, len(values))
	return err
}

// withCategoryNames copies a result, and numbers the groups whose name could be an article's own, as
// in a column of addresses. A category is shared by different articles, in a column where most values are.
func (b *builder) withCategoryNames(r *lifecycle.Result, values int) *lifecycle.Result {
	const leastArticles = 2
	all, inGroup := 0, make([]int, len(r.Groups))
	for article, info := range b.infos {
		if int(info.Original) == article {
			all++
			inGroup[r.GroupOf[article]]++
		}
	}
	named := *r
	named.Groups = slices.Clone(r.Groups)
	for i, group := range r.Groups {
		isCategory := inGroup[i] >= leastArticles && all >= leastArticles*values
		if !isCategory && group.Name != lifecycle.OtherGroups && group.Name != lifecycle.BlankGroup {
			named.Groups[i].Name = fmt.Sprint("Group ", i+1)
		}
	}
	return &named
}

// withoutText copies the numbers and truth values of a struct, and of the structs in it.
// A field of any other kind stays empty, also one that is added later.
func withoutText[T any](all T) (numbers T) {
	copyNumbers(reflect.ValueOf(&numbers).Elem(), reflect.ValueOf(all))
	return numbers
}

func copyNumbers(to, from reflect.Value) {
	switch {
	case !to.CanSet():
	case from.Kind() == reflect.Struct:
		for i := range from.NumField() {
			copyNumbers(to.Field(i), from.Field(i))
		}
	case from.CanInt() || from.CanUint() || from.CanFloat() || from.Kind() == reflect.Bool:
		to.Set(from)
	}
}
