package lifecycle

import "math"

// A Cycle is the life of one theme. Its curve is Result.Curve(Theme).
// Events are found on pooled periods, and only the peak depends on the sliding window.
// Each is one that plain counts of the theme's words, in the whole text, bear out.
type Cycle struct {
	Theme int
	// Corrected says that its shares are corrected ones, and that its phases and events were found on those.
	Corrected bool
	// Estimate is the theme's share of the whole archive.
	Estimate
	// Articles counts the articles with a passage of the theme.
	Articles int
	// Peak is nil only for a theme without passages.
	Peak *Peak
	// Emerged is the period in which the theme rose after being all but absent
	// from the start, and Faded the period from which it stayed all but absent to
	// the end. Each is [Never] if that did not happen beyond noise, or was part of a [Handover].
	Emerged, Faded int
	// Emergence and Fading are the plain counts behind those two events.
	Emergence, Fading WordChange
	// Life is the strong time of both counts: from the curve's emergence to its fading, even if one of them is left out.
	Life Stretch
	// Phases cut the time axis where the share changes beyond noise. A steady
	// theme has one. A gap between two phases belongs to neither.
	Phases []Phase
	// Bursts are in order of time.
	Bursts []Burst
	Trend  Trend
	// Unconfirmed says that the curve has an event that is left out, because the theme's words do not follow it.
	Unconfirmed bool
	// Wording gives the theme's words in each period in which it has passages,
	// in order of time. Where periods times themes pass 20,000, each entry covers a run of periods.
	Wording []Wording
	// Eras is the same in brief: at most six runs of periods, with about equal amounts of the theme.
	Eras []Wording
	// Rewording is the theme's largest change of wording, or nil.
	Rewording *Rewording
	// TwoSubjects says that the theme's words change and hardly any carry on through the change. It then has no Rewording.
	TwoSubjects bool
	// Named is the share of the theme's passages that use a word of its name. It is NaN without any, and for a theme that the user defined.
	Named float64
	// Keywords is nil for a theme without any.
	Keywords *KeywordUses
}

// Never stands for the period of an event that did not happen.
const Never = -1

// A Stretch is a run of periods, both ends included.
type Stretch struct{ From, To int }

func (s Stretch) length() int { return s.To - s.From + 1 }

// A Peak is where a theme is strongest.
type Peak struct {
	// Period is the one to name: the strongest within Stretch, or the centre of a sliding window.
	Period int
	// Stretch is the run of periods that was pooled to have enough articles; often Period alone. With a sliding window it is that.
	Stretch
	// Estimate is the share over Stretch.
	Estimate
	// Clear says that the peak stands above the theme's other periods beyond noise.
	// Only then is it a finding.
	Clear bool
}

// A Level says how strong a phase is beside the theme's strongest phase.
type Level string

// The levels of a phase.
const (
	Quiet  Level = "quiet"  // under a fifth of the strongest
	Active Level = "active" // between the two
	High   Level = "high"   // at least two thirds of the strongest
	Steady Level = "steady" // the theme's only phase
)

// A Phase is a run of periods in which a theme keeps about one share.
type Phase struct {
	Stretch
	Estimate
	Level Level
}

// A Burst is a short run of periods in which a theme is at least twice as strong as before and after.
type Burst struct {
	Stretch
	Estimate
	// Baseline is the share in the phases on both sides. It can be 0.
	Baseline float64
}

// A Direction is the outcome of the test for a trend.
type Direction string

// The directions of a trend.
const (
	Rising  Direction = "rising"
	Falling Direction = "falling"
	NoTrend Direction = "none"
)

// A Trend is a theme's drift over the whole archive.
type Trend struct {
	Direction Direction
	// Early and Late are the shares in the first and last third of the articles,
	// which lie in EarlyPeriods and LatePeriods. They are NaN if there are too few periods to test.
	Early, Late               float64
	EarlyPeriods, LatePeriods Stretch
	// P is the two-sided p-value of the slope, or NaN.
	P float64
	// Counted is the plain count behind a direction.
	Counted WordChange
}

// A WordChange is the rate of the first word of a theme's name, in uses for each 10,000
// words of the whole text, at two times. Word is empty for the keywords of a keyword theme.
type WordChange struct {
	Word           string
	Earlier, Later float64
}

// A Wording is a theme's vocabulary in a period or a run of them, from the
// passages of those periods only.
type Wording struct {
	Stretch
	// Passages and Terms count what was read.
	Passages, Terms int
	// Words are up to ten, the most distinctive first: frequent here, and rare in the archive.
	Words []Word
	// Entering are those of Words that the entry before lacks, and that are clearly more used than there.
	// Leaving are the Words of the entry before that this one lacks, and that are clearly less used now.
	Entering, Leaving []string
}

// A Word is a term in its commonest spelling, with its count in a [Wording]'s passages.
type Word struct {
	Term  int32
	Text  string
	Count int
}

// A Rewording says that a theme's passages spoke of some things, and later of others, while some of its words carried on.
type Rewording struct {
	Early, Late Stretch
	// EarlyPassages and LatePassages count the theme's passages in the two stretches.
	EarlyPassages, LatePassages float64
	// Earlier and Later have one to three words each, the most changed first.
	Earlier, Later []ChangedWord
}

// Size is the change in the shares of passages, summed over the words of the side that changes less.
func (r *Rewording) Size() float64 {
	sum := func(words []ChangedWord) (change float64) {
		for _, word := range words {
			change += word.change()
		}
		return change
	}
	return min(sum(r.Earlier), sum(r.Later))
}

// A ChangedWord is a word with the shares of a [Rewording]'s early and late passages that use it.
type ChangedWord struct {
	Term        int32
	Text        string
	Early, Late float64
}

func (w ChangedWord) change() float64 { return math.Abs(w.Late - w.Early) }

// A Handover says that one theme fell as a related one rose.
type Handover struct {
	From, To int
	// Before and After are the times in which the one and the other led.
	Before, After Stretch
	// These are the two themes' shares in those times.
	FromBefore, FromAfter, ToBefore, ToAfter float64
	// Words are the leading words of either that are typical of both.
	Words []string
}
