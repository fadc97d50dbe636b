package ingest

import (
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest/reorder"
	"github.com/themeflow/themeflow/internal/ingest/terms"
	"github.com/themeflow/themeflow/internal/language/dictionary"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

// write codes the articles, and completes the archive's file.
func (b *builder) write(ctx context.Context, w *archiveWriter, p *terms.Plan) (*corpus.Archive, error) {
	task := progress.Start(ctx, "Storing the archive", int64(len(b.draft.Batches)))
	defer task.Done()
	sorted, err := w.startSorting()
	if err != nil {
		return nil, err
	}
	defer sorted.Remove()
	if err := p.Code(ctx, b.draft, sorted, task); err != nil {
		return nil, err
	}
	var vocabulary *corpus.Vocabulary
	var meanings []int32
	err = parallel.All(ctx, func() (err error) {
		vocabulary, meanings, err = p.Choose(ctx)
		return err
	}, func() error { return b.storeWords(ctx, w, sorted, p.Codes()) })
	if err != nil {
		return nil, err
	}
	b.warnOfUnusedEntries(vocabulary)
	skipped, err := b.allSkipped(w.skipped)
	if err != nil {
		return nil, err
	}
	files := appendNew(b.Earlier, b.files, func(f origin.File) string { return f.Checksum })
	return w.Finish(corpus.Tables{
		Summary:    b.summarise(w, vocabulary, len(skipped)),
		Vocabulary: vocabulary, Meanings: meanings, Skipped: skipped, Files: files,
	}, dictionary.For)
}

// storeWords writes each block's words, as codes out of a total of all.
// The articles that were not coded are founding articles of the old archive.
func (b *builder) storeWords(ctx context.Context, w *archiveWriter, sorted *reorder.File, all int) error {
	var recoders []corpus.Recoder
	if b.old != nil {
		recoder, err := b.old.Recoder(terms.InheritedCode, all)
		if err != nil {
			return err
		}
		recoders = slices.Repeat([]corpus.Recoder{recoder}, parallel.Workers())
	}
	var spares parallel.Spares[[]byte]
	written := 0
	return eachBlock(ctx, w, sorted, func(worker, block int, items [][]byte) (out *[]byte, err error) {
		out = spares.Get()
		*out = (*out)[:0]
		if block < b.old.FoundingBlocks() {
			*out, err = recoders[worker].AppendBlock(*out, block, items)
			return out, err
		}
		for _, item := range items {
			*out = append(*out, item...)
		}
		return out, nil
	}, func(words *[]byte) error {
		defer spares.Put(words)
		written++
		return w.PutWords(written-1, *words)
	})
}
