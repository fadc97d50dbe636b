package lifecycle

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
)

func TestStrengths(t *testing.T) {
	var f fixture
	f.add(year(2000), 100, 1, 20, 2, 10, 1, 10)
	f.add(year(2000), 100, 2, 50)
	f.add(year(2002), 50)
	f.labels.Articles[0].Unknown = 8
	r := f.measure(t, Options{Period: byYear})
	none := math.NaN()
	for theme, want := range map[int][]Point{
		0: {{110, 0.55, none, none, 110, none}, {0, none, none, none, none, none}, {50, 1, none, none, 50, none}},
		1: {{30, 0.15, none, none, 30, 1.0 / 3}, {0, none, none, none, none, none}, {0, 0, none, none, 0, none}},
	} {
		for period, got := range r.Curve(theme) {
			w := want[period]
			if !near(got.Words, w.Words) || !near(got.Share, w.Share) || !near(got.Low, w.Low) || !near(got.Absolute, w.Absolute) || !near(got.Normalized, w.Normalized) {
				t.Errorf("theme %d in %s: got %+v, want %+v", theme, r.Periods[period].Label, got, w)
			}
		}
	}
	if want := (Volume{2, 200, 0.04, 0.45}); r.Volumes[0] != want {
		t.Errorf("got the volume %+v, want %+v", r.Volumes[0], want)
	}
}

// The reference shares out every article day by day.
func TestCurvesAgainstCountingDays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		var f fixture
		for i := range 60 {
			d := calendar.FromDayNumber(11000 + random.IntN(900))
			if coarse := random.IntN(12); coarse == 0 {
				d = year(int(d.Year))
			} else if coarse < 3 {
				d.Day = 0
			}
			if i > 0 && random.IntN(4) == 0 {
				f.reprint(random.IntN(i), d)
			} else {
				f.draw(random, d, shapes[2], 0.2, 0.3, 0.1)
			}
		}
		o := Options{Period: calendar.Period{Unit: calendar.Week + calendar.Unit(random.IntN(4)), Count: 1 + random.IntN(2)}, Window: 1 + random.IntN(5)}
		r := f.measure(t, o)
		words := make([][5]float64, len(r.Periods)) // by theme, and then all
		for i, info := range f.infos {
			days := days(info.Date, info.Date.Last())
			for day := range days {
				period := o.Period.Index(calendar.FromDayNumber(info.Date.DayNumber()+day)) - o.Period.Index(r.Periods[0].First)
				words[period][0] += float64(info.Words) / float64(days)
				words[period][4] += float64(info.Words) / float64(days)
				for _, p := range f.labels.Of(i) {
					words[period][p.Theme] += float64(p.Words) / float64(days)
					words[period][0] -= float64(p.Words) / float64(days)
				}
			}
		}
		for theme := range 4 {
			for period, got := range r.Curve(theme) {
				var own, all, width float64
				for other := range words {
					if other >= period-o.Window/2 && other < period-o.Window/2+o.Window {
						own, all, width = own+words[other][theme], all+words[other][4], width+1
					}
				}
				if words[period][4] == 0 {
					own = math.NaN()
				}
				if !near(got.Words, words[period][theme]) || !near(got.Share, own/all) || !near(got.Absolute, own/width) || got.Low > got.Share || got.High < got.Share {
					t.Fatalf("%+v, theme %d, period %d: got %+v, want %v words and a share of %v", o, theme, period, got, words[period][theme], own/all)
				}
			}
		}
	}
}

func TestReprintsAreOneUnit(t *testing.T) {
	var once, often fixture
	for i := range 20 {
		once.add(year(2000), 100, 1+i%4, 80)
		often.add(year(2000), 100, 1+i%4, 80)
	}
	for i := range 20 {
		often.reprint(i, year(2000))
		often.reprint(i, year(2001))
	}
	want := once.measure(t, Options{Period: byYear}).Curve(1)[0]
	for _, window := range []int{1, 3} {
		if got := often.measure(t, Options{Period: byYear, Window: window}).Curve(1)[0]; math.Abs(got.Low-want.Low)+math.Abs(got.High-want.High) > 0.001 {
			t.Errorf("window %d: reprints changed the interval from %+v to %+v", window, want, got)
		}
	}
}

