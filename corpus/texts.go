package corpus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/parallel"
)

// paged is a batch of the draft as the archive's pages hold it.
type paged struct {
	pages   pageList
	skipped []Skipped
}

// storeTexts copies the old articles' pages to the archive, and then the draft's.
func (b *builder) storeTexts(ctx context.Context, w *archiveWriter) error {
	if b.old != nil {
		if err := b.old.copyPages(ctx, w); err != nil {
			return err
		}
	}
	var spares parallel.Spares[paged]
	pagers := make([]pager, parallel.Workers())
	return parallel.Ordered(ctx, len(b.draft.batches), func(worker, number int) (*paged, error) {
		batch, out := &b.draft.batches[number], spares.Get()
		*out = paged{pages: out.pages[:0]}
		for page := range len(batch.pageStarts) - 1 {
			if err := b.addPage(out, batch, page, &pagers[worker]); err != nil {
				return nil, err
			}
		}
		return out, nil
	}, func(next *paged) error {
		defer spares.Put(next)
		w.skipped = append(w.skipped, next.skipped...)
		for i := range next.pages {
			if err := w.addPage(&next.pages[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// addPage gives a page's articles their ids and dates, and takes the skipped records out of it.
func (b *builder) addPage(out *paged, batch *draftBatch, number int, w *pager) error {
	p := out.pages.next()
	articles, err := b.draft.readHeads(batch, number, p)
	if err != nil {
		return err
	}
	first := batch.pageStarts[number]
	records := batch.records[first:batch.pageStarts[number+1]]
	whole := !slices.ContainsFunc(records, func(r record) bool { return r.fate != kept })
	if !whole {
		if err := b.draft.pages.Check(addTexts(articles, p.texts, new([]byte))); err != nil {
			return err
		}
	}
	left := articles[:0]
	for i, article := range articles {
		switch r := &records[i]; r.fate {
		case kept:
			article.ID, article.Date = r.finalID(article.ID), r.date
			left = append(left, article)
		case seenBefore:
		default:
			out.skipped = append(out.skipped, Skipped{File: b.pathOf(r), Record: int(r.line), ID: strings.Clone(article.ID), Reason: b.draft.reason(batch.firstRecord + first + i)})
		}
	}
	if !whole {
		p.texts = w.compressTexts(p.texts, left)
	}
	if p.heads, p.articles = w.compressHeads(p.heads, left), len(left); len(left) == 0 {
		out.pages = out.pages[:len(out.pages)-1]
	}
	return nil
}

func (b *builder) pathOf(r *record) string {
	if b.files == nil {
		return ""
	}
	return b.files[r.file].Path
}

func (a *Archive) copyPages(ctx context.Context, w *archiveWriter) (err error) {
	var p page
	for number := 0; err == nil && number < len(a.pages)-1; number++ {
		p.articles = int(a.pages[number+1] - a.pages[number])
		if err = cmp.Or(ctx.Err(), p.read(a.file, headsSection(number))); err == nil {
			err = w.addPage(&p)
		}
	}
	return err
}
