package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/corpus/source/internal/names"
)

// An unreadFormat is structured text that has no reader, and must not be taken for prose.
type unreadFormat struct {
	extensions string
	// start matches the first lines, whatever the file's name. It may be nil.
	start  func() *regexp.Regexp
	reason string
}

const (
	exportAsRIS = ": export the records as RIS or BibTeX"
	makeTable   = ": make a CSV table with a date and a text for each article"
)

var unreadFormats = []unreadFormat{
	{".enw", pattern(`^%[0A-Z] .*\n%[0-9A-Z@] `), "EndNote's tagged format is not read" + exportAsRIS},
	{"", pattern(`^RT [A-Z].*\n(?:[A-Z][A-Z0-9] .*\n){2}`), "RefWorks' tagged format is not read" + exportAsRIS},
	{"", pattern(`^(?:Database: (?s:.*)\n)?<\d+(?:\. )?>\s*\n(?:\d+\. )?(?:[A-Z]{2} +- |Accession Number|Unique Identifier)`), "Ovid's text format is not read" + exportAsRIS},
	{".mrk", pattern(`^=LDR `), "MARC records are not read" + makeTable},
	{".conllu .conll", pattern(`^(?:#.*\n)*1\t(?:[^\t\n]+\t){8}[^\t\n]+\n2\t`), "CoNLL-U is not read: use the corpus's plain text or its TEI"},
	{".srt .vtt", pattern(`^(?:WEBVTT|\d+\s*\n\d\d:\d\d:\d\d[,.]\d+ --> )`), "subtitles are not read: save their words as plain text, without the times"},
	{".tex", pattern(`^(?:\s*%.*\n|\s*\n)*\\document(?:class|style)`), "LaTeX is not read: use the PDF that it makes"},
	{".ics .vcf", pattern(`^BEGIN:V(?:CALENDAR|CARD)`), "calendars and address cards are not read" + makeTable},
	{".warc .wet", pattern(`^WARC/\d`), "WARC web archives are not read: extract their pages as HTML files"},
	{".emlx", nil, "Apple Mail's .emlx files are not read: export the mailbox as mbox"},
	{".sql", pattern(`(?i)^(?:--.*\n|/\*.*\n|\s*\n)*(?:(?:CREATE|DROP) TABLE|INSERT INTO) \S+.*[(;]`), "SQL dumps are not read: export the table as CSV"},
	{".yaml .yml .toml", nil, "YAML and TOML are read only as a document's front matter: convert the file to JSON"},
	{".ttl .nt", pattern(`^@prefix `), "RDF is not read" + makeTable},
	{"", pattern(`^\[?\s*\{\s*u?'[^'\n]+':`), "Python's printed dictionaries are not JSON: write them with json.dump"},
	{".js .py .r .css", pattern(`^(?:window\.YTD\.|(?:var|const|let) \w+ *= *[\[{])`), "program code is not read; of a Twitter archive, name tweets.js"},
	{"", pattern(`^(?:\x{200e}?\[?\d{1,4}[./-]\d\d?[./-]\d{2,4},? \d\d?[:.]\d\d[^\]\n-]{0,12}(?:\]| -) .*\n(?:.*\n){0,20}?){3}`), "chat logs, such as WhatsApp's, are not read" + makeTable},
}

// unreadReason names the text's format if that is among unreadFormats, and else is "".
func (t *text) unreadReason() string {
	start := strings.ReplaceAll(strings.TrimLeft(t.data[:min(len(t.data), startSize)], space), t.newline, "\n")
	for _, f := range unreadFormats {
		if slices.Contains(strings.Fields(f.extensions), t.extension()) || f.start != nil && f.start().MatchString(start) {
			return f.reason
		}
	}
	return ""
}

func isUnreadFormat(t *text) bool { return t.isProse() && !t.isMarkdown() && t.unreadReason() != "" }

func refuseUnreadFormat(t *text) (Content, error) { return Content{}, Unreadable(t.unreadReason()) }

// recordMarks are lines that a database writes once for each article. They show a download in a form that is not read, such as PDF.
var recordMarks = []struct {
	matches func(line string) bool
	reason  string
}{
	{startsLexisNexis, unreadDownload("Nexis", "Word or text")},
	{func(line string) bool { return strings.Contains(line, "ocument") && isNexisEnd(line) }, unreadDownload("Nexis Uni", "Word")},
	{func(line string) bool { return strings.HasPrefix(line, "Client/Matter:") }, "Nexis Uni's list of the documents in a download is not read: name the documents themselves"},
	{func(line string) bool { return strings.HasPrefix(line, "Do") && factivaID().MatchString(line) }, unreadDownload("Factiva", "HTML")},
	{func(line string) bool { return strings.HasPrefix(line, "ProQuest document ID") }, unreadDownload("ProQuest", "text")},
	{func(line string) bool { return strings.Contains(line, "·") && europresseID().MatchString(line) }, unreadDownload("Europresse", "HTML")},
	{func(line string) bool {
		return strings.HasPrefix(line, "PMID: ") && strings.HasSuffix(line, "MEDLINE]")
	}, unreadDownload("PubMed", "XML or in the PubMed format")},
}

func unreadDownload(database, form string) string {
	return fmt.Sprintf("these are several articles from %s, in a form that is not read: download them as %s", database, form)
}

// unreadExport says why a document's text is not one article but many, or is "".
func unreadExport(text string) string {
	const longestMark = 100
	marks := make([]int, len(recordMarks))
	var labelled [names.Roles]int
	for line := range strings.Lines(text) {
		if name, value, found := strings.Cut(line[:min(len(line), longestMark)], ":"); found && len(name) < longestLabel && strings.Count(name, " ") < 2 {
			if meaning := names.Of(name); meaning.Rank <= names.Sure && (meaning.Role != names.Date || isCertainDate(value)) {
				labelled[meaning.Role]++
			}
		}
		if line = strings.TrimSpace(line); line == "" || len(line) > longestMark {
			continue
		}
		for i, mark := range recordMarks {
			if mark.matches(line) {
				marks[i]++
			}
		}
	}
	for i, mark := range recordMarks {
		if marks[i] > 1 {
			return mark.reason
		}
	}
	// The first article's labels have been taken for front matter, so two more make three articles.
	if min(labelled[names.Title], labelled[names.Date]) >= 2 {
		return "the text seems to hold several articles, each with a title and a date, in a layout that is not read" + makeTable
	}
	return ""
}
