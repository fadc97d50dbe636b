package tokens

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// padding follows a masked text, so that a window can be loaded at any of its bytes.
var padding = strings.Repeat(" ", windowBytes)

// softHyphen stays inside a word for segment, and is dropped from its spelling.
const softHyphen = "\u00ad"

// widestLine, in bytes, is the longest line that hard-wrapped text has.
const widestLine = 160

// A masker replaces what should not be read as words, keeping the number of code points.
type masker struct{ text, spare []byte }

// An edit replaces text[from:to] by with, and then filler for each further code point.
type edit struct {
	from, to     int
	with, filler string
}

// mask returns an article's content, masked and padded, and whether its text is hard-wrapped.
func (m *masker) mask(title, text string) (masked []byte, wrapped bool) {
	m.text = append(m.text[:0], title...)
	if title != "" && text != "" {
		m.text = append(m.text, "\n\n"...)
	}
	m.text = append(append(m.text, text...), padding...)
	m.replace('<', tag)
	m.replace('&', entity)
	for _, firstByte := range []byte{0xc2, 0xe2, 0xe3} {
		m.replace(firstByte, wideSpace)
	}
	m.replace('\n', hyphenation)
	return m.text, isWrapped(text)
}

// isWrapped reports whether nearly all of a text lies in short lines.
func isWrapped(text string) bool {
	inLongLines := 0
	for line := range strings.Lines(text) {
		if len(line) > widestLine {
			inLongLines += len(line)
		}
	}
	return 4*inLongLines < len(text)
}

// replace applies the edits that find proposes at each trigger byte.
func (m *masker) replace(trigger byte, find func(text []byte, at int) edit) {
	text, out, copied := m.text, m.spare[:0], 0
	for at := 0; ; at++ {
		next := bytes.IndexByte(text[at:], trigger)
		if next < 0 {
			break
		}
		at += next
		e := find(text, at)
		if e.to == 0 || e.from < copied {
			continue
		}
		out = append(append(out, text[copied:e.from]...), e.with...)
		for range utf8.RuneCount(text[e.from:e.to]) - utf8.RuneCountInString(e.with) {
			out = append(out, e.filler...)
		}
		copied, at = e.to, e.to-1
	}
	if copied > 0 {
		m.text, m.spare = append(out, text[copied:]...), text
	}
}

const (
	blockTags  = "p|div|h[1-6]|li|ul|ol|tr|table|blockquote|section|article|figure|figcaption|pre|hr|html|body|head|title|dd|dt|header|footer"
	inlineTags = "a|b|i|u|em|strong|span|sub|sup|inf|font|img|br|td|th|tbody|thead|small|code|cite|abbr|time|iframe|meta|link|italic|bold"
	// longestTag, in bytes, bounds the search for a tag's end.
	longestTag = 1000
)

// tagPattern knows HTML by its names, since news agencies put companies in angle brackets.
var tagPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^<(?:!--[^<>]*--|/?(?:(` + blockTags + `|jats:p|jats:title)|` + inlineTags + `|\w+:[\w-]+)(?:\s+[\w:-]+\s*=[^<>]*|\s*/?))>$`)
})

func tag(text []byte, at int) edit {
	size := 2 + bytes.IndexAny(text[at+1:min(len(text), at+longestTag)], "<>")
	candidate := text[at : at+size]
	// Most that are no tags fail this quick test: a tag in capitals has a short name or an attribute.
	if candidate[size-1] != '>' || unicode.IsUpper(rune(text[at+1])) && size > len("<TABLE>") && bytes.IndexByte(candidate, '=') < 0 {
		return edit{}
	}
	match := tagPattern().FindSubmatch(candidate)
	switch {
	case match == nil:
		return edit{}
	case match[1] != nil:
		return edit{at, at + size, "\n\n", " "}
	}
	return edit{at, at + size, "", " "}
}

func entity(text []byte, at int) edit {
	size := 1 + bytes.IndexByte(text[at:at+len("&thetasym;")], ';')
	if size < len("&lt;") {
		return edit{}
	}
	meant := html.UnescapeString(string(text[at : at+size]))
	character, length := utf8.DecodeRuneInString(meant)
	switch {
	case length != len(meant):
		return edit{}
	case unicode.IsLetter(character) || character == '\'' || character == '’' || character == '\u00ad':
		return edit{at, at + size, meant, softHyphen}
	case unicode.IsSpace(character):
		return edit{at, at + size, "", " "}
	}
	return edit{at, at + size, meant, " "}
}

func wideSpace(text []byte, at int) edit {
	const zeroWidthSpace = '\u200b'
	switch character, size := utf8.DecodeRune(text[at:]); {
	case character == '\u0085' || character == '\u2028' || character == '\u2029':
		return edit{at, at + size, "\n", ""}
	case character == zeroWidthSpace || unicode.IsSpace(character):
		return edit{at, at + size, " ", ""}
	}
	return edit{}
}

// hyphenation joins the halves of a word that a hyphen breaks at the end of a line.
func hyphenation(text []byte, at int) edit {
	from, to := at, at+1
	for from > 0 && (text[from-1] == ' ' || text[from-1] == '\r') {
		from--
	}
	hyphen, size := utf8.DecodeLastRune(text[:from])
	if hyphen != '-' && hyphen != '\u00ad' && hyphen != '\u2010' && hyphen != '¬' {
		return edit{}
	}
	from -= size
	for to < len(text) && (text[to] == ' ' || text[to] == '\t') {
		to++
	}
	before, _ := utf8.DecodeLastRune(text[:from])
	after, _ := utf8.DecodeRune(text[to:])
	if !unicode.IsLetter(before) || !unicode.IsLetter(after) {
		return edit{}
	}
	if hyphen != '\u00ad' {
		// The hyphens of Anglo-French and of "pre- and post-war" are meant.
		rest := text[to:]
		if !unicode.IsLower(after) || slices.ContainsFunc(conjunctions, func(c string) bool { return string(rest[:len(c)]) == c }) {
			return edit{}
		}
	}
	return edit{from, to, "", softHyphen}
}

var conjunctions = []string{"and ", "or ", "und ", "oder ", "és ", "och ", "og "}
