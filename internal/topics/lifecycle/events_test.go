package lifecycle

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
)

func TestPartitionAgainstEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		steps := make([]trials, 1+random.IntN(9))
		for i := range steps {
			n := 5 + 50*random.Float64()
			steps[i] = trials{n * max(0, random.Float64()-0.3), n}
		}
		penalty := 15 * random.Float64()
		cost := func(endsAt func(int) bool) (total float64) {
			var run trials
			for i, step := range steps {
				if run = run.plus(step); endsAt(i+1) || i+1 == len(steps) {
					total, run = total+run.deviance()+penalty, trials{}
				}
			}
			return total
		}
		best := math.Inf(1)
		for cuts := range 1 << len(steps) {
			best = min(best, cost(func(end int) bool { return cuts>>end&1 == 1 }))
		}
		ends := partition(steps, penalty)
		if got := cost(func(end int) bool { return slices.Contains(ends, end) }); !near(got, best) {
			t.Fatalf("%v: the cuts %v cost %v, and the best %v", steps, ends, got, best)
		}
	}
}

func TestPlantedEvents(t *testing.T) {
	during := func(period, from, to int, inside, outside float64) float64 {
		if from <= period && period <= to {
			return inside
		}
		return outside
	}
	random := rand.New(rand.NewPCG(5, 5))
	var f fixture
	for i := range 24 * 300 {
		p := i / 300
		f.draw(random, year(2000+p), shapes[2], 0.1, 0.02+0.005*float64(p), 0.14-0.005*float64(p),
			during(p, 18, 18, 0.2, 0.04), during(p, 8, 23, 0.1, 0.001), during(p, 4, 12, 0.1, 0))
	}
	r := f.measure(t, Options{Period: byYear})
	for i, want := range []struct {
		direction      Direction
		emerged, faded int
		bursts         []Stretch
		peak           Stretch
	}{
		{NoTrend, Never, Never, nil, Stretch{}},
		{Rising, Never, Never, nil, Stretch{18, 23}},
		{Falling, Never, Never, nil, Stretch{0, 5}},
		{NoTrend, Never, Never, []Stretch{{18, 18}}, Stretch{18, 18}},
		{Rising, 8, Never, nil, Stretch{8, 23}},
		{NoTrend, 4, 13, nil, Stretch{4, 12}},
	} {
		c := r.Cycles[i]
		var bursts []Stretch
		for _, burst := range c.Bursts {
			bursts = append(bursts, burst.Stretch)
		}
		if c.Trend.Direction != want.direction || c.Emerged != want.emerged || c.Faded != want.faded || !slices.Equal(bursts, want.bursts) {
			t.Errorf("theme %d: got %+v, want %+v", c.Theme, c, want)
		}
		if c.Peak.Clear != (i > 0) || i > 0 && (c.Peak.Period < want.peak.From || c.Peak.Period > want.peak.To) {
			t.Errorf("theme %d: got the peak %+v, want it in %v", c.Theme, *c.Peak, want.peak)
		}
	}
	if lead := r.Periods[18].Characteristic[0]; lead.Theme != 4 || !lead.Clear {
		t.Errorf("the period of the burst is characterised by %+v", lead)
	}
}

func TestNoiseIsNoNews(t *testing.T) {
	shares := []float64{0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.08, 0.1, 0.2, 0.3}
	for _, s := range shapes {
		random := rand.New(rand.NewPCG(6, 6))
		var themes, events, peaks, relations int
		for run := range 45 {
			var f fixture
			articles, periods := []int{100, 600, 2500}[run%3], []int{6, 30, 100}[run/3%3]
			for i := range articles {
				// Volume grows, and a story is sometimes reprinted over the following periods.
				at := 1900 + int(float64(periods)*math.Sqrt(float64(i)/float64(articles)))
				f.draw(random, year(at), s, shares...)
				for later := 0; i%40 == 0 && later < 8; later++ {
					f.reprint(len(f.infos)-1, year(at+later/2))
				}
			}
			r := f.measure(t, Options{Period: byYear})
			relations += len(r.Together) + len(r.Follows)
			for _, c := range r.Cycles {
				themes++
				if c.Trend.Direction != NoTrend || len(c.Bursts) > 0 || c.Emerged != Never || c.Faded != Never {
					events++
				}
				if c.Peak != nil && c.Peak.Clear {
					peaks++
				}
			}
		}
		t.Logf("%s: of %d themes, %d have an event and %d a clear peak; %d relations", s.name, themes, events, peaks, relations)
		if 40*events > themes || 40*peaks > themes || relations > 4 {
			t.Errorf("%s: noise is reported as news", s.name)
		}
	}
}

