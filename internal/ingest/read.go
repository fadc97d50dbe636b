package ingest

import (
	"context"
	"errors"
	"iter"
	"os"
	"runtime/debug"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/ingest/draft"
	"github.com/themeflow/themeflow/internal/ingest/terms"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source"
)

// Build makes an archive of an input. It fails if no record gives an article.
func Build(ctx context.Context, in Input, o Options) (*corpus.Archive, error) {
	built, err := build(ctx, nil, o, in)
	return built.Archive, err
}

// Read is [Build] for files.
func Read(ctx context.Context, paths []string, o Options) (*corpus.Archive, error) {
	return Build(ctx, Input{Paths: paths}, o)
}

// FromArticles is [Build] for a sequence that cannot fail.
func FromArticles(ctx context.Context, articles iter.Seq[corpus.Article], o Options) (*corpus.Archive, error) {
	return Build(ctx, Input{Articles: Sequence(articles)}, o)
}

// A builder makes one archive.
type builder struct {
	Input
	Options
	// old is the archive that is extended, or nil.
	old      *corpus.Archive
	where    selection.Filter
	language *language.Language // nil until it is detected
	draft    *draft.Draft
	files    []source.File
	warnings []reason.Reason
	// corrections has, under a record of the input, the held record that it corrects.
	corrections map[*draft.Record]*draft.Record
}

func build(ctx context.Context, old *corpus.Archive, o Options, in Input) (built Extension, err error) {
	b := &builder{Input: in, Options: o, old: old}
	if err := b.prepare(); err != nil {
		return built, err
	}
	if in.Dir == "" {
		if b.Dir, err = os.MkdirTemp("", "themeflow-"); err != nil {
			return built, err
		}
		defer func() {
			if err != nil {
				os.RemoveAll(b.Dir)
			} else {
				built.RemoveOnClose()
			}
		}()
	}
	b.draft = &draft.Draft{Dir: b.Dir}
	defer b.draft.Remove()
	if err := b.read(ctx); err != nil {
		return built, err
	}
	archive, err := b.finish(ctx)
	if err != nil {
		return Extension{}, err
	}
	archive.Warnings = b.warnings
	archive.Uncorrected = b.uncorrectedBlocks()
	return Extension{archive, len(b.corrections), leftOut(b.draft)}, nil
}

func (b *builder) prepare() (err error) {
	if err := b.Check(); err != nil {
		return err
	}
	if b.old != nil && b.old.IsIn(b.Dir) {
		return errors.New("an archive cannot be extended in its own folder: give another as Dir")
	}
	b.where, _ = selection.ParseFilter(b.Where)
	if b.Base != nil {
		b.language = b.Base.Stemmer.Language
	} else if b.Language != "" {
		b.language, err = language.Find(b.Language)
	}
	return err
}

// finish turns the draft into the archive.
func (b *builder) finish(ctx context.Context) (*corpus.Archive, error) {
	if err := b.where.Check(b.draft.Columns.Names); err != nil {
		return nil, err
	}
	b.selectDates()
	if err := b.settleLanguage(ctx); err != nil {
		return nil, err
	}
	releaseMemory(len(b.draft.Records))
	articles, err := b.identify(ctx)
	if err != nil {
		return nil, err
	}
	w, err := startArchive(b.Dir, articles, len(b.draft.Columns.Names), b.old)
	if err != nil {
		return nil, err
	}
	defer w.Discard()
	dropSketches(articles)
	dropSketches(b.draft.Records)
	releaseMemory(len(articles))
	var p *terms.Plan
	err = parallel.All(ctx, func() (err error) {
		p, err = terms.NewPlan(ctx, b.draft, b.language, terms.Options{
			Keywords: b.Keywords, KeepWords: b.KeepWords, StopWords: b.StopWords,
			MinCount: b.MinCount, MaxTerms: b.MaxTerms, MaxShare: b.MaxShare,
			NoPhrases: b.NoPhrases, KeepBoilerplate: b.KeepBoilerplate, Base: b.Base, Founding: b.old.Founding(),
		})
		return err
	}, func() error { return b.storeTexts(ctx, w) })
	if err != nil {
		return nil, err
	}
	return b.write(ctx, w, p)
}

func dropSketches(records []*draft.Record) {
	for _, r := range records {
		r.Sketch = nil
	}
}

// releaseMemory is for the end of a stage, so that in a large archive the next
// stage's tables do not come on top of what the last one has let go.
func releaseMemory(articles int) {
	if articles >= 500_000 {
		debug.FreeOSMemory()
	}
}
