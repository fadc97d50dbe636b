package result

import (
	"context"
	"errors"
	"iter"

	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
)

// A Result is a result folder, open for reading. It goes on showing what the folder held
// when it was opened. It reads, and checks, only what is asked of it. [Rows] gives its tables.
type Result struct{ stored *store.Result }

// Open opens the result in the folder dir.
func Open(ctx context.Context, dir string) (*Result, error) {
	stored, err := store.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	return &Result{stored}, nil
}

// Close releases the result's files.
func (r *Result) Close() error {
	if !r.isOpen() {
		return errNotOpen
	}
	return r.stored.Close()
}

var errNotOpen = errors.New("the Result is not open: get one from result.Open")

// isOpen is false for the zero Result, and for the nil one of a failed Open.
func (r *Result) isOpen() bool { return r != nil && r.stored != nil }

func notOpen[T any](yield func(T, error) bool) { yield(*new(T), errNotOpen) }

// A Query selects text. The zero value selects it all.
type Query struct {
	// Theme is a theme's number.
	Theme int
	// From and To are both included. An article dated by month or year counts if any of that lies between them.
	From, To Date
	// Where keeps the articles with COLUMN=VALUE or COLUMN!=VALUE, in any letter case.
	// Several values of one column are alternatives; all columns must agree.
	Where []string
	// Match holds words or phrases such as "sovereign*" and "cold war", by the rules of docs/questions.md.
	// A passage is kept if it holds a use of any of them.
	Match []string
	// Limit keeps that many of the best: the surest and most typical, with those of reprints last.
	// Without a Theme, the themes take turns.
	Limit int
}

// A Passage is a run of text about one theme. Among its fields are:
//
//	Theme       int32    the theme's number, or 0 for the background
//	Name        string   the theme's name
//	Text        string
//	Source               the article, with the fields of an Article
//	Start, End  int32    code points in Source.Content(), which is the title, a blank line and the text
//	Words       int32    all its words, stop words included
//	Confidence  float32  the mean probability of the theme over the passage
type Passage = reports.Quotation

// Passages gives the passages that a query picks: best first if it has a limit, and otherwise in the order of the archive.
func (r *Result) Passages(ctx context.Context, q Query) iter.Seq2[Passage, error] {
	if !r.isOpen() {
		return notOpen[Passage]
	}
	return r.stored.Passages(ctx, selection.Query(q))
}

// Article gives a whole article, cut into its passages and the background between them.
func (r *Result) Article(ctx context.Context, id string) iter.Seq2[Passage, error] {
	if !r.isOpen() {
		return notOpen[Passage]
	}
	return r.stored.Article(ctx, id)
}

// FindTheme gives the number of the one theme that text stands for, in any letter case:
// its number, else its name, else the start of a word in its name, or in its ten leading words.
func (r *Result) FindTheme(text string) (int, error) {
	if !r.isOpen() {
		return 0, errNotOpen
	}
	return r.stored.FindTheme(text)
}

// FindPeriod gives the first and last day of the result's period with a label such as 1987-Q1, or zero dates.
func (r *Result) FindPeriod(label string) (first, last Date, err error) {
	if !r.isOpen() {
		return first, last, errNotOpen
	}
	return r.stored.FindPeriod(label)
}
