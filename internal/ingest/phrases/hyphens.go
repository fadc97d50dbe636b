package phrases

import (
	"context"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/internal/corpus/hashed"
	"github.com/themeflow/themeflow/internal/corpus/stemming"
	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/ingest/sample"
	"github.com/themeflow/themeflow/internal/parallel"
)

// leastHyphenShare of a pair's uses with a hyphen, and not a space, make it one word
// though the archive never closes it. The closed spelling may come with an update.
const leastHyphenShare = 0.8

// A hyphenation is two forms of the sample that meet with a hyphen between.
type hyphenation struct {
	left, right int32
	stemming.SpelledCompound
	// closes is false if the closed word is no spelling of the two.
	closes bool
	// form is that of the closed word, or 0 if the two stay apart.
	form int32
	// uses are shared with the other forms of the same stems.
	uses *compoundUses
}

// A hyphen is one that may be dropped. It stands before the held word at, in the stretch that starts at another.
type hyphen struct {
	at, stretch int32
	pair        uint64
}

// compoundUses counts the ways in which the held articles write the halves of a compound.
type compoundUses struct {
	hyphenated spread
	// open counts the uses with a space, and unlike those of them in a form that closes to no attested word.
	open, unlike atomic.Int32
	// attested is true if the archive has the closed spelling of one of the hyphenated forms.
	attested bool
}

// A hyphenFinder decides which hyphenated pairs of the held articles are one word.
type hyphenFinder struct {
	*sample.Sample
	attested Attestation
	// pairs are in order of first use, and hyphens in that of the text.
	pairs   hashed.Table[hyphenation]
	hyphens []hyphen
	uses    map[[2]stemming.Stem]*compoundUses
}

// CloseHyphens makes one word of each hyphenated pair of the held articles whose closed spelling is
// attested and, if byHabit, of those that are usually hyphenated. No barred word becomes half of one.
// It returns the compounds whose open spelling is the same word too.
func CloseHyphens(ctx context.Context, s *sample.Sample, stemmer *stemming.Stemmer, attested Attestation,
	barred map[stemming.Stem]bool, byHabit bool) (compounds []stemming.Compound, err error) {
	f := hyphenFinder{Sample: s, attested: attested, uses: map[[2]stemming.Stem]*compoundUses{}}
	f.listHyphens()
	err = parallel.Ranges(ctx, len(f.pairs.Values), 256, func(_, from, to int) {
		for i := from; i < to; i++ {
			h := &f.pairs.Values[i]
			h.SpelledCompound, h.closes = stemmer.Close(s.Forms[h.left].Word, s.Forms[h.right].Word)
		}
	})
	if err != nil {
		return nil, err
	}
	f.countHyphenated()
	if err := f.countOpen(ctx); err != nil {
		return nil, err
	}
	for i := range f.pairs.Values {
		h := &f.pairs.Values[i]
		uses := h.uses
		isHabit := byHabit && uses.isHabit() && attested.Allows(h.Closed) && (!h.Left.IsStop() || !h.Right.IsStop())
		isBarred := !barred[h.Whole] && (barred[h.Left] || barred[h.Right])
		if !h.closes || isBarred || !uses.attested && !isHabit {
			continue
		}
		h.form = s.AddForm(h.Closed)
		if !attested.hasStem(h.Whole) || 2*uses.unlike.Load() <= uses.open.Load() {
			compounds = append(compounds, h.Compound)
		}
	}
	f.rewrite()
	return compounds, nil
}

func (u *compoundUses) isHabit() bool {
	return u.hyphenated.stretches >= leastPhraseStretches &&
		float64(u.hyphenated.uses) >= leastHyphenShare*float64(u.hyphenated.uses+u.open.Load())
}

func (f *hyphenFinder) listHyphens() {
	for from, to := range f.HeldStretches {
		for at := from; at < to; at++ {
			if !stemming.IsHyphenated(f.Marks, int(at)) {
				continue
			}
			if left, right := f.Words[at-1], f.Words[at]; stemming.MayClose(f.Marks, int(at), f.Forms[left].Stem, f.Forms[right].Stem) {
				pair := uint64(left)<<32 | uint64(right)
				h, _ := f.pairs.Add(pair)
				h.left, h.right = left, right
				f.hyphens = append(f.hyphens, hyphen{at, from, pair})
			}
		}
	}
}

