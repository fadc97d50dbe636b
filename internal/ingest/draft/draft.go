// Package draft holds the input on disk, cut into words, while an archive is built from it.
package draft

import (
	"context"
	"iter"
	"path/filepath"
	"slices"
	"sort"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/sealed"
	"github.com/themeflow/themeflow/internal/source"
)

// A Draft is the input as it was read, before anything is decided that needs all
// of it. It lies in two scratch files: words, with sections for each batch and
// each lexicon, and pages, with a section of whole articles for each page.
type Draft struct {
	Dir          string
	words, pages *sealed.Reader
	Batches      []Batch
	Records      []*Record
	// pageStarts has each page's first record, and then the number of records.
	pageStarts []int
	// Lists are those of the Columns that hold lists.
	Columns, Lists ColumnSet
	// Skipped are the records that never came as far as the draft.
	Skipped     []corpus.Skipped
	DateReasons map[int]reason.Reason
}

// A Batch is the records of one piece of input.
type Batch struct {
	Records     []Record
	FirstRecord int
	lexicon     int
}

// A Piece of input is parsed on any goroutine.
type Piece func() (Parsed, error)

// Parsed has a record for each article and, unless the records are dated already, a date.
type Parsed struct {
	Articles []corpus.Article
	Records  []Record
	Dates    []source.RawDate
	Skipped  []corpus.Skipped
	// Lists names, for each article that was not held before, its fields that hold lists.
	Lists [][]string
}

// drafted is a piece that is ready to be written.
type drafted struct {
	Parsed
	columns ColumnSet
	// The batch as it is stored, and its lexicon too if no later batch uses that.
	words, sketches, lastOf []byte
	lexicon                 int
	// text holds the pages one after the other.
	text  []byte
	pages []pageEnd
}

// A pageEnd counts the bytes and the articles of a piece up to the end of a page.
type pageEnd struct{ bytes, articles int }

// Fill writes the draft, and returns its records' dates as the input wrote them.
// The language is nil if it is not yet known. Articles that are not wanted are skipped.
func (d *Draft) Fill(ctx context.Context, pieces iter.Seq2[Piece, error], l *language.Language,
	wanted func(fields []corpus.Field, lists []string) bool) (dates []source.RawDate, err error) {
	d.pageStarts = []int{0}
	parse := func(next Piece, out *drafted) error {
		p, err := next()
		out.prepare(p, wanted)
		return err
	}
	d.pages, err = sealed.Scratch(filepath.Join(d.Dir, "draft-pages.tmp"), func(pages *sealed.Writer) error {
		return tokenise(ctx, d, l, pieces, parse, func(next *drafted) error {
			dates = append(dates, next.Dates...)
			return d.add(next, pages)
		})
	})
	return dates, err
}

// Remove deletes the scratch files.
func (d *Draft) Remove() {
	d.words.Remove()
	d.RemovePages()
}

// RemovePages deletes the articles, and keeps their words.
func (d *Draft) RemovePages() {
	d.pages.Remove()
	d.pages = nil
}

// prepare hashes the records, empties the articles that are not wanted, and cuts the pages.
func (out *drafted) prepare(p Parsed, wanted func(fields []corpus.Field, lists []string) bool) {
	out.Parsed, out.columns = p, ColumnSet{}
	for i := range p.Articles {
		article := &p.Articles[i]
		out.columns.AddFields(article.Fields)
		if p.Records[i].Held {
			continue
		}
		if !wanted(article.Fields, p.Lists[i]) {
			p.Records[i].Skip(Unmatched)
			*article = corpus.Article{ID: article.ID}
		}
		p.Records[i].hash(article)
	}
	out.text, out.pages = out.text[:0], out.pages[:0]
	for from, to := range corpus.PagesOf(p.Articles) {
		for i := from; i < to; i++ {
			out.text = corpus.AppendArticle(out.text, &p.Articles[i])
		}
		out.pages = append(out.pages, pageEnd{len(out.text), to})
	}
}

func (d *Draft) add(next *drafted, pages *sealed.Writer) error {
	d.Skipped = append(d.Skipped, next.Skipped...)
	d.Columns.Merge(next.columns)
	d.Lists.Merge(ColumnSet{Names: slices.Concat(next.Lists...)})
	batch := Batch{Records: next.Records, FirstRecord: len(d.Records)}
	for i := range batch.Records {
		r := &batch.Records[i]
		if !r.Held {
			r.Number = int32(len(d.Records))
		}
		d.Records = append(d.Records, r)
	}
	d.Batches = append(d.Batches, batch)
	start := 0
	for _, end := range next.pages {
		if err := pages.Put(len(d.pageStarts)-1, next.text[start:end.bytes]); err != nil {
			return err
		}
		d.pageStarts = append(d.pageStarts, batch.FirstRecord+end.articles)
		start = end.bytes
	}
	return nil
}

func (d *Draft) pageOf(record int) int { return sort.SearchInts(d.pageStarts, record+1) - 1 }

// ReadsOfEachPage is how often a page is read, on average, to get each list of records by itself. The lists rise.
func (d *Draft) ReadsOfEachPage(lists [][]int32) float64 {
	reads := 0
	for _, records := range lists {
		pageEnd := 0
		for _, record := range records {
			if int(record) >= pageEnd {
				pageEnd = d.pageStarts[d.pageOf(int(record))+1]
				reads++
			}
		}
	}
	return float64(reads) / float64(max(1, len(d.pageStarts)-1))
}

// An ArticleReader reads single articles of the draft, and keeps the last page for the next.
type ArticleReader struct {
	Draft  *Draft
	first  int
	onPage []corpus.Article
	stored []byte
}

// Article reads that of a record, by its position in the draft.
// Its strings hold until the next call: clone an article to keep it.
func (r *ArticleReader) Article(record int) (_ corpus.Article, err error) {
	if record < r.first || record >= r.first+len(r.onPage) {
		d := r.Draft
		page := d.pageOf(record)
		r.first, r.onPage = d.pageStarts[page], r.onPage[:0]
		if r.stored, err = d.pages.Section(page, r.stored); err != nil {
			return corpus.Article{}, err
		}
		decoder := sealed.NewDecoder(r.stored)
		for range d.pageStarts[page+1] - r.first {
			r.onPage = append(r.onPage, corpus.DecodeArticle(decoder))
		}
		err = d.pages.Check(decoder)
	}
	return r.onPage[record-r.first], err
}
