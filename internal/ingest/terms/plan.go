// Package terms gives each word of a draft its term. A [Plan] lists the candidates from a sample,
// codes and counts all the words, and then chooses the vocabulary from the exact counts.
package terms

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/hashed"
	"github.com/themeflow/themeflow/internal/corpus/stemming"
	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/ingest/boilerplate"
	"github.com/themeflow/themeflow/internal/ingest/draft"
	"github.com/themeflow/themeflow/internal/ingest/sample"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/language/dictionary"
)

const (
	defaultMaxTerms = 60_000
	// listedStopWords is how many of the commonest stop words are counted, for inspection.
	listedStopWords = 50
	// However full a base vocabulary is, one part in newWordParts of the room is left for new words.
	newWordParts = 10
	// Some candidates prove too rare or too common, so there are more than there is room for:
	// one part in spareParts more, and spareCandidates.
	spareParts      = 16
	spareCandidates = 1000
	// By default a term is in one stretch for each rootPerStretch of the square root of all stretches,
	// and in enough for the sample to expect leastSampledUses.
	rootPerStretch   = 40
	leastSampledUses = 8
	// atOnce is the number of forms or sentences in a piece of parallel work.
	atOnce = 4096
)

// Words are stored as codes: one each for Stop, Unknown and Joined, and then one
// for each candidate. What a candidate's code stands for is settled after the
// last word is written, when the counts are exact.
const (
	stopCode    = -1 - corpus.Stop
	unknownCode = -1 - corpus.Unknown
	joinedCode  = -1 - corpus.Joined
	firstCode   = joinedCode + 1
)

// A candidate is a word or phrase that is counted, to become a term or be removed.
type candidate struct {
	corpus.Entry
	// forced is true if it becomes a term as long as it occurs.
	forced bool
}

// Options are those of package ingest that bear on the vocabulary.
type Options struct {
	Keywords, KeepWords, StopWords []string
	MinCount, MaxTerms             int
	MaxShare                       float64
	NoPhrases, KeepBoilerplate     bool
	Base                           *corpus.Vocabulary
	// Founding counts the founding articles of the archive being extended, and is 0 for a new archive.
	Founding int
}

// A Plan says which code each word gets.
type Plan struct {
	stemming.Stemmer
	Options
	// coders have the tallies, once the draft is coded.
	coders     []coder
	candidates []candidate
	// inherited counts the first candidates, which are the base's terms and then its removed words.
	inherited int
	// Each candidate, and each start of a phrase, has a node under its key: in
	// single if it is one word, and in longer, which fits a processor's cache, if not.
	single, longer hashed.Table[node]
	// seconds has the second word of each phrase.
	seconds     hashed.Index
	compounds   []stemming.Compound
	compoundSet stemming.CompoundSet
	closedForms stemming.FormSet
	// boilerplate is nil if boilerplate is kept.
	boilerplate *boilerplate.Set
	listed      []corpus.Boilerplate
	// known has what each spelling in the sample is, so that those need no stemming.
	sampled hashed.Index
	known   []stemmed
	// spellings are those of new candidates, still to be counted. The first stands for all others.
	spellings []spelling
	// least is the fewest stretches that a term is in, out of all the stretches.
	least, stretches int
	// room is the most new terms.
	room int
}

type node struct {
	code int32 // 0 if only longer phrases are candidates
	// continues is true if a longer phrase starts this way.
	continues bool
	// closes is true if a hyphenated pair may be read as this word.
	closes bool
}

// stemmed is a word's stem and what it is on its own.
type stemmed struct {
	stem stemming.Stem
	code int32
	slot slot
}

// A slot is a word's position in the plan's spellings, times perSpelling, plus its places in phrases.
type slot uint32

const (
	firstInPhrase slot = 1 << iota
	secondInPhrase
	perSpelling
)

func (s slot) spelling() int { return int(s / perSpelling) }

// mayStartPhrase reports whether a word is the first of some phrase, and the next the second of some.
func mayStartPhrase(word, next slot) bool {
	return word&firstInPhrase != 0 && next&secondInPhrase != 0
}

