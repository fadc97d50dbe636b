package topics

import (
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/hmm"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/kernel/distinct"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/topics/dense"
)

// wordPaths finds passages with a chain that may change its state at any word, as those of the textbook and of format 1 do.
type wordPaths struct {
	model   *Model
	decoder *hmm.Decoder[int32]

	// These hold a value for each known term of each article of the block.
	terms, states ragged[int32]
	posteriors    ragged[float32]
	segments      []segment
	scratch       []int32
	counter       distinct.Counter
}

func (m *Model) newWordPaths(odds *hmm.Odds) (*wordPaths, error) {
	decoder, err := m.decoder(odds)
	return &wordPaths{model: m, decoder: decoder}, err
}

// wordOdds are the tempered odds of each term in each theme, against the background state.
func (m *Model) wordOdds(ctx context.Context) (*hmm.Odds, error) {
	terms, k := len(m.Background), len(m.Themes)
	temper := func(s *state, term int) float32 { return float32(math.Exp(m.Labelling.OddsExponent * s.logOdds(term))) }
	background := m.backgroundState()
	inverses := make([]float32, terms)
	for term := range inverses {
		inverses[term] = 1 / temper(&background, term)
	}
	odds := make([]float32, terms*k)
	err := parallel.Ranges(ctx, k, 16, func(_, from, to int) {
		for j := from; j < to; j++ {
			theme := m.themeState(j)
			for term, inverse := range inverses {
				odds[term*k+j] = temper(&theme, term) * inverse
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return hmm.NewOdds(terms, k, func(term int, row []float32) { copy(row, odds[term*k:]) })
}

func (w *wordPaths) find(ctx context.Context, l *labeller, articles []ArticleLabel) ([]Passage, error) {
	w.terms.reset()
	for _, article := range l.block.Articles {
		w.scratch = corpus.AppendTerms(w.scratch[:0], article.Terms, len(w.model.Background))
		copy(w.terms.add(len(w.scratch)), w.scratch)
	}
	w.states.shapeLike(w.terms.rows)
	w.posteriors.shapeLike(w.terms.rows)
	if _, err := w.decoder.Viterbi(ctx, w.terms.rows, w.states.rows); err != nil {
		return nil, err
	}
	w.segments = w.segments[:0]
	scores := make([]float32, l.emissions.logOdds.Width)
	for i, words := range l.block.Articles {
		if terms := w.terms.rows[i]; len(terms) > 0 {
			kernel.Sum(scores, l.emissions.logOdds.Values, terms)
			articles[i].Theme = bestTheme(scores[:len(w.model.Themes)])
		}
		w.cut(i, words)
	}
	if _, err := w.decoder.Confidence(ctx, w.terms.rows, w.states.rows, w.posteriors.rows); err != nil {
		return nil, err
	}
	var passages []Passage
	for _, s := range w.segments {
		if s.state == 0 {
			continue
		}
		terms := w.terms.rows[s.article][s.firstTerm:s.endTerm]
		posteriors := w.posteriors.rows[s.article][s.firstTerm:s.endTerm]
		passages = append(passages, Passage{
			Article: int32(l.block.First + s.article), Theme: s.state,
			FirstWord: s.firstWord, Words: s.endWord - s.firstWord,
			Confidence: float32(min(1, dense.Sum64(posteriors)/float64(len(terms)))),
			Evidence:   l.emissions.evidence(terms, s.state, 0),
		})
	}
	return passages, nil
}

// A segment is a run of words that has one state: a passage in the making.
type segment struct {
	article            int // within the block
	state              int32
	firstWord, endWord int32
	firstTerm, endTerm int32 // among the article's known terms
}

// cut turns one article's path into segments that end where sentences do: a
// sentence takes the state of most of its terms. The path is rewritten to
// match.
func (w *wordPaths) cut(article int, words corpus.Words) {
	path := w.states.rows[article]
	next := segment{article: article}
	afterLong := false
	for i := range words.Sentences {
		next.firstWord, next.endWord = words.Sentences[i].FirstWord, words.SentenceEnd(i)
		next.firstTerm = next.endTerm
		sentence := words.Terms[next.firstWord:next.endWord]
		w.scratch = corpus.AppendTerms(w.scratch[:0], sentence, len(w.model.Background))
		next.endTerm += int32(len(w.scratch))
		// The archive breaks a sentence that reaches the limit, so the rest of it follows.
		long := len(sentence) >= w.model.Labelling.LongestSentence
		switch states := path[next.firstTerm:next.endTerm]; {
		case len(states) == 0: // joins a passage only by lying within it
		case long || afterLong:
			w.cutAtWords(next, words.Terms)
		default:
			next.state = w.commonest(states)
			for t := range states {
				states[t] = next.state
			}
			w.extend(next)
		}
		afterLong = long
	}
}

// cutAtWords follows the path through a sentence that is too long to be one.
// Words that are no known term go with the term before them.
func (w *wordPaths) cutAtWords(sentence segment, words []int32) {
	path := w.states.rows[sentence.article]
	run := sentence
	run.state = path[run.firstTerm]
	run.endTerm = run.firstTerm
	for word := sentence.firstWord; word < sentence.endWord; word++ {
		if term := words[word]; term < 0 || int(term) >= len(w.model.Background) {
			continue
		}
		if state := path[run.endTerm]; state != run.state {
			run.endWord = word
			w.extend(run)
			run.state = state
			run.firstWord, run.firstTerm = word, run.endTerm
		}
		run.endTerm++
	}
	run.endWord = sentence.endWord
	w.extend(run)
}

// extend appends a segment, or lengthens the last one if it has the same state.
func (w *wordPaths) extend(next segment) {
	if n := len(w.segments); n > 0 && w.segments[n-1].article == next.article && w.segments[n-1].state == next.state {
		w.segments[n-1].endWord, w.segments[n-1].endTerm = next.endWord, next.endTerm
		return
	}
	w.segments = append(w.segments, next)
}

// commonest is the state that a path holds longest; of equals, the first to get there.
func (w *wordPaths) commonest(path []int32) int32 {
	states, counts := w.counter.Count(path, 1+len(w.model.Themes))
	return states[slices.Index(counts, slices.Max(counts))]
}
