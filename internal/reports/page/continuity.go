package page

import (
	"fmt"

	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// rewordingFindings words the large changes of wording.
func (b *builder) rewordingFindings() (findings []finding) {
	const large = 0.3 // of a theme's passages
	for _, line := range b.Stack {
		r := line.Events.Rewording
		if r == nil || r.Size() < large || b.weak(line) {
			continue
		}
		f := b.curveFinding("New wording", line, r.Late)
		f.Sentence, f.size = say("{} {}", themeName(line), b.rewordingClause(r)), r.Size()*line.Events.Share
		findings = append(findings, f)
	}
	return findings
}

// rewordingClause says what a theme spoke of, with the counts of the first word on each side.
func (b *builder) rewordingClause(r *lifecycle.Rewording) sentence {
	text := func(w lifecycle.ChangedWord) string { return w.Text }
	earlier, later := r.Earlier[0], r.Later[0]
	return say("spoke of {} {}, and of {} {}. The share of its passages with a form of {} went from {} to {}, and with {} from {} to {}.",
		quotedWords(each(r.Earlier, text)), b.tabled.during(r.Early), quotedWords(each(r.Later, text)), b.tabled.during(r.Late),
		quotedWord(earlier.Text), percent(earlier.Early), percent(earlier.Late),
		quotedWord(later.Text), percent(later.Early), percent(later.Late))
}

func quotedWord(word string) piece { return piece{Text: fmt.Sprintf("“%s”", clipWord(word))} }

func quotedWords(words []string) sentence { return listed(each(words, quotedWord)) }
