package hmmfile

import (
	"bytes"
	"encoding/json"
	"errors"
)

// A name is written as a string or, like the faces of a die, as a number.
type name string

func (n *name) UnmarshalJSON(text []byte) error {
	var number json.Number
	if text[0] != '"' && json.Unmarshal(text, &number) == nil {
		*n = name(number)
		return nil
	}
	return json.Unmarshal(text, (*string)(n))
}

// numbers refuse a null among them, which encoding/json would take as 0.
type numbers []float64

func (n *numbers) UnmarshalJSON(text []byte) error {
	if text[0] == '[' && bytes.Contains(text, []byte("null")) {
		return errors.New("a list of numbers holds null: give every number")
	}
	return json.Unmarshal(text, (*[]float64)(n))
}

func convert[To, From ~string](from []From) (to []To) {
	for _, text := range from {
		to = append(to, To(text))
	}
	return to
}

func table(from []numbers) (to [][]float64) {
	for _, row := range from {
		to = append(to, row)
	}
	return to
}

func rows(from [][]float64) (to []numbers) {
	for _, row := range from {
		to = append(to, row)
	}
	return to
}

// joinRows puts each innermost array of indented JSON on one line, so that a
// matrix reads as one.
func joinRows(indented []byte) (joined []byte) {
	inRow := false
	for line := range bytes.Lines(indented) {
		item := bytes.TrimSpace(line)
		opens := bytes.HasSuffix(item, []byte("["))
		if inRow && !opens {
			if joined = bytes.TrimSuffix(joined, []byte("\n")); bytes.HasSuffix(joined, []byte(",")) {
				joined = append(joined, ' ')
			}
			line = bytes.TrimLeft(line, " ")
		}
		joined = append(joined, line...)
		inRow = opens || inRow && item[0] != ']'
	}
	return joined
}