func TestOneArticleMakesNoPeak(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	var f fixture
	for y := 1800; y < 2000; y++ {
		words := random.IntN(100)
		if y >= 1850 && y < 1865 {
			words += 400
		} else if y == 1950 {
			words = 900
		}
		f.add(year(y), 2000, 1, words)
	}
	r := f.measure(t, Options{Period: byYear})
	c := r.Cycles[0]
	if c.Peak.From < 50 || c.Peak.To >= 65 || len(c.Bursts) != 1 || c.Bursts[0].Stretch != (Stretch{50, 64}) {
		t.Errorf("want the peak and one burst from 1850 to 1864: got %+v and %+v", *c.Peak, c.Bursts)
	}
}

func TestThemeWithoutPassages(t *testing.T) {
	f := fixture{themes: 2}
	f.add(year(2000), 10, 1, 10)
	f.add(year(2001), 0)
	r := f.measure(t, Options{})
	if c := r.Cycles[1]; c.Peak != nil || c.Share != 0 || c.Trend.Direction != NoTrend || r.Cycles[0].Peak.Period != 0 {
		t.Errorf("got %+v", r.Cycles)
	}
}

func TestRelations(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	var f fixture
	for i := range 3000 {
		f.draw(random, year(2000), shapes[2], 0.4, 0.05, 0.05, 0.1, 0.1, 0.1, 0.1, 0.05)
		if i%15 == 0 {
			f.add(year(2000), 100, 3, 40, 2, 40)
		}
	}
	f.add(year(2000), 100, 4, 40, 8, 40)
	for range 300 {
		f.reprint(len(f.infos)-1, year(2000))
	}
	r := f.measure(t, Options{})
	if len(r.Together) != 1 || r.Together[0].Theme != 2 || r.Together[0].Other != 3 {
		t.Errorf("want only 2 with 3: got %+v", r.Together)
	}
	if len(r.Follows) != 1 || r.Follows[0].Theme != 3 || r.Follows[0].Other != 2 {
		t.Errorf("want only 2 after 3: got %+v", r.Follows)
	}
}

func TestTheOnlyPairThatMeetsIsRelated(t *testing.T) {
	var f fixture
	for i := range 200 {
		if f.add(year(2000+i/20), 100, 1+i%5, 90); i%8 == 0 {
			f.add(year(2000+i/20), 100, 4, 40, 2, 40)
		}
	}
	if r := f.measure(t, Options{}); len(r.Together) != 1 || r.Together[0].Articles != 25 || len(r.Follows) != 1 {
		t.Errorf("got %+v and %+v", r.Together, r.Follows)
	}
}

func TestThemesOfOneEraAreNotRelated(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	var f fixture
	for i := range 4000 {
		shares := make([]float64, 12)
		copy(shares[i/1000*3:], []float64{0.3, 0.3, 0.3})
		f.draw(random, year(2000+i/100), shapes[2], shares...)
	}
	if r := f.measure(t, Options{}); len(r.Together)+len(r.Follows) > 0 {
		t.Errorf("got %+v and %+v", r.Together, r.Follows)
	}
}

