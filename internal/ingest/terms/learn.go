package terms

import (
	"context"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/stemming"
	"github.com/themeflow/themeflow/internal/ingest/boilerplate"
	"github.com/themeflow/themeflow/internal/ingest/phrases"
	"github.com/themeflow/themeflow/internal/ingest/sample"
)

// termsPerPhrase leaves most of a vocabulary's room to single words.
const termsPerPhrase = 10

// A learner gathers what a new archive's plan has besides single words.
type learner struct {
	*Plan
	attested phrases.Attestation
	// named are the user's words and phrases.
	named []candidate
	// barred has the words that no learnt phrase may hold, since it could take all their uses.
	barred map[stemming.Stem]bool
	found  []stemming.Compound
}

// learn adds the user's words, and the sample's boilerplate, compounds and phrases.
func (p *Plan) learn(ctx context.Context, s *sample.Sample) (err error) {
	if !p.KeepBoilerplate {
		if p.listed, err = boilerplate.Find(ctx, s); err != nil {
			return err
		}
		p.boilerplate = boilerplate.NewSet(p.listed)
		boilerplate.Blank(s, p.boilerplate)
	}
	l := learner{Plan: p, attested: phrases.Attested(s), barred: map[stemming.Stem]bool{}}
	l.addEntries(s, slices.Concat(p.Keywords, p.KeepWords), candidate{forced: true})
	l.addEntries(s, p.StopWords, candidate{Entry: corpus.Entry{Removal: corpus.ListedByUser}})
	closed, err := phrases.CloseHyphens(ctx, s, &p.Stemmer, l.attested, l.barred, !p.NoPhrases)
	if err != nil {
		return err
	}
	l.found = append(l.found, closed...)
	var learnt []phrases.Phrase
	if !p.NoPhrases {
		s.MergeSpellings()
		if learnt, err = phrases.Find(ctx, s, l.barred, p.MinCount); err != nil {
			return err
		}
		learnt = learnt[:min(len(learnt), p.room/termsPerPhrase)]
		l.addClosedSpellings(learnt)
	}
	p.setCompounds(stemming.DistinctCompounds(l.found))
	for _, c := range l.named {
		p.add(c)
	}
	for _, found := range learnt {
		if !slices.ContainsFunc(p.compoundSet.Spellings(found.Parts), l.hasBarred) {
			p.add(candidate{Entry: corpus.Entry{Parts: found.Parts}, forced: true})
		}
	}
	return nil
}

// addEntries makes a candidate like c of each of the user's entries.
func (l *learner) addEntries(s *sample.Sample, entries []string, c candidate) {
	for _, text := range entries {
		words, compounds := l.Entry(text)
		c.Word, c.Parts = strings.TrimSpace(text), stemming.StemsOf(words)
		l.named = append(l.named, c)
		for _, spelled := range compounds {
			if l.attested.Allows(spelled.Closed) {
				l.found = append(l.found, spelled.Compound)
				words = append(words, spelled.Closed)
			}
		}
		for _, word := range words {
			l.barred[word.Stem] = l.barred[word.Stem] || c.forced || len(c.Parts) == 1
			// The user's spelling is evidence as the archive's is.
			l.attested.Add(word)
			s.AddForm(word)
		}
	}
}

// addClosedSpellings makes a compound of each phrase of two words, as its commonest form allows.
func (l *learner) addClosedSpellings(learnt []phrases.Phrase) {
	met := map[[2]stemming.Stem]bool{}
	for _, found := range learnt {
		if len(found.Words) != 2 || met[[2]stemming.Stem(found.Parts)] {
			continue
		}
		met[[2]stemming.Stem(found.Parts)] = true
		if c, ok := l.Close(found.Words[0], found.Words[1]); ok && !c.Whole.IsStop() && l.attested.Allows(c.Closed) {
			l.found = append(l.found, c.Compound)
		}
	}
}

func (l *learner) hasBarred(parts []stemming.Stem) bool {
	return slices.ContainsFunc(parts, func(part stemming.Stem) bool { return l.barred[part] })
}
