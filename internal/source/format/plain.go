package format

import (
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/source/names"
)

// isProse reports whether the file's name allows it to be a document.
func (t *text) isProse() bool { return !slices.Contains(tableExtensions, t.extension()) }

func (t *text) isMarkdown() bool { return slices.Contains(markdownExtensions, t.extension()) }

// isPlain takes any text that is not a table. Spreadsheets save tables as .txt, so a header decides.
func isPlain(t *text) bool {
	if !t.isProse() || t.isMarkdown() {
		return t.isMarkdown()
	}
	if t.Name == "" && !strings.HasPrefix(t.data, "---") {
		return false
	}
	lines := t.headLines()
	if !slices.ContainsFunc(lines[:min(len(lines), sampleRows)], func(line string) bool { return mayBeHeader(line, t.Wanted) }) {
		return true
	}
	g := guessDialect(t)
	switch {
	case g.database.name != "", g.known >= 3, g.known == 2 && g.fit >= 0.5:
		return false
	case g.fit < 0.8:
		return true
	case g.separator == '\t' || g.separator == '|':
		return !g.dated && (g.known == 0 || g.width < 3)
	}
	return !g.dated || g.known == 0
}

// mayBeHeader is a quick test that spares most documents the search for a dialect.
func mayBeHeader(line string, wanted func(string) bool) bool {
	if strings.ContainsAny(strings.Trim(line, space+"|"), "\t|") {
		return true
	}
	spaces, mostCells := strings.Count(line, " "), 1
	for _, separator := range []string{",", ";", "|"} {
		mostCells += strings.Count(line, separator)
	}
	if spaces >= 3*mostCells {
		return false
	}
	cells := strings.FieldsFunc(line, func(r rune) bool { return r == ',' || r == ';' || r == '\t' || r == '|' })
	return len(cells) > 1 && knownRoles(cells, wanted) > 0
}

func openPlain(t *text) (Content, error) {
	name := "text"
	if t.isMarkdown() {
		name = "Markdown"
	}
	return t.whole(name, Document, func(data string) ([]Record, error) {
		return t.document(data, t.newline, ""), nil
	})
}

var proseTag = pattern(`\s*</?(?:text|h|p)>\s*`)

// isTaggedProse reports whether a text file is one text with no tags but <text>, <h> and <p>, as linguists mark it.
func isTaggedProse(t *text) bool {
	root := t.root()
	return (root == "text" || root == "h") && t.extension() == ".txt" && t.eof && strings.Count(t.data, "<text>") <= 1 &&
		!anyTag().MatchString(proseTag().ReplaceAllString(t.data, ""))
}

var anyTag = pattern(`<[/?!]?\pL[^<>]*>`)

func openTaggedProse(t *text) (Content, error) {
	return t.whole("text", Document, func(data string) ([]Record, error) {
		return t.document(strings.Join(nonBlank(proseTag().Split(data, -1)), t.newline+t.newline), t.newline, ""), nil
	})
}

// document makes the record of a text that may start with front matter, or in Markdown with a heading.
func (in Input) document(text, newline, title string) []Record {
	problem := unreadExport(text)
	matter, lists, text := frontMatter(text, newline)
	fields := []Field{{"id", ""}, {"date", ""}, {"title", title}, {"text", ""}}
	ranks := [...]names.Rank{names.Weak, names.Weak, names.Weak}
	for _, field := range matter {
		meaning := names.Of(field.Name)
		if meaning.Role == names.Year {
			meaning = names.Meaning{Role: names.Date, Rank: names.Likely}
		}
		at := slices.Index([]names.Role{names.ID, names.Date, names.Title}, meaning.Role)
		switch {
		case at >= 0 && meaning.Rank < ranks[at] && (in.Wanted == nil || !in.Wanted(field.Name)):
			fields[at].Value, ranks[at] = field.Value, meaning.Rank
		case field.Name != "text":
			fields = append(fields, field)
		}
	}
	if slices.Contains(markdownExtensions, in.extension()) {
		if heading, rest := cutHeading(text, newline); heading != "" && (fields[2].Value == "" || fields[2].Value == heading) {
			fields[2].Value, text = heading, rest
		}
	}
	fields[3].Value = text
	return []Record{{Number: 1, Fields: fields, Lists: lists, Problem: problem}}
}

// cutHeading takes a first-level Markdown heading from the start of a text.
func cutHeading(text, newline string) (heading, rest string) {
	line, rest, _ := strings.Cut(strings.TrimLeft(text, space), newline)
	if heading, ok := strings.CutPrefix(line, "# "); ok {
		return strings.Trim(heading, space), strings.TrimLeft(rest, "\r\n")
	}
	if under, rest, _ := strings.Cut(rest, newline); strings.HasPrefix(under, "==") && strings.Trim(under, "= \r") == "" {
		return strings.TrimSpace(line), strings.TrimLeft(rest, "\r\n")
	}
	return "", text
}
