package page

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/parallel"
)

const (
	// mostIndexBytes bounds the page's third block of JSON, the index of terms. script/termindex.js describes it.
	mostIndexBytes = 2_000_000
	// A term's forms are sought in one block of so many, up to mostFormBlocks: finding words in text costs far more than counting terms.
	formBlockStep, mostFormBlocks = 16, 3
	mostForms                     = 8
)

// A writtenTerm is a use of a term of one word.
type writtenTerm struct {
	term int32
	text string
}

// termForms gives other ways in which a sample of the text writes each term of one word. Without quotes there are none.
func (b *builder) termForms(ctx context.Context) ([][]string, error) {
	v := b.study.Vocabulary
	forms := make([][]string, v.Len())
	if b.articles == nil || !v.Stemmer.Language.HasStemmer() {
		return forms, nil
	}
	blocks := b.articles.Blocks()
	sampled := min(mostFormBlocks, 1+blocks/formBlockStep)
	return forms, parallel.Ordered(ctx, sampled, func(_, i int) ([]writtenTerm, error) {
		return b.otherwiseWritten((2*i + 1) * blocks / (2 * sampled))
	}, func(uses []writtenTerm) error {
		for _, use := range uses {
			same := func(form string) bool { return strings.EqualFold(form, use.text) }
			if len(forms[use.term]) < mostForms && !slices.ContainsFunc(forms[use.term], same) {
				forms[use.term] = append(forms[use.term], strings.Clone(use.text))
			}
		}
		return nil
	})
}

// otherwiseWritten lists the uses in a block that are not written as their term is shown.
func (b *builder) otherwiseWritten(number int) (uses []writtenTerm, err error) {
	articles, err := b.articles.ReadArticles(number)
	if err != nil {
		return nil, err
	}
	var block corpus.Block
	if err := b.articles.ReadTerms(number, &block); err != nil {
		return nil, err
	}
	for j, article := range articles {
		content, terms := display.CodePoints{Text: article.Content()}, block.Articles[j].Terms
		places := b.articles.PlacesOf(content.Text)
		for i, term := range terms[:min(len(terms), len(places))] {
			if term < 0 || i+1 < len(terms) && terms[i+1] == corpus.Joined {
				continue
			}
			if text := content.Slice(places[i].Start, places[i].End); !strings.EqualFold(text, b.study.Vocabulary.Word(term)) {
				uses = append(uses, writtenTerm{term, text})
			}
		}
	}
	return uses, nil
}

// index writes the commonest terms that fit. Without quotes it writes only the words that the themes show,
// since a rare word with its date could give away a name or a headline.
func (b *builder) index(themes []theme, room int) []byte {
	if b.uses == nil {
		return []byte(`{"terms":[],"all":0}`)
	}
	shown := map[string]bool{}
	for _, t := range themes {
		for _, word := range t.Words {
			shown[word] = true
		}
	}
	v := b.study.Vocabulary
	text := fmt.Appendf(make([]byte, 0, max(0, room)), `{"all":%d,"terms":[`, v.Len())
	for position, term := range b.uses.terms {
		if b.options.NoQuotes && !shown[v.Word(term)] {
			continue
		}
		held := len(text)
		written, _ := json.Marshal(append([]string{v.Word(term)}, b.forms[term]...)) // strings cannot fail
		text = append(append(text, '['), written...)
		text = appendColumn(text, b.uses.byPeriod, position)
		text = appendColumn(text, b.uses.byTheme, position)
		text = append(strconv.AppendInt(append(text, ','), int64(len(v.Parts(term))), 10), "],"...)
		if len(text)+len("]}") > room {
			text = text[:held]
			break
		}
	}
	if text[len(text)-1] == ',' {
		text = text[:len(text)-1]
	}
	return append(text, "]}"...)
}

// appendColumn writes a comma and a list of counts, which are not all zero. -n stands for n zeros, and the last zeros are left out.
func appendColumn(text []byte, rows [][]float32, column int) []byte {
	text = append(text, ",["...)
	zeros := int64(0)
	for _, row := range rows {
		count := row[column]
		if count == 0 {
			zeros++
			continue
		}
		if zeros > 0 {
			text = append(strconv.AppendInt(text, -zeros, 10), ',')
			zeros = 0
		}
		if whole := int64(count); float32(whole) == count {
			text = strconv.AppendInt(text, whole, 10)
		} else {
			text = rounded(count).appendTo(text)
		}
		text = append(text, ',')
	}
	text[len(text)-1] = ']'
	return text
}
