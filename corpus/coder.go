package corpus

import (
	"context"

	"github.com/themeflow/themeflow/corpus/internal/hashed"
	"github.com/themeflow/themeflow/corpus/internal/tokens"
	"github.com/themeflow/themeflow/internal/parallel"
)

// A coder gives the words of the draft their codes, and tallies them. Each
// goroutine has one; tallies are sums, so it does not matter which one did what.
type coder struct {
	*plan
	wordReader
	tallies []tally
	// spelt has two counts for each of the plan's spellings: not cased, and cased.
	spelt   []int64
	phrases hashed.Table[spelling]
	stretch int32

	codedLexicon

	// Of the current article. Slots are as in stemmed, and 0 for a word that is not counted alone.
	codes, slots []int32
	starts       []int32
	sentences    []Sentence
}

// A tally counts the uses of one code.
type tally struct {
	uses int64
	// stretches counts those of original articles with a use.
	stretches, lastStretch int32
	// asides counts the uses as a whole sign-off, or as all that a pair of brackets holds.
	asides int64
}

// A codedLexicon is a lexicon of the draft, with what each form is.
type codedLexicon struct {
	*tokens.Lexicon
	forms          []stemmed
	keys, wordKeys []uint64
}

func (p *plan) codeLexicon(ctx context.Context, l *tokens.Lexicon) (codedLexicon, error) {
	forms := len(l.Folds)
	c := codedLexicon{l, make([]stemmed, forms), make([]uint64, forms), make([]uint64, forms)}
	return c, parallel.Ranges(ctx, forms, 4096, func(_, from, to int) {
		for form := int32(from); form < int32(to); form++ {
			c.keys[form], c.wordKeys[form] = l.Key(form), wordKey(l.Folds[form], l.Kinds[form])
		}
		for form := int32(from); form < int32(to); form++ {
			if number := p.variants.Find(c.keys[form]); number >= 0 {
				c.forms[form] = p.known[number]
			} else {
				c.forms[form] = p.lookup(stemOf(p.language, string(l.Spelling(form)), l.Kinds[form]))
			}
		}
	})
}

func (c *coder) start(p *plan, lexicon codedLexicon) {
	if c.plan == nil {
		c.plan, c.tallies, c.spelt = p, make([]tally, p.codes()), make([]int64, 2*len(p.spellings))
	}
	c.codedLexicon = lexicon
}

// appendArticle writes the codes and sentences of an article of the current batch.
func (c *coder) appendArticle(data []byte, number int, original bool) []byte {
	article := c.Article(number)
	words := article.Words
	c.codes, c.slots, c.sentences = resized(c.codes, len(words)), resized(c.slots, len(words)), c.sentences[:0]
	codes, slots, forms := c.codes[:len(words)], c.slots[:len(words)], c.forms
	for at, form := range words {
		codes[at], slots[at] = forms[form].code, forms[form].slot
	}
	leaveOut := func(from, to int) {
		clear(codes[from:to])
		clear(slots[from:to])
	}
	signOff := len(words) - c.boilerplate.signOff(words, c.wordKeys)
	c.countAside(words[signOff:])
	leaveOut(signOff, len(words))
	for i := range article.Sentences() {
		from, to := article.Sentence(i)
		start, end := article.Extent(i)
		c.sentences = append(c.sentences, Sentence{int32(from), start, end})
		if c.boilerplate.has(words[from:to], article.Marks[from], c.wordKeys) {
			if leaveOut(from, to); article.Marks[from]&tokens.Aside != 0 && from < signOff {
				c.countAside(words[from:to])
			}
		}
	}
	c.joinPhrases(words[:signOff], article.Marks[:signOff])
	c.count(article.Marks, original)
	return appendSentences(appendCodes(data, codes, c.plan.codes()), c.sentences)
}

func (c *coder) countAside(words []int32) {
	if len(words) == 1 {
		c.tallies[c.forms[words[0]].code].asides++
	}
}

// count tallies the current article's codes.
func (c *coder) count(marks []tokens.Mark, original bool) {
	var weight int32
	if original {
		weight = 1
	}
	tallies, spelt := c.tallies, c.spelt
	for at, slot := range c.slots {
		spelt[slot&^1|int32(marks[at]&tokens.Cased/tokens.Cased)]++
	}
	for from, to := range stretchesOf(len(c.codes)) {
		c.stretch++
		stretch := c.stretch
		for _, code := range c.codes[from:to] {
			t := &tallies[code]
			t.uses++
			t.stretches += min(weight, stretch-t.lastStretch)
			t.lastStretch = stretch
		}
	}
}

// joinPhrases takes, from the left, the longest phrase that starts at each word.
// The first word of a sentence is apart from the last, so none crosses two.
func (c *coder) joinPhrases(words []int32, marks []tokens.Mark) {
	// Most words that could start one are passed over without a branch.
	starts, found := resized(c.starts, len(words)), 0
	for at := 1; at < len(words); at++ {
		starts[found] = int32(at - 1)
		found += int(c.slots[at-1] & min(1, int32(marks[at]&tokens.Joint)))
	}
	for _, at := range starts[:found] {
		if c.slots[at] == 0 {
			continue
		}
		if code, length := c.longestPhrase(words[at:], marks[at:]); length > 0 {
			end := at + int32(length)
			c.codePhrase(code, words[at:end], marks[at:end], c.codes[at:end])
			clear(c.slots[at:end])
		}
	}
	c.starts = starts
}

func (c *coder) longestPhrase(words []int32, marks []tokens.Mark) (code int32, length int) {
	key := uint64(c.forms[words[0]].stem)
	for at := 1; at < len(words) && marks[at]&tokens.Joint != tokens.Apart; at++ {
		key = hashed.Chain(key, uint64(c.forms[words[at]].stem))
		n := c.longer.Find(key)
		if n == nil {
			break
		}
		if n.code != 0 {
			code, length = n.code, at+1
		}
		if !n.continues {
			break
		}
	}
	return code, length
}

func (c *coder) codePhrase(code int32, words []int32, marks []tokens.Mark, codes []int32) {
	rest := joinedCode
	if c.candidates[code-firstCode].removal != notRemoved {
		rest = stopCode
	}
	codes[0] = code
	for i := range codes[1:] {
		codes[1+i] = rest
	}
	if c.isNew(code) {
		c.countSpelling(code, words, marks)
	}
}

var joints = [...]string{tokens.Spaced: " ", tokens.Hyphenated: "-", tokens.Adjacent: ""}

// countSpelling tallies a way to write a phrase.
func (c *coder) countSpelling(code int32, words []int32, marks []tokens.Mark) {
	key := c.keys[words[0]]
	for i := 1; i < len(words); i++ {
		key = hashed.Chain(key+uint64(marks[i]&tokens.Joint), c.keys[words[i]])
	}
	s, added := c.phrases.Add(key)
	if added {
		s.code = code
		for i, form := range words {
			if i > 0 {
				s.text += joints[marks[i]&tokens.Joint]
			}
			s.text += shown(string(c.Spelling(form)), c.Kinds[form])
		}
	}
	s.all++
	s.cased += int64(marks[0] & tokens.Cased / tokens.Cased)
}
