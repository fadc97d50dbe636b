package page

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/evolution"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// evidence is the page's second block of JSON: all that comes from the articles' text.
type evidence struct {
	// quotes and readings are already JSON, in order of importance, so that the last can be dropped.
	quotes, readings [][]byte

	// Best, Spans and Emerging index the quotes.
	Best     map[int][]int `json:"best"`
	Spans    map[int][]int `json:"spans"`
	Emerging [][]int       `json:"emerging"`

	Wordings map[int][]periodWording `json:"wordings"`
	// Passages counts those of the whole archive.
	Passages int `json:"passages"`
}

type periodWording struct {
	periodRange
	Words []string `json:"words"`
}

// A collector gathers what is wanted of each article, so that each is read once.
type collector struct {
	*quoter
	*evidence
	wanted map[int32][]func(*openArticle) error
	quoted map[*topics.Passage]int
	// examples are the Reader's, by article.
	examples map[int32]example
}

func (b *builder) evidence(ctx context.Context) (*evidence, error) {
	s, err := b.newSampler(ctx)
	if err != nil {
		return nil, err
	}
	e := &evidence{
		Passages: len(b.study.Labels.Passages),
		Best:     map[int][]int{},
		Spans:    map[int][]int{},
		Wordings: b.wordings(),
	}
	c := &collector{
		quoter:   b.newQuoter(),
		evidence: e,
		wanted:   map[int32][]func(*openArticle) error{},
		quoted:   map[*topics.Passage]int{},
		examples: map[int32]example{},
	}
	best := each(b.Lines, func(line chart.Line) []*topics.Passage { return s.best(&line) })
	for _, passages := range best { // one for every theme comes before a second for any
		if len(passages) > 0 {
			c.quotePassage(passages[0])
		}
	}
	for i, passages := range best {
		e.Best[b.Lines[i].Number] = each(passages, c.quotePassage)
	}
	e.Emerging = each(b.study.Emerging, func(theme evolution.EmergingTheme) []int { return c.quoteSubject(theme.Subject, 2) })
	leading, further := s.behindPoints()
	for _, p := range leading {
		c.quotePassage(p)
	}
	shown := chart.LargestThreads(b.study.Graph, mostSpans)
	for _, span := range b.study.Graph.Spans {
		if shown[span.Thread-1] {
			e.Spans[span.Number] = c.quoteSubject(span.Subject, 1)
		}
	}
	for _, p := range further {
		c.quotePassage(p)
	}
	if b.articles == nil {
		return e, nil
	}
	c.addReadings(best)
	return e, c.read(ctx)
}

func (b *builder) wordings() map[int][]periodWording {
	const mostWords = 60_000
	entries := 1
	for _, line := range b.Lines {
		entries += len(line.Cycle.Wording)
	}
	wordings := map[int][]periodWording{}
	for _, line := range b.Lines {
		wordings[line.Number] = each(line.Cycle.Wording, func(w lifecycle.Wording) periodWording {
			return periodWording{periodRange(w.Stretch), first(mostWords/entries, periodWords(w))}
		})
	}
	return wordings
}

// quotePassage returns the position that a passage's quote will have.
func (c *collector) quotePassage(p *topics.Passage) int {
	if _, quoted := c.quoted[p]; !quoted {
		c.quoted[p] = c.addQuote(*p, c.tellingWords(*p))
	}
	return c.quoted[p]
}

// quoteSubject quotes the most typical articles of a span or an emerging theme.
func (c *collector) quoteSubject(s evolution.Subject, n int) []int {
	words := distinctiveWords(s.Words, c.study.Model.Background)
	return each(first(n, s.Examples), func(article int32) int {
		return c.addQuote(topics.Passage{Article: article, Words: c.infos[article].Words}, words)
	})
}

func (c *collector) addQuote(p topics.Passage, marked []markedWord) int {
	position := len(c.quotes)
	unopened, _ := json.Marshal(c.listing(p)) // no field can fail
	c.quotes = append(c.quotes, unopened)
	c.wanted[p.Article] = append(c.wanted[p.Article], func(a *openArticle) (err error) {
		q := c.quote(a, p, marked)
		if e, read := c.examples[p.Article]; read && a.shows(e.wordRange, corpus.Place{Start: q.Start, End: q.End}) {
			q.Reading = e.number
		}
		c.quotes[position], err = json.Marshal(q)
		return err
	})
	return position
}

// read opens each wanted article, a block at a time.
func (c *collector) read(ctx context.Context) error {
	archive := c.articles
	var blocks [][]int
	for _, article := range slices.Sorted(maps.Keys(c.wanted)) {
		if last := len(blocks) - 1; last < 0 || archive.BlockOf(blocks[last][0]) != archive.BlockOf(int(article)) {
			blocks = append(blocks, nil)
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], int(article))
	}
	scratch := make([]corpus.Block, parallel.Workers())
	markers := make([]*marker, parallel.Workers())
	return parallel.For(ctx, len(blocks), func(worker, i int) error {
		words := &scratch[worker]
		if markers[worker] == nil {
			markers[worker] = newMarker(c.study.Vocabulary)
		}
		if err := archive.ReadWordsOf(blocks[i], words); err != nil {
			return err
		}
		articles, err := archive.Articles(blocks[i])
		if err != nil {
			return err
		}
		for j, number := range blocks[i] {
			open := newOpenArticle(archive, articles[j], words.Articles[number-words.First], markers[worker])
			for _, use := range c.wanted[int32(number)] {
				if err := use(open); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// encodeWithin drops readings past a fifth of the room, then the least important quotes, until the JSON fits.
func (e *evidence) encodeWithin(room int) ([]byte, error) {
	within := func(room int, items [][]byte) []byte {
		kept := slices.IndexFunc(items, func(item []byte) bool {
			room -= len(item) + len(",")
			return room < 0
		})
		if kept >= 0 {
			items = items[:kept]
		}
		return bytes.Join(items, []byte(","))
	}
	rest, err := json.Marshal(e)
	if err != nil {
		return nil, err
	}
	const open, between, shut = `{"readings":[`, `],"quotes":[`, `],`
	readings := within(room/5, e.readings)
	quotes := within(room-len(open+between+shut)-len(readings)-len(rest), e.quotes)
	return slices.Concat([]byte(open), readings, []byte(between), quotes, []byte(shut), rest[1:]), nil
}
