package ingest

import (
	"context"
	"iter"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest/draft"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source"
)

// An Input is a program's Articles or, if they are nil, the Paths of files, folders and globs, with "-" for standard input.
// Its other fields are what a command sets for one reading; unlike [Options], they are not the user's, and are not stored.
type Input struct {
	Paths    []string
	Articles iter.Seq2[source.Given, error]
	// NotArticles and Earlier are as in [source.Input]. [Extend] sets Earlier and Base.
	NotArticles []string
	Earlier     []source.File

	// Lists names columns that are known to hold lists.
	Lists []string
	// Keywords are words and phrases that become terms if they occur at all. One whose
	// stem mostly stands for other words keeps only its own inflections.
	Keywords []string
	// Dir is the existing folder that gets the archive's file, [corpus.FileName].
	// The default is a temporary folder, which [corpus.Archive.Close] removes.
	Dir string
	// Base fixes the language, stop words, spellings, phrases and boilerplate, so that words
	// get the terms that they have under Base, with the same numbers. Frequent
	// words that Base does not know become further terms after those.
	Base *corpus.Vocabulary
}

// Sequence gives the Articles of an [Input] that cannot fail.
func Sequence(articles iter.Seq[corpus.Article]) iter.Seq2[source.Given, error] {
	return func(yield func(source.Given, error) bool) {
		articles(func(article corpus.Article) bool { return yield(source.Given(article), nil) })
	}
}

// A reader is a [source.Reader] or a [source.Program].
type reader interface {
	Batches() iter.Seq2[source.Batch, error]
	Dates(raw []source.RawDate, held ...calendar.Date) ([]calendar.Date, map[int]reason.Reason, error)
	Files() []source.File
	Warnings() []reason.Reason
}

func (in Input) open(ctx context.Context, o source.Options) (reader, error) {
	if in.Articles != nil {
		return source.FromProgram(ctx, in.Articles), nil
	}
	return source.Open(ctx, source.Input{Paths: in.Paths, NotArticles: in.NotArticles, Earlier: in.Earlier}, o)
}

// read fills the draft, and dates its records.
func (b *builder) read(ctx context.Context) error {
	reader, err := b.open(ctx, b.Options.Options)
	if err != nil {
		return err
	}
	pieces := func(yield func(draft.Piece, error) bool) {
		for batch, err := range reader.Batches() {
			if !yield(func() (draft.Parsed, error) { return parse(batch) }, err) {
				return
			}
		}
		for block := b.old.FoundingBlocks(); b.old != nil && block < b.old.Blocks(); block++ {
			if !yield(func() (draft.Parsed, error) { return readAgain(b.old, block) }, nil) {
				return
			}
		}
	}
	written, err := b.draft.Fill(ctx, pieces, b.language, b.where.Matches)
	if err != nil {
		return err
	}
	held, err := datesOf(b.old)
	if err != nil {
		return err
	}
	dates, reasons, err := reader.Dates(written, held...)
	if err != nil {
		return err
	}
	for i, r := range b.draft.Records[:len(written)] {
		r.Date = dates[i]
		if _, bad := reasons[i]; bad {
			r.Skip(draft.BadDate)
		}
	}
	b.draft.DateReasons, b.files, b.warnings = reasons, reader.Files(), reader.Warnings()
	return nil
}

func parse(batch source.Batch) (draft.Parsed, error) {
	found, skipped, err := batch.Parse()
	p := draft.Parsed{Skipped: skipped, Articles: make([]corpus.Article, len(found)), Lists: make([][]string, len(found))}
	p.Records, p.Dates = make([]draft.Record, len(found)), make([]source.RawDate, len(found))
	for i, a := range found {
		p.Articles[i] = corpus.Article{ID: a.ID, Title: a.Title, Text: a.Text, Fields: a.Fields}
		p.Records[i].File, p.Records[i].Line, p.Dates[i] = int32(a.File), int32(a.Record), a.Date
		p.Lists[i] = a.Lists
	}
	return p, err
}
