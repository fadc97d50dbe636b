package lifecycle

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// ages is the number of parts of the archive, in order of date, within which chance is
// reckoned. Without them, any two themes of one era would seem related.
const ages = 8

// meetings counts how often themes meet, in k×k tables by their positions.
type meetings struct {
	k             int
	shared, steps []int32
	// partners counts, for each theme, the other themes in its articles: by age,
	// and by the articles' number of themes, since one with many makes many pairs.
	partners [ages]map[int][]float64
	// left and entered count each theme's steps, by age.
	left, entered [ages][]float64

	// steppedIn and seenIn hold the latest article to have a step or a theme.
	steppedIn, seenIn []int32
	articles          int32
	present           []int
}

// relations finds, over articles that are no reprints, the themes that share
// an article and those whose passages follow one another.
func (in *labelled) relations() (together, follows []Relation) {
	k := len(in.themes)
	m := meetings{k: k, shared: make([]int32, k*k), steps: make([]int32, k*k), steppedIn: make([]int32, k*k), seenIn: make([]int32, k)}
	for age := range ages {
		m.partners[age], m.left[age], m.entered[age] = map[int][]float64{}, make([]float64, k), make([]float64, k)
	}
	ageOf := in.line.ages()
	var sequence []int
	for article, info := range in.infos {
		if passages := in.passagesOf(article); int(info.Original) == article && len(passages) > 1 {
			sequence = sequence[:0]
			for _, passage := range passages {
				sequence = append(sequence, in.position[passage.Theme])
			}
			m.add(slices.Compact(sequence), ageOf[in.line.ofArticle[article]])
		}
	}
	expectedShared, expectedSteps := make([]float64, k*k), make([]float64, k*k)
	for age, partners := range m.partners {
		for _, size := range slices.Sorted(maps.Keys(partners)) {
			addExpected(expectedShared, partners[size], partners[size])
		}
		addExpected(expectedSteps, m.left[age], m.entered[age])
	}
	return in.beyondChance(m.shared, expectedShared, func(a, b int) bool { return a < b }, k*(k-1)/2),
		in.beyondChance(m.steps, expectedSteps, func(a, b int) bool { return a != b }, k*(k-1))
}

// ages gives the age of each date. Ages have about equal numbers of articles.
func (t *timeline) ages() []int {
	order := make([]int, len(t.dates))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return t.dates[a].date.Compare(t.dates[b].date) })
	ageOf, before := make([]int, len(order)), 0
	for _, i := range order {
		ageOf[i] = before * ages / len(t.ofArticle)
		before += t.dates[i].articles
	}
	return ageOf
}

// add counts one article's sequence of themes, each pair and each step once.
func (m *meetings) add(sequence []int, age int) {
	m.articles++
	m.present = m.present[:0]
	for i, theme := range sequence {
		if m.seenIn[theme] != m.articles {
			m.seenIn[theme] = m.articles
			for _, other := range m.present {
				m.shared[min(theme, other)*m.k+max(theme, other)]++
			}
			m.present = append(m.present, theme)
		}
		if i == 0 {
			continue
		}
		if step := sequence[i-1]*m.k + theme; m.steppedIn[step] != m.articles {
			m.steppedIn[step] = m.articles
			m.steps[step]++
			m.left[age][sequence[i-1]]++
			m.entered[age][theme]++
		}
	}
	// Small sizes stand alone; larger ones are pooled by about a third, so that each class has articles.
	size := int(3.5 * math.Log(float64(len(m.present))))
	if m.partners[age][size] == nil {
		m.partners[age][size] = make([]float64, m.k)
	}
	for _, theme := range m.present {
		m.partners[age][size][theme] += float64(len(m.present) - 1)
	}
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
func (in *labelled) beyondChance(counts []int32, expected []float64, wanted func(a, b int) bool, tests int) (relations []Relation) {
	k := len(in.themes)
	for at, count := range counts {
		r := Relation{in.themes[at/k].Number, in.themes[at%k].Number, int(count), expected[at]}
		if wanted(at/k, at%k) && count >= MinArticles && r.Lift() >= 1.5 && chiSquareTail(r.deviance())/2 < 0.05/float64(tests) {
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
