package format

import (
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/names"
)

// The labels before and after a Nexis article's text, with their translations.
var (
	nexisHeader = labelTable(`authors/byline/autor/auteur section/rubrik/rubrique/sección length/länge/longueur/longitud/lengte
		dateline highlight/encart headline source series guests anchors distribution body`)
	nexisTrailer = labelTable(`loaded/loaddate/update/datechargement/fechadecarga language/sprache/langue/idioma/taal
		type/publicationtype/publikationstyp/typepublication/documenttype graphic/grafik/graphique
		subjects/subject/thema/sujet journalcode/zeitungscode/coderevue correction correctiondate notes geographic
		company organization industry person url`)
)

var (
	nexisBody     = strings.Fields("body textkorper corps cuerpo corpo")
	nexisSections = strings.Fields(`graphic grafik graphique grafico classification klassifikation klassifizierung
		clasificacion classificatie notes correction`)
	nexisEnd = strings.Fields(`endofdocument endedesdokuments findudocument findeldocumento finedeldocumento fimdodocumento
		eindevandocument eindevanhetdocument`)
)

// isHeading reports whether a paragraph is nothing but one of the listed headings.
func isHeading(paragraph string, list []string) bool {
	return len(paragraph) < 40 && len(paragraph) > 3 && slices.Contains(list, names.Key(paragraph))
}

var startsWithDate = pattern(`^\s*(?:\pL+\.?,?\s+){0,2}\d`)

// isDateLine reports whether a line starts with a date that has a month, as a headline with a number in it does not.
func isDateLine(line string) bool {
	line = firstLine(line)
	return dates.IsWritten(line) && startsWithDate().MatchString(line) && !isCopyright(line) &&
		!strings.HasPrefix(line, "Correction")
}

func isCopyright(paragraph string) bool {
	return strings.HasPrefix(strings.TrimSpace(paragraph), "Copyright ")
}

// nexisFields reads the labels among the paragraphs around a text. Without a date, the day of loading stands in.
func nexisFields(date, title, source string, body, labelled []string) []Field {
	t := tags{}
	for _, paragraph := range labelled {
		for _, table := range [...]map[string]string{nexisHeader(), nexisTrailer()} {
			if label, value := cutLabel(paragraph, table); label != "" {
				t[label] = append(t[label], oneLine(value))
			}
		}
	}
	if title == "" || title == "No Headline In Original" {
		title = t.first("headline")
	}
	if at := loadDateAt(labelled); date == "" && at < len(labelled) {
		_, date = cutLabel(labelled[at], nexisTrailer())
	}
	return exported("", firstLine(date), oneLine(title), strings.Join(body, "\n\n"), Field{"source", oneLine(source)},
		Field{"authors", t.first("authors")}, Field{"section", t.first("section")}, Field{"dateline", t.first("dateline")},
		Field{"standfirst", t.first("highlight")}, Field{"language", t.first("language")}, Field{"type", t.first("type")})
}

func isNexisEnd(paragraph string) bool { return isHeading(paragraph, nexisEnd) }

func isBodyHeading(paragraph string) bool { return isHeading(paragraph, nexisBody) }

// nexisLabel is "" for a paragraph that starts with none of the header's labels.
func nexisLabel(paragraph string) string {
	label, _ := cutLabel(paragraph, nexisHeader())
	return label
}

// mostNexisLabels is how many paragraphs of labels may stand before the text.
const mostNexisLabels = 12

func startsNexisLabels(paragraph string) bool {
	return nexisLabel(paragraph) == "length" || isCopyright(paragraph)
}

// isNexisUni reports whether paragraphs have Nexis Uni's header labels and then its heading "Body".
func isNexisUni(all []string) bool {
	at := slices.IndexFunc(all, isBodyHeading)
	return at > 0 && slices.ContainsFunc(all[max(0, at-mostNexisLabels):at], startsNexisLabels) &&
		(slices.ContainsFunc(all[max(0, at-20):at], isDateLine) || slices.ContainsFunc(all[at:], isNexisEnd))
}

// parseNexisUni reads paragraphs that are not blank.
func parseNexisUni(all []string) (records []Record) {
	for len(all) > 0 {
		end := slices.IndexFunc(all, isNexisEnd)
		record := Record{Number: len(records) + 1}
		if end < 0 {
			if end = len(all); !isNexisUni(all) {
				break
			}
		}
		record.Fields = nexisUniArticle(all[:end])
		records = append(records, record)
		all = all[min(end+1, len(all)):]
	}
	return records
}

// nexisUniArticle works back from the labels, since a cover page may come
// first and a headline may look like a date: headline, source, date, labels, text.
func nexisUniArticle(all []string) []Field {
	isLabel := func(paragraph string) bool { return nexisLabel(paragraph) != "" }
	body := slices.IndexFunc(all, isBodyHeading)
	if body < 0 {
		body = slices.IndexFunc(all, isCopyright)
		for body >= 0 && body+1 < len(all) && isLabel(all[body+1]) {
			body++
		}
	}
	labels := body
	for i := body; i >= max(0, body-mostNexisLabels); i-- {
		if startsNexisLabels(all[i]) {
			labels = i
		}
	}
	date := labels
	for date >= 0 && !isDateLine(all[date]) {
		date--
	}
	written := ""
	if date >= 0 {
		written = all[date]
	} else {
		// A notice of a correction may stand in the date's place.
		date = labels
		if date > 0 && strings.HasPrefix(all[date-1], "Correction") {
			date--
		}
	}
	if date < 1 {
		return nexisFields("", "", "", all, nil)
	}
	title := all[:date-1]
	if len(title) > 3 {
		title = title[len(title)-1:]
	}
	// A highlight of several paragraphs runs on to the next label or the text.
	var header []string
	for _, paragraph := range all[date : body+1] {
		last := len(header) - 1
		if last >= 0 && nexisLabel(header[last]) == "highlight" && !isLabel(paragraph) && !isBodyHeading(paragraph) {
			header[last] += " " + paragraph
		} else {
			header = append(header, paragraph)
		}
	}
	text := all[body+1:]
	end := loadDateAt(text)
	isSection := func(paragraph string) bool { return isHeading(paragraph, nexisSections) }
	if section := slices.IndexFunc(text[:end], isSection); section >= 0 {
		end = section
	}
	return nexisFields(written, strings.Join(title, " "), all[date-1], text[:end], slices.Concat(header, text[end:]))
}

// isLoadDate tells the German label "UPDATE: 4. März 2020" from a paragraph of news that starts with that word.
func isLoadDate(paragraph string) bool {
	const longestDate = 40
	label, value := cutLabel(paragraph, nexisTrailer())
	return label == "loaded" && len(value) < longestDate && isDateLine(value)
}

// loadDateAt is the place of the last load date, or else the end.
func loadDateAt(all []string) int {
	for i, paragraph := range slices.Backward(all) {
		if isLoadDate(paragraph) {
			return i
		}
	}
	return len(all)
}

func isNexisUniText(t *text) bool {
	return t.isProse() && strings.Contains(t.data, "Copyright ") && isNexisUni(nonBlank(splitLines(t.data, t.newline)))
}

func openNexisUniText(t *text) (Content, error) {
	return t.whole("Nexis Uni", export, func(data string) ([]Record, error) {
		if strings.Count(data, t.newline) > maxLines {
			return nil, errLines
		}
		return parseNexisUni(nonBlank(splitLines(data, t.newline))), nil
	})
}
