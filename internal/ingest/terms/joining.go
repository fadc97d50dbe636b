package terms

import (
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/hashed"
	"github.com/themeflow/themeflow/internal/corpus/stemming"
	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/ingest/sample"
)

// mostClosings bounds a coder's cache of hyphenated pairs.
const mostClosings = 1 << 16

// A closing is what a hyphenated pair is as one word.
type closing struct {
	stemmed
	known bool
}

// joinWords codes the compounds and phrases of the current article.
func (c *coder) joinWords(words []int32, marks []tokens.Mark) {
	c.closeHyphens(words, marks)
	c.joinPhrases(words, marks)
	for _, pair := range c.closedPairs {
		if at := pair.at; c.codes[at] == pair.code { // no phrase has taken it
			c.codeRun(pair.code, words[at:at+2], marks[at:at+2], c.codes[at:at+2])
		}
	}
}

type closedPair struct {
	at   int
	code int32
}

// closeHyphens reads, from the left, each hyphenated pair whose closed spelling is known as that word.
func (c *coder) closeHyphens(words []int32, marks []tokens.Mark) {
	c.closedPairs = c.closedPairs[:0]
	c.wholes = sample.Resized(c.wholes, len(words))
	for at := 1; at < len(words); at++ {
		if !stemming.IsHyphenated(marks, at) || !stemming.MayClose(marks, at, c.forms[words[at-1]].stem, c.forms[words[at]].stem) {
			continue
		}
		if whole := c.closing(words[at-1], words[at]); whole.known {
			c.codes[at-1] = whole.code
			c.slots[at-1] = whole.slot
			c.wholes[at-1] = whole.stem
			c.codes[at], c.slots[at] = joinedCode, secondInPhrase // so that a phrase may start with the pair
			c.closedPairs = append(c.closedPairs, closedPair{at - 1, whole.code})
			at++
		}
	}
}

func (c *coder) closing(left, right int32) closing {
	if len(c.closings.Values) >= mostClosings {
		c.closings.Clear()
		c.halves.Clear()
	}
	found, added := c.closings.Add(hashed.Chain(c.keys[left], c.keys[right]))
	if added {
		*found = c.findClosing(c.stemmedForm(left), c.stemmedForm(right))
	}
	return *found
}

func (c *coder) stemmedForm(form int32) stemming.Word {
	half, added := c.halves.Add(c.keys[form])
	if added {
		text, _ := c.Respell(string(c.Spelling(form)), c.Kinds[form])
		*half = stemming.Word{Text: text, Stem: c.forms[form].stem, Kind: c.Kinds[form]}
	}
	return *half
}

func (c *coder) findClosing(left, right stemming.Word) closing {
	if text, isStop := c.Respell(left.Text+right.Text, tokens.Plain); !isStop && !c.closedForms.Has(text) {
		return closing{}
	}
	pair, ok := c.Close(left, right)
	if !ok || c.hidesKeyword(pair.Compound) {
		return closing{}
	}
	n := c.single.Find(uint64(pair.Whole))
	return closing{c.lookup(pair.Whole), pair.Whole.IsStop() || n != nil && n.closes}
}

// joinPhrases takes, from the left, the longest phrase that starts at each word.
// The first word of a sentence is apart from the last, so none crosses two.
func (c *coder) joinPhrases(words []int32, marks []tokens.Mark) {
	for at := range len(words) - 1 {
		if !mayStartPhrase(c.slots[at], c.slots[at+1]) || marks[at+1]&tokens.Joint == tokens.Apart {
			continue
		}
		if code, end := c.longestPhrase(words, marks, at); end > 0 {
			c.codeRun(code, words[at:end], marks[at:end], c.codes[at:end])
			clear(c.slots[at:end])
		}
	}
}

// stemAt gives the stem of the word, or of the closed pair, at a place, and the place after it.
func (c *coder) stemAt(words []int32, at int) (stem stemming.Stem, next int) {
	if at+1 < len(words) && c.codes[at+1] == joinedCode {
		return c.wholes[at], at + 2
	}
	return c.forms[words[at]].stem, at + 1
}

// longestPhrase gives the code of the one that starts at a place, and the place after it, or 0.
func (c *coder) longestPhrase(words []int32, marks []tokens.Mark, start int) (code int32, end int) {
	stem, at := c.stemAt(words, start)
	for key := uint64(stem); at < len(words) && marks[at]&tokens.Joint != tokens.Apart; {
		stem, at = c.stemAt(words, at)
		key = hashed.Chain(key, uint64(stem))
		n := c.longer.Find(key)
		if n == nil {
			break
		}
		if n.code != 0 {
			code, end = n.code, at
		}
		if !n.continues {
			break
		}
	}
	return code, end
}

// codeRun gives one code to several words.
func (c *coder) codeRun(code int32, words []int32, marks []tokens.Mark, codes []int32) {
	rest := joinedCode
	if code < firstCode || c.candidates[code-firstCode].Removal != corpus.NotRemoved {
		rest = stopCode
	}
	codes[0] = code
	for i := range codes[1:] {
		codes[1+i] = rest
	}
	if c.isNew(code) {
		c.tallies[code].runs++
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
	if marks[0]&tokens.Cased != 0 {
		s.cased++
	}
}

// hidesKeyword reports whether closing a hyphenated pair would lose a keyword, as schoolhouse loses school.
func (p *Plan) hidesKeyword(c stemming.Compound) bool {
	isFoundAgain := p.KeywordStems[c.Whole] || slices.Contains(p.compoundSet.ByWhole[c.Whole], c.Halves())
	return (p.KeywordStems[c.Left] || p.KeywordStems[c.Right]) && !isFoundAgain
}
