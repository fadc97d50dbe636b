package topics

import (
	"context"
	"slices"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/hmm"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

// Label finds the passages of every article. The archive must be the fitted
// one, or have been read with the fitted one's vocabulary as its Base.
func (m *Model) Label(ctx context.Context, a *corpus.Archive) (*Labels, error) {
	e, err := m.emissions(ctx)
	if err != nil {
		return nil, err
	}
	return m.label(ctx, e, a)
}

func (m *Model) label(ctx context.Context, e *emissions, a *corpus.Archive) (*Labels, error) {
	chain, err := m.chain(e)
	if err != nil {
		return nil, err
	}
	task := progress.Start(ctx, "Labelling", int64(a.Blocks()))
	defer task.Done()

	labels := &Labels{Articles: make([]ArticleLabel, a.Len())}
	labellers, passages := make([]*labeller, parallel.Workers()), make([][]Passage, a.Blocks())
	err = parallel.For(ctx, a.Blocks(), func(worker, block int) (err error) {
		if labellers[worker] == nil {
			decoder, err := chain.NewDecoder()
			if err != nil {
				return err
			}
			labellers[worker] = &labeller{model: m, emissions: e, archive: a, decoder: decoder, scores: make([]float32, e.width)}
		}
		defer task.Add(1)
		passages[block], err = labellers[worker].label(ctx, block, labels.Articles)
		return err
	})
	if err != nil {
		return nil, err
	}
	labels.Passages = slices.Concat(passages...)
	return labels, nil
}

// A labeller labels block after block, on one goroutine.
type labeller struct {
	model     *Model
	emissions *emissions
	archive   *corpus.Archive
	decoder   *hmm.Decoder[int32]

	block corpus.Block
	// These hold a value for each known term of each article of the block.
	terms, states ragged[int32]
	posteriors    ragged[float32]
	stretches     []stretch
	scores        []float32
}

// A ragged array has rows of any length in one reusable piece of memory.
type ragged[T any] struct {
	rows   [][]T
	values []T
}

func (r *ragged[T]) shapeLike(rows [][]int32, total int) {
	r.rows, r.values = r.rows[:0], slices.Grow(r.values[:0], total)[:total]
	rest := r.values
	for _, row := range rows {
		r.rows, rest = append(r.rows, rest[:len(row)]), rest[len(row):]
	}
}

func (l *labeller) label(ctx context.Context, block int, articles []ArticleLabel) ([]Passage, error) {
	if err := l.archive.ReadWords(block, &l.block); err != nil {
		return nil, err
	}
	l.observe()
	if _, err := l.decoder.Viterbi(ctx, l.terms.rows, l.states.rows); err != nil {
		return nil, err
	}
	l.stretches = l.stretches[:0]
	for i, words := range l.block.Articles {
		articles[l.block.First+i] = ArticleLabel{l.bestTheme(l.terms.rows[i]), l.cut(i, words)}
	}
	if _, err := l.decoder.Confidence(ctx, l.terms.rows, l.states.rows, l.posteriors.rows); err != nil {
		return nil, err
	}
	return l.passages()
}

// observe lists the block's known terms. Other words say nothing for or against
// any state, so that garbled text does not pass for background.
func (l *labeller) observe() {
	words := 0
	for _, article := range l.block.Articles {
		words += len(article.Terms)
	}
	values := slices.Grow(l.terms.values[:0], words)
	l.terms.rows = l.terms.rows[:0]
	for _, article := range l.block.Articles {
		first := len(values)
		values = corpus.AppendTerms(values, article.Terms, len(l.model.Background))
		l.terms.rows = append(l.terms.rows, values[first:])
	}
	l.terms.values = values
	l.states.shapeLike(l.terms.rows, len(values))
	l.posteriors.shapeLike(l.terms.rows, len(values))
}

// bestTheme is the theme whose state is likeliest to have emitted all the terms.
func (l *labeller) bestTheme(terms []int32) int32 {
	if len(terms) == 0 {
		return 0
	}
	kernel.Sum(l.scores, l.emissions.logOdds, terms)
	scores := l.scores[:len(l.model.Themes)]
	return int32(1 + slices.Index(scores, slices.Max(scores)))
}
