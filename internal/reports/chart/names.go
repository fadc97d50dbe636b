package chart

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/evolution"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// DateName writes a date at its own precision: 1987, Mar 1987 or 5 Mar 1987.
func DateName(d calendar.Date) string {
	name := strconv.Itoa(int(d.Year))
	if d.Month > 0 {
		name = time.Month(d.Month).String()[:3] + " " + name
	}
	if d.Day > 0 {
		name = strconv.Itoa(int(d.Day)) + " " + name
	}
	return name
}

// RangeName writes two dates of one precision without repeating what they share: 1850–1869, Mar–Jun 1987, 2–8 Mar 1987.
func RangeName(first, last calendar.Date) string {
	from, to := strings.Fields(DateName(first)), strings.Fields(DateName(last))
	for shared := 1; len(from) > 0 && shared <= len(to) && from[len(from)-1] == to[len(to)-shared]; shared++ {
		from = from[:len(from)-1]
	}
	switch len(from) {
	case 0:
		return DateName(last)
	case 1:
		return from[0] + "–" + DateName(last)
	}
	return strings.Join(from, " ") + " – " + DateName(last)
}

// Coarsened keeps as much of a date as a unit of time needs.
func Coarsened(d calendar.Date, unit calendar.Unit) calendar.Date {
	if unit >= calendar.Month {
		d.Day = 0
	}
	if unit == calendar.Year {
		d.Month = 0
	}
	return d
}

// IntervalName is an interval's label, written as other dates are.
func IntervalName(g *evolution.Graph, interval evolution.Interval) string {
	unit := calendar.Period{Unit: g.Interval.Unit, Count: 1}
	from, to := interval.From, interval.To
	labels := strings.Split(interval.Label, "–")
	for i := unit.Index(interval.From); i <= unit.Index(interval.To); i++ {
		first, last := unit.Bounds(i)
		if unit.Label(i) == labels[0] {
			from = first
		}
		if unit.Label(i) == labels[len(labels)-1] {
			to = last
		}
	}
	return RangeName(Coarsened(from, unit.Unit), Coarsened(to, unit.Unit))
}

// shortLabels shortens each theme's name to two of its words, and to one. Where several names start
// with the same word, the first word that is in none of the others has to show. Failing that, all do.
func shortLabels(themes []topics.Theme) [][2]string {
	names := make([][]string, len(themes))
	rivals := map[string][]int{}
	for i, theme := range themes {
		names[i] = strings.Split(theme.Name, ", ")
		rivals[strings.ToLower(names[i][0])] = append(rivals[strings.ToLower(names[i][0])], i)
	}
	labels := make([][2]string, len(themes))
	for i, words := range names {
		alike := rivals[strings.ToLower(words[0])]
		own := slices.IndexFunc(words, func(word string) bool {
			isWord := func(theirs string) bool { return strings.EqualFold(theirs, word) }
			return !slices.ContainsFunc(alike, func(other int) bool {
				return other != i && slices.ContainsFunc(names[other], isWord)
			})
		})
		switch {
		case own < 0:
			labels[i] = [2]string{themes[i].Name, themes[i].Name}
		case own == 0:
			labels[i] = [2]string{strings.Join(words[:min(2, len(words))], ", "), words[0]}
		default:
			labels[i] = [2]string{words[0] + ", " + words[own], words[own]}
		}
	}
	// A later word that stands alone may be another theme's label too.
	uses := map[string]int{}
	for _, pair := range labels {
		uses[strings.ToLower(pair[1])]++
	}
	for i, pair := range labels {
		if uses[strings.ToLower(pair[1])] > 1 && pair[1] != names[i][0] {
			labels[i][1] = pair[0]
		}
	}
	return labels
}

// PeriodName completes "by ...": year, decade, 5 years.
func PeriodName(p calendar.Period) string {
	units := map[calendar.Unit]string{
		calendar.Day: "day", calendar.Week: "week", calendar.Month: "month", calendar.Quarter: "quarter", calendar.Year: "year",
	}
	switch {
	case p.Column != "":
		return p.Column
	case !p.Start.IsZero():
		return PeriodName(calendar.Period{Unit: p.Unit, Count: p.Count}) + " from " + DateName(p.Start)
	case p.Count == 1:
		return units[p.Unit]
	case p == calendar.Period{Unit: calendar.Year, Count: 10}:
		return "decade"
	}
	return strconv.Itoa(p.Count) + " " + units[p.Unit] + "s"
}

// Dates are what it takes to name the periods of one time axis.
type Dates struct {
	Steps               []lifecycle.Period
	Length              calendar.Period
	firstYear, lastYear int16
}

// DatesOf gives those of a result on an archive.
func DatesOf(r *lifecycle.Result, archive corpus.Summary) Dates {
	return Dates{r.Periods, r.Options.Period, archive.First.Year, archive.Last.Year}
}

// StretchName names a run of periods by its dates, or by the values of the column that gives the periods.
func (d Dates) StretchName(s lifecycle.Stretch) string {
	if column := d.Length.Column; column != "" {
		return column + " " + strings.Join(slices.Compact([]string{d.Steps[s.From].Label, d.Steps[s.To].Label}), "–")
	}
	unit := d.Length.Grain()
	first, last := d.Steps[s.From].First, d.Steps[s.To].Last
	if unit == calendar.Year { // a decade is not named for years that the archive does not reach
		first.Year, last.Year = max(first.Year, d.firstYear), min(last.Year, d.lastYear)
	}
	return RangeName(Coarsened(first, unit), Coarsened(last, unit))
}
