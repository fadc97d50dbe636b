package topics

import (
	"cmp"
	"slices"

	"github.com/themeflow/themeflow/corpus"
)

// A short passage says little by itself. So its evidence is pooled with so many words'
// worth of its article's, and an article's with so many of its era's.
const articleWords, eraWords = 60, 10

// calibrate notes how much evidence the passages of each era typically have.
func (m *Model) calibrate(passages []Passage, infos []corpus.Info) {
	if len(m.Eras) == 0 {
		return
	}
	type weighed struct {
		evidence float32
		words    int32
	}
	byEra, words := make([][]weighed, len(m.Eras)), make([]int, len(m.Eras))
	const mostPassages = 50_000 // are looked at
	for i := 0; i < len(passages); i += 1 + len(passages)/mostPassages {
		p := passages[i]
		era := eraOf(m.Eras, infos[p.Article].Date)
		byEra[era] = append(byEra[era], weighed{p.Evidence, p.Words})
		words[era] += int(p.Words)
	}
	for era, all := range byEra {
		slices.SortFunc(all, func(a, b weighed) int { return cmp.Compare(a.evidence, b.evidence) })
		for i, below := 0, 0; 2*below < words[era]; i++ {
			m.Eras[era].Evidence = all[i].evidence
			below += int(all[i].words)
		}
	}
}

// withoutWeak removes the passages that are not surely about their theme, in place.
func (m *Model) withoutWeak(passages []Passage, infos []corpus.Info) []Passage {
	if m.Options.Textbook {
		return passages
	}
	if !m.Reading.BySentence {
		return slices.DeleteFunc(passages, func(p Passage) bool { return p.Evidence < float32(m.Reading.Margin) })
	}
	kept := passages[:0]
	for rest := passages; len(rest) > 0; {
		article, n := rest[0].Article, 0
		typical := m.Eras[eraOf(m.Eras, infos[article].Date)].Evidence
		sum, words := eraWords*typical, float32(eraWords)
		for ; n < len(rest) && rest[n].Article == article; n++ {
			sum += rest[n].Evidence * float32(rest[n].Words)
			words += float32(rest[n].Words)
		}
		for _, p := range rest[:n] {
			pooled := (p.Evidence*float32(p.Words) + articleWords*sum/words) / (float32(p.Words) + articleWords)
			if p.Evidence > float32(m.Reading.Margin) && pooled >= float32(m.Reading.RelativeMargin)*typical {
				kept = append(kept, p)
			}
		}
		rest = rest[n:]
	}
	return kept
}
