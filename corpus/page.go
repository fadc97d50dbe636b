package corpus

import (
	"cmp"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/themeflow/themeflow/internal/sealed"
)

// A page is a run of articles as two neighbouring sections of a file hold them.
type page struct {
	heads, texts []byte
	articles     int
}

func (p *page) read(file *sealed.Reader, section int) (err error) {
	if p.heads, err = file.Section(section, p.heads); err == nil {
		p.texts, err = file.Section(section+1, p.texts)
	}
	return err
}

func (p *page) write(file *sealed.Writer, section int) error {
	return cmp.Or(file.Put(section, p.heads), file.Put(section+1, p.texts))
}

// A pageList keeps its pages' memory when it is emptied.
type pageList []page

// next appends a page to be overwritten.
func (l *pageList) next() *page {
	*l = slices.Grow(*l, 1)[:len(*l)+1]
	return &(*l)[len(*l)-1]
}

// A pager encodes pages, in the scratch space of one goroutine.
type pager struct{ plain []byte }

// cut fills pages for the draft, and returns the first article of each, and then their number.
func (w *pager) cut(articles []Article, pages *pageList) []int {
	starts := []int{0}
	*pages = (*pages)[:0]
	for from, to := 0, 0; from < len(articles); from = to {
		for size := 0; to < len(articles) && size < pageBytes; to++ {
			size += len(articles[to].Title) + len(articles[to].Text) + 32
		}
		p := pages.next()
		p.heads, p.texts = appendHeads(p.heads[:0], articles[from:to]), w.compressTexts(p.texts, articles[from:to])
		starts = append(starts, to)
	}
	return starts
}

func appendHeads(data []byte, articles []Article) []byte {
	for i := range articles {
		data = appendHead(data, &articles[i])
	}
	return data
}

// compressHeads and compressTexts use the memory of buffer if that is large enough.
func (w *pager) compressHeads(buffer []byte, articles []Article) []byte {
	w.plain = appendHeads(w.plain[:0], articles)
	return s2.Encode(buffer[:cap(buffer)], w.plain)
}

func (w *pager) compressTexts(buffer []byte, articles []Article) []byte {
	w.plain = w.plain[:0]
	for i := range articles {
		w.plain = sealed.AppendString(w.plain, articles[i].Text)
	}
	return s2.Encode(buffer[:cap(buffer)], w.plain)
}
