package corpus

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/sealed"
)

// Article reads one article, at the cost of decompressing some 16 KB.
func (a *Archive) Article(i int) (Article, error) {
	articles, err := a.Articles([]int{i})
	if err != nil {
		return Article{}, err
	}
	return articles[0], nil
}

// Articles reads the articles with the given numbers. In rising order, those
// that are stored together are decompressed once.
func (a *Archive) Articles(numbers []int) ([]Article, error) {
	articles := make([]Article, len(numbers))
	var onPage []Article
	first, buffers := 0, idleBuffers.Get().(*pageBuffers)
	defer idleBuffers.Put(buffers)
	for i, number := range numbers {
		if number < 0 || number >= a.Len() {
			return nil, fmt.Errorf("no article number %d in an archive of %d", number, a.Len())
		}
		if number < first || number >= first+len(onPage) {
			page := runOf(a.pages, number)
			first, onPage = int(a.pages[page]), resized(onPage, int(a.pages[page+1]-a.pages[page]))
			if err := a.readPage(page, onPage, true, buffers); err != nil {
				return nil, err
			}
		}
		// The buffers are used again, so every string is copied.
		articles[i] = decodeHead(sealed.NewDecoder(appendHead(nil, &onPage[number-first])))
		articles[i].Text = strings.Clone(onPage[number-first].Text)
	}
	return articles, nil
}

// ReadArticles reads the articles of a block. Their strings share the block's
// memory, so clone the few that are kept for long.
func (a *Archive) ReadArticles(block int) ([]Article, error) {
	from, to := a.BlockRange(block)
	return a.readRange(from, to, true)
}

// ReadHeads is a cheaper [Archive.ReadArticles] that leaves out Text.
func (a *Archive) ReadHeads(block int) ([]Article, error) {
	from, to := a.BlockRange(block)
	return a.readRange(from, to, false)
}

func (a *Archive) readRange(from, to int, withText bool) ([]Article, error) {
	firstPage, lastPage := runOf(a.pages, from), runOf(a.pages, to-1)
	first := int(a.pages[firstPage])
	articles := make([]Article, int(a.pages[lastPage+1])-first)
	var buffers pageBuffers
	for page := firstPage; page <= lastPage; page++ {
		onPage := articles[int(a.pages[page])-first : min(to, int(a.pages[page+1]))-first]
		buffers.heads, buffers.texts = nil, nil
		if err := a.readPage(page, onPage, withText, &buffers); err != nil {
			return nil, err
		}
	}
	return articles[from-first : to-first], nil
}

// pageBuffers is the memory that reading a page takes.
type pageBuffers struct{ stored, heads, texts []byte }

var idleBuffers = sync.Pool{New: func() any { return new(pageBuffers) }}

// readPage reads as many of a page's first articles as into holds. Their strings lie in the buffers.
func (a *Archive) readPage(page int, into []Article, withText bool, b *pageBuffers) (err error) {
	if b.stored, err = a.file.Section(headsSection(page), b.stored); err != nil {
		return err
	}
	heads := decompress(b.stored, &b.heads)
	for i := range into {
		into[i] = decodeHead(heads)
	}
	if err := a.file.Check(heads); err != nil || !withText {
		return err
	}
	if b.stored, err = a.file.Section(textsSection(page), b.stored); err != nil {
		return err
	}
	return a.file.Check(addTexts(into, b.stored, &b.texts))
}

// Find gives the number of the article with an id, and whether there is one.
func (a *Archive) Find(id string) (article int, found bool, err error) {
	hashes, err := a.idHashes()
	if err != nil {
		return 0, false, err
	}
	article = slices.Index(hashes, hashID(id))
	return max(article, 0), article >= 0, nil
}

// Column gives the distinct values of a column, sorted, and each article's
// position among them. The name may be in any letter case. An article without
// the column has the value "".
func (a *Archive) Column(name string) (values []string, ofArticle []int32, err error) {
	if name, err = findColumn(a.summary.Columns, name); err != nil {
		return nil, nil, err
	}
	numbers := map[string]int32{}
	ofArticle = make([]int32, 0, a.Len())
	read := func(_, block int) ([]Article, error) { return a.ReadHeads(block) }
	err = parallel.Ordered(context.Background(), a.Blocks(), read, func(articles []Article) error {
		for _, article := range articles {
			value := fieldValue(article.Fields, name)
			number, known := numbers[value]
			if !known {
				number = int32(len(numbers))
				numbers[strings.Clone(value)] = number
			}
			ofArticle = append(ofArticle, number)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	values = slices.Sorted(maps.Keys(numbers))
	sorted := make([]int32, len(values))
	for position, value := range values {
		sorted[numbers[value]] = int32(position)
	}
	for i, number := range ofArticle {
		ofArticle[i] = sorted[number]
	}
	return values, ofArticle, nil
}

// findColumn gives the archive's spelling of a column's name.
func findColumn(columns []string, name string) (string, error) {
	if slices.Contains(columns, name) {
		return name, nil
	}
	for _, column := range columns {
		if strings.EqualFold(column, name) {
			return column, nil
		}
	}
	if len(columns) == 0 {
		return "", fmt.Errorf("no column %q: the articles have no columns besides id, date, title and text", name)
	}
	return "", fmt.Errorf("no column %q: choose one of %s", name, strings.Join(columns, ", "))
}

// fieldValue prefers the field with exactly this name to one in another letter case.
func fieldValue(fields []Field, name string) (value string) {
	for _, field := range fields {
		if field.Name == name {
			return strings.TrimSpace(field.Value)
		}
		if value == "" && strings.EqualFold(field.Name, name) {
			value = strings.TrimSpace(field.Value)
		}
	}
	return value
}
