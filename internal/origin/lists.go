package origin

import (
	"slices"
	"strings"
	"unicode"
)

// Members cuts a cell that holds a list. Readers join its members with semicolons, or as paragraphs if they are long.
func Members(cell string) (members []string) {
	separator := ";"
	if strings.Contains(cell, "\n\n") {
		separator = "\n\n"
	}
	for member := range strings.SplitSeq(cell, separator) {
		if member = strings.TrimSpace(member); member != "" {
			members = append(members, member)
		}
	}
	return members
}

var listHeadings = strings.Fields("authors keywords mesh tags categories subjects regions")

// HoldsLists judges a column whose file cannot mark a list, by the last word of its heading or else by its cells.
// A semicolon in free text is no list: most cells with several members must have one that fills another cell alone.
func HoldsLists(heading string, cells []string) bool {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) > 0 && slices.Contains(listHeadings, words[len(words)-1]) {
		return true
	}
	const leastLists = 2 // different ones: "Smith" and "Smith; Sons" alone may be two names
	alone, several := map[string]bool{}, map[string]bool{}
	for _, cell := range cells {
		if strings.Contains(cell, ";") {
			several[strings.ToLower(cell)] = true
		} else {
			alone[strings.ToLower(strings.TrimSpace(cell))] = true
		}
	}
	lists := 0
	for cell := range several {
		if slices.ContainsFunc(Members(cell), func(member string) bool { return alone[member] }) {
			lists++
		}
	}
	return lists >= leastLists && 2*lists > len(several)
}
