package format

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
)

// A parquetCursor reads one column of a row group. The library keeps several buffers of 4 KB for each open column,
// whatever it holds. So the cursor reads ahead, and a short column is closed before the next is opened.
type parquetCursor struct {
	chunk  parquet.ColumnChunk
	write  func(parquet.Value) string
	values parquet.ColumnChunkValueReader
	// ahead has valueMark before each value, and rowMark between two rows.
	ahead string
	ended bool
}

const (
	// UTF-8 has neither of these bytes.
	valueMark = "\xfe"
	rowMark   = "\xff"
	// aheadBytes is about how much text a cursor holds.
	aheadBytes = 8 << 10
)

// next gives a row's values, each after a valueMark.
func (c *parquetCursor) next() (string, error) {
	if !c.ended && !strings.Contains(c.ahead, rowMark) {
		if err := c.readAhead(); err != nil {
			return "", err
		}
	}
	values, rest, found := strings.Cut(c.ahead, rowMark)
	if !found {
		return "", errClaim
	}
	c.ahead = rest
	return values, nil
}

// readAhead reads to the end of a row at least.
func (c *parquetCursor) readAhead() error {
	isFirst := c.values == nil
	if isFirst {
		c.values = parquet.NewColumnChunkValueReader(c.chunk)
	}
	var text strings.Builder
	text.WriteString(c.ahead)
	value := make([]parquet.Value, 1)
	for hasRow := false; !hasRow || text.Len() < aheadBytes; isFirst = false {
		switch _, err := c.values.ReadValues(value); {
		case errors.Is(err, io.EOF):
			c.ahead = text.String() + rowMark
			c.ended = true
			return c.values.Close()
		case err != nil:
			return err
		case text.Len() > MaxRecord+aheadBytes:
			return pastLimit{errLongArticle}
		case value[0].RepetitionLevel() == 0 && !isFirst:
			text.WriteString(rowMark)
			hasRow = true
		}
		if !value[0].IsNull() {
			text.WriteString(valueMark)
			text.WriteString(validText(c.write(value[0])))
		}
	}
	c.ahead = text.String()
	return nil
}

// validText replaces the bytes that are not UTF-8.
func validText(s string) string {
	if utf8.ValidString(s) { // much the quicker test
		return s
	}
	return strings.ToValidUTF8(s, "\ufffd")
}
