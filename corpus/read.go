package corpus

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"github.com/themeflow/themeflow/corpus/calendar"
	"github.com/themeflow/themeflow/corpus/language"
	"github.com/themeflow/themeflow/corpus/source"
)

// Read builds an archive from files, folders and globs, or "-" for standard input.
// It fails if no record gives an article.
func Read(ctx context.Context, inputs []string, o Options) (*Archive, error) {
	return build(ctx, nil, o, fromFiles(inputs))
}

// FromArticles builds an archive from articles, whose ID may be empty.
func FromArticles(ctx context.Context, articles iter.Seq[Article], o Options) (*Archive, error) {
	return build(ctx, nil, o, fromSequence(articles))
}

// Extend builds a new archive, in another folder, of a's articles and then those
// of the inputs that a lacks. The old articles keep their numbers, ids and terms,
// and o.Base is a's vocabulary. A record that a already holds is not counted again.
func (a *Archive) Extend(ctx context.Context, inputs []string, o Options) (*Archive, error) {
	var err error
	if o.Base, err = a.Vocabulary(); err != nil {
		return nil, err
	}
	return build(ctx, a, o, fromFiles(inputs))
}

// A builder makes one archive.
type builder struct {
	Options
	// old is the archive that is extended, or nil.
	old      *Archive
	where    filter
	language *language.Language // nil until it is detected
	draft    *draft
	files    []source.File
	warnings []string
}

// An input fills a builder's draft, and dates its records.
type input func(context.Context, *builder) error

func build(ctx context.Context, old *Archive, o Options, fill input) (archive *Archive, err error) {
	b := &builder{Options: o, old: old}
	if err := b.prepare(); err != nil {
		return nil, err
	}
	if o.Dir == "" {
		if b.Dir, err = os.MkdirTemp("", "themeflow-"); err != nil {
			return nil, err
		}
		defer func() {
			if err != nil {
				os.RemoveAll(b.Dir)
			} else {
				archive.temporary = true
			}
		}()
	}
	b.draft = &draft{dir: b.Dir}
	defer b.draft.remove()
	if err := fill(ctx, b); err != nil {
		return nil, err
	}
	if err := b.finish(ctx); err != nil {
		return nil, err
	}
	return Open(b.Dir)
}

func (b *builder) prepare() (err error) {
	if err := b.Check(); err != nil {
		return err
	}
	if b.old != nil && b.old.isIn(b.Dir) {
		return errors.New("an archive cannot be extended in its own folder: give another as Dir")
	}
	b.where, _ = parseFilter(b.Where)
	if b.Base != nil {
		b.language = b.Base.language
	} else if b.Language != "" {
		b.language, err = language.Find(b.Language)
	}
	return err
}

// finish turns the draft into the archive.
func (b *builder) finish(ctx context.Context) error {
	if err := b.where.check(b.draft.columns.names); err != nil {
		return err
	}
	b.selectDates()
	if err := b.settleLanguage(ctx); err != nil {
		return err
	}
	articles, err := b.identify(ctx)
	if err != nil {
		return err
	}
	w, err := startArchive(b.Dir, articles)
	if err != nil {
		return err
	}
	defer w.file.Discard()
	sample, err := drawSample(ctx, b.draft, b.language)
	if err != nil {
		return err
	}
	return b.write(ctx, w, b.makePlan(sample))
}

func fromFiles(inputs []string) input {
	return func(ctx context.Context, b *builder) error {
		reader, err := source.Open(ctx, inputs, b.Options.Options)
		if err != nil {
			return err
		}
		pieces := func(yield func(piece, error) bool) {
			for batch, err := range reader.Batches() {
				if !yield(func() (parsed, error) { return parse(batch) }, err) {
					return
				}
			}
		}
		written, err := b.fill(ctx, pieces)
		if err != nil {
			return err
		}
		dates, reasons, err := reader.Dates(written)
		if err != nil {
			return err
		}
		for i, r := range b.draft.records {
			r.date = dates[i]
			if _, bad := reasons[i]; bad {
				r.skip(badDate)
			}
		}
		b.draft.dateReasons, b.files, b.warnings = reasons, reader.Files(), reader.Warnings()
		return nil
	}
}

func parse(batch source.Batch) (parsed, error) {
	found, skipped, err := batch.Parse()
	p := parsed{skipped: skipped, articles: make([]Article, len(found)), records: make([]record, len(found)), dates: make([]source.RawDate, len(found))}
	for i, a := range found {
		p.articles[i] = Article{ID: a.ID, Title: a.Title, Text: a.Text, Fields: a.Fields}
		p.records[i].file, p.records[i].line, p.dates[i] = int32(a.File), int32(a.Record), a.Date
	}
	return p, err
}

const (
	// pieceBytes is how much text of a sequence makes one piece of work.
	pieceBytes = 512 << 10
	// longestArticle, in bytes, is the same as for a record of a file.
	longestArticle = 128 << 20
)

func fromSequence(articles iter.Seq[Article]) input {
	pieces := func(yield func(piece, error) bool) {
		var held []Article
		size, read := 0, 0
		flush := func() bool {
			articles, first := held, read
			held, size, read = nil, 0, read+len(held)
			return yield(func() (parsed, error) { return validate(articles, first) }, nil)
		}
		for article := range articles {
			held = append(held, article)
			if size += len(article.Title) + len(article.Text) + 64; size >= pieceBytes && !flush() {
				return
			}
		}
		flush()
	}
	return func(ctx context.Context, b *builder) error {
		_, err := b.fill(ctx, pieces)
		return err
	}
}

// validate makes the records of a caller's articles, which follow a number of others.
func validate(articles []Article, before int) (parsed, error) {
	p := parsed{articles: articles, records: make([]record, len(articles))}
	for i := range articles {
		article, r := &articles[i], &p.records[i]
		if len(article.Title)+len(article.Text) > longestArticle {
			return p, fmt.Errorf("article %d is over the limit of %d MB: cut it into parts", before+i+1, longestArticle>>20)
		}
		article.Title, article.Text = strings.ToValidUTF8(article.Title, "\ufffd"), strings.ToValidUTF8(article.Text, "\ufffd")
		r.line, r.date = int32(before+i+1), article.Date
		if _, real := calendar.New(int(r.date.Year), int(r.date.Month), int(r.date.Day)); !real {
			r.skip(noDate)
		}
	}
	return p, nil
}