func TestIntervalNeedsFiveArticles(t *testing.T) {
	var f fixture
	for i := range 2*MinArticles - 1 {
		f.add(year(2000+i%2), 100, 1, 10+i)
	}
	f.reprint(1, year(2001))
	if curve := f.measure(t, Options{Period: byYear}).Curve(1); math.IsNaN(curve[0].Low) || !math.IsNaN(curve[1].Low) {
		t.Errorf("want an interval for five articles and none for four and a reprint: %+v", curve)
	}
}

func TestCoverage(t *testing.T) {
	for _, s := range shapes {
		for _, articles := range []int{50, 120} {
			random := rand.New(rand.NewPCG(2, uint64(articles)))
			shares := []float64{0.05, 0.15, 0.5}
			covered, periods := make([]float64, len(shares)), 600
			var f fixture
			for i := range periods * articles {
				f.draw(random, year(1000+i/articles), s, shares...)
			}
			r := f.measure(t, Options{Period: byYear})
			for j, share := range shares {
				for _, p := range r.Curve(j + 1) {
					if p.Low <= share && share <= p.High {
						covered[j] += 1 / float64(periods)
					}
				}
				if covered[j] < 0.92 || covered[j] > 0.98 {
					t.Errorf("%s, %d articles a period: a share of %v is covered %.3f of the time", s.name, articles, share, covered[j])
				}
			}
			t.Logf("%s, %d articles: %.3f", s.name, articles, covered)
		}
	}
}

func TestChoiceOfPeriod(t *testing.T) {
	daily := func(i int) calendar.Date { return calendar.FromDayNumber(10957 + i) }
	for _, c := range []struct {
		want               string
		dates, each, words int
		date               func(int) calendar.Date
	}{
		{"day", 60, 30, 200, daily},
		{"day", 3, 2, 200, daily},
		{"week", 365, 10, 200, daily},
		{"month", 730, 1, 200, daily},
		{"quarter", 16 * 365, 3, 200, daily},
		{"year", 60, 50, 200, func(i int) calendar.Date { return year(1960 + i) }},
		{"year", 12, 50, 200, func(i int) calendar.Date { return year(1960 + i).First() }},
		{"month", 12, 50, 200, func(i int) calendar.Date { return calendar.Date{Year: 2000, Month: uint8(i + 1), Day: 1} }},
		{"5y", 230, 1, 7000, func(i int) calendar.Date { return year(1790 + i) }},
		{"year", 1, 50, 200, func(int) calendar.Date { return year(1960) }},
	} {
		var f fixture
		for i := range c.dates * c.each {
			f.add(c.date(i/c.each), c.words)
		}
		if got := newTimeline(f.infos).choose().String(); got != c.want {
			t.Errorf("%d dates from %s with %d articles each: got %s, want %s", c.dates, c.date(0), c.each, got, c.want)
		}
	}
}

func TestAStrayDateChangesNeitherPeriodNorEvents(t *testing.T) {
	measure := func(stray string) (period calendar.Period, events []string) {
		var f fixture
		for i := range 7000 {
			week := i / 200
			// Theme 1 emerges, 2 fades, and 3 has a burst.
			burst := 4
			if week == 15 || week == 16 {
				burst = 40
			}
			f.add(calendar.FromDayNumber(date("1987-01-05").DayNumber()+7*week+i%7), 100, 1, 30*min(1, week/10), 2, 30*(1-week/25), 3, burst)
		}
		if stray != "" {
			f.add(date(stray), 100, 4, 100)
		}
		r := f.measure(t, Options{})
		if int(r.VolumeOver(Stretch{0, len(r.Periods) - 1}).Articles) != len(f.infos) || len(r.Warnings) != len(f.infos)-7000 {
			t.Errorf("with %q an article is in no period, or the warnings are %q", stray, r.Warnings)
		}
		for _, c := range r.Changes(func(int) bool { return true }) {
			weak := cmp.Or(c.Before, c.After)
			events = append(events, fmt.Sprint(c.Theme, c.Kind, r.Periods[weak.From].Label, r.Periods[weak.To].Label))
		}
		return r.Options.Period, events
	}
	wantPeriod, want := measure("")
	for _, stray := range []string{"1897-03-05", "1978-03-05", "1986-03-05", "1997-03-05"} {
		if period, events := measure(stray); period != wantPeriod || len(want) != 3 || !slices.Equal(events, want) {
			t.Errorf("with %s: %q by %s, want %q by %s", stray, events, period, want, wantPeriod)
		}
	}
}

