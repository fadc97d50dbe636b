package topics

import (
	"iter"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/kernel/distinct"
)

// sentencesOf gives the first word and the end of each sentence, or of each piece of text that has none.
func sentencesOf(words corpus.Words) iter.Seq2[int32, int32] {
	return func(yield func(first, end int32) bool) {
		afterLong := false
		for i, sentence := range words.Sentences {
			first, end := sentence.FirstWord, words.SentenceEnd(i)
			long := end-first >= tokens.LongestSentence
			for (long || afterLong) && end-first >= 2*pieceWords {
				cut := first + pieceWords
				for cut < end-1 && words.Terms[cut] == corpus.Joined {
					cut++
				}
				if !yield(first, cut) {
					return
				}
				first = cut
			}
			if !yield(first, end) {
				return
			}
			afterLong = long
		}
	}
}

// A text holds sentences as the model sees them: each as its distinct terms, since a word that
// is repeated says little more than it did the first time. No sentence is empty.
type text struct {
	terms []int32
	ends  []int32 // of each sentence, in terms
	runs  []run
}

// A run is a sequence for the hidden Markov model: the sentences [first, end), which follow one another in one article.
type run struct {
	article, era int32
	first, end   int
	// skipped counts the article's earlier sentences.
	skipped int32
}

func (t *text) reset() { t.terms, t.ends, t.runs = t.terms[:0], t.ends[:0], t.runs[:0] }

// span gives the terms of the sentences [first, end).
func (t *text) span(first, end int) []int32 {
	if first == 0 {
		return t.terms[:t.ends[end-1]]
	}
	return t.terms[t.ends[first-1]:t.ends[end-1]]
}

func (t *text) sentence(i int) []int32 { return t.span(i, i+1) }

// startRun makes the sentences that are added next a new run.
func (t *text) startRun(r run) {
	r.first, r.end = len(t.ends), len(t.ends)
	t.runs = append(t.runs, r)
}

// wordBounds are the words [first, end) of an article.
type wordBounds struct{ first, end int32 }

func (b wordBounds) length() int32 { return max(0, b.end-b.first) }

func (b wordBounds) shared(other wordBounds) wordBounds {
	return wordBounds{max(b.first, other.first), min(b.end, other.end)}
}

// addArticle makes a run of an article's sentences that have a term, if there is one, and appends their words to bounds.
func (t *text) addArticle(r run, words corpus.Words, lister *termLister, bounds []wordBounds) []wordBounds {
	earlier := len(bounds)
	for first, end := range sentencesOf(words) {
		terms := lister.of(words.Terms[first:end])
		if len(terms) == 0 {
			continue
		}
		if len(bounds) == earlier {
			t.startRun(r)
		}
		t.add(terms)
		bounds = append(bounds, wordBounds{first, end})
	}
	return bounds
}

// add appends a sentence of distinct terms to the last run.
func (t *text) add(terms []int32) {
	t.terms = append(t.terms, terms...)
	t.ends = append(t.ends, int32(len(t.terms)))
	t.runs[len(t.runs)-1].end++
}

// passages gives the bounds of each series of a run's sentences that have one state.
func (r run) passages(states []int32) iter.Seq2[int, int] {
	return func(yield func(first, end int) bool) {
		first := r.first
		for end := first + 1; end <= r.end; end++ {
			if end < r.end && states[end] == states[first] {
				continue
			}
			if !yield(first, end) {
				return
			}
			first = end
		}
	}
}

// A termLister finds the distinct terms among words. It serves one goroutine.
type termLister struct {
	known  int
	terms  []int32
	lister distinct.Lister
}

// of returns memory that holds until the next call.
func (l *termLister) of(words []int32) []int32 {
	l.terms = corpus.AppendTerms(l.terms[:0], words, l.known)
	return l.lister.Append(l.terms[:0], l.terms, l.known)
}
