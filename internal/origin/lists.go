package origin

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// List writes values as one cell, with semicolons between. One that holds a semicolon is quoted.
func List(members []string) string {
	written := slices.Clone(members)
	for i, member := range members {
		if strings.Contains(member, ";") {
			written[i] = `"` + member + `"`
		}
	}
	return strings.Join(written, "; ")
}

var listMember = regexp.MustCompile(`\s*"([^"]*;[^"]*)"\s*(?:;|$)|([^;]+)`)

// Members cuts a cell that holds a [List] or, as readers write long members, paragraphs.
func Members(cell string) (members []string) {
	parts := strings.Split(cell, "\n\n")
	if len(parts) == 1 {
		parts = nil
		for _, found := range listMember.FindAllStringSubmatch(cell, -1) {
			parts = append(parts, found[1]+found[2])
		}
	}
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			members = append(members, part)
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