// Each year has three articles, so a peak takes two years. Whichever two the high ones are, it must be those.
func TestAPeakOfThinPeriodsIsTheBestRun(t *testing.T) {
	for first := 10; first < 14; first++ {
		var f fixture
		for i := range 90 {
			words := map[int]int{first: 50, first + 1: 80}[i/3]
			f.add(year(1900+i/3), 100, 1, 2+words)
		}
		if got, want := f.measure(t, Options{Period: byYear}).Cycles[0].Peak.Stretch, (Stretch{first, first + 1}); got != want {
			t.Errorf("the peak is %v, want %v", got, want)
		}
	}
}

func TestAStrayDateIsNoPeakOfAWindow(t *testing.T) {
	var f fixture
	for i := range 2000 {
		f.add(year(1990+i/200), 100, 1, 10)
	}
	for range 8 {
		f.add(year(1950), 100, 1, 90)
	}
	r := f.measure(t, Options{Period: byYear, Window: 3})
	if peak := r.Cycles[0].Peak; peak.Period < r.Bulk.From {
		t.Errorf("the peak is in %s", r.Periods[peak.Period].Label)
	}
}

func TestPartialPeriods(t *testing.T) {
	for _, c := range []struct {
		first          string
		step, count    int
		atStart, atEnd bool
	}{
		{"2001-01-01", 1, 90, false, false},
		{"2001-01-15", 1, 76, true, false},
		{"2001-01-02", 1, 70, false, true},
		{"2001-01-15", 30, 6, false, false}, // a monthly
	} {
		var f fixture
		for i := range c.count {
			f.add(calendar.FromDayNumber(date(c.first).DayNumber()+i*c.step), 100, 1, 50)
		}
		periods := f.measure(t, Options{Period: byMonth}).Periods
		if periods[0].Partial != c.atStart || periods[1].Partial || periods[len(periods)-1].Partial != c.atEnd {
			t.Errorf("%+v: got %+v", c, periods)
		}
	}
}

func TestCoarseDatesAreSpread(t *testing.T) {
	var f fixture
	f.add(year(2001), 365, 1, 73)
	r := f.measure(t, Options{Period: byMonth})
	if curve := r.Curve(1); len(curve) != 12 || !near(curve[0].Words, 6.2) || !near(curve[1].Words, 5.6) || r.Spread != 1 || len(r.Warnings) != 1 {
		t.Errorf("got %+v, with the warnings %q", curve, r.Warnings)
	}
}

func TestLimits(t *testing.T) {
	var f fixture
	f.add(year(1500), 100, 1, 50)
	f.add(year(2000), 100, 1, 50)
	for want, o := range map[string]Options{"the limit is 100000": {Period: byDay}, "limits of 1 and 1000": {Window: MaxWindow + 1}} {
		if _, err := f.tryMeasure(t, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}

// Daily periods over a century, 500 themes, four million articles.
func BenchmarkCentury(b *testing.B) {
	random := rand.New(rand.NewPCG(3, 3))
	var f fixture
	for i := range 4_000_000 {
		f.add(calendar.FromDayNumber(i/110-20_000), 250, 1+random.IntN(500), 100, 1+random.IntN(500), 100)
	}
	b.ReportAllocs()
	for b.Loop() {
		r := f.measure(b, Options{Period: byDay})
		for theme := range 501 {
			r.Curve(theme)
		}
	}
}
