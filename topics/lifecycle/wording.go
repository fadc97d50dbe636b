package lifecycle

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
)

const (
	wordsShown = 10
	mostEras   = 6
)

// addWordings follows each theme's words through time.
func (in *labelled) addWordings(ctx context.Context, a *corpus.Archive, r *Result) error {
	vocabulary, err := a.Vocabulary()
	if err != nil {
		return err
	}
	mostRuns := max(1, MaxWordings/max(1, len(in.themes)))
	step := (len(r.Periods) + mostRuns - 1) / mostRuns
	var runs []Stretch
	for from := 0; from < len(r.Periods); from += step {
		runs = append(runs, Stretch{from, min(len(r.Periods), from+step) - 1})
	}
	excerpts := in.chooseExcerpts(r.dates, len(r.Periods), step, wordBudget)
	if err := in.readExcerpts(ctx, a, excerpts); err != nil {
		return err
	}
	byTheme := make([][]*excerpt, len(in.themes))
	for i, e := range excerpts {
		theme := in.position[in.labels.Passages[e.passage].Theme]
		byTheme[theme] = append(byTheme[theme], &excerpts[i])
	}
	rarity := rarities(vocabulary)
	readers := make([]*wordReader, parallel.Workers())
	return parallel.Ranges(ctx, len(in.themes), 1, func(worker, theme, _ int) {
		if readers[worker] == nil {
			readers[worker] = newWordReader(vocabulary, rarity)
		}
		own := byTheme[theme]
		slices.SortFunc(own, func(a, b *excerpt) int { return int(cmp.Or(a.first-b.first, a.passage-b.passage)) })
		r.Cycles[theme].Wording = readers[worker].follow(own, runs)
		r.Cycles[theme].Eras = readers[worker].follow(own, eras(own))
	})
}

// rarities holds -ln p(term | archive).
func rarities(v *corpus.Vocabulary) []float32 {
	rarity, total := make([]float32, v.Len()), int64(0)
	for term := range int32(v.Len()) {
		total += v.Count(term)
	}
	for term := range rarity {
		rarity[term] = float32(math.Log(float64(total) / float64(max(1, v.Count(int32(term))))))
	}
	return rarity
}

// eras cuts excerpts, in order of time, into runs of periods with about equal
// numbers of words. No cut falls within the periods that one date covers.
func eras(excerpts []*excerpt) (stretches []Stretch) {
	const leastPassages = 15
	total := 0
	for _, e := range excerpts {
		total += int(e.words)
	}
	wanted := max(1, min(mostEras, len(excerpts)/leastPassages))
	read, quantile := 0, -1
	for i := 0; i < len(excerpts); {
		run, words := Stretch{int(excerpts[i].first), int(excerpts[i].last)}, 0
		for ; i < len(excerpts) && int(excerpts[i].first) <= run.To; i++ {
			run.To, words = max(run.To, int(excerpts[i].last)), words+int(excerpts[i].words)
		}
		if middle := (read + words/2) * wanted / max(1, total); middle > quantile {
			stretches, quantile = append(stretches, run), middle
		}
		stretches[len(stretches)-1].To = run.To
		read += words
	}
	return stretches
}

// A usage counts the terms of some passages.
type usage struct {
	byTerm []termUse
	used   []int32
	// passages and terms count all that was read, and originals the passages that are no reprints.
	passages, terms, originals int
}

type termUse struct {
	count int32
	// holders counts the original passages that have the term, of which latest is the last.
	holders, latest int32
}

func (u *usage) reset() {
	for _, term := range u.used {
		u.byTerm[term] = termUse{}
	}
	*u = usage{byTerm: u.byTerm, used: u.used[:0]}
}

