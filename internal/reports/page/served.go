package page

import (
	"bytes"
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// Serving is what a page needs to know of its server.
type Serving struct {
	// Version is that of the result.
	Version string `json:"version"`
	// CodesFile is where the reader's codes go.
	CodesFile string `json:"codesFile"`
}

type serving struct {
	Serving
	Edits   topics.Edits `json:"edits"`
	Columns []string     `json:"columns"`
}

// A Served page may ask its server for more than it holds. The methods give those answers, for JSON, and are safe for concurrent use.
type Served struct {
	// Document is the page itself.
	Document []byte

	quoter *quoter
	study  *study.Study
}

// Serve makes the page for a server. The study must stay open, and the options allow quotes.
func Serve(ctx context.Context, s *study.Study, o Options, server Serving) (*Served, error) {
	b, err := newBuilder(ctx, s, o)
	if err != nil {
		return nil, err
	}
	b.serving = &serving{server, append(topics.Edits{}, s.Edits...), append([]string{}, b.summary.Columns...)}
	var document bytes.Buffer
	if err := b.write(ctx, &document, nil); err != nil {
		return nil, err
	}
	return &Served{document.Bytes(), b.newQuoter(), s}, nil
}

// Cycles are the options of the page's curves.
func (s *Served) Cycles() lifecycle.Options { return s.quoter.Options }

// A target is some text as a table of codes names it.
type target struct {
	ID    string `json:"id"`
	Start int32  `json:"start"`
	End   int32  `json:"end"`
}

type wholePassage struct {
	quote
	Target target `json:"target"`
}

// Passages quotes passages in full. It marks the uses, if there are any, in place of the telling words.
func (s *Served) Passages(passages []topics.Passage, sought selection.Uses) (any, error) {
	quotes := []wholePassage{}
	var a *openArticle
	m := newMarker(s.study.Vocabulary)
	for i, p := range passages {
		if i == 0 || p.Article != passages[i-1].Article {
			var err error
			if a, err = s.open(int(p.Article), m); err != nil {
				return nil, err
			}
		}
		q := wholePassage{s.quoter.listing(p), target{a.ID, p.Start, p.End}}
		q.citation = cite(a.Article)
		var place corpus.Place
		if sought != nil {
			q.Text, place = soughtPieces(a, p, sought[p.Article])
		} else {
			a.mark(s.quoter.tellingWords(p))
			q.Text, place = a.excerpt(a.withoutTitle(wordRange{p.FirstWord, p.FirstWord + p.Words}))
			if len(q.Text) == 1 { // an excerpt whose words could not be placed is cut short
				q.Text, place = soughtPieces(a, p, nil)
			}
		}
		q.Start, q.End = place.Start, place.End
		quotes = append(quotes, q)
	}
	return quotes, nil
}

// soughtPieces cuts a passage into plain and sought pieces in turn. It leaves out a title without a use.
func soughtPieces(a *openArticle, p topics.Passage, uses []corpus.Place) (pieces []string, part corpus.Place) {
	part = corpus.Place{Start: p.Start, End: p.End}
	inTitle := func(use corpus.Place) bool { return use.Start >= p.Start && use.Start < a.textStart }
	if p.End > a.textStart && !slices.ContainsFunc(uses, inTitle) {
		part.Start = max(p.Start, a.textStart)
	}
	done := part.Start
	for _, use := range uses {
		if use.Start >= done && use.Start < part.End {
			end := min(use.End, part.End)
			pieces = append(pieces, a.between(done, use.Start), a.between(use.Start, end))
			done = end
		}
	}
	return append(pieces, a.between(done, part.End)), part
}

func (s *Served) open(number int, m *marker) (*openArticle, error) {
	archive := s.study.Archive
	var block corpus.Block
	if err := archive.ReadWordsOf([]int{number}, &block); err != nil {
		return nil, err
	}
	article, err := archive.Article(number)
	return newOpenArticle(archive, article, block.Articles[number-block.First], m), err
}

type wholeArticle struct {
	reading
	// Targets has one for each of the Parts.
	Targets []target `json:"targets"`
	// Fields are the input's other columns.
	Fields []fact `json:"fields"`
}

// Article gives an article in full, as the Reader shows it.
func (s *Served) Article(number int) (any, error) {
	a, err := s.open(number, newMarker(s.study.Vocabulary))
	if err != nil {
		return nil, err
	}
	whole := wholeArticle{
		reading: s.quoter.reading(a, number, wordRange{0, int32(len(a.Terms))}),
		Fields:  each(a.Fields, func(f corpus.Field) fact { return fact{f.Name, f.Value} }),
	}
	passages := s.study.Labels.Of(number)
	whole.Targets = each(whole.Parts, func(part readingPart) target {
		if part.Passage > 0 {
			return target{a.ID, passages[part.Passage-1].Start, passages[part.Passage-1].End}
		}
		background := target{a.ID, part.Start, part.Start}
		for _, piece := range part.Text {
			background.End += int32(len([]rune(piece)))
		}
		return background
	})
	return whole, nil
}

type partCurves struct {
	Articles rounded         `json:"articles"`
	Shares   map[int]rounded `json:"shares"`
	Curves   map[int]curve   `json:"curves"`
}

// Curves measures every theme within some articles.
func (s *Served) Curves(ctx context.Context, selected selection.Articles) (any, error) {
	o := s.study.Options
	o.Cycles = s.Cycles()
	o.Cycles.Group = ""
	part, err := study.Part(ctx, s.study.Archive, s.study.Fitted, s.study.Edits, o, selected.Has)
	if err != nil {
		return nil, err
	}
	r := part.Cycles
	curves := partCurves{rounded(r.Total.Articles), map[int]rounded{}, map[int]curve{}}
	for _, c := range r.Cycles {
		curves.Shares[c.Theme] = rounded(c.Share)
		curves.Curves[c.Theme] = newCurve(r.Curve(c.Theme), r.Volumes, lifecycle.Never, c.Corrected)
	}
	return curves, nil
}
