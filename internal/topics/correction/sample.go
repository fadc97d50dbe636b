// Package correction estimates the share of an archive's words that coders would have given to each
// theme: the model's share, plus its mean error on a coded sample of known design.
package correction

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/topics"
)

// A Sample is coded text that was drawn from an archive with known chances. It is stored with a result.
type Sample struct {
	Frame Frame `json:"frame"`
	// Taught says that the model learnt from these units, so that only its cross-validated labels may be compared with them.
	// The design of such a sample is the user's word, and is checked.
	Taught bool `json:"taught"`
	// Choices holds, for each fitted theme's number, the answer that stood for it: its own number,
	// that of the theme that it was merged into when the coders worked, or 0 if they could not choose it.
	Choices []int32 `json:"choices"`
	Units   []Unit  `json:"units"`
}

// A Unit is a whole article, or a range of its words, with what the coders made of it.
type Unit struct {
	// Article is the hash of the article's id, which outlasts an update.
	Article uint64 `json:"article"`
	// FirstWord and Words count all words, as in a [topics.Passage]. Words is 0 for the whole article.
	FirstWord int32 `json:"first_word,omitempty"`
	Words     int32 `json:"words,omitempty"`
	// Probability is the chance that these words had to be drawn and coded. It is 0 in a
	// sample whose units all had the same chance. Units of unequal chances leave out reprints, which count with their originals.
	// Where samples of several designs share the weight, it is divided by its own sample's share, and so may pass 1.
	Probability float64 `json:"probability,omitempty"`
	// Stratum tells apart the parts of the archive that were sampled separately, such as each theme's passages and the background.
	Stratum int32 `json:"stratum,omitempty"`
	// Answers holds each coder's choice, as a fitted theme's number, or 0 for none.
	Answers []int32 `json:"answers"`
}

// A Frame is the articles that a sample was drawn from.
type Frame struct {
	Articles int `json:"articles"`
	// IDs hashes their ids, in order.
	IDs uint64 `json:"ids"`
}

// FrameOf is the frame of the articles whose ids have these hashes.
func FrameOf(ids []uint64) Frame {
	data, _ := binary.Append(nil, binary.LittleEndian, ids) // they have a fixed size
	return Frame{Articles: len(ids), IDs: xxhash.Sum64(data)}
}

// OfCodebook takes the examples that a model learnt from as a simple random sample of the archive.
// Examples on the same words are one unit.
func OfCodebook(a *corpus.Archive, book topics.Codebook, m *topics.Model) (*Sample, error) {
	ids, err := a.IDHashes()
	if err != nil {
		return nil, err
	}
	s := &Sample{Frame: FrameOf(ids), Taught: true, Choices: make([]int32, len(m.Themes)+1)}
	for code := range book.Codes {
		theme := m.ThemeOf(int32(code + 1))
		s.Choices[theme] = theme
	}
	type place struct{ article, first, words int32 }
	units := map[place]int{}
	placesOf := map[int32][]corpus.Place{}
	for _, e := range book.Examples {
		at := place{article: e.Article}
		if !e.Whole() {
			if placesOf[e.Article] == nil {
				if placesOf[e.Article], err = a.Places(int(e.Article)); err != nil {
					return nil, err
				}
			}
			first, end := corpus.Place{Start: e.Start, End: e.End}.Touches(placesOf[e.Article])
			if end <= first {
				continue
			}
			at = place{e.Article, first, end - first}
		}
		if _, found := units[at]; !found {
			units[at] = len(s.Units)
			s.Units = append(s.Units, Unit{Article: ids[e.Article], FirstWord: at.first, Words: at.words})
		}
		unit := &s.Units[units[at]]
		unit.Answers = append(unit.Answers, m.ThemeOf(e.Code))
	}
	return s, nil
}
