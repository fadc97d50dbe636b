package reports

import (
	"bytes"
	"io"
	"iter"
)

// WriteParts prints tables that have the same columns as one. CSV and JSON are
// printed part by part, so the whole need not fit in memory.
func WriteParts(w io.Writer, format Format, parts iter.Seq2[*Table, error]) error {
	var first *Table
	rows := 0
	for part, err := range parts {
		if err != nil {
			return err
		}
		switch {
		case format == CSV:
			_, err = w.Write(part.csv(first == nil))
		case format == JSON:
			err = part.writeObjects(w, rows == 0)
		case first != nil:
			first.Rows = append(first.Rows, part.Rows...)
		}
		if err != nil {
			return err
		}
		if rows += len(part.Rows); first == nil {
			copied := *part
			first = &copied
		}
	}
	var err error
	switch {
	case format == JSON && rows == 0:
		_, err = io.WriteString(w, "[]\n")
	case format == JSON:
		_, err = io.WriteString(w, "\n]\n")
	case format != CSV && first != nil:
		err = first.writeTerminal(w)
	}
	return err
}

// writeObjects continues a JSON array, or opens it, with a line for each row.
func (t *Table) writeObjects(w io.Writer, opens bool) error {
	var out bytes.Buffer
	encoder := newEncoder(&out)
	put := func(before string, value any) error {
		out.WriteString(before)
		err := encoder.Encode(value)
		if err == nil {
			out.Truncate(out.Len() - 1) // the encoder's line break
		}
		return err
	}
	for i, cells := range t.Rows {
		before := ",\n  {"
		if opens && i == 0 {
			before = "[\n  {"
		}
		for j, cell := range cells {
			if err := put(before, t.Columns[j]); err != nil {
				return err
			}
			if err := put(": ", plain(cell)); err != nil {
				return err
			}
			before = ", "
		}
		out.WriteByte('}')
	}
	return writeEscaped(w, out.Bytes())
}
