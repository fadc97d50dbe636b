package story

import (
	"embed"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Each line of a strand's file is a sentence pattern, in which {a|b} is a choice
// and <name> a choice from lists.txt. A line may start with "title: ", or with
// "early: " or "late: " to keep it to one half of the strand's life.
//
//go:embed text
var text embed.FS

var choice = regexp.MustCompile(`\{[^}]*\}|<[a-z]+>`)

// A writer fills in patterns.
type writer struct {
	random *rand.Rand
	// patterns holds each file's lines by their label, which is "" for most.
	patterns map[string]map[string][]string
}

func newWriter(random *rand.Rand) *writer {
	w := &writer{random, map[string]map[string][]string{}}
	labelled := regexp.MustCompile(`(?m)^(?:([a-z]+): )?([^#\n].*)$`)
	files, _ := text.ReadDir("text") // embedded, so it cannot fail
	for _, file := range files {
		content, _ := text.ReadFile("text/" + file.Name())
		byLabel := map[string][]string{}
		for _, line := range labelled.FindAllStringSubmatch(string(content), -1) {
			byLabel[line[1]] = append(byLabel[line[1]], strings.TrimSpace(line[2]))
		}
		w.patterns[strings.TrimSuffix(file.Name(), ".txt")] = byLabel
	}
	return w
}

func (w *writer) title(s *strand) string {
	titles := w.patterns[s.name]["title"]
	return w.fill(titles[w.random.IntN(len(titles))])
}

// paragraph writes sentences from different patterns.
func (w *writer) paragraph(s *strand, month, sentences int) string {
	patterns := slices.Concat(w.patterns[s.name][""], w.patterns[s.name][s.stage(month)])
	written := make([]string, sentences)
	for i, pattern := range w.random.Perm(len(patterns))[:sentences] {
		written[i] = w.fill(patterns[pattern])
	}
	return strings.Join(written, " ")
}

func (w *writer) fill(pattern string) string {
	filled := choice.ReplaceAllStringFunc(pattern, func(slot string) string {
		choices := slot[1 : len(slot)-1]
		if slot[0] == '<' {
			choices = w.patterns["lists"][choices][0]
		}
		options := strings.Split(choices, "|")
		return options[w.random.IntN(len(options))]
	})
	return strings.ToUpper(filled[:1]) + filled[1:]
}
