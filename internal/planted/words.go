package planted

import (
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	backgroundWords = 8000
	themeWords      = 200
	sharedWords     = 600 // the background words that themes also use
	sharedPart      = 0.2
)

var stopWords = strings.Fields(`the of and to in a that is was for it with as on be by at this had not
	are but from or have an they which were there been has when who more if out so what its about into than them`)

// spell gives each number its own word. No English suffix ends in one of the
// final letters, so stemming leaves the words as they are.
func spell(n int) string {
	const (
		consonants = "bdfgklmnprstvz"
		vowels     = "aeiou"
		finals     = "bfkpvz"
		syllables  = len(consonants) * len(vowels)
		short      = syllables * syllables * len(finals) // words of two syllables
	)
	// 7919 is prime to short, so this shuffles the words and neighbours look unalike.
	digits := n % short * 7919 % short
	var word []byte
	add := func(syllable int) {
		word = append(word, consonants[syllable%len(consonants)], vowels[syllable/len(consonants)])
	}
	for rest := n / short; rest > 0; rest /= syllables {
		add(rest % syllables)
	}
	add(digits % syllables)
	add(digits / syllables % syllables)
	return string(append(word, finals[digits/syllables/syllables]))
}

// garble appends a misreading of word: one letter wrong and one too many. The
// wrong letter is in no made-up word, so the result is none of them.
func garble(text []byte, word string, random *rand.Rand) []byte {
	const strangers = "chjqwxy"
	start := len(text)
	text = append(text, word...)
	text[start+random.IntN(len(word))] = strangers[random.IntN(len(strangers))]
	return slices.Insert(text, start+random.IntN(len(word)), byte('a'+random.IntN(26)))
}

// A zipf maps evenly drawn numbers to ranks, rank r having weight 1/(r+offset).
type zipf [1 << 16]uint16

func newZipf(ranks int, offset float64) *zipf {
	var total float64
	for rank := range ranks {
		total += 1 / (float64(rank) + offset)
	}
	table := new(zipf)
	rank, reached := 0, 1/offset
	for i := range table {
		for reached < total*(float64(i)+0.5)/float64(len(table)) {
			rank++
			reached += 1 / (float64(rank) + offset)
		}
		table[i] = uint16(rank)
	}
	return table
}

func (z *zipf) probability(rank int) float64 {
	from, _ := slices.BinarySearch(z[:], uint16(rank))
	to, _ := slices.BinarySearch(z[:], uint16(rank+1))
	return float64(to-from) / float64(len(z))
}

// A lexicon holds the made-up words, each list by rank.
type lexicon struct {
	background []string
	themes     [][][]string // by theme−1, then period
}

func newLexicon(s Spec) lexicon {
	random := rand.New(rand.NewPCG(s.Seed, 0))
	spelled := 0
	fresh := func() string {
		spelled++
		return spell(spelled)
	}
	l := lexicon{background: make([]string, backgroundWords)}
	for rank := range l.background {
		l.background[rank] = fresh()
	}
	for _, theme := range s.Themes {
		words := make([]string, themeWords)
		for rank, shared := range random.Perm(sharedWords)[:themeWords] {
			if rank > 0 && random.Float64() < sharedPart {
				words[rank] = l.background[shared]
			} else {
				words[rank] = fresh()
			}
		}
		byPeriod := make([][]string, s.Periods)
		for period := range byPeriod {
			if period > 0 && theme.Drift > 0 {
				words = slices.Clone(words)
				for _, rank := range random.Perm(themeWords)[:int(theme.Drift*themeWords)] {
					words[rank] = fresh()
				}
			}
			byPeriod[period] = words
		}
		l.themes = append(l.themes, byPeriod)
	}
	return l
}
