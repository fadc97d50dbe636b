package corpus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/corpus/internal/tokens"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

// coded is a run of articles as the archive stores them.
type coded struct {
	// words has each article's, up to its entry in ends.
	words   []byte
	ends    []int
	pages   []page
	skipped []Skipped
}

// write codes the articles, and completes the archive's file.
func (b *builder) write(ctx context.Context, w *archiveWriter, p *plan) error {
	task := progress.Start(ctx, "Storing the archive", int64(len(w.articles)))
	defer task.Done()
	add := func(next *coded) error {
		task.Add(int64(len(next.ends)))
		return w.add(next)
	}
	if b.old != nil {
		if err := b.old.copyTo(ctx, p.codes(), add); err != nil {
			return err
		}
	}
	coders, pagers := make([]coder, parallel.Workers()), make([]pager, parallel.Workers())
	lexicons := newLexiconCache(b.draft, func(l *tokens.Lexicon) (codedLexicon, error) { return p.codeLexicon(ctx, l) })
	code := func(worker, batch int) (*coded, error) {
		lexicon, err := lexicons.get(batch)
		if err != nil {
			return nil, err
		}
		defer lexicons.release(batch)
		coders[worker].start(p, lexicon)
		return b.code(batch, &coders[worker], &pagers[worker])
	}
	if err := parallel.Ordered(ctx, len(b.draft.batches), code, add); err != nil {
		return err
	}
	vocabulary, meanings := b.chooseTerms(p, coders)
	b.warnOfUnusedEntries(vocabulary)
	skipped, err := b.allSkipped(w.skipped)
	if err != nil {
		return err
	}
	return w.close(b.summarise(w.articles, vocabulary, len(skipped)), vocabulary, meanings, skipped)
}

// code prepares the articles of one batch of the draft.
func (b *builder) code(number int, c *coder, w *pager) (*coded, error) {
	if err := c.read(b.draft, number); err != nil {
		return nil, err
	}
	batch := &b.draft.batches[number]
	out := &coded{words: make([]byte, 0, 3*len(c.Words))}
	for i := range batch.records {
		if r := &batch.records[i]; r.fate == kept {
			out.words = c.appendArticle(out.words, i, r.isOriginal())
			out.ends = append(out.ends, len(out.words))
		}
	}
	for page := range len(batch.pageStarts) - 1 {
		if err := b.addPage(out, batch, page, w); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// addPage gives a page's articles their ids and dates, and takes the skipped records out of it.
func (b *builder) addPage(out *coded, batch *draftBatch, number int, w *pager) error {
	articles, texts, err := b.draft.readHeads(batch, number)
	if err != nil {
		return err
	}
	first := batch.pageStarts[number]
	records := batch.records[first:batch.pageStarts[number+1]]
	whole := !slices.ContainsFunc(records, func(r record) bool { return r.fate != kept })
	if !whole {
		if err := b.draft.pages.Check(addTexts(articles, texts, new([]byte))); err != nil {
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
		texts = w.compressTexts(left)
	}
	if len(left) > 0 {
		out.pages = append(out.pages, page{w.compress(w.encodeHeads(left)), texts, len(left)})
	}
	return nil
}

func (b *builder) pathOf(r *record) string {
	if b.files == nil {
		return ""
	}
	return b.files[r.file].Path
}

// copyTo passes on every article, with its terms as codes out of a total of all.
func (a *Archive) copyTo(ctx context.Context, all int, add func(*coded) error) error {
	blocks := make([]Block, parallel.Workers())
	return parallel.Ordered(ctx, a.Blocks(), func(worker, number int) (*coded, error) {
		block, out := &blocks[worker], &coded{}
		if err := a.ReadWords(number, block); err != nil {
			return nil, err
		}
		for _, article := range block.Articles {
			for i, term := range article.Terms {
				if article.Terms[i] = firstCode + term; term < 0 {
					article.Terms[i] = -1 - term
				}
			}
			out.words = appendSentences(appendCodes(out.words, article.Terms, all), article.Sentences)
			out.ends = append(out.ends, len(out.words))
		}
		// A block brings the pages that start in it.
		from, to := a.BlockRange(number)
		for next := runOf(a.pages, from-1) + 1; int(a.pages[next]) < to; next++ {
			heads, headsErr := a.file.Section(headsSection(next), nil)
			texts, textsErr := a.file.Section(textsSection(next), nil)
			if err := cmp.Or(headsErr, textsErr); err != nil {
				return nil, err
			}
			out.pages = append(out.pages, page{heads, texts, int(a.pages[next+1] - a.pages[next])})
		}
		return out, nil
	}, add)
}
