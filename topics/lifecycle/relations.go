package lifecycle

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// A pair is two positions in the list of themes.
type pair struct{ from, to int }

// relations counts, over articles that are no reprints, the themes that share
// an article and those whose passages follow one another.
func (in *labelled) relations() (together, follows []Relation) {
	k := len(in.themes)
	shared, steps := make([]int32, k*k), make([]int32, k*k)
	steppedIn, seenIn := make([]int32, k*k), make([]int32, k) // the latest article, plus 1
	// bySize counts each theme's articles by their number of themes, since an article with many makes many pairs.
	bySize := map[int][]float64{}
	var present []int
	for article, info := range in.infos {
		passages, mark := in.passagesOf(article), int32(article+1)
		if int(info.Original) != article || len(passages) < 2 {
			continue
		}
		present = present[:0]
		for i, passage := range passages {
			theme := in.position[passage.Theme]
			if seenIn[theme] != mark {
				seenIn[theme] = mark
				for _, other := range present {
					shared[theme*k+other]++
					shared[other*k+theme]++
				}
				present = append(present, theme)
			}
			if i > 0 && passages[i-1].Theme != passage.Theme {
				if step := in.position[passages[i-1].Theme]*k + theme; steppedIn[step] != mark {
					steppedIn[step] = mark
					steps[step]++
				}
			}
		}
		if len(present) > 1 {
			if bySize[len(present)] == nil {
				bySize[len(present)] = make([]float64, k)
			}
			for _, theme := range present {
				bySize[len(present)][theme] += float64(len(present) - 1)
			}
		}
	}

	expected := make([]float64, k*k)
	for _, size := range slices.Sorted(maps.Keys(bySize)) {
		addExpected(expected, bySize[size], bySize[size])
	}
	together = in.beyondChance(shared, expected, func(p pair) bool { return p.from < p.to }, k*(k-1)/2)

	out, into := make([]float64, k), make([]float64, k)
	for step, count := range steps {
		out[step/k] += float64(count)
		into[step%k] += float64(count)
	}
	clear(expected)
	addExpected(expected, out, into)
	return together, in.beyondChance(steps, expected, func(p pair) bool { return p.from != p.to }, k*(k-1))
}

// addExpected adds the table a[i]·b[j], with an empty diagonal, that has the given
// row and column sums: quasi-independence, by iterative proportional fitting.
func addExpected(table, rows, columns []float64) {
	k := len(rows)
	a, b := make([]float64, k), slices.Clone(columns)
	fit := func(factors, wanted, others []float64) {
		total := 0.0
		for _, other := range others {
			total += other
		}
		for i := range factors {
			if factors[i] = 0; wanted[i] > 0 {
				factors[i] = wanted[i] / (total - others[i])
			}
		}
	}
	for range 100 {
		fit(a, rows, b)
		fit(b, columns, a)
	}
	for i := range k {
		for j := 0; j < k && a[i] > 0; j++ {
			if i != j {
				table[i*k+j] += a[i] * b[j]
			}
		}
	}
}

// beyondChance keeps the pairs that meet in MinArticles or more, half as often again as expected,
// and so often that chance would give one such among so many tests less than once in twenty times.
func (in *labelled) beyondChance(counts []int32, expected []float64, wanted func(pair) bool, tests int) (relations []Relation) {
	k := len(in.themes)
	for at, count := range counts {
		p := pair{at / k, at % k}
		r := Relation{in.themes[p.from].Number, in.themes[p.to].Number, int(count), expected[at]}
		if wanted(p) && count >= MinArticles && r.Lift() >= 1.5 && chiSquareTail(r.deviance())/2 < 0.05/float64(tests) {
			relations = append(relations, r)
		}
	}
	slices.SortStableFunc(relations, func(a, b Relation) int { return cmp.Compare(b.deviance(), a.deviance()) })
	return relations
}

// deviance is that of a Poisson count from its expectation.
func (r Relation) deviance() float64 {
	return 2 * (float64(r.Articles)*(math.Log(r.Lift())-1) + r.Expected)
}
