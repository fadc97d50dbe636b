package corpus

import (
	"bytes"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/corpus/internal/hashed"
	"github.com/themeflow/themeflow/corpus/internal/tokens"
)

// A coder gives the words of the draft their codes, and tallies them. Each
// goroutine has one; tallies are sums, so it does not matter which one did what.
type coder struct {
	*plan
	wordReader
	tallies   []tally
	spellings spellings
	stretch   int32

	// By form of the current batch. Uses has two counts for each: not cased, and cased.
	forms    []stemmed
	wordKeys []uint64
	uses     []int32

	codes     []int32
	sentences []Sentence
}

// A tally counts the uses of one code.
type tally struct {
	uses int64
	// stretches counts those of original articles with a use.
	stretches, lastStretch int32
	// asides counts the uses as a whole sign-off, or as all that a pair of brackets holds.
	asides int64
}

func (c *coder) startBatch(d *draft, batch int) error {
	if err := c.read(d, batch); err != nil {
		return err
	}
	if c.tallies == nil {
		c.tallies = make([]tally, c.plan.codes())
	}
	c.forms, c.wordKeys, c.uses = c.forms[:0], c.wordKeys[:0], zeroed(c.uses, 2*len(c.Folds))
	for form, fold := range c.Folds {
		if number := c.folds.Find(fold); number >= 0 {
			c.forms = append(c.forms, c.known[number])
		} else {
			c.forms = append(c.forms, c.lookup(stemOf(c.language, string(c.Spelling(int32(form))), c.Kinds[form])))
		}
		c.wordKeys = append(c.wordKeys, wordKey(fold, c.Kinds[form]))
	}
	return nil
}

// endBatch tallies the uses of single words.
func (c *coder) endBatch() {
	for form, s := range c.forms {
		cased, all := int64(c.uses[2*form+1]), int64(c.uses[2*form]+c.uses[2*form+1])
		if s.code < firstCode || all == 0 {
			continue
		}
		c.tallies[s.code].uses += all
		if c.isNew(s.code) {
			c.countSpelling(s.code, []int32{int32(form)}, nil, all, cased)
		}
	}
}

func (c *coder) isNew(code int32) bool { return int(code-firstCode) >= c.inherited }

// appendArticle writes the codes and sentences of an article of the current batch.
func (c *coder) appendArticle(data []byte, number int, original bool) []byte {
	article := c.Article(number)
	c.codes, c.sentences = zeroed(c.codes, len(article.Words)), c.sentences[:0]
	signOff := len(article.Words) - c.boilerplate.signOff(article.Words, c.wordKeys)
	c.countAside(article.Words[signOff:])
	for i := range article.Sentences() {
		from, to := article.Sentence(i)
		start, end := article.Extent(i)
		c.sentences = append(c.sentences, Sentence{int32(from), start, end})
		if from >= signOff {
			continue
		}
		if !c.boilerplate.has(article.Words[from:to], article.Marks[from], c.wordKeys) {
			to = min(to, signOff)
			c.codeSentence(article.Words[from:to], article.Marks[from:to], c.codes[from:to])
		} else if article.Marks[from]&tokens.Aside != 0 {
			c.countAside(article.Words[from:to])
		}
	}
	if original {
		c.countStretches()
	}
	return appendSentences(appendCodes(data, c.codes, c.plan.codes()), c.sentences)
}

func (c *coder) countAside(words []int32) {
	if len(words) == 1 {
		c.tallies[c.forms[words[0]].code].asides++
	}
}

func (c *coder) countStretches() {
	for from, to := range stretchesOf(len(c.codes)) {
		c.stretch++
		stretch := c.stretch
		for _, code := range c.codes[from:to] {
			t := &c.tallies[code]
			t.stretches += min(1, stretch-t.lastStretch)
			t.lastStretch = stretch
		}
	}
}

// codeSentence takes, from the left, the longest phrase that starts at each word.
func (c *coder) codeSentence(words []int32, marks []tokens.Mark, codes []int32) {
	forms, uses := c.forms, c.uses
	marks, codes = marks[:len(words)], codes[:len(words)]
	for at := 0; at < len(words); at++ {
		form := words[at]
		if forms[form].continues {
			if code, length := c.longestPhrase(words[at:], marks[at:]); length > 0 {
				c.codePhrase(code, words[at:at+length], marks[at:at+length], codes[at:at+length])
				at += length - 1
				continue
			}
		}
		codes[at] = forms[form].code
		uses[2*form+int32(marks[at]&tokens.Cased/tokens.Cased)]++
	}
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
	c.tallies[code].uses++
	if c.isNew(code) {
		c.countSpelling(code, words, marks, 1, int64(marks[0]&tokens.Cased/tokens.Cased))
	}
}

var joints = [...]string{tokens.Spaced: " ", tokens.Hyphenated: "-", tokens.Adjacent: ""}

// countSpelling tallies a way to write a word, or a phrase with its marks.
func (c *coder) countSpelling(code int32, words []int32, marks []tokens.Mark, all, cased int64) {
	text := c.spellings.text[:0]
	for i, form := range words {
		if i > 0 {
			text = append(text, joints[marks[i]&tokens.Joint]...)
		}
		spelling := c.Spelling(form)
		if text = append(text, spelling...); c.Kinds[form] == tokens.Acronym && bytes.IndexByte(spelling, '.') > 0 {
			text = append(text, '.')
		}
	}
	c.spellings.text = text
	s, added := c.spellings.counts.Add(xxhash.Sum64(text) + uint64(code))
	if added {
		s.code, s.text = code, string(text)
	}
	s.all, s.cased = s.all+all, s.cased+cased
}
