package topics

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/corpus"
)

const (
	listedWords    = 60 // of a theme
	candidateWords = 20 // for its name
	namingWords    = 3
)

// leading returns the positions of the n largest positive values, largest first.
func leading(values []float32, n int) []int32 {
	byValue := func(a, b int32) int { return cmp.Or(cmp.Compare(values[b], values[a]), cmp.Compare(a, b)) }
	var best []int32
	var least float32
	for i, value := range values {
		if value <= least {
			continue
		}
		if best = append(best, int32(i)); len(best) == 2*n {
			slices.SortFunc(best, byValue)
			best, least = best[:n], values[best[n-1]]
		}
	}
	slices.SortFunc(best, byValue)
	return best[:min(n, len(best))]
}

// Words lists the most probable terms of a distribution, 60 at most.
func Words(vocabulary *corpus.Vocabulary, probabilities []float32) []Word {
	var words []Word
	for _, term := range leading(probabilities, listedWords) {
		words = append(words, Word{term, vocabulary.Word(term), float64(probabilities[term])})
	}
	return words
}

// Name joins a distribution's three most telling terms, by p × ln(p / background).
func Name(vocabulary *corpus.Vocabulary, probabilities, background []float32) string {
	return nameOf(Words(vocabulary, probabilities), probabilities, background)
}

// nameOf chooses among the first words by √(p f) × ln(f / background), where f is
// the frequency of all their uses. It passes over a term that shares a word with one already chosen.
func nameOf(words []Word, frequencies, background []float32) string {
	telling := func(w Word) float64 {
		f := float64(frequencies[w.Term])
		return math.Sqrt(w.Probability*f) * math.Log(max(1, f/float64(background[w.Term])))
	}
	words = slices.Clone(words[:min(len(words), candidateWords)])
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Compare(telling(b), telling(a)) })
	var chosen, used []string
	for _, word := range words {
		parts := strings.Fields(strings.ToLower(word.Text))
		if slices.ContainsFunc(parts, func(part string) bool { return slices.ContainsFunc(used, sameRoot(part)) }) {
			continue
		}
		chosen, used = append(chosen, word.Text), append(used, parts...)
		if len(chosen) == namingWords {
			break
		}
	}
	return strings.Join(chosen, ", ")
}

// sameRoot matches a word itself, and the same with a short ending: "rate", "rates".
func sameRoot(word string) func(string) bool {
	return func(other string) bool {
		short, long := word, other
		if len(short) > len(long) {
			short, long = long, short
		}
		return short == long || len(long)-len(short) <= min(3, len(short)-2) && strings.HasPrefix(long, short)
	}
}
