// Package display words counts and cuts text for messages and reports.
package display

import (
	"fmt"
	"strconv"
	"strings"
)

// Number writes a count with commas between its thousands.
func Number[N int | int64](n N) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count writes a count with a noun whose plural ends in s.
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Clip cuts text after a number of code points, and marks the cut with an ellipsis.
func Clip(text string, characters int) string {
	if len(text) <= characters {
		return text
	}
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// Few quotes the first few of some values, and counts the others.
func Few(values []string) string {
	list, quoted := QuoteFirst(values)
	if quoted < len(values) {
		list += " and " + Number(len(values)-quoted) + " more"
	}
	return list
}

// QuoteFirst quotes the first few of some values, and says how many those are.
func QuoteFirst(values []string) (list string, n int) {
	const most, longest = 8, 40
	var quoted []string
	for _, value := range values[:min(len(values), most)] {
		quoted = append(quoted, strconv.Quote(Clip(value, longest)))
	}
	return strings.Join(quoted, ", "), len(quoted)
}