func (u *usage) add(e *excerpt) {
	u.passages++
	u.terms += len(e.terms)
	holder := int32(0)
	if !e.reprint {
		u.originals++
		holder = 1
	}
	n, mark := len(u.used), int32(u.passages)
	used := slices.Grow(u.used, len(e.terms))[:n+len(e.terms)]
	// Sign bits stand in for tests, which would be mispredicted half of the time.
	for _, term := range e.terms {
		use := &u.byTerm[term]
		used[n] = term
		n += int(uint32(use.count-1) >> 31)
		use.count++
		use.holders += holder & ((use.latest - mark) >> 31)
		use.latest = mark
	}
	u.used = used[:n]
}

// clearlyMore reports whether twice the share of u's passages hold the term as of other's, beyond noise.
func (u *usage) clearlyMore(term int32, other *usage) bool {
	here := trials{float64(u.byTerm[term].holders), float64(u.originals)}
	there := trials{float64(other.byTerm[term].holders), float64(other.originals)}
	return here.share() >= 2*there.share() && differ(here, there) < 0.001
}

// A wordReader makes wordings on one goroutine.
type wordReader struct {
	vocabulary  *corpus.Vocabulary
	rarity      []float32
	logs        [1024]float32
	now, before usage
}

func newWordReader(v *corpus.Vocabulary, rarity []float32) *wordReader {
	w := &wordReader{vocabulary: v, rarity: rarity}
	w.now.byTerm, w.before.byTerm = make([]termUse, v.Len()), make([]termUse, v.Len())
	for n := range w.logs {
		w.logs[n] = float32(math.Log(float64(n)))
	}
	return w
}

// follow makes the wording of each stretch that has terms. An excerpt counts only
// in a stretch that holds all of its date, so a word never shows where it may not occur.
func (w *wordReader) follow(excerpts []*excerpt, stretches []Stretch) (wordings []Wording) {
	for _, stretch := range stretches {
		w.now.reset()
		for ; len(excerpts) > 0 && int(excerpts[0].first) <= stretch.To; excerpts = excerpts[1:] {
			if int(excerpts[0].last) <= stretch.To {
				w.now.add(excerpts[0])
			}
		}
		if w.now.terms == 0 {
			continue
		}
		wording := Wording{Stretch: stretch, Passages: w.now.passages, Terms: w.now.terms, Words: w.telling()}
		if len(wordings) > 0 {
			wording.Entering = clearlyMore(wording.Words, &w.now, &w.before)
			wording.Leaving = clearlyMore(wordings[len(wordings)-1].Words, &w.before, &w.now)
		}
		wordings = append(wordings, wording)
		w.now, w.before = w.before, w.now
	}
	return wordings
}

func clearlyMore(words []Word, here, there *usage) (texts []string) {
	for _, word := range words {
		if here.clearlyMore(word.Term, there) {
			texts = append(texts, word.Text)
		}
	}
	return texts
}

// telling ranks terms by n·ln(p(term | here) / p(term | archive)). The count n is
// at most three for each passage that holds the term, so that one long passage does not decide.
func (w *wordReader) telling() []Word {
	type scored struct {
		term  int32
		score float32
	}
	best := make([]scored, 0, wordsShown)
	logTerms := w.log(int32(w.now.terms))
	for _, term := range w.now.used {
		use := w.now.byTerm[term]
		// The floor keeps an order where a theme is the whole archive and every ratio is 1.
		score := float32(min(use.count, 3*max(1, use.holders))) * max(0.01, w.log(use.count)-logTerms+w.rarity[term])
		at := len(best)
		for at > 0 && (score > best[at-1].score || score == best[at-1].score && term < best[at-1].term) {
			at--
		}
		if at < wordsShown {
			best = slices.Insert(best[:min(len(best), wordsShown-1)], at, scored{term, score})
		}
	}
	words := make([]Word, len(best))
	for i, b := range best {
		words[i] = Word{b.term, w.vocabulary.Word(b.term), int(w.now.byTerm[b.term].count)}
	}
	return words
}

func (w *wordReader) log(n int32) float32 {
	if int(n) < len(w.logs) {
		return w.logs[n]
	}
	return float32(math.Log(float64(n)))
}
