package format

import (
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/names"
)

var matterLine = pattern(`^(\pL[\pL\d_ -]{0,30}?) *[:=](?:\s+(.*))?$`)

// frontMatter reads the "name: value" lines between two "---" or "+++" lines, or
// those that start a text and give a date. People type it, so it need not be valid YAML.
func frontMatter(text, newline string) (fields []Field, lists []string, rest string) {
	rest = strings.TrimLeft(text, space)
	fence, after, _ := strings.Cut(rest, newline)
	if fence = strings.TrimSpace(fence); fence == "---" || fence == "+++" {
		rest = after
	} else if strings.Contains(rest[:min(len(rest), 32)], ":") {
		fence = ""
	} else {
		return nil, nil, text
	}
	const longestMatter = 1000 // lines
	for range longestMatter {
		line, after, more := strings.Cut(rest, newline)
		line = strings.TrimRight(line, space)
		if fence != "" && (line == fence || line == "...") && len(fields) > 0 {
			return fields, lists, strings.TrimLeft(after, "\r\n")
		}
		found := matterLine().FindStringSubmatch(line[:min(len(line), 4096)])
		switch item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- "); {
		case found != nil && fence == "" && startsText(found[1], found[2]) && hasDate(fields):
			more = false
		case found != nil && (fence != "" || len(line) < 300):
			fields = append(fields, Field{found[1], matterValue(found[2])})
			if strings.HasPrefix(found[2], "[") {
				lists = append(lists, found[1])
			}
		case fence == "" && (item == line || line == ""):
			more = false
		case len(fields) > 0 && item != "" && item[0] != '#':
			last, separator := &fields[len(fields)-1], " "
			if isItem {
				separator, lists = "; ", append(lists, last.Name)
			}
			last.Value = strings.TrimPrefix(last.Value+separator+matterValue(item), separator)
		}
		if !more {
			break
		}
		rest = after
	}
	if fence == "" && hasDate(fields) {
		return fields, lists, strings.TrimLeft(rest, "\r\n")
	}
	return nil, nil, text
}

func hasDate(fields []Field) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return names.Of(f.Name).Role == names.Date && dates.IsDate(f.Value) })
}

var wholeSentence = pattern(`(?:\S+\s+){4}\S*[.!?]["”’']?$`)

// startsText tells "LONDON: The river has risen again." from a label and its value.
func startsText(name, value string) bool {
	return names.Of(name).Role != names.Title && wholeSentence().MatchString(value)
}

// matterValue drops a value's quotes, a list's brackets, and the mark of a block that follows.
func matterValue(value string) string {
	switch last := len(value) - 1; {
	case strings.Trim(value, ">|-+") == "":
		return ""
	case last > 0 && value[0] == '"' && value[last] == '"':
		return strings.ReplaceAll(value[1:last], `\"`, `"`)
	case last > 0 && value[0] == '\'' && value[last] == '\'':
		return strings.ReplaceAll(value[1:last], "''", "'")
	case value[0] == '[' && value[last] == ']':
		items := strings.Split(value[1:last], ",")
		for i, item := range items {
			items[i] = strings.Trim(item, ` "'`)
		}
		return strings.Join(items, "; ")
	}
	return value
}
