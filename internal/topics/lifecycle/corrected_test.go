package lifecycle

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/correction"
	"github.com/themeflow/themeflow/internal/topics/regression"
)

// correctionSeeds is the number of archives in each study. The long tests raise it.
var correctionSeeds uint64 = 12

// A codedFixture is an archive with a poor model's labels, and the coders' theme for every passage of it.
type codedFixture struct {
	fixture
	random   *rand.Rand
	passages []codedPassage
	// founding counts the articles from before any update.
	founding int
}

type codedPassage struct {
	topics.Passage
	coded int32
}

// A plot says what the coders would find, and how the model errs, as time runs from 0 to 1.
type plot struct {
	years, perYear int
	// passages is the most in an article, and skew the standard deviation of its log length.
	passages int
	skew     float64
	// shares start with the background's.
	shares func(time float64) []float64
	wrong  func(time float64) float64
	// spared says that the model is always right in the second group.
	spared bool
}

// poorModel errs on a fifth of the text at first and on over half at last, ever more in favour of theme 1.
func poorModel(passages int) plot {
	return plot{
		years: 10, perYear: 500, passages: passages, skew: 0.8,
		shares: func(time float64) []float64 { return []float64{0.2, 0.2, 0.1 + 0.25*time, 0.4 - 0.25*time, 0.1} },
		wrong:  func(time float64) float64 { return 0.2 + 0.4*time },
	}
}

func (p plot) plant(seed uint64) *codedFixture {
	f := &codedFixture{random: rand.New(rand.NewPCG(seed, 15))}
	f.themes, f.values = len(p.shares(0))-1, []string{"a", "b"}
	for y := range p.years {
		for range p.perYear {
			f.plantArticle(p, y)
		}
	}
	f.founding = len(f.infos)
	return f
}

// plantArticle makes the model's errors cluster: half of the articles have them all, and each has one favourite wrong theme.
func (f *codedFixture) plantArticle(p plot, y int) {
	time, random, article := float64(y)/float64(p.years-1), f.random, int32(len(f.infos))
	pick := func() int32 {
		rest := random.Float64()
		return int32(max(0, slices.IndexFunc(p.shares(time), func(share float64) bool { rest -= share; return rest < 0 })))
	}
	wrong, instead := p.wrong(time), pick()
	if spread := min(wrong, 1-wrong); random.IntN(2) == 0 {
		wrong += spread
	} else {
		wrong -= spread
	}
	if random.Float64() < time {
		instead = 1
	}
	group := int32(random.IntN(2))
	if p.spared && group == 1 {
		wrong = 0
	}
	scale, words, own := 40*math.Exp(p.skew*random.NormFloat64()), int32(0), int32(0)
	for range 1 + random.IntN(p.passages) {
		passage := codedPassage{topics.Passage{Article: article, FirstWord: words, Words: 5 + int32(scale*(0.5+random.Float64()))}, pick()}
		if passage.Theme = passage.coded; random.Float64() < wrong {
			passage.Theme = instead
		}
		if passage.Theme > 0 {
			f.labels.Passages = append(f.labels.Passages, passage.Passage)
		}
		f.passages, words, own = append(f.passages, passage), words+passage.Words, passage.Theme
	}
	f.add(year(1900+y), int(words))
	f.labels.Articles[article].Theme = own
	f.valueOf = append(f.valueOf, group)
}

// A design draws about n units.
type design func(f *codedFixture, n int) []correction.Unit

func (p codedPassage) unit() correction.Unit {
	return correction.Unit{Article: uint64(p.Article), FirstWord: p.FirstWord, Words: p.Words, Answers: []int32{p.coded}}
}

func randomPassages(f *codedFixture, n int) (units []correction.Unit) {
	for _, i := range f.random.Perm(len(f.passages))[:n] {
		units = append(units, f.passages[i].unit())
	}
	return units
}

// randomArticles suits an archive with one passage an article.
func randomArticles(f *codedFixture, n int) []correction.Unit {
	units := randomPassages(f, n)
	for i := range units {
		units[i].Words = 0
	}
	return units
}

func passagesOfRandomArticles(f *codedFixture, n int) (units []correction.Unit) {
	turn := f.random.Perm(len(f.infos))
	for _, p := range f.passages {
		if turn[p.Article]*len(f.passages) < n*len(f.infos) {
			units = append(units, p.unit())
		}
	}
	return units
}

