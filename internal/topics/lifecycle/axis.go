package lifecycle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
)

// A dateVolume counts the articles that bear one date.
type dateVolume struct {
	date            calendar.Date
	articles, words int
}

// A timeline is an archive's distinct dates.
type timeline struct {
	dates       []dateVolume
	ofArticle   []int32 // position in dates
	first, last calendar.Date
	// bulk leaves out stray dates, which are on the axis but decide nothing.
	bulk calendar.Span
}

func newTimeline(infos []corpus.Info) *timeline {
	line := &timeline{ofArticle: make([]int32, len(infos)), first: infos[0].Date.First(), last: infos[0].Date.Last()}
	positions := map[calendar.Date]int32{}
	positionOf := func(date calendar.Date) int32 {
		if _, seen := positions[date]; !seen {
			positions[date] = int32(len(line.dates))
			line.dates = append(line.dates, dateVolume{date: date})
			line.first = earliest(line.first, date.First())
			line.last = latest(line.last, date.Last())
		}
		return positions[date]
	}
	var at int32
	for i, info := range infos {
		if i == 0 || info.Date != infos[i-1].Date {
			at = positionOf(info.Date)
		}
		line.ofArticle[i] = at
		line.dates[at].articles++
		line.dates[at].words += int(info.Words)
	}
	articles := make(map[calendar.Date]int, len(line.dates))
	for _, d := range line.dates {
		articles[d.date] = d.articles
	}
	line.bulk = calendar.Bulk(articles)
	return line
}

func (t *timeline) count(period calendar.Period) int {
	return period.Index(t.last) - period.Index(t.first) + 1
}

func (t *timeline) bulkPeriods(period calendar.Period) Stretch {
	origin := period.Index(t.first)
	return Stretch{period.Index(t.bulk.First) - origin, period.Index(t.bulk.Last) - origin}
}

// strayDateWarnings name the first stray date.
func (t *timeline) strayDateWarnings() []string {
	var first calendar.Date
	strays := 0
	for _, d := range t.dates {
		if !t.bulk.Holds(d.date) {
			first, strays = cmp.Or(first, d.date), strays+d.articles
		}
	}
	if strays == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the time axis is stretched by %s dated far from the rest, such as %s: if that is a typing error, correct it in the input",
		display.Count(strays, "article"), first)}
}

func earliest(dates ...calendar.Date) calendar.Date {
	return slices.MinFunc(dates, calendar.Date.Compare)
}

func latest(dates ...calendar.Date) calendar.Date {
	return slices.MaxFunc(dates, calendar.Date.Compare)
}

// choose picks the shortest usual period that gives a readable number of periods with enough text in each.
func (t *timeline) choose() calendar.Period {
	var usual []calendar.Period
	for unit := calendar.Day; unit < calendar.Year; unit++ {
		period := calendar.Period{Unit: unit, Count: 1}
		if t.count(period) <= mostChosenPeriods && coarseOneIn*t.spread(period) <= len(t.ofArticle) {
			usual = append(usual, period)
		}
	}
	for _, years := range []int{1, 5, 10, 25, 100} {
		usual = append(usual, calendar.Period{Unit: calendar.Year, Count: years})
	}
	for i, period := range usual[:len(usual)-1] {
		filled, thin := t.filled(period)
		longerFilled, _ := t.filled(usual[i+1])
		// Dates such as the first of every month are coarser than they look.
		tooFine := longerFilled == filled && filled > 1 && period.Unit < calendar.Year
		readable := t.bulkPeriods(period).length() <= mostChartPeriods && 2*thin <= filled
		if !tooFine && t.count(period) <= mostChosenPeriods && (readable || longerFilled < leastFilledPeriods) {
			return period
		}
	}
	return usual[len(usual)-1]
}

// spread counts the articles whose date covers more than one period.
func (t *timeline) spread(period calendar.Period) (articles int) {
	for _, d := range t.dates {
		if d.date.Day == 0 && period.Index(d.date) != period.Index(d.date.Last()) {
			articles += d.articles
		}
	}
	return articles
}

// filled counts the periods that hold an article of the bulk, and those of them that are too thin to read a share from.
func (t *timeline) filled(period calendar.Period) (filled, thin int) {
	articles, words := map[int]int{}, map[int]int{}
	for _, d := range t.dates {
		if index := period.Index(d.date); t.bulk.Holds(d.date) {
			articles[index] += d.articles
			words[index] += d.words
		}
	}
	for index, n := range articles {
		if n < manyArticles && (n < MinArticles || words[index] < manyWords) {
			thin++
		}
	}
	return len(articles), thin
}

// periods lays out the axis.
func (t *timeline) periods(period calendar.Period) ([]Period, error) {
	count := t.count(period)
	if count > MaxPeriods {
		return nil, fmt.Errorf("%s to %s by %s makes %d periods, and the limit is %d: choose a longer period, such as %s",
			t.first, t.last, period, count, MaxPeriods, t.choose())
	}
	periods := make([]Period, count)
	origin := period.Index(t.first)
	for i := range periods {
		periods[i].Label = period.Label(origin + i)
		periods[i].First, periods[i].Last = period.Bounds(origin + i)
	}
	// The days before the first article or after the last are missing only if they
	// are more than the usual step between dates: a monthly paper covers its month.
	step := (t.last.DayNumber() - t.first.DayNumber()) / max(1, len(t.dates)-1)
	mark := func(p *Period, missing int) {
		p.Partial = p.Partial || partialOneIn*missing > days(p.First, p.Last) && missing >= min(step, longestDateStep)
	}
	mark(&periods[0], days(periods[0].First, t.first)-1)
	mark(&periods[count-1], days(t.last, periods[count-1].Last)-1)
	return periods, nil
}

// days counts from first to last, both included.
func days(first, last calendar.Date) int { return last.DayNumber() - first.DayNumber() + 1 }

// PartOf is the part of a date's days that lie in the period, which the date must reach.
func (p Period) PartOf(date calendar.Date) float64 {
	first, last := date.First(), date.Last()
	return float64(days(latest(first, p.First), earliest(last, p.Last))) / float64(days(first, last))
}

// place shares each date among the periods that it covers, in proportion to the days.
func (t *timeline) place(period calendar.Period, periods []Period) []placement {
	origin, whole := period.Index(t.first), []float64{1}
	placements := make([]placement, len(t.dates))
	for i, d := range t.dates {
		first, last := d.date.First(), d.date.Last()
		from, to := period.Index(first)-origin, period.Index(last)-origin
		placements[i] = placement{from, whole}
		if to == from {
			continue
		}
		placements[i].weights = make([]float64, 0, to-from+1)
		for _, p := range periods[from : to+1] {
			placements[i].weights = append(placements[i].weights, p.PartOf(d.date))
		}
	}
	return placements
}
