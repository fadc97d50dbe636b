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

// prepareIndex counts the terms and finds their forms.
func (b *builder) prepareIndex(ctx context.Context, a *corpus.Archive) error {
	return parallel.All(ctx, func() (err error) {
		b.uses, err = b.countUses(ctx, a)
		return err
	}, func() (err error) {
		b.forms, err = b.termForms()
		return err
	})
}

// termForms gives other ways in which a sample of the text writes each term of one word. Without quotes there are none.
func (b *builder) termForms() ([][]string, error) {
	v := b.study.Vocabulary
	forms := make([][]string, v.Len())
	if b.articles == nil || !v.Stemmer.Language.HasStemmer() {
		return forms, nil
	}
	var block corpus.Block
	blocks := b.articles.Blocks()
	sampled := min(mostFormBlocks, 1+blocks/formBlockStep)
	for i := range sampled {
		number := (2*i + 1) * blocks / (2 * sampled)
		articles, err := b.articles.ReadArticles(number)
		if err != nil {
			return nil, err
		}
		if err := b.articles.ReadWords(number, &block); err != nil {
			return nil, err
		}
		for j, article := range articles {
			b.addForms(forms, article.Content(), block.Articles[j].Terms)
		}
	}
	return forms, nil
}

func (b *builder) addForms(forms [][]string, content string, terms []int32) {
	v := b.study.Vocabulary
	places, characters := b.articles.PlacesOf(content), display.CodePoints{Text: content}
	for i, term := range terms[:min(len(terms), len(places))] {
		if term < 0 || len(forms[term]) == mostForms || i+1 < len(terms) && terms[i+1] == corpus.Joined {
			continue
		}
		written := characters.Slice(places[i].Start, places[i].End)
		same := func(form string) bool { return strings.EqualFold(form, written) }
		if !same(v.Word(term)) && !slices.ContainsFunc(forms[term], same) {
			forms[term] = append(forms[term], strings.Clone(written))
		}
	}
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
