package format

import (
	"errors"
	"slices"
	"strconv"
)

// A table may be saved as one JSON object, by columns. pandas does so by
// default, {"date": {"0": …, "1": …}, …}; R writes {"date": […], …}; and pandas
// also has {"columns": […], "data": [[…], …]}.

// isJSONColumns reports whether the text starts with two such columns, or with one too long to see past.
func isJSONColumns(t *text) bool {
	s := jsonScanner{data: t.data}
	var lengths []int
	var isSplit, isLong bool
	err := s.members(1, func(name string) error {
		ahead := s
		isArray := s.peek() == '['
		length := 0
		err := s.cells(func(key string) error {
			// A list of objects is more likely the articles of a reply.
			mayBeNested := !isArray && len(lengths) > 0
			if length == 0 && (!isArray && !isNumeral(key) || s.peek() == '{' && !mayBeNested) {
				return errSyntax
			}
			length++
			_, err := s.skip()
			return err
		})
		isSplit = isSplit || name == "columns" && isArray && err == nil && length > 1
		if err != nil && length > 0 && !t.eof {
			_, end := ahead.skip()
			isLong = end != nil
		}
		lengths = append(lengths, length)
		return err
	})
	isWhole := err == nil && s.peek() == 0
	return isSplit || isLong || isWhole && len(lengths) > 1 && lengths[0] > 1 && slices.Min(lengths) == slices.Max(lengths)
}

// cells has cell read each value of an array or an object. An array's keys are its positions.
func (s *jsonScanner) cells(cell func(key string) error) error {
	if s.peek() == '{' {
		return s.members(2, cell)
	}
	position := -1
	return s.items(2, func() error {
		position++
		return cell(strconv.Itoa(position))
	})
}

func parseJSONColumns(data string) (records []Record, _ error) {
	f := newFlattener(data)
	rowOf := map[string]int{}
	read := func(rowKey, column string) error {
		row, seen := rowOf[rowKey]
		if !seen {
			row = len(records)
			rowOf[rowKey] = row
			records = append(records, Record{Number: row + 1})
		}
		f.fields, f.lists = records[row].Fields, records[row].Lists
		err := f.value(column, 2)
		records[row].Fields, records[row].Lists = f.fields, f.lists
		return err
	}
	header := map[string]string{} // by position
	err := f.members(1, func(name string) error {
		isHeader := name == "columns" && records == nil
		return f.cells(func(key string) (err error) {
			switch {
			case isHeader:
				header[key], err = f.scalar()
			case len(header) == 0:
				err = read(key, name)
			case name == "data":
				err = f.cells(func(position string) error { return read(key, header[position]) })
			default:
				_, err = f.skip()
			}
			return err
		})
	})
	if errors.Is(err, errSyntax) {
		return nil, errCutShort
	}
	return records, err
}
