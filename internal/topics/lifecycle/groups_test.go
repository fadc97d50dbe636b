package lifecycle

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/themeflow/themeflow/internal/must"
)

// countries has 201 groups. The 50 largest have 40 articles each, the next 55 have 12 and lead theme 1, and the rest have 2 to 4.
func countries(seed uint64) (f *fixture, shares []float64) {
	random, f := rand.New(rand.NewPCG(seed, 7)), &fixture{}
	for country := range 201 {
		articles, share := 2+country%3, 0.08
		if country < 50 {
			articles = 40
		} else if country < 105 {
			articles, share = 12, 0.4
		}
		f.values, shares = append(f.values, strconv.Itoa(country)), append(shares, share)
		for range articles {
			f.draw(random, year(2000+random.IntN(10)), shapes[2], share, 0.2)
			f.valueOf = append(f.valueOf, int32(country))
		}
	}
	return f, shares
}

func TestSmallGroupsThatLeadAThemeAreRankedFirst(t *testing.T) {
	const seeds, leaders = 5, 55
	var byRank, byShare int
	var shrunkError, plainError, shrunkNoise, plainNoise float64
	for seed := range uint64(seeds) {
		f, planted := countries(seed)
		r := f.measure(t, Options{Period: byYear, Group: "country"})
		if len(r.AllGroups) != 201 || len(r.Groups) != 201 || len(r.Warnings) > 0 {
			t.Fatalf("%d groups, %d with curves; warnings: %q", len(r.AllGroups), len(r.Groups), r.Warnings)
		}
		slices.SortStableFunc(r.AllGroups, func(a, b GroupShares) int { return cmp.Compare(b.Contrasts[0].Share, a.Contrasts[0].Share) })
		for place, group := range r.AllGroups {
			c, truth := group.Contrasts[0], planted[must.Get(strconv.Atoi(group.Name))]
			if truth > 0.1 && c.Rank <= leaders {
				byRank++
			}
			if truth > 0.1 && place < leaders {
				byShare++
			}
			shrunkError += math.Abs(c.Shrunk - truth)
			plainError += math.Abs(c.Share - truth)
			shrunkNoise += math.Abs(group.Contrasts[1].Shrunk - 0.2) // all groups are alike in theme 2
			plainNoise += math.Abs(group.Contrasts[1].Share - 0.2)
		}
	}
	t.Logf("of %d leaders, %d are first by rank and %d by share; mean errors %.3f and %.3f, and where all are alike %.3f and %.3f",
		seeds*leaders, byRank, byShare, shrunkError/seeds/201, plainError/seeds/201, shrunkNoise/seeds/201, plainNoise/seeds/201)
	if byRank < seeds*leaders*85/100 || byRank <= byShare || shrunkError >= plainError || shrunkNoise > plainNoise/4 {
		t.Fail()
	}
}

func TestGroupsBeyondTheLimitsArePooled(t *testing.T) {
	const groups, years = MaxGroups + 7, 20
	const curves = mostGroupPoints / (years * 2) // of one theme and the background
	var f fixture
	for g := range groups {
		f.values, f.valueOf = append(f.values, strconv.Itoa(g)), append(f.valueOf, int32(g))
		f.add(year(1900+g%years), 100, 1, 50)
	}
	r := f.measure(t, Options{Period: byYear, Group: "id"})
	if pool := r.AllGroups[len(r.AllGroups)-1]; pool.Name != OtherGroups || pool.Total.Articles != 7 || pool.Contrasts[0].Rank != 0 ||
		!strings.Contains(strings.Join(r.Warnings, " "), "pooled") {
		t.Errorf("the last group is %s, with %g articles; warnings: %q", pool.Name, pool.Total.Articles, r.Warnings)
	}
	last := len(r.Groups) - 1
	if pool := r.Groups[last]; len(r.Groups) != curves || pool.Name != OtherGroups || int(pool.Total.Articles) != groups-last || int(r.GroupsOf[groups-1][0]) != last {
		t.Errorf("the last of %d curves is of %s, with %g articles", len(r.Groups), pool.Name, pool.Total.Articles)
	}
}

