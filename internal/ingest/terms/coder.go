package terms

import (
	"context"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/hashed"
	"github.com/themeflow/themeflow/internal/corpus/stemming"
	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/ingest/boilerplate"
	"github.com/themeflow/themeflow/internal/ingest/draft"
	"github.com/themeflow/themeflow/internal/ingest/reorder"
	"github.com/themeflow/themeflow/internal/ingest/sample"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

// A coder gives the words of the draft their codes, and tallies them. Each
// goroutine has one; tallies are sums, so it does not matter which one did what.
type coder struct {
	*Plan
	tallies []tally
	// spelt counts each of the plan's spellings.
	spelt    []caseUses
	phrases  hashed.Table[spelling]
	closings hashed.Table[closing]
	halves   hashed.Table[stemming.Word]
	stretch  int32

	// untallied codes the articles that do not count.
	untallied *coder

	codedLexicon

	// Of the current article. A word that is not counted alone has the slot 0.
	codes       []int32
	slots       []slot
	closedPairs []closedPair
	// wholes has the stem of each closed pair, at its first word.
	wholes    []stemming.Stem
	sentences []corpus.Sentence
}

// A tally counts the uses of one code.
type tally struct {
	uses int64
	// stretches counts those of original articles with a use.
	stretches, lastStretch int32
	// asides counts the uses as a whole sign-off, or as all that a pair of brackets holds.
	asides int64
	// runs counts the uses that are written as several words.
	runs int64
}

// A codedLexicon is a lexicon of the draft, with what each form is.
type codedLexicon struct {
	*tokens.Lexicon
	forms          []stemmed
	keys, wordKeys []uint64
}

func (p *Plan) codeLexicon(ctx context.Context, l *tokens.Lexicon) (codedLexicon, error) {
	forms := len(l.Folds)
	c := codedLexicon{l, make([]stemmed, forms), make([]uint64, forms), make([]uint64, forms)}
	return c, parallel.Ranges(ctx, forms, atOnce, func(_, from, to int) {
		for form := int32(from); form < int32(to); form++ {
			c.keys[form] = l.Key(form)
			c.wordKeys[form] = boilerplate.WordKey(l.Folds[form], l.Kinds[form])
		}
		for form := int32(from); form < int32(to); form++ {
			if number := p.sampled.Find(c.keys[form]); number >= 0 {
				c.forms[form] = p.known[number]
			} else {
				c.forms[form] = p.lookup(p.StemOf(string(l.Spelling(form)), l.Kinds[form]))
			}
		}
	})
}

func (c *coder) start(p *Plan, lexicon codedLexicon) {
	if c.Plan == nil {
		c.Plan = p
		c.tallies = make([]tally, p.Codes())
		c.spelt = make([]caseUses, len(p.spellings))
	}
	c.codedLexicon = lexicon
}

// append writes the codes and sentences of the current article.
func (c *coder) append(data []byte) []byte {
	return corpus.AppendWords(data, c.codes, c.Codes(), c.sentences)
}

// appendFounding writes the corrected text of a founding article. Like the text
// that it replaces, it has only the founding terms, and adds nothing to the tallies.
func (c *coder) appendFounding(data []byte, article tokens.Article) []byte {
	if c.untallied == nil {
		c.untallied = &coder{}
	}
	u := c.untallied
	u.start(c.Plan, c.codedLexicon)
	u.code(article, false)
	for at, code := range u.codes {
		if u.isNew(code) {
			u.codes[at] = unknownCode
		}
	}
	return u.append(data)
}

// code makes an article the current one, and tallies its codes.
func (c *coder) code(article tokens.Article, original bool) {
	words := article.Words
	c.codes = sample.Resized(c.codes, len(words))
	c.slots = sample.Resized(c.slots, len(words))
	c.sentences = c.sentences[:0]
	codes := c.codes[:len(words)]
	slots := c.slots[:len(words)]
	forms := c.forms
	for at, form := range words {
		codes[at], slots[at] = forms[form].code, forms[form].slot
	}
	leaveOut := func(from, to int) {
		clear(codes[from:to])
		clear(slots[from:to])
		for at := from; at < to; at++ {
			article.Marks[at] &^= tokens.Joint
		}
	}
	signOff := len(words) - c.boilerplate.SignOff(words, c.wordKeys)
	c.countAside(words[signOff:])
	leaveOut(signOff, len(words))
	for i := range article.Sentences() {
		from, to := article.Sentence(i)
		start, end := article.Extent(i)
		c.sentences = append(c.sentences, corpus.Sentence{FirstWord: int32(from), Start: start, End: end})
		if c.boilerplate.Has(words[from:to], article.Marks[from], c.wordKeys) {
			leaveOut(from, to)
			if article.Marks[from]&tokens.Aside != 0 && from < signOff {
				c.countAside(words[from:to])
			}
		}
	}
	c.joinWords(words[:signOff], article.Marks[:signOff])
	c.count(article.Marks, original)
}

func (c *coder) countAside(words []int32) {
	if len(words) == 1 {
		c.tallies[c.forms[words[0]].code].asides++
	}
}

// count tallies the current article's codes.
func (c *coder) count(marks []tokens.Mark, original bool) {
	tallies, spelt := c.tallies, c.spelt
	for at, slot := range c.slots {
		use := caseUses{all: 1}
		if marks[at]&tokens.Cased != 0 {
			use.cased = 1
		}
		spelt[slot.spelling()].add(use)
	}
	if !original {
		for _, code := range c.codes {
			tallies[code].uses++
		}
		return
	}
	for from, to := range sample.StretchesOf(len(c.codes)) {
		c.stretch++
		stretch := c.stretch
		for _, code := range c.codes[from:to] {
			t := &tallies[code]
			stretches := t.stretches
			if t.lastStretch != stretch {
				stretches++
			}
			t.uses++
			t.stretches, t.lastStretch = stretches, stretch
		}
	}
}

// Code codes the words of the draft's articles, tallies them, and adds each article to sorted.
func (p *Plan) Code(ctx context.Context, d *draft.Draft, sorted *reorder.File, task progress.Task) error {
	var spares parallel.Spares[reorder.Batch]
	p.coders = make([]coder, parallel.Workers())
	prepare := func(l *tokens.Lexicon) (codedLexicon, error) { return p.codeLexicon(ctx, l) }
	return draft.Scan(ctx, d, prepare, func(worker int, l codedLexicon, b *tokens.Batch, records []draft.Record) *reorder.Batch {
		c, out := &p.coders[worker], spares.Get()
		c.start(p, l)
		out.Clear()
		for i := range records {
			switch r := &records[i]; r.Fate {
			case draft.Kept:
				c.code(b.Article(i), r.IsOriginal())
				out.Data = c.append(out.Data)
				out.End(int(r.Number))
			case draft.CorrectsText:
				out.Data = c.appendFounding(out.Data, b.Article(i))
				out.End(int(r.Number))
			}
		}
		return out
	}, func(next *reorder.Batch) error {
		defer spares.Put(next)
		task.Add(1)
		return sorted.Add(next)
	})
}

// InheritedCode is the code of a term of the base, or of Stop, Unknown or Joined.
func InheritedCode(term int32) int32 {
	if term < 0 {
		return -1 - term
	}
	return firstCode + term
}
