package terms

import (
	"context"
	"maps"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/stemming"
	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/ingest/sample"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/parallel"
)

// Another language's function words are left out if it has this many sentences, and this share of them.
const (
	leastForeignSentences = 3
	leastForeignShare     = 0.0005
)

// addForeignStopWords makes stop words of the other languages' function words, in the stemmer and in the sample.
// Under a base, those that are its terms stay so.
func (p *Plan) addForeignStopWords(ctx context.Context, s *sample.Sample) error {
	l := p.Language
	if l.Code == language.Undetermined || l.IsFirstEdition() {
		return nil
	}
	written := make([]string, len(s.Forms))
	lists := make([]language.Set, len(s.Forms))
	err := parallel.Ranges(ctx, len(s.Forms), atOnce, func(_, from, to int) {
		for i := from; i < to; i++ {
			if form := &s.Forms[i]; form.Kind == tokens.Plain {
				written[i] = l.Bare(l.Fold(s.Spelling(form.Variant)))
				lists[i] = language.Listing(written[i])
			}
		}
	})
	if err != nil {
		return err
	}
	languages, err := sentenceLanguages(ctx, s, l.Set(), lists)
	if err != nil {
		return err
	}
	foreign := map[string]bool{}
	maps.Copy(foreign, p.Foreign)
	inTerms := stemsIn(p.Base)
	for word := range usedAsForeign(s, l.Set(), written, lists, languages) {
		if !inTerms[p.StemOf(word, tokens.Plain)] {
			foreign[word] = true
		}
	}
	p.Foreign = foreign
	for i, word := range written {
		if foreign[word] {
			s.Forms[i].Word = p.Word(word, tokens.Plain)
		}
	}
	return nil
}

// usedAsForeign gives the words that the held articles use mostly as function words of other languages than their own.
// It must go by use, since the German "war" and the French "son" are words in English too.
func usedAsForeign(s *sample.Sample, own language.Set, written []string, lists, languages []language.Set) map[string]int {
	sentences := map[language.Set]int{}
	for _, found := range languages {
		if found.IsOne() && found != own {
			sentences[found]++
		}
	}
	var present language.Set
	for found, count := range sentences {
		if count >= leastForeignSentences && float64(count) >= leastForeignShare*float64(len(languages)) {
			present |= found
		}
	}
	if present == 0 {
		return nil
	}
	lead := map[string]int{}
	for i, found := range languages {
		for _, form := range s.Words[s.Sentences[i]:s.Sentences[i+1]] {
			switch {
			case lists[form]&present == 0 || s.Forms[form].Stem.IsStop():
			case lists[form]&present&found != 0:
				lead[written[form]]++
			case found != 0 || own == 0: // without a stop list, the archive's own language shows in no sentence
				lead[written[form]]--
			}
		}
	}
	maps.DeleteFunc(lead, func(_ string, lead int) bool { return lead <= 0 })
	return lead
}

func sentenceLanguages(ctx context.Context, s *sample.Sample, own language.Set, lists []language.Set) ([]language.Set, error) {
	languages := make([]language.Set, len(s.Sentences)-1)
	return languages, parallel.Ranges(ctx, len(languages), atOnce, func(_, from, to int) {
		var sentence []language.Set
		for i := from; i < to; i++ {
			sentence = sentence[:0]
			for at := s.Sentences[i]; at < s.Sentences[i+1]; at++ {
				if s.Marks[at]&tokens.Cased == 0 {
					sentence = append(sentence, lists[s.Words[at]])
				}
			}
			languages[i] = language.OfSentence(sentence, own)
		}
	})
}

// stemsIn gives those of all the terms. A nil vocabulary has none.
func stemsIn(v *corpus.Vocabulary) map[stemming.Stem]bool {
	if v == nil {
		return nil
	}
	stems := make(map[stemming.Stem]bool, len(v.Terms))
	for _, e := range v.Terms {
		for _, stem := range e.Parts {
			stems[stem] = true
		}
	}
	return stems
}

// listForeignStopWords has them counted, so that the user can see what was left out.
func (p *Plan) listForeignStopWords() {
	for _, word := range slices.Sorted(maps.Keys(p.Foreign)) {
		p.add(candidate{Entry: corpus.Entry{Parts: []stemming.Stem{p.StemOf(word, tokens.Plain)}, Removal: corpus.ForeignStopWord}})
	}
}
