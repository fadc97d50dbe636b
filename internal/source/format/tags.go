package format

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/themeflow/themeflow/internal/source/names"
)

// tags holds a record's values by their labels.
type tags map[string][]string

// first is the first value of the first label that has one.
func (t tags) first(labels ...string) (value string) {
	for _, label := range labels {
		value = cmp.Or(value, cmp.Or(t[label]...))
	}
	return value
}

// list joins the values of the first label that has any.
func (t tags) list(labels ...string) string {
	for _, label := range labels {
		if len(t[label]) > 0 {
			return strings.Join(t[label], "; ")
		}
	}
	return ""
}

// readTags reads lines that start with a label, as split tells, and the lines that continue them.
// Each further line of a label in lists is a value of its own.
func readTags(lines []string, split func(line string) (label, value string), lists ...string) tags {
	t := tags{}
	for i := 0; i < len(lines); {
		label, value := split(lines[i])
		values := []string{value}
		for i++; i < len(lines); i++ {
			if next, _ := split(lines[i]); next != "" {
				break
			}
			values = append(values, lines[i])
		}
		separator := " "
		if slices.Contains(lists, label) {
			separator = "; "
		}
		t[label] = append(t[label], strings.Trim(oneLine(strings.Join(values, separator)), "; "))
	}
	return t
}

// plainSpaces undoes what a word processor does to the spaces and the dash around a tag.
func plainSpaces(line string) string {
	if strings.Contains(line[:min(len(line), 8)], "\u00a0") {
		line = strings.ReplaceAll(line, "\u00a0", " ")
	}
	if strings.Contains(line[:min(len(line), 8)], " – ") {
		line = strings.Replace(line, "–", "-", 1)
	}
	return line
}

func isTag(s string) bool {
	return s != "" && s[0] >= 'A' && strings.Trim(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == ""
}

// dashedTag reads "TI  - value", which RIS and MEDLINE share.
func dashedTag(line string) (label, value string) {
	line = plainSpaces(line)
	label, _, found := strings.Cut(line[:min(len(line), 6)], "-")
	value = line[min(len(line), len(label)+1):]
	trimmed := strings.TrimRight(label, " ")
	if found && len(label) >= 3 && len(trimmed) >= 2 && isTag(trimmed) && (value == "" || value[0] == ' ') {
		return trimmed, value
	}
	return "", ""
}

func startsWithTag(tag string) func(string) bool {
	return func(line string) bool {
		if !strings.HasPrefix(line, tag) {
			return false
		}
		label, _ := dashedTag(line)
		return label == tag
	}
}

// labelTable maps every spelling in a group such as "title/titel" to the first. It does so on first use.
func labelTable(groups string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		table := map[string]string{}
		for group := range strings.FieldsSeq(groups) {
			spellings := strings.Split(group, "/")
			for _, spelling := range spellings {
				table[names.Key(spelling)] = spellings[0]
			}
		}
		return table
	})
}

const longestLabel = 48 // bytes

// cutLabel reads "Label: value", and gives "" for a label that the table lacks.
func cutLabel(line string, table map[string]string) (label, value string) {
	end := strings.IndexByte(line[:min(len(line), longestLabel)], ':')
	if end < 0 {
		return "", ""
	}
	return table[names.Key(line[:end])], strings.TrimSpace(line[end+1:])
}
