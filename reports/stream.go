package reports

import (
	"bytes"
	"io"
	"iter"
)

// Join makes one table of parts that have the same columns.
func Join(parts iter.Seq2[*Table, error]) (*Table, error) {
	whole := &Table{}
	for part, err := range parts {
		if err != nil {
			return nil, err
		}
		whole.Columns, whole.Rows = part.Columns, append(whole.Rows, part.Rows...)
	}
	return whole, nil
}

// writeParts prints parts as one table in CSV or JSON, without holding the whole.
func writeParts(w io.Writer, format Format, parts iter.Seq2[*Table, error]) error {
	first, rows := true, 0
	for part, err := range parts {
		if err != nil {
			return err
		}
		if format == CSV {
			_, err = w.Write(part.csv(first))
		} else {
			err = part.writeObjects(w, rows == 0)
		}
		if err != nil {
			return err
		}
		first, rows = false, rows+len(part.Rows)
	}
	if format == CSV {
		return nil
	}
	end := "\n]\n"
	if rows == 0 {
		end = "[]\n"
	}
	_, err := io.WriteString(w, end)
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
