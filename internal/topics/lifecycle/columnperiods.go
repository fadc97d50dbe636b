package lifecycle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reason"
)

// readColumns takes from the archive the clusters and the periods that the options name. It fills in the period.
func (in *labelled) readColumns(a *corpus.Archive, o *Options) (err error) {
	if err := o.Measure.Check(); err != nil {
		return err
	}
	if in.clustering, err = readClustering(a, in.infos, *o); err != nil || o.Period.Column == "" {
		return err
	}
	column, err := readCells(a, o.Period.Column)
	if err != nil {
		return reason.New(reason.BadPeriodColumn, "%q is not a period, and there is %v", o.Period.Column, err)
	}
	return in.cutByColumn(column, &o.Period)
}

// cutByColumn makes a period of each value, in the order of their median dates. A period starts where
// as many articles have gone before as the earlier values have, so that a few stray ones move no boundary.
func (in *labelled) cutByColumn(column groupColumn, period *calendar.Period) error {
	type value struct {
		name string
		days []int
	}
	values := make([]value, len(column.names))
	var days []int
	for article, info := range in.infos {
		if v := column.ofArticle[article]; column.names[v] != BlankGroup {
			values[v].name = column.names[v]
			values[v].days = append(values[v].days, info.Date.DayNumber())
			days = append(days, info.Date.DayNumber())
		}
	}
	values = slices.DeleteFunc(values, func(v value) bool { return v.days == nil })
	if len(values) == 0 {
		return reason.New(reason.BadPeriodColumn, "the column %q is blank throughout", period.Column)
	}
	slices.Sort(days)
	for _, v := range values {
		slices.Sort(v.days)
	}
	slices.SortStableFunc(values, func(a, b value) int { return cmp.Compare(a.days[len(a.days)/2], b.days[len(b.days)/2]) })

	starts, labels := []calendar.Date{in.line.first}, []string{values[0].name}
	before := len(values[0].days)
	for _, v := range values[1:] {
		own, _ := slices.BinarySearch(v.days, days[before])
		start := calendar.FromDayNumber(v.days[min(own, len(v.days)/2)])
		if start.Compare(starts[len(starts)-1]) > 0 {
			starts, labels = append(starts, start), append(labels, v.name)
		}
		before += len(v.days)
	}
	*period = period.Cut(starts, labels, in.line.last)
	for _, v := range values {
		for _, day := range v.days {
			if period.Label(period.Index(calendar.FromDayNumber(day))) != v.name {
				in.strays++
			}
		}
	}
	if columnStrayOneIn*in.strays > len(days) {
		return reason.New(reason.BadPeriodColumn, "the values of %q do not follow one another in time: %s of %s lie among the dates of another value",
			period.Column, display.Number(in.strays), display.Count(len(days), "article"))
	}
	return nil
}

func (in *labelled) strayWarnings(column string) []string {
	if in.strays == 0 {
		return nil
	}
	return []string{fmt.Sprintf("periods go by the date, which lies in the time of another value of %q for %s", column, display.Count(in.strays, "article"))}
}
