package ingest

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest/draft"
	"github.com/themeflow/themeflow/internal/ingest/duplicates"
	"github.com/themeflow/themeflow/internal/ingest/reorder"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/sealed"
)

// mostPageReads is how often each page of the draft may be read, on average, to gather the blocks straight from it.
// Sorting the texts through a scratch file costs about as much.
const mostPageReads = 5

// storeTexts moves the articles' heads and texts from the draft to the archive.
// Input that is roughly in order of date, rising or falling or file by file, needs no sorting on disk.
func (b *builder) storeTexts(ctx context.Context, w *archiveWriter) error {
	if err := b.listSkipped(ctx, w); err != nil {
		return err
	}
	var spares parallel.Spares[pagedBlock]
	makePages := func(_, block int, items [][]byte) (*pagedBlock, error) {
		runtime.Gosched() // the plan, which is made meanwhile, has steps for one core that must not wait
		out := spares.Get()
		return out, b.pageBlock(out, block, items)
	}
	store := func(next *pagedBlock) error {
		defer spares.Put(next)
		w.columns.Merge(next.columns)
		return w.AddPages(&next.pages)
	}
	if byBlock := b.recordsByBlock(w); b.draft.ReadsOfEachPage(byBlock) <= mostPageReads {
		defer b.draft.RemovePages()
		batches := make([]textBatch, parallel.Workers())
		return parallel.Ordered(ctx, w.Blocks(), func(worker, block int) (*pagedBlock, error) {
			if err := b.readTexts(&batches[worker], byBlock[block]); err != nil {
				return nil, err
			}
			return makePages(worker, block, batches[worker].articles.Items(w.BlockStart(block), w.BlockStart(block+1)))
		}, store)
	}
	sorted, err := w.startSorting()
	if err != nil {
		return err
	}
	defer sorted.Remove()
	if err := b.sortTexts(ctx, sorted); err != nil {
		return err
	}
	b.draft.RemovePages()
	return eachBlock(ctx, w, sorted, makePages, store)
}

// recordsByBlock gives the positions in the draft, in rising order, of the records that each block stores.
func (b *builder) recordsByBlock(w *archiveWriter) [][]int32 {
	byBlock := make([][]int32, w.Blocks())
	for i, r := range b.draft.Records {
		if r.IsStored() {
			block := w.BlockOf(int(r.Number))
			byBlock[block] = append(byBlock[block], int32(i))
		}
	}
	return byBlock
}

// listSkipped notes the draft's records that give no article, with their ids.
func (b *builder) listSkipped(ctx context.Context, w *archiveWriter) error {
	return parallel.Ordered(ctx, len(b.draft.Batches), func(_, number int) (skipped []corpus.Skipped, _ error) {
		batch, reader := &b.draft.Batches[number], draft.ArticleReader{Draft: b.draft}
		for i := range batch.Records {
			r, record := &batch.Records[i], batch.FirstRecord+i
			if r.IsStored() || r.Fate == draft.SeenBefore {
				continue
			}
			article, err := reader.Article(record)
			if err != nil {
				return nil, err
			}
			skipped = append(skipped, corpus.Skipped{
				File: b.files[r.File].Path, Record: int(r.Line), ID: strings.Clone(article.ID), Reason: skipReason(b.draft, record),
			})
		}
		return skipped, nil
	}, func(next []corpus.Skipped) error {
		w.skipped = append(w.skipped, next...)
		return nil
	})
}

// A textBatch is some articles of the draft, under their numbers in the archive.
type textBatch struct {
	articles reorder.Batch
	reader   draft.ArticleReader
}

func (b *builder) sortTexts(ctx context.Context, sorted *reorder.File) error {
	var spares parallel.Spares[textBatch]
	return parallel.Ordered(ctx, len(b.draft.Batches), func(_, number int) (*textBatch, error) {
		batch, out := &b.draft.Batches[number], spares.Get()
		var records []int32
		for i := range batch.Records {
			if batch.Records[i].IsStored() {
				records = append(records, int32(batch.FirstRecord+i))
			}
		}
		return out, b.readTexts(out, records)
	}, func(next *textBatch) error {
		defer spares.Put(next)
		return sorted.Add(&next.articles)
	})
}

// readTexts fills a batch with the articles of some records, and gives them their ids and dates.
// A correction gets the id of its held article, and the fields that it lacks.
func (b *builder) readTexts(out *textBatch, records []int32) error {
	out.articles.Clear()
	out.reader.Draft = b.draft
	for _, record := range records {
		article, err := out.reader.Article(int(record))
		if err != nil {
			return err
		}
		r := b.draft.Records[record]
		article.ID, article.Date = finalID(r, article.ID), r.Date
		if corrected := b.corrections[r]; corrected != nil {
			held, err := b.old.Article(int(corrected.Number))
			if err != nil {
				return err
			}
			article.ID, article.Fields = held.ID, duplicates.CorrectedFields(held.Fields, article.Fields)
		}
		out.articles.Data = corpus.AppendArticle(out.articles.Data, &article)
		out.articles.End(int(r.Number))
	}
	return nil
}

// pageBlock makes a block's pages, or copies those of founding articles that have no correction.
func (b *builder) pageBlock(out *pagedBlock, block int, items [][]byte) error {
	out.columns = draft.ColumnSet{}
	if !slices.ContainsFunc(items, func(item []byte) bool { return item != nil }) {
		if copied, err := b.old.CopyPages(block, &out.pages); copied || err != nil {
			return err
		}
	}
	articles, err := b.blockArticles(block, items)
	if err != nil {
		return err
	}
	out.pages.Fill(articles)
	for i := range articles {
		out.columns.AddFields(articles[i].Fields)
	}
	return nil
}

// blockArticles decodes a block's sorted articles. Those that are missing are founding articles of the old archive.
func (b *builder) blockArticles(block int, items [][]byte) (articles []corpus.Article, err error) {
	if block >= b.old.FoundingBlocks() {
		articles = make([]corpus.Article, len(items))
	} else if articles, err = b.old.ReadArticles(block); err != nil {
		return nil, err
	}
	for i, item := range items {
		if item != nil {
			articles[i] = corpus.DecodeArticle(sealed.NewDecoder(item))
		}
	}
	return articles, nil
}

// A pagedBlock is a block's articles as the archive holds them.
type pagedBlock struct {
	pages   corpus.Pages
	columns draft.ColumnSet
}
