package corpus

import (
	"cmp"
	"context"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/themeflow/themeflow/corpus/source"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/sealed"
)

// A draft is the input as it was read, before anything is decided that needs all
// of it. It lies in two scratch files: words, with sections for each batch and
// each lexicon, and pages, with the heads and then the compressed texts of each page.
type draft struct {
	dir          string
	words, pages *sealed.Reader
	batches      []draftBatch
	records      []*record
	columns      columnSet
	// skipped are the records that never came as far as the draft.
	skipped     []Skipped
	dateReasons map[int]string
}

type draftBatch struct {
	records     []record
	firstRecord int
	firstPage   int
	lexicon     int
	// pageStarts has each page's first record in the batch, and then their number.
	pageStarts []int
}

const (
	draftWordsName = "draft-words.tmp"
	draftPagesName = "draft-pages.tmp"
)

var draftFormat = sealed.Format{Kind: "draft", Version: 1}

// A piece of input is parsed on any goroutine.
type piece func() (parsed, error)

type parsed struct {
	articles []Article
	records  []record
	dates    []source.RawDate
	skipped  []Skipped
}

// drafted is a piece that is ready to be written.
type drafted struct {
	parsed
	columns    columnSet
	words      tokenised
	pages      []page
	pageStarts []int
}

type page struct {
	heads, texts []byte
	articles     int
}

// A pager encodes pages, in the scratch space of one goroutine.
type pager struct{ plain, spare []byte }

// fill writes the draft, and returns its records' dates as the input wrote them.
func (b *builder) fill(ctx context.Context, pieces iter.Seq2[piece, error]) (dates []source.RawDate, err error) {
	d, tokenizers, pagers := b.draft, newTokenizers(b.language), make([]pager, parallel.Workers())
	work := func(worker int, next piece) (*drafted, error) {
		p, err := next()
		if err != nil {
			return nil, err
		}
		out := p.prepare(b.where)
		out.words = tokenizers.tokenise(worker, p.articles, p.records)
		pagers[worker].cut(p.articles, out)
		return out, nil
	}
	err = d.writeWords(tokenizers, func(words *sealed.Writer) error {
		return d.write(&d.pages, draftPagesName, func(pages *sealed.Writer) error {
			return parallel.Stream(ctx, pieces, work, func(next *drafted) error {
				dates = append(dates, next.dates...)
				return d.add(next, words, pages)
			})
		})
	})
	return dates, err
}

// write fills one of the scratch files, and opens it for reading.
func (d *draft) write(into **sealed.Reader, name string, fill func(*sealed.Writer) error) error {
	if *into != nil {
		(*into).Close()
	}
	path := filepath.Join(d.dir, name)
	w, err := sealed.Create(path, draftFormat)
	if err != nil {
		return err
	}
	defer w.Discard()
	if err := fill(w); err != nil {
		return err
	}
	if err := w.Close(); err != nil {
		return err
	}
	*into, err = sealed.Open(path, draftFormat)
	return err
}

func (d *draft) remove() {
	for name, file := range map[string]*sealed.Reader{draftWordsName: d.words, draftPagesName: d.pages} {
		if file != nil {
			file.Close()
		}
		os.Remove(filepath.Join(d.dir, name))
	}
}

// prepare hashes the records, and empties the articles that a filter leaves out.
func (p parsed) prepare(where filter) *drafted {
	out := &drafted{parsed: p, pageStarts: []int{0}}
	for i := range p.articles {
		article := &p.articles[i]
		out.columns.addFields(article.Fields)
		if !where.matches(article) {
			p.records[i].skip(unmatched)
			*article = Article{ID: article.ID}
		}
		p.records[i].hash(article)
	}
	out.articles = nil
	return out
}

func (w *pager) cut(articles []Article, out *drafted) {
	for from, to := 0, 0; from < len(articles); from = to {
		for size := 0; to < len(articles) && size < pageBytes; to++ {
			size += len(articles[to].Title) + len(articles[to].Text) + 32
		}
		out.pages = append(out.pages, page{heads: slices.Clone(w.encodeHeads(articles[from:to])), texts: w.compressTexts(articles[from:to])})
		out.pageStarts = append(out.pageStarts, to)
	}
}

// encodeHeads returns scratch space, which holds until the next page.
func (w *pager) encodeHeads(articles []Article) []byte {
	w.plain = w.plain[:0]
	for i := range articles {
		w.plain = appendHead(w.plain, &articles[i])
	}
	return w.plain
}

func (w *pager) compressTexts(articles []Article) []byte {
	w.plain = w.plain[:0]
	for i := range articles {
		w.plain = sealed.AppendString(w.plain, articles[i].Text)
	}
	return w.compress(w.plain)
}

func (w *pager) compress(data []byte) []byte {
	w.spare = s2.Encode(w.spare[:cap(w.spare)], data)
	return slices.Clone(w.spare)
}

func (d *draft) add(next *drafted, words, pages *sealed.Writer) error {
	d.skipped = append(d.skipped, next.skipped...)
	for _, name := range next.columns.names {
		d.columns.add(name)
	}
	batch := draftBatch{records: next.records, firstRecord: len(d.records), pageStarts: next.pageStarts}
	if len(d.batches) > 0 {
		last := d.batches[len(d.batches)-1]
		batch.firstPage = last.firstPage + len(last.pageStarts) - 1
	}
	for i := range batch.records {
		d.records = append(d.records, &batch.records[i])
	}
	d.batches = append(d.batches, batch)
	for i, p := range next.pages {
		if err := cmp.Or(pages.Put(2*(batch.firstPage+i), p.heads), pages.Put(2*(batch.firstPage+i)+1, p.texts)); err != nil {
			return err
		}
	}
	return d.putWords(words, len(d.batches)-1, next.words)
}

// readHeads reads a page of a batch: its articles without their texts, and those texts still compressed.
func (d *draft) readHeads(batch *draftBatch, page int) (articles []Article, texts []byte, err error) {
	articles = make([]Article, batch.pageStarts[page+1]-batch.pageStarts[page])
	err = d.pages.Decode(2*(batch.firstPage+page), func(heads *sealed.Decoder) {
		for i := range articles {
			articles[i] = decodeHead(heads)
		}
	})
	if err == nil {
		texts, err = d.pages.Section(2*(batch.firstPage+page)+1, nil)
	}
	return articles, texts, err
}

func (d *draft) readArticles(batch *draftBatch, page int) ([]Article, error) {
	articles, texts, err := d.readHeads(batch, page)
	if err != nil {
		return nil, err
	}
	return articles, d.pages.Check(addTexts(articles, texts, new([]byte)))
}
