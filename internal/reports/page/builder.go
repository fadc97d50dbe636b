package page

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/topics/coding"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// A builder holds all that a page may be made from. This file alone decides what that is, so no
// other part of the page can show what [Options.NoQuotes] withholds: it has no way to reach it.
type builder struct {
	// study has no Archive. What the page needs of that is copied below.
	study   *study.Study
	options Options
	*chart.Timeline
	familyCurves *lifecycle.Series
	// dates names the periods that are drawn, and tabled those of the tables, in which events are stated.
	dates
	tabled     dates
	summary    corpus.Summary
	infos      []corpus.Info
	files      []source.File
	codeFaults []coding.Fault
	// serving is nil for a file.
	serving *serving
	// uses holds only numbers. It is nil for a served page, which asks its server.
	uses  *termUses
	forms [][]string // by term, beside uses
	// categoryNames are the groups that keep their names without quotes. It is nil if all do.
	categoryNames map[string]bool

	// These are empty without quotes.
	articles    *corpus.Archive
	skipReasons []reports.SkipReason
}

func newBuilder(ctx context.Context, s *study.Study, o Options) (b *builder, err error) {
	findings := *s
	findings.Archive = nil
	b = &builder{study: &findings}
	if coded := s.Fitted.Coding; coded != nil {
		b.codeFaults = coded.Faults()
		findings.Fitted.Coding = &coding.Coding{Codes: coded.Codes} // the rest names articles and files
	}
	if b.Timeline, err = chart.NewTimeline(ctx, s); err != nil {
		return nil, err
	}
	if b.familyCurves = s.FamilyCurves; b.Options.Period != s.Cycles.Options.Period {
		if b.familyCurves, err = s.MeasureFamilies(b.Options); err != nil {
			return nil, err
		}
	}
	b.dates = dates{chart.DatesOf(b.Result, s.Archive.Summary())}
	b.tabled = dates{chart.DatesOf(s.Cycles, s.Archive.Summary())}
	if b.infos, err = s.Archive.Infos(); err != nil {
		return nil, err
	}
	files, err := s.Archive.Files()
	if err != nil {
		return nil, err
	}
	if o.NoQuotes {
		return b, b.copyWithoutText(s.Archive, files, o)
	}
	skipped, err := s.Archive.Skipped()
	b.options = o
	b.summary = s.Archive.Summary()
	b.files = files
	b.articles = s.Archive
	b.skipReasons = reports.SkipReasons(skipped)
	return b, err
}

// copyWithoutText gives the builder the input's numbers and dates, and no text but what is named here.
func (b *builder) copyWithoutText(archive *corpus.Archive, files []source.File, o Options) error {
	summary := archive.Summary()
	b.summary = withoutText(summary)
	b.summary.Language = summary.Language
	if n := len(summary.Warnings); n > 0 {
		b.summary.Warnings = []string{fmt.Sprintf("reading the input gave %s, which this report leaves to run.json",
			display.Count(n, "warning"))}
	}
	b.files = each(files, func(f source.File) source.File { return source.File{Format: f.Format, Records: f.Records} })

	b.options = withoutText(o)
	b.options.Title = o.Title
	b.options.Reading = readingWithoutText(o.Reading)
	for _, update := range o.Updates {
		update.Reading = readingWithoutText(update.Reading)
		b.options.Updates = append(b.options.Updates, update)
	}
	b.options.Joins = each(o.Joins, func(j corpus.Join) corpus.Join { return corpus.Join{Columns: make([]string, len(j.Columns))} })

	if len(b.Groups) == 0 {
		return nil
	}
	shown, err := b.categories(archive)
	if err != nil {
		return err
	}
	b.categoryNames = shown
	b.Result = withNames(b.Result, shown)
	b.study.Cycles = withNames(b.study.Cycles, shown)
	return nil
}

func readingWithoutText(o ingest.Options) ingest.Options {
	reading := withoutText(o)
	reading.DateOrder, reading.Encoding = o.DateOrder, o.Encoding
	reading.DaysSince = o.DaysSince
	reading.StopWords, reading.KeepWords = o.StopWords, o.KeepWords
	reading.Where = slices.Compact(each(o.Where, func(condition string) string {
		column, _, _ := strings.Cut(condition, "=") // its value may be an id or a title
		return strings.TrimSuffix(column, "!")
	}))
	return reading
}

// categories gives the groups' names that cannot be an article's own, as one in a column of addresses or of threads may be.
// A category quotes no article and is shared by different ones, in a column where most values are so.
func (b *builder) categories(archive *corpus.Archive) (map[string]bool, error) {
	const leastArticles = 2
	values, _, err := archive.Column(b.Options.Group)
	if err != nil {
		return nil, err
	}
	quoting, err := quotingNames(archive, b.Groups)
	if err != nil {
		return nil, err
	}
	all := 0
	inGroup := make([]int, len(b.Groups))
	for article, info := range b.infos {
		if int(info.Original) == article {
			all++
			for _, group := range b.GroupsOf[article] {
				inGroup[group]++
			}
		}
	}
	shown := map[string]bool{lifecycle.OtherGroups: true, lifecycle.BlankGroup: true}
	if all < leastArticles*len(values) {
		return shown, nil
	}
	quotingArticles := 0
	for i, group := range b.Groups {
		if quoting[group.Name] {
			quotingArticles += inGroup[i]
		}
	}
	for i, group := range b.Groups {
		if inGroup[i] >= leastArticles && !quoting[group.Name] && 2*quotingArticles < all {
			shown[group.Name] = true
		}
	}
	return shown, nil
}

// quotingNames are those that hold an article's title, or are as long as a sentence.
func quotingNames(archive *corpus.Archive, groups []lifecycle.Group) (map[string]bool, error) {
	// A shorter title, such as "Sport", may well be a category too.
	const shortestTitle, longestName = 3, 16 // words
	const charactersInWord = 2               // of unspaced text
	quoting := map[string]bool{}
	namesWith := map[string][]string{}
	for _, group := range groups {
		words := language.PlainWords(group.Name, charactersInWord)
		if len(words) > longestName {
			quoting[group.Name] = true
			continue
		}
		for from := range words {
			for to := from + shortestTitle; to <= len(words); to++ {
				run := strings.Join(words[from:to], " ")
				namesWith[run] = append(namesWith[run], group.Name)
			}
		}
	}
	for block := 0; block < archive.Blocks() && len(namesWith) > 0; block++ {
		heads, err := archive.ReadHeads(block)
		if err != nil {
			return nil, err
		}
		for _, article := range heads {
			for _, name := range namesWith[strings.Join(language.PlainWords(article.Title, charactersInWord), " ")] {
				quoting[name] = true
			}
		}
	}
	return quoting, nil
}

// withNames copies a result, and numbers the groups whose names are not to be shown.
func withNames(r *lifecycle.Result, shown map[string]bool) *lifecycle.Result {
	named := *r
	named.Groups = slices.Clone(r.Groups)
	named.AllGroups = make([]lifecycle.GroupShares, len(r.AllGroups)) // the page only counts them
	for i, group := range r.Groups {
		if !shown[group.Name] {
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
