package lifecycle

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

// An excerpt is a passage that is read for the wordings.
type excerpt struct {
	terms   []int32
	passage int32
	// first and last are the periods that its date covers.
	first, last int32
	words       int32
	reprint     bool
}

// chooseExcerpts takes every passage if all fit in the budget. If not, it takes evenly spaced
// ones from each theme in each run of step periods, thinning only the largest of these cells.
func (in *labelled) chooseExcerpts(periods, step, budget int) []excerpt {
	runs := (periods + step - 1) / step
	cell := func(article, theme int32) int {
		return in.position[theme]*runs + in.dateOf(article).From/step
	}
	sizes := make([]int, len(in.themes)*runs)
	for _, p := range in.labels.Passages {
		sizes[cell(p.Article, p.Theme)] += int(p.Words) + excerptCost
	}
	excerpts := make([]excerpt, 0, min(len(in.labels.Passages), budget/excerptCost))
	quota := budget
	for i, size := range slices.Sorted(slices.Values(sizes)) {
		if even := budget / (len(sizes) - i); size > even {
			quota = even
			break
		}
		budget -= size
	}
	owed := make([]int, len(sizes))
	for i, p := range in.labels.Passages {
		c := cell(p.Article, p.Theme)
		if owed[c] >= 0 {
			date := in.dateOf(p.Article)
			reprint := in.infos[p.Article].Original != p.Article
			excerpts = append(excerpts, excerpt{nil, int32(i), int32(date.From), int32(date.To), p.Words, reprint})
			owed[c] -= sizes[c]
		}
		owed[c] += quota
	}
	return excerpts
}

// readExcerpts fills in their terms.
func (in *labelled) readExcerpts(ctx context.Context, a *corpus.Archive, excerpts []excerpt) error {
	task := progress.Start(ctx, "Following words", int64(a.Blocks()))
	defer task.Done()
	blocks, scratch := make([]corpus.Block, parallel.Workers()), make([][]int32, parallel.Workers())
	// The search reads only passage numbers, since other workers are writing their excerpts' terms.
	firstFrom := func(article int) int {
		return sort.Search(len(excerpts), func(i int) bool { return excerpts[i].passage >= in.starts[article] })
	}
	return parallel.For(ctx, a.Blocks(), func(worker, b int) error {
		defer task.Add(1)
		from, to := a.BlockRange(b)
		own := excerpts[firstFrom(from):firstFrom(to)]
		if len(own) == 0 {
			return nil
		}
		block := &blocks[worker]
		if err := a.ReadTerms(b, block); err != nil {
			return err
		}
		terms := scratch[worker][:0]
		for i, e := range own {
			p := in.labels.Passages[e.passage]
			start := len(terms)
			words := block.Articles[int(p.Article)-block.First].Terms[p.FirstWord : p.FirstWord+p.Words]
			terms = corpus.AppendTerms(terms, words, math.MaxInt32)
			own[i].terms = terms[start:]
		}
		scratch[worker] = terms
		kept := slices.Clone(terms)
		for i, e := range own {
			own[i].terms, kept = kept[:len(e.terms)], kept[len(e.terms):]
		}
		return nil
	})
}