func (p *Plan) lookup(stem stemming.Stem) stemmed {
	s := stemmed{stem: stem}
	if n := p.single.Find(uint64(stem)); n != nil {
		s.code = n.code
		if n.continues {
			s.slot = firstInPhrase
		}
	}
	if p.seconds.Find(uint64(stem)) >= 0 {
		s.slot |= secondInPhrase
	}
	if s.code == 0 && !stem.IsStop() {
		s.code = unknownCode
	}
	return s
}

// Codes is the number of codes.
func (p *Plan) Codes() int { return int(firstCode) + len(p.candidates) }

func (p *Plan) node(parts []stemming.Stem) *node {
	nodes := &p.longer
	if len(parts) == 1 {
		nodes = &p.single
	}
	n, _ := nodes.Add(stemming.KeyOf(parts))
	return n
}

// mark gives a word or phrase a code, unless it has one.
func (p *Plan) mark(parts []stemming.Stem, code int32) (marked bool) {
	for length := 1; length < len(parts); length++ {
		p.node(parts[:length]).continues = true
		p.seconds.Add(uint64(parts[1]))
	}
	n := p.node(parts)
	if n.code != 0 {
		return false
	}
	n.code = code
	return true
}

// markSpellings gives a candidate's code to the other ways of writing its compounds.
func (p *Plan) markSpellings(parts []stemming.Stem, code int32) {
	for _, spelling := range p.compoundSet.Spellings(parts) {
		p.mark(spelling, code)
		for i := range spelling {
			p.node(spelling[i : i+1]).closes = true
		}
	}
}

// add makes a candidate, unless there is one with its stems.
func (p *Plan) add(c candidate) {
	code := int32(p.Codes())
	if len(c.Parts) == 0 || !p.mark(c.Parts, code) {
		return
	}
	p.candidates = append(p.candidates, c)
	// Under a base, a new term must not take words away from the base's own.
	if p.inherited == 0 {
		p.markSpellings(c.Parts, code)
	}
}

func (p *Plan) setCompounds(compounds []stemming.Compound) {
	p.compounds = compounds
	p.compoundSet = stemming.NewCompoundSet(compounds)
}

// NewPlan learns the boilerplate, compounds and phrases from a sample, or takes those of the base, and lists the candidates.
func NewPlan(ctx context.Context, d *draft.Draft, l *language.Language, o Options) (*Plan, error) {
	p := &Plan{Options: o, least: o.MinCount, room: cmp.Or(o.MaxTerms, defaultMaxTerms)}
	if o.Base != nil {
		p.Stemmer = o.Base.Stemmer
	} else {
		p.Stemmer = stemming.New(l, tokens.NewPool(l, dictionary.For))
	}
	s, err := sample.Draw(ctx, d, &p.Stemmer)
	if err != nil {
		return nil, err
	}
	p.stretches = s.Stretches
	if err := p.addForeignStopWords(ctx, s); err != nil {
		return nil, err
	}
	if err := p.settleKeywords(ctx, d, s); err != nil {
		return nil, err
	}
	if o.Base != nil {
		p.inherit(o.Base)
	} else if err := p.learn(ctx, s); err != nil {
		return nil, err
	}
	p.listForeignStopWords()
	stems := countStems(s)
	if p.least == 0 {
		p.least = defaultLeast(s.Stretches+o.Founding, s.Rate)
		if o.Base == nil && isSparse(stems, p.least, s.Rate) {
			p.least = 1
		}
	}
	p.addWords(stems, s.Rate)
	if o.Base == nil {
		p.listClosedForms(s)
	}
	p.listSpellings(s)
	return p, nil
}

func (p *Plan) listSpellings(s *sample.Sample) {
	p.sampled = s.Keys
	p.known = make([]stemmed, len(s.Variants))
	p.spellings = make([]spelling, 1, 1+len(s.Variants))
	for i, v := range s.Variants {
		form := s.Forms[v.Unit/2].Word
		if len(p.Acronyms) > 0 {
			form = p.AsWritten(form, s.Spelling(int32(i)))
		}
		if p.known[i] = p.lookup(form.Stem); p.isNew(p.known[i].code) {
			p.known[i].slot += perSpelling * slot(len(p.spellings))
			p.spellings = append(p.spellings, spelling{text: shown(s.Spelling(int32(i)), form.Kind), code: p.known[i].code})
		}
	}
}

