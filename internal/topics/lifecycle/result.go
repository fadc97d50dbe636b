// Package lifecycle measures how themes rise and fall: their strength in each
// period with a 95% interval, their phases and events, their changing words,
// which of them go together, and how groups of articles differ.
//
// Everywhere in this package a period is a position in [Result.Periods], a
// theme is a theme's Number, and NaN means that there is no value to give.
// An article and its reprints are one unit in every interval and test.
// Where shares are [OfArticles], the sums and their comments still speak of words: each article then is one.
package lifecycle

import (
	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
)

const (
	// MaxPeriods is the most periods that [Measure] accepts: 273 years by day.
	MaxPeriods = 100_000
	// MaxPoints is the most points of all curves together, each of which is a row of a table.
	MaxPoints = 50_000_000
	// MaxWindow is the widest sliding window, in periods.
	MaxWindow = 1000
	// MaxGroups is the most groups compared, and MaxGroupShares the most of groups times themes.
	MaxGroups, MaxGroupShares = 50_000, 2_000_000
	// MinArticles is the fewest articles, reprints not counted, that get an interval.
	MinArticles = 5
	// MinClusters is the same for clusters, which must also be worth LeastEffectiveClusters of equal size.
	MinClusters, LeastEffectiveClusters = 5, 2

	// OtherGroups names the pool of the smallest groups, beyond a limit.
	OtherGroups = corpus.OtherValues
	// BlankGroup names the articles whose cell in the group column is empty.
	BlankGroup = corpus.BlankValue
)

// Options steer [Measure]. The zero value chooses the period and compares no groups.
type Options struct {
	Period calendar.Period `json:"period"`
	// Window is the width, in periods, of a sliding window centred on each period.
	// An even width reaches one period further back. 0 and 1 mean no window.
	Window int `json:"window"`
	// Group is the input column whose values are compared.
	Group string `json:"group"`
	// Cluster is the input column whose values are the independent units, in place of the articles.
	Cluster string `json:"cluster,omitzero"`
	// Measure is what the shares are of.
	Measure Basis `json:"measure,omitzero"`
}

// A Result holds everything that [Measure] finds. It is safe for concurrent reading.
type Result struct {
	// Options are those given, with Period filled in.
	Options Options
	// Periods run from the first article's to the last's, empty ones included.
	Periods []Period
	// Series gives the whole archive's Volumes, Total, Curve and Overall.
	Series
	// Cycles has one entry for each theme given to Measure, in that order.
	Cycles []Cycle
	// Handovers are in the order of the themes that hand over, each of which has one at most.
	Handovers []Handover
	// Together lists the pairs of themes that share more articles than chance
	// gives, each pair once, strongest evidence first.
	Together []Relation
	// Follows lists the ordered pairs in which a passage of Other is the next one
	// after a passage of Theme more often than chance gives, strongest evidence first.
	Follows []Relation
	// AllGroups are ordered by falling number of articles. There are none without Options.Group.
	AllGroups []GroupShares
	// Groups are the first of those, as many as there is room to give curves, and then the pool of any others.
	Groups []Group
	// GroupsOf holds each article's positions in Groups, in order, if there are any. A list puts it in several.
	GroupsOf [][]int32
	// Spread counts the articles whose date covers more than one period. Each counts
	// in all of them, in proportion to the days, so counts can be fractions.
	Spread int
	// Clustering is nil without Options.Cluster.
	Clustering *Clustering
	// Correction is nil unless a coded sample corrects the shares.
	Correction *Correction
	Warnings   []string

	pooled pooling
}

// A Period is one step of the time axis.
type Period struct {
	// Label is written like 1987, 1987-Q1, 1987-03, 1987-W10 or 1987-03-05.
	Label string
	// First and Last are the period's first and last day.
	First, Last calendar.Date
	// Partial marks a first or last period that the archive covers only in part.
	Partial bool
	// Characteristic holds up to five themes that are stronger here than in the
	// rest of the archive, the largest excess of share first.
	Characteristic []Contrast
}

// A Volume is a denominator: how much text there is, whatever its themes.
type Volume struct {
	Articles float64
	// Words counts all words, stop words included. A period with none is a gap.
	Words float64
	// Unknown is the share of the words that the model does not know, and
	// Coverage the share that lies in passages. Both are NaN in a gap.
	Unknown, Coverage float64
}

// A Point is one theme's strength in one period. In a gap, all but Words is NaN.
type Point struct {
	// Words counts the words of the theme's passages in this period alone, and is never corrected.
	// The other fields are taken over the sliding window, if there is one.
	Words float64
	// Share is of all words, so with the background it sums to 1.
	Share float64
	// Low and High bound Share with 95% confidence. They are NaN below [MinArticles].
	Low, High float64
	// Absolute is the theme's words a period.
	Absolute float64
	// Normalized is of all themes' words. It is NaN for the background, and where no theme has any.
	Normalized float64
}

// An Estimate is a share of all words with its 95% interval, which is NaN below [MinArticles].
type Estimate struct{ Share, Low, High float64 }

// A Contrast sets a theme's share in a period or group against its share in the other articles.
type Contrast struct {
	Theme            int
	Share, Elsewhere float64
	// Clear says that the difference is beyond noise. Only then is it a finding.
	Clear bool
}

// A Relation is a pair of themes that meet more often than chance gives.
// It is reported only if that is beyond noise, given how many pairs there are.
type Relation struct {
	Theme, Other int
	// Articles counts the articles in which they meet, reprints not counted.
	Articles int
	// Expected is that count for unrelated themes that are as frequent in articles of like date and length.
	Expected float64
}

// Lift is how many times more often than chance the themes meet.
func (r Relation) Lift() float64 { return float64(r.Articles) / r.Expected }

// A Group is the articles with one value in the group column.
type Group struct {
	Name string
	// Series is on the Result's periods, with the group's own words as denominator.
	Series
	// Contrasts has one entry for each of Result.Cycles, in that order.
	Contrasts []GroupContrast
}

// GroupShares are a [Group] without its curves.
type GroupShares struct {
	Name      string
	Total     Volume
	Contrasts []GroupContrast
}

// A GroupContrast is Clear only if the difference also holds against the articles of the group's own times.
type GroupContrast struct {
	Contrast
	// Alongside is the share in the other articles, weighted to lie in time as the group's do. It is NaN
	// if the group is an era, with few others beside it; Clear then rests on Elsewhere alone.
	Alongside float64
	// Stated is the group's share, corrected if the theme's are, and Model the uncorrected one.
	Stated, Model Estimate
	// Shrunk is the stated share, drawn toward that of all groups by as much as its noise calls for. Rank orders
	// the groups by it, from 1. They are NaN and 0 for one article alone, for the blank group and for the pool.
	Shrunk float64
	Rank   int

	trials trials // none for a group without a rank
}
