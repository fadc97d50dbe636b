package corpus

import (
	"github.com/themeflow/themeflow/corpus/calendar"
	"github.com/themeflow/themeflow/corpus/source"
)

// A Field is one of the input's other columns.
type Field = source.Field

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
	// others, the number of the earliest by date, which may be a higher one.
	Original int32
}

// What [Words.Terms] holds for a word that is not a term.
const (
	// Stop is a stop word, a number, a link, a too common word or boilerplate.
	Stop int32 = -1 - iota
	// Unknown is a word too rare to be a term.
	Unknown
	// Joined is a later word of a phrase, whose term is on its first word.
	Joined
)

// Words is an article as the model sees it.
type Words struct {
	// Terms has, for every word, its term or else Stop, Unknown or Joined.
	Terms []int32
	// Sentences cover all the words. A title ends one, and no phrase crosses two.
	Sentences []Sentence
}

// A Sentence runs from FirstWord to the next sentence's first word. Start and
// End count code points in the article's content, and include punctuation.
type Sentence struct{ FirstWord, Start, End int32 }

// A Place is where a word lies, in code points, with End exclusive.
type Place struct{ Start, End int32 }

// A Block holds the words of consecutive articles, from number First.
type Block struct {
	First    int
	Articles []Words

	stored    []byte
	terms     []int32
	sentences []Sentence
}

// Summary says what was read. Records is always Articles plus Skipped.
type Summary struct {
	Records  int   `json:"records"`
	Articles int   `json:"articles"`
	Skipped  int   `json:"skipped"`
	Words    int64 `json:"words"`
	// Duplicates counts the articles that repeat, or nearly repeat, another.
	Duplicates int           `json:"duplicates"`
	Terms      int           `json:"terms"`
	Phrases    int           `json:"phrases"`
	First      calendar.Date `json:"first"`
	Last       calendar.Date `json:"last"`
	// Language is an ISO 639 code, such as "en".
	Language string        `json:"language"`
	Files    []source.File `json:"files"`
	// Columns names the articles' fields, in the order in which they first appear.
	Columns  []string `json:"columns"`
	Warnings []string `json:"warnings"`
}

// Skipped is a record that gave no article, with the reason.
type Skipped = source.Skipped
