package tokens

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/themeflow/themeflow/corpus/language"
)

// A Tokenizer fills one batch after another. Its cache makes it faster as it
// goes, and changes no result. It is for one goroutine.
type Tokenizer struct {
	batch    Batch
	cache    cache
	splitter splitter
	masker   masker
	// words are those of the current text.
	words []word
	entry bool
}

// A word is a piece at its place in a text.
type word struct {
	piece
	at int32
}

// New returns a tokenizer. Without a cutter, each Han character is a word.
func New(cutter language.Cutter) *Tokenizer {
	t := &Tokenizer{splitter: splitter{cutter: cutter}}
	t.cache.clear()
	return t
}

// Batch is the current batch. It holds until the next [Tokenizer.Start].
func (t *Tokenizer) Batch() *Batch { return &t.batch }

// Start begins a new batch.
func (t *Tokenizer) Start() {
	t.batch.clear()
	if forms := &t.splitter.forms; t.cache.full() || forms.full() {
		t.cache.clear()
		forms.clear()
	} else {
		forms.leaveBatch()
	}
}

// Add appends an article to the batch. Offsets count the code points of its
// title, two newlines and its text, or of whichever of the two it has.
func (t *Tokenizer) Add(title, text string) Article {
	masked, wrapped := t.masker.mask(title, text)
	t.scan(masked)
	t.addSentences(int32(utf8.RuneCountInString(title)), wrapped)
	b := &t.batch
	b.wordEnds = append(b.wordEnds, int32(len(b.Words)))
	b.sentenceEnds = append(b.sentenceEnds, int32(len(b.sentences)))
	return b.Article(b.Len() - 1)
}

// AddEntry is [Tokenizer.Add] for a word or phrase on its own, whose capitals are meant.
func (t *Tokenizer) AddEntry(text string) Article {
	t.entry = true
	defer func() { t.entry = false }()
	return t.Add("", text)
}

// Place gives the code points of a word of the article that was added last.
func (t *Tokenizer) Place(i int) (start, end int32) {
	w := &t.words[i]
	start = w.at + int32(w.lead)
	return start, start + int32(w.length)
}

// blanks has the high bit set in the first byte of x that is white space or a
// control character, and in none before it.
func blanks(x uint64) uint64 {
	return (x - 0x2121212121212121) &^ x & 0x8080808080808080
}

// scan finds the words of a text that ends in padding.
func (t *Tokenizer) scan(text []byte) {
	words := t.words[:0]
	end := len(text) - len(padding)
	// A code point's offset is its byte's offset less the surplus.
	surplus := 0
	gap := afterParagraph
	for at := 0; at < end; {
		if text[at] <= ' ' {
			if endsLine(text, at) {
				gap |= gap&afterLine<<1 | afterLine
			} else if text[at] == '\t' || text[at] == ' ' && text[at+1] == ' ' {
				gap |= opened // an indent, or a table's next column
			}
			at++
			continue
		}
		low, high := binary.LittleEndian.Uint64(text[at:]), binary.LittleEndian.Uint64(text[at+8:])
		size := bits.TrailingZeros64(blanks(low)) >> 3
		size += bits.TrailingZeros64(blanks(high)) >> 3 & -(size >> 3)
		var p piece
		if size < keyBytes {
			key := key{low & keyMasks[size&15][0], high & keyMasks[size&15][1]}
			entry := t.cache.find(key)
			if p = entry.piece; entry.key != key {
				p = t.cache.add(entry, key, t.splitter.split(text[at:at+size]))
			}
		} else {
			for text[at+size] > ' ' {
				size++
			}
			p = t.cache.long(text[at:at+size], &t.splitter)
		}
		if p.flags&(several|wordless) == 0 {
			p.flags |= gap
			words, gap = append(words, word{p, int32(at - surplus)}), afterSpace
		} else {
			words, gap = t.addPieces(words, p, int32(at-surplus), gap)
		}
		surplus += size - int(p.runes)
		if at += size; text[at] == ' ' {
			at++
		}
	}
	t.words = words
}

func endsLine(text []byte, at int) bool {
	return text[at] == '\n' || text[at] == '\f' || text[at] == '\r' && text[at+1] != '\n'
}

// addPieces adds a chunk that is not just one word, and returns the gap after it.
func (t *Tokenizer) addPieces(words []word, p piece, at int32, gap flags) ([]word, flags) {
	if p.flags&several != 0 {
		for _, p := range t.cache.piecesOf(p) {
			p.flags |= gap
			words, gap = append(words, word{p, at}), 0
			at += p.runes
		}
		return words, afterSpace
	}
	// Punctuation on its own closes the word before it, as the French " !" does.
	if len(words) > 0 && gap&afterLine == 0 && p.flags&closing != 0 {
		last := &words[len(words)-1]
		last.flags |= p.flags & closing
		last.runes = at + p.runes - last.at
	}
	if gap&afterLine != 0 {
		gap |= afterParagraph // a bullet or a rule
	}
	return words, gap | opened | p.flags&(bracketed|afterDash|copyright)
}
