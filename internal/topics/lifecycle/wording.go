package lifecycle

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
)

type themeWordings struct {
	byRun, byEra []Wording
	// eraTerms are the most distinctive terms of all the eras, each once.
	eraTerms []int32
}

// wordings follows each theme's words through time.
func (in *labelled) wordings(ctx context.Context, a *corpus.Archive, periods int) ([]themeWordings, error) {
	vocabulary, err := a.Vocabulary()
	if err != nil {
		return nil, err
	}
	mostRuns := max(1, mostWordings/max(1, len(in.themes)))
	step := (in.bulk.length() + mostRuns - 1) / mostRuns
	var runs []Stretch
	for from := 0; from < periods; from += step {
		runs = append(runs, Stretch{from, min(periods, from+step) - 1})
	}
	excerpts := in.chooseExcerpts(periods, step, wordBudget)
	if err := in.readExcerpts(ctx, a, excerpts); err != nil {
		return nil, err
	}
	byTheme := make([][]*excerpt, len(in.themes))
	for i, e := range excerpts {
		theme := in.position[in.labels.Passages[e.passage].Theme]
		byTheme[theme] = append(byTheme[theme], &excerpts[i])
	}
	rarity := rarities(vocabulary)
	readers := make([]*wordReader, parallel.Workers())
	wordings := make([]themeWordings, len(in.themes))
	return wordings, parallel.Ranges(ctx, len(in.themes), 1, func(worker, theme, _ int) {
		if readers[worker] == nil {
			readers[worker] = newWordReader(vocabulary, rarity)
		}
		own := byTheme[theme]
		slices.SortFunc(own, func(a, b *excerpt) int { return int(cmp.Or(a.first-b.first, a.passage-b.passage)) })
		wordings[theme] = readers[worker].follow(own, runs, eras(own, runs, step))
	})
}

// rarities holds -ln p(term | archive).
func rarities(v *corpus.Vocabulary) []float32 {
	rarity := make([]float32, v.Len())
	var total int64
	for term := range int32(v.Len()) {
		total += v.Count(term)
	}
	for term := range rarity {
		rarity[term] = float32(math.Log(float64(total) / float64(max(1, v.Count(int32(term))))))
	}
	return rarity
}

// eras cuts excerpts, in order of time, into stretches of whole runs with about equal numbers of words.
// No cut falls within one date, and stray passages before and after are left out.
func eras(excerpts []*excerpt, runs []Stretch, step int) (stretches []Stretch) {
	total := 0
	for _, e := range excerpts {
		total += int(e.words)
	}
	wanted := max(1, min(mostEras, len(excerpts)/leastPassages))
	read, quantile := 0, -1
	for i := 0; i < len(excerpts); {
		piece := runs[int(excerpts[i].first)/step]
		words := 0
		for ; i < len(excerpts) && int(excerpts[i].first) <= piece.To; i++ {
			piece.To = max(piece.To, runs[int(excerpts[i].last)/step].To)
			words += int(excerpts[i].words)
		}
		if strayOneIn*(read+words) > total && strayOneIn*(total-read) > total {
			if middle := (read + words/2) * wanted / total; middle > quantile {
				stretches = append(stretches, piece)
				quantile = middle
			}
			stretches[len(stretches)-1].To = piece.To
		}
		read += words
	}
	return stretches
}

// A track makes a series of wordings, each compared with the one before.
type track struct {
	now, before usage
	wordings    []Wording
}

// A wordReader makes wordings on one goroutine.
type wordReader struct {
	vocabulary *corpus.Vocabulary
	rarity     []float32
	logs       [1024]float32
	runs, eras track
}

func newWordReader(v *corpus.Vocabulary, rarity []float32) *wordReader {
	w := &wordReader{vocabulary: v, rarity: rarity}
	for _, u := range []*usage{&w.runs.now, &w.runs.before, &w.eras.now, &w.eras.before} {
		u.byTerm = make([]termUse, v.Len())
	}
	for n := range w.logs {
		w.logs[n] = float32(math.Log(float64(n)))
	}
	return w
}

// follow makes the wording of each run and each era that has terms. An excerpt counts only
// in a stretch that holds all of its date, so a word never shows where it may not occur.
func (w *wordReader) follow(excerpts []*excerpt, runs, eras []Stretch) themeWordings {
	w.runs.wordings, w.eras.wordings = nil, nil
	var eraTerms []int32
	for _, run := range runs {
		inEra := len(eras) > 0 && eras[0].From <= run.From
		for ; len(excerpts) > 0 && int(excerpts[0].first) <= run.To; excerpts = excerpts[1:] {
			if int(excerpts[0].last) <= run.To {
				w.runs.now.add(excerpts[0])
			} else if inEra {
				w.eras.now.add(excerpts[0])
			}
		}
		if inEra {
			w.eras.now.merge(&w.runs.now)
			if eras[0].To == run.To {
				for _, word := range w.distinctive(&w.eras.now, wordsTried) {
					eraTerms = append(eraTerms, word.Term)
				}
				w.finish(&w.eras, eras[0])
				eras = eras[1:]
			}
		}
		w.finish(&w.runs, run)
	}
	slices.Sort(eraTerms)
	return themeWordings{w.runs.wordings, w.eras.wordings, slices.Compact(eraTerms)}
}

// finish turns what a track has counted into a wording, and starts the next.
func (w *wordReader) finish(t *track, stretch Stretch) {
	if t.now.terms > 0 {
		wording := Wording{Stretch: stretch, Passages: t.now.passages, Terms: t.now.terms}
		wording.Words = w.distinctive(&t.now, wordsShown)
		if len(t.wordings) > 0 {
			earlier := t.wordings[len(t.wordings)-1].Words
			wording.Entering = t.now.clearlyMore(without(wording.Words, earlier), &t.before)
			wording.Leaving = t.before.clearlyMore(without(earlier, wording.Words), &t.now)
		}
		t.wordings = append(t.wordings, wording)
		t.now, t.before = t.before, t.now
	}
	t.now.reset()
}

// without gives those of some words that are not among others.
func without(words, others []Word) []Word {
	return slices.DeleteFunc(slices.Clone(words), func(word Word) bool {
		return slices.ContainsFunc(others, func(other Word) bool { return other.Text == word.Text })
	})
}

// distinctive ranks terms by n·ln(p(term | here) / p(term | archive)). The count n is capped for each passage.
func (w *wordReader) distinctive(u *usage, most int) []Word {
	type scored struct {
		term  int32
		score float32
	}
	best := make([]scored, 0, most)
	logTerms := w.log(int32(u.terms))
	for _, term := range u.used {
		use := u.byTerm[term]
		n := min(use.count, usesPerPassage*max(1, use.originals))
		score := float32(n) * max(leastLogRatio, w.log(use.count)-logTerms+w.rarity[term])
		at := len(best)
		for at > 0 && (score > best[at-1].score || score == best[at-1].score && term < best[at-1].term) {
			at--
		}
		if at < most {
			best = slices.Insert(best[:min(len(best), most-1)], at, scored{term, score})
		}
	}
	words := make([]Word, len(best))
	for i, b := range best {
		words[i] = Word{b.term, w.vocabulary.Word(b.term), int(u.byTerm[b.term].count)}
	}
	return words
}

func (w *wordReader) log(n int32) float32 {
	if int(n) < len(w.logs) {
		return w.logs[n]
	}
	return float32(math.Log(float64(n)))
}
