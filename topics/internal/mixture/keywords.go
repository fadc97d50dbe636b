package mixture

import (
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
)

// keywordPrior is the weight of a theme's keywords in every M step, as a share of the theme's own counts.
const keywordPrior = 0.1

// renumberKeywords gives the keywords their numbers in the fitter's matrices, and drops those that never occur.
func (f *fitter) renumberKeywords() {
	given := f.Keywords
	f.Keywords = make([][]int32, len(given))
	for j, terms := range given {
		for _, term := range terms {
			if row, found := slices.BinarySearch(f.terms, term); found {
				f.Keywords[j] = append(f.Keywords[j], int32(row))
			}
		}
	}
}

// keywordCentres places each keyword theme at the mean of the windows that use
// its keywords. A window weighs the square of Σ (1 + ln count), so that several
// keywords together outweigh one that is used in another sense.
func (f *fitter) keywordCentres(points matrix) matrix {
	centres, all := newMatrix(len(f.Keywords), points.columns), sequence(points.rows)
	for j, terms := range f.Keywords {
		weights := make([]float32, points.rows)
		for _, term := range terms {
			for i := range f.byTerm.blocks {
				uses := f.byTerm.blocks[i].part(term, term+1)
				for n, window := range uses.Columns {
					weights[window] += sublinear[uses.counts[n]]
				}
			}
		}
		for i := range weights {
			weights[i] *= weights[i]
		}
		kernel.Gather(centres.row(j), points.values, all, weights)
		normalise(centres.row(j))
	}
	return centres
}

// tieKeywords changes the expected counts in f.words, whose sums are in
// f.sizes: a keyword belongs to the themes that name it alone, with a prior.
func (f *fitter) tieKeywords() {
	for _, terms := range f.Keywords {
		for _, term := range terms {
			row := f.words.row(int(term))
			for j := range f.Themes {
				if j >= len(f.Keywords) || !slices.Contains(f.Keywords[j], term) {
					row[j] = 0
				}
			}
		}
	}
	for j, terms := range f.Keywords {
		for _, term := range terms {
			f.words.row(int(term))[j] += (1 + keywordPrior*f.sizes[j]) / float32(len(terms))
		}
	}
}
