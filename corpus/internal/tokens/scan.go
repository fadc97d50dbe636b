package tokens

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// blanks has a bit for each byte of a window that is white space or a control character.
func blanks(window *[windowBytes]byte) (mask uint64) {
	const high = 0x8080808080808080
	for at := windowBytes - 8; at >= 0; at -= 8 {
		x := binary.LittleEndian.Uint64(window[at:])
		// Adding 0x5f carries into the high bit from 0x21 up; the product gathers the high bits.
		mask = mask<<8 | (^(x&^high+0x5f5f5f5f5f5f5f5f|x)&high)*0x0002040810204081>>56
	}
	return mask
}

// A chunk is a run of bytes without white space. One too long for a key has the zero key.
type chunk struct {
	key      key
	at, size int32
	piece    piece
}

const (
	windowBytes = 64
	// chunksAtOnce is the most chunks that are found before they are looked up.
	chunksAtOnce = 256
)

// A chunker finds the chunks of a padded text, a window at a time.
type chunker struct {
	text []byte
	// window is where the next one starts, and start is the byte after the last blank.
	window, start int
}

func (c *chunker) done() bool { return c.window > len(c.text)-len(padding) }

// fill returns how many chunks it found.
func (c *chunker) fill(chunks *[chunksAtOnce]chunk) (found int) {
	text, start := c.text, c.start
	for ; !c.done() && found < chunksAtOnce-windowBytes/2-1; c.window += windowBytes {
		window := c.window
		for mask := blanks((*[windowBytes]byte)(text[window:])); mask != 0; mask &= mask - 1 {
			end := window + bits.TrailingZeros64(mask)
			next := &chunks[uint(found)%chunksAtOnce]
			next.at, next.size = int32(start), int32(end-start)
			found += int(uint(start-end) >> 63)
			start = end + 1
		}
	}
	c.start = start
	for i := range chunks[:found] {
		next := &chunks[i]
		bytes, mask := (*[keyBytes]byte)(text[next.at:]), &keyMasks[min(uint32(next.size), keyBytes)]
		next.key = key{binary.LittleEndian.Uint64(bytes[:8]) & mask.low, binary.LittleEndian.Uint64(bytes[8:]) & mask.high}
	}
	return found
}

// scan finds the words of a padded text.
func (t *Tokenizer) scan(text []byte) {
	t.words, t.gap, t.surplus = t.words[:0], afterParagraph, 0
	var end int32 // of the last chunk
	for rest := (chunker{text: text}); !rest.done(); {
		chunks := t.chunks[:rest.fill(&t.chunks)]
		for t.cache.guess(chunks); len(chunks) > 0; {
			var added int
			if added, end = t.addPlainChunks(text, end, chunks); added < len(chunks) {
				end = t.addChunk(text, end, &chunks[added])
				added++
			}
			chunks = chunks[added:]
		}
	}
}

// addPlainChunks adds chunks as long as each follows one space, is one word and is
// found at the first try. It returns how many, and the end of the last.
func (t *Tokenizer) addPlainChunks(text []byte, end int32, chunks []chunk) (added int, _ int32) {
	if t.gap != afterSpace {
		return 0, end
	}
	held := len(t.words)
	t.words = slices.Grow(t.words, len(chunks))
	words, surplus := t.words[held:held+len(chunks)], t.surplus
	for ; added < len(chunks); added++ {
		c := &chunks[added]
		if c.piece.flags&(several|wordless|missed) != 0 || c.at != end+1 || text[end] != ' ' {
			break
		}
		w := &words[added]
		w.piece, w.at = c.piece, c.at-surplus
		w.flags |= afterSpace
		surplus, end = surplus+c.size-c.piece.runes, c.at+c.size
	}
	t.words, t.surplus = t.words[:held+added], surplus
	return added, end
}

// addChunk adds any chunk, given the end of the last, and returns its end.
func (t *Tokenizer) addChunk(text []byte, end int32, c *chunk) int32 {
	for at := int(end); at < int(c.at); at++ {
		if endsLine(text, at) {
			t.gap |= t.gap&afterLine<<1 | afterLine
		} else if text[at] == '\t' || text[at] == ' ' && at+2 < int(c.at) && text[at+1] == ' ' {
			t.gap |= opened // an indent, or a table's next column
		}
	}
	p := c.piece
	if written := text[c.at : c.at+c.size]; c.size >= keyBytes {
		p = t.cache.findLong(written, &t.splitter)
	} else if p.flags&missed != 0 {
		p = t.cache.find(c.key, written, &t.splitter)
	}
	t.addPieces(p, c.at-t.surplus)
	t.surplus += c.size - p.runes
	return c.at + c.size
}

func endsLine(text []byte, at int) bool {
	return text[at] == '\n' || text[at] == '\f' || text[at] == '\r' && text[at+1] != '\n'
}

// addPieces adds the words that a piece stands for, at an offset in code points.
func (t *Tokenizer) addPieces(p piece, at int32) {
	if p.flags&wordless != 0 {
		t.addPunctuation(p, at)
		return
	}
	pieces := []piece{p}
	if p.flags&several != 0 {
		pieces = t.cache.piecesOf(p)
	}
	for _, p := range pieces {
		p.flags |= t.gap
		t.words, t.gap = append(t.words, word{p, at}), 0
		at += p.runes
	}
	t.gap = afterSpace
}

func (t *Tokenizer) addPunctuation(p piece, at int32) {
	if t.gap&afterLine != 0 {
		t.gap |= afterParagraph // a bullet or a rule
	} else if len(t.words) > 0 && p.flags&closing != 0 {
		// It closes the word before it, as the French " !" does.
		last := &t.words[len(t.words)-1]
		last.flags |= p.flags & closing
		last.runes = at + p.runes - last.at
	}
	t.gap |= opened | p.flags&(bracketed|afterDash|copyright)
}
