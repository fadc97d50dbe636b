package hmmfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Spelling says how observations are written, where a file cannot tell.
type Spelling struct {
	// Characters makes every character a symbol. White space is passed over
	// unless the model has the symbol " "; then a line break is one too.
	Characters bool
	// DecimalComma reads 1,5 as one and a half.
	DecimalComma bool
}

// A lineReader appends one line's observations to a sequence. delimited says
// that commas or semicolons stood between them.
type lineReader[O Observation] func(sequence []O, line string) (longer []O, delimited bool, err error)

// ReadObservations reads observations that are separated by white space, where a
// blank line starts a new sequence. It also takes a row or a column saved from a
// spreadsheet, and passes over lines that start with # unless that is a symbol.
func (m *Model[O]) ReadObservations(r io.Reader, spelling Spelling) (sequences [][]O, err error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	var (
		reader   any
		comments = true
	)
	if m.Symbols == nil {
		reader = newReadingReader(spelling)
	} else {
		symbols := newSymbolTable(m.Symbols)
		reader, comments = symbols.reader(spelling), !symbols.usesHash
	}
	read := reader.(lineReader[O])

	var sequence []O
	number, afterRow := 0, false
	for line := range strings.Lines(text + "\n\n") {
		number++
		if comments && isComment(line) {
			continue
		}
		longer, delimited, err := read(sequence, strings.TrimSuffix(line, "\n"))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		added := len(longer) - len(sequence)
		row := delimited && added > 1
		if row && afterRow {
			return nil, fmt.Errorf("line %d: this looks like a table, and only one series can be read: keep one column, or put a blank line between rows that are sequences", number)
		}
		// A list that wraps ends its lines with a comma.
		sequence, afterRow = longer, row && !strings.HasSuffix(strings.TrimSpace(line), ",")
		if added == 0 && len(sequence) > 0 {
			sequences, sequence = append(sequences, sequence), nil
		}
	}
	if len(sequences) == 0 {
		return nil, errors.New("there are no observations")
	}
	return sequences, nil
}

// isComment reports whether a line starts with #, but not with a spreadsheet's
// error such as #N/A or #DIV/0!, which stands for a lost observation.
func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") && !slices.ContainsFunc(cellErrors, func(name string) bool { return strings.HasPrefix(line, name) })
}

var cellErrors = []string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}

// Text returns an observation as ReadObservations reads it.
func (m *Model[O]) Text(observation O) string {
	if m.Symbols != nil {
		return m.Symbols[int(observation)]
	}
	return strconv.FormatFloat(float64(observation), 'g', -1, 64)
}

// cells splits a word at any of the separators, and takes quotes and brackets off.
func cells(word, separators string) (found []string) {
	for cell := range strings.FieldsFuncSeq(word, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if cell = strings.Trim(cell, `"'“”‘’[]`); cell != "" {
			found = append(found, cell)
		}
	}
	return found
}

// quoted shows a user's word in a message, cut short if it is long.
func quoted(word string) string { return fmt.Sprintf("%.40q", word) }
