package corpus

import (
	"cmp"
	"context"
	"slices"

	"github.com/themeflow/themeflow/corpus/internal/tokens"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

// coded is the words of a run of articles as the archive stores them.
type coded struct {
	// words has each article's, up to its entry in ends.
	words []byte
	ends  []int
}

// write codes the articles, and completes the archive's file.
func (b *builder) write(ctx context.Context, w *archiveWriter, p *plan) error {
	task := progress.Start(ctx, "Storing the archive", int64(len(w.articles)))
	defer task.Done()
	var spares parallel.Spares[coded]
	add := func(next *coded) error {
		defer spares.Put(next)
		task.Add(int64(len(next.ends)))
		return w.addWords(next)
	}
	if b.old != nil {
		if err := b.old.copyWords(ctx, p.codes(), add); err != nil {
			return err
		}
	}
	coders := make([]coder, parallel.Workers())
	lexicons := newLexiconCache(b.draft, func(l *tokens.Lexicon) (codedLexicon, error) { return p.codeLexicon(ctx, l) })
	code := func(worker, batch int) (*coded, error) {
		lexicon, err := lexicons.get(batch)
		if err != nil {
			return nil, err
		}
		defer lexicons.release(batch)
		coders[worker].start(p, lexicon)
		out := spares.Get()
		return out, b.code(batch, &coders[worker], out)
	}
	if err := parallel.Ordered(ctx, len(b.draft.batches), code, add); err != nil {
		return err
	}
	words, err := chooseSpellings(ctx, p, coders)
	if err != nil {
		return err
	}
	vocabulary, meanings := b.chooseTerms(p, sumTallies(p, coders), words)
	b.warnOfUnusedEntries(vocabulary)
	skipped, skippedErr := b.allSkipped(w.skipped)
	files, filesErr := b.allFiles()
	if err := cmp.Or(skippedErr, filesErr); err != nil {
		return err
	}
	return w.close(b.summarise(w.articles, vocabulary, len(skipped)), vocabulary, meanings, skipped, files)
}

// code prepares the articles of one batch of the draft.
func (b *builder) code(number int, c *coder, out *coded) error {
	if err := c.read(b.draft, number); err != nil {
		return err
	}
	batch := &b.draft.batches[number]
	out.words, out.ends = slices.Grow(out.words[:0], 3*len(c.Words)), out.ends[:0]
	for i := range batch.records {
		if r := &batch.records[i]; r.fate == kept {
			out.words = c.appendArticle(out.words, i, r.isOriginal())
			out.ends = append(out.ends, len(out.words))
		}
	}
	return nil
}

// copyWords passes on the words of every article, with its terms as codes out of a total of all.
func (a *Archive) copyWords(ctx context.Context, all int, add func(*coded) error) error {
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
		return out, nil
	}, add)
}
