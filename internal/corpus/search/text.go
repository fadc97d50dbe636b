package search

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/language"
)

// A text is an article or a query in the form in which the two are compared. Its blanks are
// spaces, and line feeds where no phrase may go on. It can be loaded again, in the same memory.
type text struct {
	folded []byte
	// marks tie the folded bytes to the source. From one to the next, each byte is a code point.
	marks []mark
	// breaks are the bytes before which a soft hyphen, or a hyphen at a line's end, was dropped.
	breaks []int

	language *language.Language
	viewer   tokens.Viewer
	// plain has the folding of each byte that stands for itself alone and folds to one byte, and else 0.
	plain [256]byte
	// lowersASCII says that printable ASCII only loses its capitals, as it does in most languages.
	lowersASCII bool
	// foldings are by code point, in blocks that are filled on first use.
	foldings [unicode.MaxRune/foldingBlock + 1]*[foldingBlock]folding
}

type mark struct{ at, point int }

type folding struct {
	text string
	// combines says that it may make one character with the one before it, as an accent does.
	combines, known bool
}

const (
	softHyphen   = '\u00ad'
	foldingBlock = 256
)

func newText(l *language.Language) *text {
	t := &text{language: l, lowersASCII: true}
	for b := range rune(utf8.RuneSelf) {
		if folded := t.folding(b).text; len(folded) == 1 && !endsLine(b) {
			t.plain[b] = folded[0]
		}
		if unicode.IsPrint(b) && rune(t.plain[b]) != unicode.ToLower(b) {
			t.lowersASCII = false
		}
	}
	return t
}

func endsLine(r rune) bool { return r == '\n' || r == '\r' || r == '\f' }

// alike has the spellings that a search takes for the same, beyond those of [language.Language.Fold].
var alike = strings.NewReplacer("ß", "ss", "‐", "-", "–", "-", "“", `"`, "”", `"`, "„", `"`, "\t", " ", "\v", " ")

func (t *text) folding(r rune) *folding {
	block := &t.foldings[r/foldingBlock]
	if *block == nil {
		*block = new([foldingBlock]folding)
	}
	f := &(*block)[r%foldingBlock]
	if f.known {
		return f
	}
	*f = folding{text: string(r), known: true}
	if !unicode.IsSymbol(r) { // or ™ would become the end of a word
		// The digit gives a mark something to stand on.
		f.text = alike.Replace(strings.TrimPrefix(t.language.Fold("0"+f.text), "0"))
	}
	f.combines = f.text != "" && !norm.NFC.PropertiesString(f.text).BoundaryBefore()
	return f
}

// load folds an article.
func (t *text) load(title, body string) {
	source := t.viewer.View(title, body)
	t.folded, t.marks, t.breaks = t.folded[:0], append(t.marks[:0], mark{}), t.breaks[:0]
	var wrapped, judged bool
	for point := 0; len(source) > 0; {
		if t.plain[source[0]] != 0 {
			n := t.appendPlain(source)
			source, point = source[n:], point+n
			continue
		}
		r, size := utf8.DecodeRune(source)
		source, point = source[size:], point+1
		switch f := t.folding(r); {
		case r == '\r' && bytes.HasPrefix(source, []byte("\n")):
		case endsLine(r):
			if !judged {
				wrapped, judged = t.viewer.IsWrapped(body), true
			}
			t.folded = append(t.folded, t.lineEnd(source, wrapped)...)
		case r == softHyphen:
			t.breaks = append(t.breaks, len(t.folded))
		case f.combines:
			t.combine(f.text)
		default:
			t.folded = append(t.folded, f.text...)
		}
		t.marks = append(t.marks, mark{len(t.folded), point})
	}
}

// appendPlain folds the plain bytes that source starts with, and returns their number.
func (t *text) appendPlain(source []byte) int {
	held := len(t.folded)
	t.folded = slices.Grow(t.folded, len(source))
	into, plain := t.folded[held:held+len(source)], &t.plain
	n := 0
	if t.lowersASCII {
		n = lowerPrintable(into, source)
	}
	for ; n < len(source) && plain[source[n]] != 0; n++ {
		into[n] = plain[source[n]]
	}
	t.folded = t.folded[:held+n]
	return n
}

// lowerPrintable copies printable ASCII without its capitals, eight bytes at a time, and returns how far it came.
func lowerPrintable(into, source []byte) (n int) {
	const each, high = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(source); n += 8 {
		x := binary.LittleEndian.Uint64(source[n : n+8])
		// Adding 0x80-c carries into the high bit of each ASCII byte from c up.
		if (x|(x+each*(0x80-'\x7f'))|^(x+each*(0x80-' ')))&high != 0 {
			break
		}
		capitals := (x + each*(0x80-'A')) &^ (x + each*(0x80-'Z'-1)) & high
		binary.LittleEndian.PutUint64(into[n:n+8], x|capitals>>2)
	}
	return n
}

// lineEnd gives what a line's end stands for, given the source after it.
func (t *text) lineEnd(rest []byte, wrapped bool) string {
	indented := bytes.TrimLeft(rest, " \t")
	next, _ := utf8.DecodeRune(indented)
	last, _ := utf8.DecodeLastRune(t.folded)
	switch {
	case endsLine(next):
		return "\n"
	case !isUnspaced(last) || !isUnspaced(next):
		return " "
	case wrapped && len(indented) == len(rest):
		return ""
	}
	return "\n"
}

// combine puts a mark on the last character.
func (t *text) combine(accent string) {
	_, size := utf8.DecodeLastRune(t.folded)
	at := len(t.folded) - size
	for t.marks[len(t.marks)-1].at > at {
		t.marks = t.marks[:len(t.marks)-1]
	}
	t.folded = append(t.folded[:at], t.language.Fold(string(t.folded[at:])+accent)...)
}

// point gives the source's code point at a folded byte.
func (t *text) point(at int) int32 {
	next := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].at > at })
	point := t.marks[next-1].point + at - t.marks[next-1].at
	if next < len(t.marks) { // the byte may lie within what one character became
		point = min(point, t.marks[next].point)
	}
	return int32(point)
}

// breakAfter gives the first break after a byte, or the end of the text.
func (t *text) breakAfter(at int) int {
	if i := sort.SearchInts(t.breaks, at+1); i < len(t.breaks) {
		return t.breaks[i]
	}
	return len(t.folded)
}
