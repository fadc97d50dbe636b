package lifecycle

import (
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/topics/correction"
	"github.com/themeflow/themeflow/internal/topics/regression"
)

// Clustering is nil without a column of clusters.
func (f *Frame) Clustering() *Clustering { return f.in.clustering }

// Corrects reports whether the coded sample stands for all the wanted articles, and enough of it lies in them.
func (f *Frame) Corrects(theme int, wanted func(article int) bool) bool {
	c := f.in.correction
	if c == nil || c.Theme(theme) == nil {
		return false
	}
	var draws float64
	for article := range f.in.infos {
		if !wanted(article) {
			continue
		}
		if article >= c.Frame {
			return false
		}
		draws += c.DrawsPerUnit * float64(len(c.Observations(int32(article))))
	}
	return atLeast(draws, correction.LeastSample)
}

// Rows gives a theme's share of each wanted article, with the weights and the units of its curve. It is corrected if [Frame.Corrects].
func (f *Frame) Rows(a *corpus.Archive, theme int, wanted func(article int) bool, covariates []regression.Covariate) ([]regression.Row, error) {
	in, columns := f.in, make([]groupColumn, len(covariates))
	for i, c := range covariates {
		var err error
		if columns[i], err = readGroups(a, c.Column); err != nil {
			return nil, err
		}
	}
	var rows []regression.Row
	corrected := f.Corrects(theme, wanted)
	for article, info := range in.infos {
		if !wanted(article) {
			continue
		}
		row := regression.Row{Date: info.Date, Weight: in.basis.Of(Volume{Articles: 1, Words: float64(info.Words)}), Unit: info.Original}
		row.Stray = !in.line.bulk.Holds(info.Date)
		row.Share = in.ownPart(article, theme) / row.Weight
		if corrected {
			row.Share = in.correction.Part(int32(article), int32(theme)) / row.Weight
		}
		if in.clustering != nil {
			row.Unit = in.clustering.Of[article]
		}
		for i, column := range columns {
			groups := column.of(int32(article))
			if len(groups) > 1 {
				return nil, reason.New(reason.GroupsOverlap, "the column %q holds lists, and a test needs each article in one group: one is in both %q and %q",
					covariates[i].Column, column.names[groups[0]], column.names[groups[1]])
			}
			row.Values = append(row.Values, column.names[groups[0]])
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// ownPart is what an article adds to the numerator of a theme's share.
func (in *labelled) ownPart(article, theme int) float64 {
	var own Volume
	if int(in.labels.Articles[article].Theme) == theme {
		own.Articles = 1
	}
	for _, passage := range in.passagesOf(article) {
		if int(passage.Theme) == theme {
			own.Words += float64(passage.Words)
		}
	}
	return in.basis.Of(own)
}
