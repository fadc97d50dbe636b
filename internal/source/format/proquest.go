package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/source/dates"
)

// proQuestLabels gives each label, in English and then in other languages. Those
// that are not used are listed since they may end the full text.
var proQuestLabels = labelTable(`title/titel/titre/título text/fulltext/volltext/texteintégral/textocompleto
	abstract/kurzfassung/résumé/resumen date/publicationdate/publikationsdatum/datedepublication/fechadepublicación
	year/publicationyear/erscheinungsjahr/annéedepublication/añodepublicación/degreedate
	id/proquestdocumentid/proquestdokumentid/iddedocumentproquest/iddeldocumentodeproquest info/publicationinfo
	source/publicationtitle/titelderpublikation/titredepublication/títulodepublicación author/autor/auteur section
	subject/thema/sujet/materia type/documenttype/dokumententyp/typededocument/tipodedocumento
	language/languageofpublication links credit businessindexingterm location people companyorganization
	identifierkeyword classification publisher pages firstpage issn copyright database lastupdated`)

func isRule(line string) bool { return len(line) >= 50 && strings.Trim(line, "_ ") == "" }

func isProQuest(t *text) bool {
	return t.opensWith(isRule) && strings.Contains(strings.ToLower(t.data[:min(len(t.data), PieceSize)]), "proquest")
}

var documentCounter = pattern(`^\pL+ \d+ \pL+ \d+$`)

// closingLabels marks the paragraphs that may end an abstract or a full text, whose own may start like labels
// too: those from which nothing but labels leads on to the full text, or to the facts of publication.
func closingLabels(all []string) []bool {
	labels, last := make([]string, len(all)), map[string]int{}
	for i, paragraph := range all {
		labels[i], _ = cutLabel(paragraph, proQuestLabels())
		last[labels[i]] = i
	}
	text, facts := slices.Index(labels, "text"), len(all)
	for _, label := range []string{"id", "year", "date"} {
		if at, found := last[label]; found && at > text {
			facts = min(facts, at)
		}
	}
	closing := make([]bool, len(all)+1)
	closing[len(all)] = true
	for i, paragraph := range slices.Backward(all) {
		isLabelled := strings.Contains(paragraph[:min(len(paragraph), longestLabel)], ":") &&
			(i < text || !strings.Contains(paragraph, "\n"))
		closing[i] = i >= facts || i == text || isLabelled && closing[i+1]
	}
	return closing
}

func parseProQuest(lines []string) Record {
	all := slices.DeleteFunc(paragraphs(lines[1:]), documentCounter().MatchString)
	t := tags{}
	open, closing := "", closingLabels(all)
	for i, paragraph := range all {
		label, value := cutLabel(paragraph, proQuestLabels())
		switch {
		case i == 0:
		case label != "" && (open != "text" && open != "abstract" || closing[i]):
			open = label
			t[label] = append(t[label], value)
		case open == "text" || open == "abstract":
			t[open] = append(t[open], paragraph)
		}
	}
	if t.first("id", "date", "year", "info", "text", "title") == "" {
		return Record{} // the list of contents, or the closing notice
	}
	available := func(label string) string {
		value := strings.TrimSpace(strings.Join(t[label], "\n\n"))
		if len(value) < 40 && strings.Contains(value, " available") {
			return ""
		}
		return value
	}
	last := func(label string) string { return oneLine(cmp.Or(t[label][max(0, len(t[label])-1):]...)) }
	date := cmp.Or(last("date"), last("year"))
	if !dates.IsDate(date) {
		date = cmp.Or(withYear(date, last("year")), dateWithin().FindString(t.first("info")))
	}
	return Record{Fields: exported(last("id"), date, cmp.Or(last("title"), oneLine(all[0])),
		cmp.Or(available("text"), available("abstract")),
		Field{"source", last("source")}, Field{"authors", last("author")}, Field{"section", last("section")},
		Field{"subjects", last("subject")}, Field{"type", last("type")}, Field{"language", last("language")})}
}

var dateWithin = pattern(`\d\d? \pL+\.? \d{4}|\pL+\.? \d\d?, \d{4}`)