func TestGroups(t *testing.T) {
	f := fixture{values: []string{"", " daily  POST", "Daily Post", "Weekly"}}
	add := func(value int32, articles, words int, passages ...int) {
		for i := range articles {
			f.add(calendar.Date{Year: int16(2000 + i%2)}, words, passages...)
			f.valueOf = append(f.valueOf, value)
		}
	}
	add(2, 60, 1000, 1, 100, 2, 100)
	add(1, 20, 1000, 1, 100, 2, 100)
	add(3, 40, 100, 1, 60, 2, 10)
	add(0, 1, 100, 2, 10)
	groups := f.measure(t, Options{Period: byYear, Group: "outlet"}).Groups
	if len(groups) != 3 || groups[0].Name != "Daily Post" || groups[0].Total.Articles != 80 || groups[2].Name != BlankGroup {
		t.Fatalf("got %+v", groups)
	}
	weekly := groups[1]
	if !near(weekly.Curve(1)[1].Share, 0.6) || !weekly.Contrasts[0].Clear || !near(weekly.Contrasts[0].Elsewhere, 8000.0/80100) || weekly.Contrasts[1].Clear {
		t.Errorf("got %+v and %+v", weekly.Curve(1), weekly.Contrasts)
	}
}

// Large themes are in nearly every long article, which must not make the others seem related.
func TestNoRelationsInManyLongArticles(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	for _, s := range shapes[2:] {
		for _, shares := range [][]float64{{0.01, 0.02, 0.03, 0.05, 0.08, 0.1, 0.2, 0.3}, {0.7, 0.05, 0.05, 0.05, 0.05, 0.05}} {
			var f fixture
			for i := range 10_000 {
				f.draw(random, year(2000+i%10), s, shares...)
			}
			if r := f.measure(t, Options{}); len(r.Together)+len(r.Follows) > 0 {
				t.Errorf("%s, %v: got %+v and %+v", s.name, shares, r.Together, r.Follows)
			}
		}
	}
}

// A theme rises for all alike, and one outlet publishes mostly late. Another theme is that outlet's own.
func TestGroupsDoNotDifferByTheirTimesAlone(t *testing.T) {
	byTime, byOutlet := 0, 0
	const trials = 40
	for seed := range uint64(trials) {
		random, f := rand.New(rand.NewPCG(seed, 1)), fixture{values: []string{"early", "late"}}
		for i := range 1600 {
			time, outlet := float64(i/100)/15, int32(0)
			if random.Float64() < 0.1+0.8*time {
				outlet = 1
			}
			f.draw(random, year(2000+i/100), shapes[2], 0.02+0.4*time, 0.1+0.1*float64(outlet))
			f.valueOf = append(f.valueOf, outlet)
		}
		contrasts := f.measure(t, Options{Period: byYear, Group: "outlet"}).Groups[0].Contrasts
		if contrasts[0].Clear {
			byTime++
		}
		if contrasts[1].Clear {
			byOutlet++
		}
	}
	t.Logf("of %d, clear by time alone: %d; by outlet: %d", trials, byTime, byOutlet)
	if byTime > trials/10 || byOutlet < trials*9/10 {
		t.Fail()
	}
}

// A theme rises for all alike. Two parties take turns in office, one of them ever longer, and two eras halve the time.
func TestGroupsThatTakeTurnsAreComparedWhereTheyMeet(t *testing.T) {
	const terms = "AAAAAAAAAAAB" + "AAAAAAAAAAAA" + "ABBBBBAAAAAB" + "BBBBBBBBBBBB" + "BBBBBBBBBBBB"
	clearOf := func(groupOf func(year int) byte) (found int) {
		for seed := range uint64(20) {
			random, f := rand.New(rand.NewPCG(seed, 1)), fixture{values: []string{"A", "B"}}
			for i := range 20 * len(terms) {
				f.draw(random, year(1900+i/20), shapes[2], 0.02+0.4*float64(i/20)/float64(len(terms)))
				f.valueOf = append(f.valueOf, int32(groupOf(i/20)-'A'))
			}
			if f.measure(t, Options{Period: byYear, Group: "outlet"}).Groups[0].Contrasts[0].Clear {
				found++
			}
		}
		return found
	}
	parties := clearOf(func(year int) byte { return terms[year] })
	eras := clearOf(func(year int) byte { return "AB"[2*year/len(terms)] })
	if parties > 2 || eras < 20 {
		t.Errorf("of 20, %d are clear between the parties, and %d between the eras", parties, eras)
	}
}