// listClosedForms lists the sample's forms of the candidates' words.
func (p *Plan) listClosedForms(s *sample.Sample) {
	for _, form := range s.Forms {
		if p.single.Find(uint64(form.Stem)) != nil {
			p.closedForms = append(p.closedForms, xxhash.Sum64String(form.Text))
		}
	}
	slices.Sort(p.closedForms)
	p.closedForms = slices.Compact(p.closedForms)
}

// isNew reports whether a code is that of a candidate that is not inherited.
func (p *Plan) isNew(code int32) bool { return int(code-firstCode) >= p.inherited }

func (p *Plan) inherit(base *corpus.Vocabulary) {
	for _, e := range slices.Concat(base.Terms, base.RemovedEntries) {
		p.mark(e.Parts, int32(p.Codes()))
		p.candidates = append(p.candidates, candidate{Entry: e})
	}
	p.inherited = len(p.candidates)
	p.setCompounds(base.Compounds)
	p.closedForms = base.ClosedForms
	for i, c := range p.candidates {
		p.markSpellings(c.Parts, firstCode+int32(i))
	}
	p.room = max(p.room-base.Len(), p.room/newWordParts)
	if p.listed = base.AllBoilerplate; !base.KeepsBoilerplate {
		p.boilerplate = boilerplate.NewSet(p.listed)
	}
}

type stemCount struct {
	stem  stemming.Stem
	count int32
}

// countStems leaves out numbers and links.
func countStems(s *sample.Sample) []stemCount {
	var counts hashed.Table[stemCount]
	counts.Reserve(len(s.Forms))
	for i, form := range s.Forms {
		if form.Kind == tokens.Plain || form.Kind == tokens.Acronym {
			c, _ := counts.Add(uint64(form.Stem))
			*c = stemCount{form.Stem, c.count + s.Counts[i]}
		}
	}
	return counts.Values
}

// defaultLeast grows with the root of the archive's size: 2 for a small one, 6 for
// 60,000 articles. It is never so low that a sample at the given rate could miss a term.
func defaultLeast(stretches int, rate float64) int {
	least := max(2, math.Sqrt(float64(stretches))/rootPerStretch)
	if rate < 1 {
		least = max(least, leastSampledUses/rate)
	}
	return int(math.Round(least))
}

// isSparse reports whether most of the words that are no stop words would be too rare.
func isSparse(stems []stemCount, least int, rate float64) bool {
	balance := 0
	for _, c := range stems {
		switch {
		case c.stem.IsStop():
		case float64(c.count) < float64(least)*rate:
			balance += int(c.count)
		default:
			balance -= int(c.count)
		}
	}
	return balance > 0
}

// addWords makes candidates of the stems that may be frequent enough, and of the commonest stop words.
func (p *Plan) addWords(stems []stemCount, rate float64) {
	least := float64(p.least)
	if rate < 1 {
		// Two standard deviations of the sample's count give the benefit of the doubt.
		least = least*rate - 2*math.Sqrt(least*rate*(1-rate))
	}
	stems = slices.DeleteFunc(stems, func(c stemCount) bool { return float64(c.count) < least })
	slices.SortFunc(stems, func(a, b stemCount) int { return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.stem, b.stem)) })
	parts := make([]stemming.Stem, len(stems))
	stopWords := 0
	end := p.inherited + p.room + p.room/spareParts + spareCandidates
	for i, c := range stems {
		parts[i] = c.stem
		switch {
		case len(p.candidates) >= end:
			return
		case !c.stem.IsStop():
			p.add(candidate{Entry: corpus.Entry{Parts: parts[i : i+1]}})
		case stopWords < listedStopWords && p.inherited == 0:
			p.add(candidate{Entry: corpus.Entry{Parts: parts[i : i+1], Removal: corpus.StopWord}})
			stopWords++
		}
	}
}
