package format

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/themeflow/themeflow/corpus/source/internal/dates"
)

var teiFlows = flows(map[flow]string{
	word:      "cell pb cb space s forename surname",
	line:      "l item row label salute signed dateline addrline byline lb",
	paragraph: "p ab head div div1 div2 div3 div4 lg list table sp stage u opener closer postscript argument epigraph trailer body",
	// These are the words of editors and transcribers, or are not part of the running text.
	hidden: "teiheader front back note fw del rdg figdesc desc gap vocal kinesic incident speaker linkgrp spangrp interp interpgrp listbibl formula index rt metamark",
})

// teiStyle gives the text as it is meant to be read: corrected, with abbreviations written out, and without notes.
var teiStyle style = func(n *html.Node) flow {
	switch {
	case attribute(n, "break") == "no", attribute(n, "join") == "right", attribute(n, "join") == "both":
		return joined
	case n.Parent != nil && n.Parent.Data == "choice" && n != preferredChoice(n.Parent):
		return hidden
	case n.Data == "seg" && n.Parent.Data == "u":
		return paragraph
	case n.Data == "w" && n.PrevSibling != nil && n.PrevSibling.Data == "w" && n.PrevSibling.Type == html.ElementNode:
		return word
	}
	return teiFlows[n.Data]
}

// preferredChoice looks only at the first few readings, which is all that a choice has.
func preferredChoice(choice *html.Node) (preferred *html.Node) {
	const mostNodes = 16
	for n, i := choice.FirstChild, 0; n != nil && i < mostNodes; n, i = n.NextSibling, i+1 {
		if n.Type == html.ElementNode && (preferred == nil || slices.Contains([]string{"corr", "reg", "expan"}, n.Data)) {
			preferred = n
		}
	}
	return preferred
}

// teiDates are the places of a text's own date, the surest first. That of the digital edition, in publicationStmt, is not among them.
var teiDates = []string{
	"teiheader setting date", "teiheader correspaction[type=sent] date", "teiheader creation date", "teiheader origdate",
	"sourcedesc [type=firstEdition] date", "sourcedesc date[type=publication]", "sourcedesc date", "text docdate", "text dateline date",
}

func teiDate(tei *html.Node) string {
	for _, place := range teiDates {
		for _, n := range findAll(tei, place) {
			date := cmp.Or(attribute(n, "when"), attribute(n, "when-iso"), attribute(n, "from"), attribute(n, "notbefore"), attribute(n, "value"), oneLine(characters(n)))
			if !dates.Read(date).IsZero() {
				return date
			}
		}
	}
	return ""
}

func readTEI(tei *html.Node, _ string) []Record {
	header := find(tei, "teiheader")
	// A paper that was converted from PDF has its abstract in the header.
	text := teiStyle.text(slices.Concat(findAll(header, "profiledesc > abstract"), findAll(tei, "text body"))...)
	return []Record{{Fields: exported("", teiDate(tei), teiStyle.line(header, "titlestmt > title[type=main]", "titlestmt > title"), mendLineEnds(text),
		Field{"authors", teiStyle.list(header, "titlestmt > author")})}}
}

// readSpeeches makes an article of each utterance, as ParlaMint marks a speech. The sitting's title is a
// column, since as a title its words would count in every speech.
func readSpeeches(tei *html.Node, file string) (records []Record) {
	date, sitting := teiDate(tei), teiStyle.line(find(tei, "teiheader"), "titlestmt > title")
	section := ""
	for _, n := range findAll(tei, "text u, text div > head") {
		if n.Data == "head" {
			section = oneLine(teiStyle.text(n))
			continue
		}
		// An id need only be unique within its file. ParlaMint's hold the name of the sitting.
		id := attribute(n, "id")
		if id != "" && !strings.HasPrefix(id, "ParlaMint") {
			id = strings.ToValidUTF8(file, "\ufffd") + "#" + id
		}
		role, _, _ := strings.Cut(attribute(n, "ana"), " ")
		records = append(records, Record{Fields: exported(id, date, "", teiStyle.text(n), Field{"speaker", strings.TrimPrefix(attribute(n, "who"), "#")},
			Field{"role", strings.TrimPrefix(role, "#")}, Field{"section", section}, Field{"source", sitting})})
	}
	if records == nil {
		return readTEI(tei, file)
	}
	return records
}
