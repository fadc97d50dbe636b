package format

import (
	"slices"
	"strings"
)

// A reply repeats the messages before it, which would then count many times.

var (
	// endOfMessage starts what follows the writer's own words: an earlier message, a list's note of an attachment, or a digital signature.
	endOfMessage = pattern(`^\s*-{4,} ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original|next part|BEGIN PGP SIGNATURE) ?-{4,}`)
	attribution  = pattern(`(?i)(?:wrote|writes|said|schrieb|écrit|escribió|scritto|schreef|skrev)\b.*:$`)
)

func isQuoted(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, " |"), ">")
}

// ownWords gives a message without the lines that it quotes and without its signature.
func ownWords(message string) string {
	var kept []string
	hasWords := false
	for line := range strings.Lines(message) {
		line = strings.TrimRight(line, "\r\n")
		if hasWords && strings.Contains(line, "----") && endOfMessage().MatchString(line) {
			break
		}
		if !isQuoted(line) {
			kept, hasWords = append(kept, line), hasWords || strings.TrimSpace(line) != ""
			continue
		}
		for len(kept) > 0 && strings.TrimSpace(kept[len(kept)-1]) == "" {
			kept = kept[:len(kept)-1]
		}
		if last := len(kept) - 1; last >= 0 && strings.HasSuffix(strings.TrimSpace(kept[last]), ":") && attribution().MatchString(strings.TrimSpace(kept[last])) {
			kept = kept[:last]
		}
		kept = append(kept, "")
	}
	const longestSignature = 15 // lines
	from := max(0, len(kept)-longestSignature)
	if at := slices.Index(kept[from:], "-- "); at >= 0 {
		kept = kept[:from+at]
	}
	return strings.Join(paragraphs(kept), "\n\n")
}

// mailPageText gives the text of a message in HTML, without what mail programs mark as quoted.
func mailPageText(markup string) (string, error) {
	return htmlText(markup, "blockquote[type=cite], blockquote.gmail_quote, .gmail_attr, .gmail_signature, .moz-cite-prefix, .moz-signature")
}