// audited takes as many passages of each of the model's themes and of its background, evenly through time.
func audited(f *codedFixture, n int) (units []correction.Unit) {
	strata := make([][]codedPassage, f.themes+1)
	for _, p := range f.passages {
		strata[p.Theme] = append(strata[p.Theme], p)
	}
	for _, stratum := range strata {
		n, offset := n/len(strata), f.random.IntN(len(stratum))
		for i := range n {
			unit := stratum[(i*len(stratum)+offset)/n].unit()
			unit.Probability = float64(n) / float64(len(stratum))
			units = append(units, unit)
		}
	}
	return units
}

func (f *codedFixture) identity() []int32 {
	numbers := make([]int32, f.themes+1)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

func (f *codedFixture) population() correction.Population {
	p := correction.Population{Infos: f.infos, Founding: f.founding, Themes: themesUpTo(f.themes), Labels: &f.labels}
	for article := range f.infos {
		p.IDs = append(p.IDs, uint64(article))
	}
	return p
}

func (f *codedFixture) correction(units []correction.Unit) (*correction.Correction, correction.Refusal) {
	return correction.New(f.population(), &correction.Sample{Choices: f.identity(), Units: units}, f.identity())
}

// corrected is nil if the sample is refused.
func (f *codedFixture) corrected(t *testing.T, units []correction.Unit, o Options) *Result {
	in := must.Get(newLabelled(f.infos, themesUpTo(f.themes), &f.labels))
	if in.correction, _ = f.correction(units); in.correction == nil {
		return nil
	}
	column := newGroupColumn(f.values, f.valueOf)
	r := must.Get(in.layOut(column, o))
	must.Succeed(t, in.measure(t.Context(), r, column))
	return r
}

// truth measures the coders' labels as if they were a model's.
func (f *codedFixture) truth(t *testing.T, o Options) *Result {
	coded := f.fixture
	coded.labels.Passages = nil
	for _, p := range f.passages {
		if p.Theme = p.coded; p.Theme > 0 {
			coded.labels.Passages = append(coded.labels.Passages, p.Passage)
		}
	}
	return coded.measure(t, o)
}

type coverage struct{ intervals, covering, width float64 }

func (c *coverage) add(low, high, truth float64) {
	if !math.IsNaN(low) {
		c.intervals++
		c.width += high - low
		if low <= truth && truth <= high {
			c.covering++
		}
	}
}

func (c *coverage) addCurves(points, truth []Point) {
	for period, p := range points {
		c.add(p.Low, p.High, truth[period].Share)
	}
}

func (c *coverage) part() float64 { return c.covering / c.intervals }

func (c *coverage) within(least, most float64) bool { return c.part() >= least && c.part() <= most }

func TestCorrectedIntervalsCover(t *testing.T) {
	for _, c := range []struct {
		name  string
		plot  plot
		draw  design
		units int
	}{
		{"articles", poorModel(1), randomArticles, 600},
		{"passages", poorModel(8), randomPassages, 600},
		{"passages of random articles", poorModel(8), passagesOfRandomArticles, 2000},
		{"audit", poorModel(8), audited, 600},
	} {
		var periods, last, groups, wholes, uncorrected coverage
		o := Options{Period: byYear, Group: "outlet"}
		for seed := range correctionSeeds {
			f := c.plot.plant(seed)
			truth := f.truth(t, o)
			for range 4 {
				r := f.corrected(t, c.draw(f, c.units), o)
				for theme := 0; r != nil && theme <= f.themes; theme++ {
					points, truePoints := r.Curve(theme), truth.Curve(theme)
					periods.addCurves(points, truePoints)
					last.addCurves(points[8:], truePoints[8:])
					uncorrected.addCurves(r.Uncorrected().Curve(theme), truePoints)
					whole := r.Overall(theme)
					wholes.add(whole.Low, whole.High, truth.Overall(theme).Share)
					for g := range r.Groups {
						groups.addCurves(r.Groups[g].Curve(theme), truth.Groups[g].Curve(theme))
						whole := r.Groups[g].Overall(theme)
						wholes.add(whole.Low, whole.High, truth.Groups[g].Overall(theme).Share)
					}
				}
			}
		}
		t.Logf("%s: periods %.3f (the last two %.3f), groups by period %.3f, wholes %.3f; uncorrected %.3f",
			c.name, periods.part(), last.part(), groups.part(), wholes.part(), uncorrected.part())
		// A group's period has so few errors that the allowance for unseen ones widens its interval.
		if !periods.within(0.93, 0.97) || !wholes.within(0.93, 0.97) || !groups.within(0.93, 0.985) || !last.within(0.91, 0.97) {
			t.Errorf("%s: the intervals cover too seldom or too often", c.name)
		}
		if !uncorrected.within(0, 0.6) {
			t.Errorf("%s: the model is too good to test the correction", c.name)
		}
	}
}

// A good model seldom errs in a period's sample, and a few articles hold most of the words.
func TestCorrectedIntervalsHoldForRareCodesAndUnequalLengths(t *testing.T) {
	p := plot{
		years: 10, perYear: 500, passages: 1, skew: 1.5,
		shares: func(time float64) []float64 { return []float64{0, 0.6, 0.37 - 0.04*time, 0.02, 0.01 + 0.04*time} },
		wrong:  func(time float64) float64 { return 0.01 + 0.1*time },
	}
	byTheme := make([]coverage, 5)
	for seed := range 2 * correctionSeeds {
		f := p.plant(seed)
		r, truth := f.corrected(t, randomArticles(f, 400), Options{Period: byYear}), f.truth(t, Options{Period: byYear})
		for theme := 1; r != nil && theme <= f.themes; theme++ {
			byTheme[theme].addCurves(r.Curve(theme), truth.Curve(theme))
			if slices.ContainsFunc(r.Curve(theme), func(p Point) bool { return p.Low < 0 || p.High > 1 || p.Low >= p.High }) {
				t.Fatalf("theme %d has an empty interval, or one outside 0 and 1: %v", theme, r.Curve(theme))
			}
		}
	}
	for theme, c := range byTheme[1:] {
		if t.Logf("theme %d: %.3f", theme+1, c.part()); !(c.part() >= 0.93) {
			t.Errorf("theme %d: %.3f of the intervals cover", theme+1, c.part())
		}
	}
}

func TestAnUnreadGiantWidensItsPeriodsInterval(t *testing.T) {
	f := poorModel(1).plant(3)
	units := randomArticles(f, 1000)
	f.add(year(1900), 30_000, 4, 30_000) // half of its year
	f.labels.Articles[f.founding].Theme = 4
	f.valueOf = append(f.valueOf, 0)
	f.founding++
	if p := f.corrected(t, units, Options{Period: byYear}).Curve(4)[0]; p.Low > 0.1 {
		t.Errorf("%+v rules out that the model is wrong about one article", p)
	}
}

func TestCodingEverythingGivesTheCodersShares(t *testing.T) {
	f := poorModel(3).plant(1)
	o := Options{Period: byYear, Window: 3}
	r, truth := f.corrected(t, randomPassages(f, len(f.passages)), o), f.truth(t, o)
	for theme := 1; theme <= f.themes; theme++ {
		for period, want := range truth.Curve(theme) {
			got := r.Curve(theme)[period]
			if off := max(math.Abs(got.Low-want.Share), math.Abs(got.High-want.Share), math.Abs(got.Normalized-want.Normalized), math.Abs(got.Absolute/want.Absolute-1)); !(off < 1e-5) {
				t.Fatalf("theme %d, period %d: %+v, want %+v", theme, period, got, want)
			}
		}
	}
}

// The model's theme 1 rises steeply, and the coders' does not change. Their theme 2 rises, and 3 falls.
func TestEventsAreThoseOfTheCorrectedShares(t *testing.T) {
	var falseEvents, trends, differences uint64
	for seed := range correctionSeeds {
		p := poorModel(1)
		p.spared = true // so the model's errors, and nothing else, tell the groups apart
		f := p.plant(seed)
		o := Options{Period: byYear, Group: "outlet"}
		if plain := f.measure(t, o); plain.Cycles[0].Trend.Direction != Rising || !plain.Groups[0].Contrasts[0].Clear {
			t.Fatalf("seed %d: the model shows no false trend or difference", seed)
		}
		r := f.corrected(t, randomArticles(f, 1000), o)
		if r == nil {
			continue
		}
		for _, c := range []Cycle{r.Cycles[0], r.Cycles[3]} {
			if c.Trend.Direction != NoTrend || c.Peak.Clear || len(c.Phases) > 1 {
				falseEvents++
			}
		}
		if r.Cycles[1].Trend.Direction == Rising && r.Cycles[2].Trend.Direction == Falling {
			trends++
		}
		if r.Groups[0].Contrasts[0].Clear {
			differences++
		}
	}
	t.Logf("of %d archives: %d false events, %d false differences, both true trends in %d", correctionSeeds, falseEvents, differences, trends)
	if 10*falseEvents > correctionSeeds || 10*differences > correctionSeeds || 4*trends < 3*correctionSeeds {
		t.Error("too many false findings, or too few true ones")
	}
}

func TestThePeriodSuitsTheSample(t *testing.T) {
	p := poorModel(1)
	p.years, p.perYear = 100, 40
	f := p.plant(1)
	units, decade := randomArticles(f, 400), calendar.Period{Unit: calendar.Year, Count: 10}
	if plain, r := f.measure(t, Options{}), f.corrected(t, units, Options{}); plain.Options.Period != byYear || r.Options.Period != decade || r.Warnings != nil {
		t.Errorf("by %s without the sample, and by %s with it: %q", plain.Options.Period, r.Options.Period, r.Warnings)
	}
	r := f.corrected(t, units, Options{Period: byYear})
	if !r.Correction.Sparse || r.Correction.Period != decade || !math.IsNaN(r.Curve(1)[0].Share) || len(r.Warnings) != 1 {
		t.Errorf("by year: %+v, %+v, %q", r.Correction, r.Curve(1)[0], r.Warnings)
	}
	if r := f.corrected(t, units, Options{Period: byYear, Window: 9}); r.Correction.Sparse || math.IsNaN(r.Curve(1)[50].Low) {
		t.Errorf("with a window: %+v", r.Correction)
	}
}

func TestAddedArticlesAreNotCorrected(t *testing.T) {
	p := poorModel(1)
	f := p.plant(2)
	units, o := randomArticles(f, 600), Options{Period: byYear, Window: 3}
	before := f.corrected(t, units, o).Curve(2)
	f.plantArticle(p, 9)
	f.plantArticle(p, 10)
	r := f.corrected(t, units, o)
	for period, point := range r.Curve(2) {
		if period < 8 && point.Share != before[period].Share || period >= 8 && !math.IsNaN(point.Share) {
			t.Errorf("period %d has %+v", period, point)
		}
	}
	if c := r.Correction; c.Added != 2 || c.Reach != (Stretch{0, 8}) || r.Cycles[1].Trend.LatePeriods.To != 8 {
		t.Errorf("%+v, with the trend %+v", c, r.Cycles[1].Trend)
	}
	for y := range p.years {
		f.plantArticle(p, y)
	}
	if r := f.corrected(t, units, o); r.Correction != nil || r.Corrects(2) || !strings.Contains(r.Warnings[0], "not corrected") {
		t.Errorf("with articles added to every period: %+v, %q", r.Correction, r.Warnings)
	}
}

func TestRandomSamplesAreSeldomRefused(t *testing.T) {
	for name, c := range map[string]struct {
		passages int
		draw     design
	}{"articles": {1, randomArticles}, "passages": {8, randomPassages}, "passages of articles": {8, passagesOfRandomArticles}, "audit": {8, audited}} {
		p := poorModel(c.passages)
		p.perYear, p.skew = 150, 1.2
		var refused uint64
		for seed := range correctionSeeds {
			f := p.plant(seed)
			for i := range 20 {
				if _, refusal := f.correction(c.draw(f, 300+20*i)); refusal != "" {
					refused++
				}
			}
		}
		if t.Logf("%s: %d of %d refused", name, refused, 20*correctionSeeds); 100*refused > 20*correctionSeeds {
			t.Errorf("%s: over 1%% are refused", name)
		}
	}
}

func TestSamplesThatAreNotRandomAreRefused(t *testing.T) {
	articles, speeches := poorModel(1).plant(1), poorModel(200)
	speeches.perYear = 8
	spoken := speeches.plant(1)
	where := func(f *codedFixture, draw design, keep func(p codedPassage) bool) []correction.Unit {
		return slices.DeleteFunc(draw(f, len(f.passages)/5), func(u correction.Unit) bool {
			return !keep(f.passages[slices.IndexFunc(f.passages, func(p codedPassage) bool { return uint64(p.Article) == u.Article && p.FirstWord == u.FirstWord })])
		})
	}
	quota := func(spare int32) func(codedPassage) bool {
		taken := map[int32]int32{}
		return func(p codedPassage) bool { taken[p.coded]++; return taken[p.coded] <= 70+spare*(p.coded%2) }
	}
	for _, c := range []struct {
		f        *codedFixture
		draw     design
		keep     func(codedPassage) bool
		evidence string
	}{
		{articles, randomArticles, func(p codedPassage) bool { return p.Article < 1000 }, "100.0% of its articles are dated up to 190"},
		{articles, randomArticles, func(p codedPassage) bool { return p.Article/500 == 4 }, "dated up to 190"},
		{articles, randomArticles, func(p codedPassage) bool { return p.Words < 60 }, "words or fewer"},
		{articles, randomArticles, func(p codedPassage) bool { return p.Theme != 2 }, "0.0% of its articles are given to"},
		{articles, randomArticles, quota(0), "each of its 5 codes has exactly 70 examples"},
		{articles, randomArticles, quota(1), "from 70 to 71 examples"},
		{articles, randomArticles, func(p codedPassage) bool { return p.Article < 60 }, "and needs 30"},
		{spoken, randomPassages, func(p codedPassage) bool { return p.Article%10 == 0 }, "of the 80 articles"},
		{spoken, audited, func(p codedPassage) bool { return p.Theme != 0 }, "given to no theme"},
	} {
		if correction, refusal := c.f.correction(where(c.f, c.draw, c.keep)); correction != nil || !strings.Contains(string(refusal), c.evidence) {
			t.Errorf("the refusal is %q, want %q", refusal, c.evidence)
		}
	}
}

// The model errs in one group alone, and ever more with time. The coders find no difference between the groups, and no slope in theme 1.
func TestACodedSampleCorrectsATest(t *testing.T) {
	for name, c := range map[string]struct {
		passages int
		draw     design
	}{"articles": {1, randomArticles}, "passages": {8, randomPassages}, "audit": {8, audited}} {
		p := poorModel(c.passages)
		p.spared = true
		var corrected, uncorrected coverage
		for seed := range correctionSeeds {
			f := p.plant(seed)
			frame := must.Get(must.Get(newLabelled(f.infos, themesUpTo(f.themes), &f.labels)).frame(Options{Period: byYear}))
			test := func(into *coverage) {
				rows := must.Get(frame.Rows(nil, 1, func(int) bool { return true }, nil))
				for i := range rows {
					rows[i].Values = []string{f.values[f.valueOf[i]]}
				}
				for _, covariates := range [][]regression.Covariate{nil, {{Column: "outlet"}}} {
					e := must.Get(regression.Test(rows, regression.Question{Period: byYear, Covariates: covariates})).Effects[0]
					into.add(e.Low, e.High, 0)
				}
			}
			test(&uncorrected)
			frame.in.correction, _ = f.correction(c.draw(f, 600))
			test(&corrected)
		}
		if t.Logf("%s: %.3f, uncorrected %.3f", name, corrected.part(), uncorrected.part()); corrected.part() < 0.9 || uncorrected.part() > 0.5 {
			t.Errorf("%s: the corrected intervals miss 0, or the uncorrected ones hold it", name)
		}
	}
}

func TestASampleOfArticlesCorrectsSharesOfArticles(t *testing.T) {
	var corrected, uncorrected coverage
	for seed := range correctionSeeds {
		f := poorModel(1).plant(seed)
		in := must.Get(newLabelled(f.infos, themesUpTo(f.themes), &f.labels))
		of := func(units []correction.Unit) (*correction.Correction, correction.Refusal) {
			return correction.OfArticles(f.population(), &correction.Sample{Choices: f.identity(), Units: units}, f.identity())
		}
		if c, refusal := of(randomPassages(f, 600)); c != nil || refusal == "" {
			t.Fatal("passages correct shares of articles")
		}
		in.correction, _ = of(randomArticles(f, 600))
		r := must.Get(in.layOut(groupColumn{}, Options{Period: byYear, Measure: OfArticles}))
		must.Succeed(t, in.measure(t.Context(), r, groupColumn{}))
		for theme := 1; theme <= f.themes; theme++ {
			truth := make([]Point, len(r.Periods))
			for _, p := range f.passages {
				if period := int(f.infos[p.Article].Date.Year) - 1900; int(p.coded) == theme {
					truth[period].Share += 1 / r.Volumes[period].Articles
				}
			}
			corrected.addCurves(r.Curve(theme), truth)
			uncorrected.addCurves(r.Uncorrected().Curve(theme), truth)
		}
	}
	if t.Logf("%.3f, uncorrected %.3f", corrected.part(), uncorrected.part()); !corrected.within(0.92, 0.98) || uncorrected.part() > 0.6 {
		t.Error("the corrected intervals cover too seldom or too often, or the model is too good")
	}
}
