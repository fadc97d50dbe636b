package reports

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

// WriteJSON prints a value as indented JSON, with every control character escaped.
func WriteJSON(w io.Writer, value any) error {
	var buffer bytes.Buffer
	encoder := newEncoder(&buffer)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// encoding/json escapes only the control characters below U+0020.
	rest := buffer.Bytes()
	for {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r > '~' && steersTerminal(r) })
		if at < 0 {
			_, err := w.Write(rest)
			return err
		}
		r, size := utf8.DecodeRune(rest[at:])
		if _, err := fmt.Fprintf(w, `%s\u%04x`, rest[:at], r); err != nil {
			return err
		}
		rest = rest[at+size:]
	}
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// MarshalJSON gives an array with an object for each row, its keys in the columns' order.
func (t *Table) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("[")
	encoder := newEncoder(out)
	for i, cells := range t.Rows {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteByte('{')
		for j, cell := range cells {
			if j > 0 {
				out.WriteByte(',')
			}
			if err := encoder.Encode(t.Columns[j]); err != nil {
				return nil, err
			}
			out.WriteByte(':')
			if err := encoder.Encode(plain(cell)); err != nil {
				return nil, err
			}
		}
		out.WriteByte('}')
	}
	return append(out.Bytes(), ']'), nil
}
