package corpus

import (
	"sort"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/origin"
)

// A Field is one of the input's other columns.
type Field = origin.Field

// An Article is a dated text. It has a title, a text or both.
type Article struct {
	ID          string
	Date        calendar.Date
	Title, Text string
	Fields      []Field
}

const titleBreak = "\n\n"

// Content is what offsets refer to: the title, two newlines and the text, or
// whichever of the two the article has.
func (a Article) Content() string {
	if a.Title == "" || a.Text == "" {
		return a.Title + a.Text
	}
	return a.Title + titleBreak + a.Text
}

// Info is what most work needs to know of an article.
type Info struct {
	Date calendar.Date
	// Words counts every word, stop words included.
	Words int32
	// Original is the article's own number or, if it repeats or nearly repeats
	// others, the lowest number among them.
	Original int32
}

// What [Words.Terms] holds for a word that is not a term.
const (
	// Stop is a stop word, a number, a link, a too common word or boilerplate.
	Stop int32 = -1 - iota
	// Unknown is a word too rare to be a term.
	Unknown
	// Joined is a later word of a phrase or of a hyphenated compound, whose term is on its first word.
	Joined
)

// Words is an article as the model sees it.
type Words struct {
	// Terms has, for every word, its term or else Stop, Unknown or Joined.
	Terms []int32
	// Sentences cover all the words. A title ends one, and no phrase crosses two.
	Sentences []Sentence
}

// SentenceOf is the sentence that holds a word.
func (w Words) SentenceOf(word int32) int {
	return sort.Search(len(w.Sentences), func(i int) bool { return w.Sentences[i].FirstWord > word }) - 1
}

// SentenceEnd is the word after a sentence's last.
func (w Words) SentenceEnd(sentence int) int32 {
	if sentence+1 < len(w.Sentences) {
		return w.Sentences[sentence+1].FirstWord
	}
	return int32(len(w.Terms))
}

// AppendTerms appends those entries of [Words.Terms] that are terms below known.
func AppendTerms(terms, words []int32, known int) []int32 {
	return kernel.AppendBelow(terms, words, int32(known))
}

// A Sentence runs from FirstWord to the next sentence's first word. Start and
// End count code points in the article's content, and include punctuation.
type Sentence struct{ FirstWord, Start, End int32 }

// A Place is where a word lies, in code points, with End exclusive.
type Place struct{ Start, End int32 }

// Touches gives the range [first, end) of the places that p overlaps. They are in order and apart, as words are.
func (p Place) Touches(places []Place) (first, end int32) {
	first = int32(sort.Search(len(places), func(i int) bool { return places[i].End > p.Start }))
	end = int32(sort.Search(len(places), func(i int) bool { return places[i].Start >= p.End }))
	return first, end
}

// A Block holds the words of consecutive articles, from number First.
type Block struct {
	First    int
	Articles []Words

	stored    []byte
	terms     []int32
	sentences []Sentence
}

// BulkOf is the time of an archive without its stray dates.
func BulkOf(infos []Info) calendar.Span {
	articles := map[calendar.Date]int{}
	for _, info := range infos {
		articles[info.Date]++
	}
	return calendar.Bulk(articles)
}