func TestChanceOfDrawsAgreesWithEnumeration(t *testing.T) {
	draws := []draw{{12, 4, 5}, {10, 3, 3}, {9, 2, 4}}
	ways := []float64{1} // to take so many marked units
	all := 1.0
	for _, d := range draws {
		next := make([]float64, len(ways)+int(d.marked))
		subsets := combin.Combinations(int(d.units), int(d.taken))
		for _, subset := range subsets {
			marked, _ := slices.BinarySearch(subset, int(d.marked))
			for before, n := range ways {
				next[before+marked] += n
			}
		}
		ways, all = next, all*float64(len(subsets))
	}
	want := 0.0
	for count := 9; count >= 7; count-- {
		if want += ways[count] / all; !near(chanceOfAtLeast(float64(count), draws)/want, 1) {
			t.Errorf("at least %d: got %g, want %g", count, chanceOfAtLeast(float64(count), draws), want)
		}
	}
}

var parties = []string{"0", "1", "2", "3"}

// partyTexts are of four parties with 30 speakers each. Party 3 speaks late and at length, and a tenth of the words are only used late.
// An article repeats its words. Terms under 20 are common in party 0 if planted, and with habits each speaker has five pet words.
func partyTexts(seed uint64, planted, habits bool) (units []wordUnit, speakerOf []int32) {
	const articles, terms = 1200, 2000
	random := rand.New(rand.NewPCG(seed, 3))
	zipf := rand.NewZipf(random, 1.1, 8, terms-1)
	for article := range int32(articles) {
		speaker := random.Int32N(120)
		unit := wordUnit{article: article, group: speaker % 4, day: random.Int32N(1000), words: int32(20 + 60*math.Exp(0.7*random.NormFloat64()))}
		if unit.group == 3 {
			unit.day, unit.words = max(unit.day, random.Int32N(1000), random.Int32N(1000)), 2*unit.words
		}
		var text []int32
		for range unit.words {
			term := 20 + int32(zipf.Uint64())
			switch chance := random.Float64(); {
			case len(text) > 0 && chance < 0.2:
				term = text[random.IntN(len(text))]
			case chance < 0.21 || planted && unit.group == 0 && chance < 0.25:
				term = random.Int32N(20)
			case habits && chance > 0.95:
				term = 3000 + 5*speaker + random.Int32N(5)
			case term%10 == 0 && unit.day < 600:
				term++
			}
			text = append(text, term)
		}
		unit.uses = countTerms(text)
		units, speakerOf = append(units, unit), append(speakerOf, speaker)
	}
	return units, speakerOf
}

func TestPlantedWordingIsFoundAndNoneByChance(t *testing.T) {
	const seeds = 20
	var right, wrong, byTimeAndLength, shuffled int
	for seed := range uint64(seeds) {
		units, _ := partyTexts(seed, true, false)
		for _, w := range must.Get(compareWords(t.Context(), units, parties)) {
			if w.Group == "0" && w.Term < 20 {
				right++
			} else {
				wrong++
			}
		}
		rand.New(rand.NewPCG(seed, 4)).Shuffle(len(units), func(i, j int) { units[i].group, units[j].group = units[j].group, units[i].group })
		shuffled += min(1, len(must.Get(compareWords(t.Context(), units, parties))))
		units, _ = partyTexts(seed, false, false)
		byTimeAndLength += min(1, len(must.Get(compareWords(t.Context(), units, parties))))
	}
	t.Logf("%d of %d planted words, and %d others; of %d archives, %d shuffled and %d alike have a list", right, 20*seeds, wrong, seeds, shuffled, byTimeAndLength)
	if right < 20*seeds*9/10 || wrong > right/20 || shuffled > 2 || byTimeAndLength > 2 {
		t.Fail()
	}
}

func TestASpeakersHabitIsNotThePartysWithClusters(t *testing.T) {
	count := func(units []wordUnit) (planted, pets int) {
		for _, w := range must.Get(compareWords(t.Context(), units, parties)) {
			if w.Term < 20 {
				planted++
			} else if w.Term >= 3000 {
				pets++
			}
		}
		return planted, pets
	}
	units, speakerOf := partyTexts(1, true, true)
	_, byArticle := count(units)
	planted, bySpeaker := count(joinClusters(units, speakerOf))
	t.Logf("pet words by article %d, by speaker %d; planted words by speaker %d", byArticle, bySpeaker, planted)
	if byArticle == 0 || bySpeaker > 0 || planted < 5 {
		t.Fail()
	}
}
