package format

import (
	"slices"
	"strings"
)

var lexisNexisCounter = pattern(`(?i)^(?:FOCUS - )?(?:\d+ \pL+ \d+ do[ck]ument\pL*|do[ck]umento? \d+ \pL+ \d+)$`)

// startsLexisNexis finds lines such as "1 of 10 DOCUMENTS", which part the articles of the older Nexis text files.
func startsLexisNexis(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) > 12 && len(line) < 40 && strings.ContainsAny(line, "0123456789") && lexisNexisCounter().MatchString(line)
}

func isLexisNexis(t *text) bool {
	lines := t.headLines()
	at := slices.IndexFunc(lines, startsLexisNexis)
	return t.isProse() && at >= 0 && slices.ContainsFunc(lines[at:min(len(lines), at+20)], isDateLine)
}

func openLexisNexis(t *text) (Content, error) {
	return t.export("LexisNexis", atLine(startsLexisNexis), parseLexisNexis), nil
}

// parseLexisNexis reads: source and date (centred), headline, labels, text, labels, copyright (centred).
func parseLexisNexis(lines []string) Record {
	all := paragraphs(lines[1:])
	// Labels are in capitals, and only known ones count, as speakers in a transcript have the same form.
	label := func(paragraph string, table map[string]string) string {
		found, _ := cutLabel(paragraph, table)
		if name, _, _ := strings.Cut(paragraph, ":"); found == "" || name != strings.ToUpper(name) {
			return ""
		}
		return found
	}
	centred := func(paragraph string) bool { return strings.HasPrefix(paragraph, "     ") }
	head := all[:min(len(all), 6)]
	date := slices.IndexFunc(head[min(1, len(head)):], isDateLine) + 1
	if len(all) == 0 || !isDateLine(all[date]) {
		return Record{Fields: nexisFields("", "", "", all, nil)}
	}
	start := date + 1
	for start < len(all) && centred(all[start]) {
		start++
	}
	isHeader := func(paragraph string) bool { return label(paragraph, nexisHeader()) != "" }
	titleLength := slices.IndexFunc(all[start:min(len(all), start+4)], isHeader)
	if titleLength < 0 {
		titleLength = min(1, len(all)-start)
	}
	title := strings.Join(all[start:start+titleLength], " ")
	for start += titleLength; start < len(all) && isHeader(all[start]); start++ {
		if found, value := cutLabel(all[start], nexisHeader()); found == "body" && value != "" {
			all[start] = value
			break
		}
	}
	end := start
	for end < len(all) && label(all[end], nexisTrailer()) == "" && (end < len(all)-1 || !isCopyright(all[end])) {
		end++
	}
	source := ""
	if date > 0 {
		source = all[date-1]
	}
	return Record{Fields: nexisFields(all[date], title, source, all[start:end], slices.Concat(all[:start], all[end:]))}
}