func (f *hyphenFinder) countHyphenated() {
	for i := range f.pairs.Values {
		h := &f.pairs.Values[i]
		if f.uses[h.Halves()] == nil {
			f.uses[h.Halves()] = &compoundUses{}
		}
		h.uses = f.uses[h.Halves()]
		h.uses.attested = h.uses.attested || h.closes && f.attested.hasForm(h.Closed.Text)
	}
	for _, use := range f.hyphens {
		if uses := f.pairs.Find(use.pair).uses; !stemming.InChain(f.Marks, int(use.at)) {
			uses.hyphenated = uses.hyphenated.plus(use.stretch)
		}
	}
}

// countOpen passes over most of the pairs that would stay apart in any case.
func (f *hyphenFinder) countOpen(ctx context.Context) error {
	lefts, rights := map[stemming.Stem]bool{}, map[stemming.Stem]bool{}
	for halves, uses := range f.uses {
		if uses.attested || uses.isHabit() {
			lefts[halves[0]], rights[halves[1]] = true, true
		}
	}
	isLeft, isRight := formsOf(f.Sample, lefts), formsOf(f.Sample, rights)
	return parallel.Ranges(ctx, len(f.Words), wordsAtOnce, func(_, from, to int) {
		for at := max(1, from); at < to; at++ {
			if !isRight[f.Words[at]] || !isLeft[f.Words[at-1]] || f.Marks[at]&tokens.Joint != tokens.Spaced {
				continue
			}
			left, right := &f.Forms[f.Words[at-1]], &f.Forms[f.Words[at]]
			if uses := f.uses[[2]stemming.Stem{left.Stem, right.Stem}]; uses != nil {
				uses.open.Add(1)
				if !f.attested.hasForm(left.Text + right.Text) {
					uses.unlike.Add(1)
				}
			}
		}
	})
}

// rewrite puts the closed word in the place of each chosen pair, from the left.
func (f *hyphenFinder) rewrite() {
	var kept, read int32
	sentences := f.Sentences
	keepUpTo := func(end int32) {
		for ; len(sentences) > 0 && sentences[0] <= end; sentences = sentences[1:] {
			sentences[0] -= read - kept
		}
		copy(f.Words[kept:], f.Words[read:end])
		copy(f.Marks[kept:], f.Marks[read:end])
		kept += end - read
	}
	for _, use := range f.hyphens {
		if form := f.pairs.Find(use.pair).form; form != 0 && use.at > read {
			keepUpTo(use.at)
			f.Words[kept-1] = form
			f.Counts[form]++
			read = use.at + 1
		}
	}
	keepUpTo(int32(len(f.Words)))
	f.Words, f.Marks = f.Words[:kept], append(f.Marks[:kept], tokens.Apart)
}

// Attestation says which words an archive has.
type Attestation struct{ forms, stems *hashed.Index }

// Add attests a word.
func (a Attestation) Add(word stemming.Word) {
	a.forms.Add(xxhash.Sum64String(word.Text))
	a.stems.Add(uint64(word.Stem))
}

func (a Attestation) hasForm(text string) bool { return a.forms.Find(xxhash.Sum64String(text)) >= 0 }

func (a Attestation) hasStem(stem stemming.Stem) bool { return a.stems.Find(uint64(stem)) >= 0 }

// Allows reports whether a closed word is either in the archive or unlike all that are.
// One that merely shares a stem is often another word: week ended is no weekend.
func (a Attestation) Allows(closed stemming.Word) bool {
	return a.hasForm(closed.Text) || !a.hasStem(closed.Stem)
}

// Attested gives the words of a sample.
func Attested(s *sample.Sample) Attestation {
	a := Attestation{&hashed.Index{}, &hashed.Index{}}
	a.forms.Reserve(len(s.Forms))
	a.stems.Reserve(len(s.Forms))
	for _, form := range s.Forms {
		a.Add(form.Word)
	}
	return a
}

// formsOf tells of each form whether it has one of some stems.
func formsOf(s *sample.Sample, stems map[stemming.Stem]bool) []bool {
	has := make([]bool, len(s.Forms))
	for i := range s.Forms {
		has[i] = stems[s.Forms[i].Stem]
	}
	return has
}
