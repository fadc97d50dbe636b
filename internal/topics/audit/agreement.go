package audit

import "slices"

// A CoderScore compares one coder with the model.
type CoderScore struct {
	Name  string
	Items int
	// Agreement is the share of the coder's answers that name the model's theme, and Kappa is Cohen's.
	Agreement float64 `as:"percent"`
	Kappa     float64
}

func scoreCoders(names []string, items []item) []CoderScore {
	var scores []CoderScore
	for coder, name := range names {
		byCoder, byModel := map[int32]int{}, map[int32]int{}
		var n, equal, byChance int
		for _, item := range items {
			if at := slices.Index(item.coders, coder); at >= 0 {
				n++
				byCoder[item.answers[at]]++
				byModel[item.theme]++
				if item.answers[at] == item.theme {
					equal++
				}
			}
		}
		for theme, count := range byModel {
			byChance += count * byCoder[theme]
		}
		scores = append(scores, CoderScore{name, n, float64(equal) / float64(n), float64(equal*n-byChance) / float64(n*n-byChance)})
	}
	return scores
}

// reliability gives alpha = 1 - observed/expected disagreement, over the items with two answers or more.
func reliability(items []item) (shared int, agreement, alpha float64) {
	var n, equal float64
	totals := map[int32]int{}
	for _, item := range items {
		if len(item.answers) < 2 {
			continue
		}
		shared++
		for i, answer := range item.answers {
			n++
			totals[answer]++
			for _, other := range item.answers[:i] {
				if other == answer {
					equal += 2 / float64(len(item.answers)-1)
				}
			}
		}
	}
	byChance := 0
	for _, total := range totals {
		byChance += total * (total - 1)
	}
	agreement = equal / n
	return shared, agreement, 1 - (1-agreement)/(1-float64(byChance)/(n*(n-1)))
}
