package lifecycle

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/topics"
)

// checkAgainstText keeps the events that plain counts of the themes' words bear
// out, and adds the handovers, changes of wording and uses of keywords that such counts show.
func (in *labelled) checkAgainstText(ctx context.Context, a *corpus.Archive, r *Result, wordings []themeWordings) error {
	vocabulary, err := a.Vocabulary()
	if err != nil {
		return err
	}
	c := newCensus(vocabulary)
	histories := func(position int) history { return r.history(r.Cycles[position].Theme, r.pooled) }
	claims := make([][]claim, len(in.themes))
	rewordings := make([]rewordingSearch, len(in.themes))
	numbered := numberedUses(vocabulary)
	named := make([][]plainCount, len(in.themes))
	for i, theme := range in.themes {
		h := histories(i)
		named[i] = c.askAny(nameTerms(vocabulary, theme), theme.Number, Stretch{0, len(r.Periods) - 1})
		claims[i] = claimsOf(c, &h, &r.Cycles[i], checkWordsOf(vocabulary, theme))
		rewordings[i] = searchRewording(c, &h, wordings[i], numbered)
		r.Cycles[i].Keywords = c.askKeywords(theme)
	}
	in.sizeEras(rewordings)
	candidates := in.handoverCandidates(c, r, histories)
	if err := c.take(ctx, a, in); err != nil {
		return err
	}
	passages := make([]float64, len(in.themes))
	for _, p := range in.labels.Passages {
		passages[in.position[p.Theme]]++
	}
	for i, theme := range in.themes {
		cycle := &r.Cycles[i]
		for _, claim := range claims[i] {
			if !claim.borneOut() {
				claim.withdraw()
				cycle.Unconfirmed = true
			} else if claim.counted != nil {
				*claim.counted = claim.wordChange(vocabulary)
			}
		}
		rewording, carriesOn := rewordings[i].best(vocabulary)
		cycle.Rewording = rewording
		cycle.Named = named[i][0].passages / passages[i]
		if theme.Given() { // the user has named it, and said what makes it one subject
			cycle.Named = math.NaN()
		} else if rewording != nil && !carriesOn {
			cycle.Rewording, cycle.TwoSubjects = nil, true
		}
	}
	r.addHandovers(candidates, in.position)
	return nil
}

// checkWords are the words by which a reader would check a claim about a theme.
type checkWords struct {
	// terms start with the foremost ones: the first of its name, and its most probable.
	// The rest of its name follows, and then its leading words.
	terms            []int32
	foremost, quoted int
	// keywords says that the quoted words are the user's keywords, of which any one may stand for the theme.
	keywords bool
}

func checkWordsOf(v *corpus.Vocabulary, theme topics.Theme) checkWords {
	w := checkWords{keywords: len(theme.Keywords) > 0 && theme.Examples == 0}
	add := func(terms []int32) int {
		for _, term := range terms {
			if !slices.Contains(w.terms, term) {
				w.terms = append(w.terms, term)
			}
		}
		return len(w.terms)
	}
	leading := leadingTerms(theme)
	if w.keywords {
		w.quoted = add(termsOf(v, theme, theme.Keywords))
	} else {
		name := nameTerms(v, theme)
		if theme.Examples > 0 { // a code's name need be no word of its text
			name = nil
		}
		add(name[:min(1, len(name))])
		w.foremost = add(leading[:min(1, len(leading))])
		w.quoted = add(name)
	}
	add(leading)
	return w
}

// nameTerms are those of a theme's name. A code's name is the coder's label, so its leading words stand in.
func nameTerms(v *corpus.Vocabulary, theme topics.Theme) []int32 {
	if theme.Examples > 0 {
		return leadingTerms(theme)[:min(namingWords, len(theme.Words))]
	}
	return termsOf(v, theme, strings.Split(theme.Name, ", "))
}

// termsOf finds those of some words that are terms.
func termsOf(v *corpus.Vocabulary, theme topics.Theme, words []string) (terms []int32) {
	for _, text := range words {
		if at := slices.IndexFunc(theme.Words, func(word topics.Word) bool { return word.Text == text }); at >= 0 {
			terms = append(terms, theme.Words[at].Term)
		} else if term, found := v.Lookup(text); found {
			terms = append(terms, term)
		}
	}
	return terms
}

func leadingTerms(theme topics.Theme) []int32 {
	terms := make([]int32, min(leadingWords, len(theme.Words)))
	for i := range terms {
		terms[i] = theme.Words[i].Term
	}
	return terms
}

// A claimKind says how much a claim asks of a theme's words.
type claimKind int

const (
	absence claimKind = iota // an emergence or a fading
	drift                    // a trend
	spike                    // a burst or a peak, which one episode of a theme can make
)

// A claim says that a theme is stronger at one time than at others.
type claim struct {
	checkWords
	kind claimKind
	// strong and weak are the curve's evidence at those times.
	strong, weak evidence
	// counts has, for each of terms, the strong stretch and then the weak ones.
	counts [][]plainCount
	// rises says that the strong stretch is the later.
	rises bool
	// If the claim is borne out, counted receives its plain count; if not, withdraw is called.
	counted  *WordChange
	withdraw func()
}

// claimsOf lists what a cycle says about change, and asks for the counts that will test it.
func claimsOf(c *census, h *history, cycle *Cycle, w checkWords) (claims []claim) {
	add := func(kind claimKind, counted *WordChange, withdraw func(), strong Stretch, weak ...Stretch) {
		cl := claim{checkWords: w, kind: kind, strong: h.over(strong), counted: counted, withdraw: withdraw}
		cl.rises = strong.From > weak[0].From
		cl.counts = c.ask(w.terms, h.theme, append([]Stretch{strong}, weak...)...)
		for _, stretch := range weak {
			cl.weak = cl.weak.plus(h.over(stretch))
		}
		claims = append(claims, cl)
	}
	life := cycle.life(h.bulk)
	cycle.Life = life
	if cycle.Emerged != Never {
		add(absence, &cycle.Emergence, func() { cycle.Emerged = Never }, life, Stretch{h.bulk.From, life.From - 1})
	}
	if cycle.Faded != Never {
		add(absence, &cycle.Fading, func() { cycle.Faded = Never }, life, Stretch{life.To + 1, h.bulk.To})
	}
	trend := &cycle.Trend
	switch trend.Direction {
	case Rising:
		add(drift, &trend.Counted, func() { trend.Direction = NoTrend }, trend.LatePeriods, trend.EarlyPeriods)
	case Falling:
		add(drift, &trend.Counted, func() { trend.Direction = NoTrend }, trend.EarlyPeriods, trend.LatePeriods)
	}
	for _, burst := range cycle.Bursts {
		before, after := cycle.phasesAround(burst.Stretch)
		withdraw := func() {
			cycle.Bursts = slices.DeleteFunc(cycle.Bursts, func(b Burst) bool { return b.Stretch == burst.Stretch })
		}
		add(spike, nil, withdraw, burst.Stretch, before.Stretch, after.Stretch)
	}
	if peak := cycle.Peak; peak != nil && peak.Clear {
		add(spike, nil, func() { peak.Clear = false }, peak.Stretch, h.bulk)
	}
	return claims
}

// life runs from a theme's emergence, or the first period, to before its fading, or to the last period.
func (c *Cycle) life(within Stretch) Stretch {
	life := Stretch{max(within.From, c.Emerged), within.To}
	if c.Faded != Never {
		life.To = c.Faded - 1
	}
	return life
}

// borneOut reports whether the words' rates in the whole text follow the curve.
func (c claim) borneOut() bool {
	// Most of the quoted words must change by factor, and each of them by least.
	factor, least := min(enoughBy, math.Cbrt(c.strong.share()/c.weak.share())), 1.0
	if c.kind == absence {
		factor, least = absentBy, math.Sqrt(absentBy)
	}
	if !c.changesBy(math.Sqrt(factor), c.counts) {
		return false
	}
	if c.kind == spike || c.keywords {
		return c.changesBy(factor, c.counts[:c.quoted])
	}
	following := 0
	for i := range c.quoted {
		word := c.counts[i : i+1]
		if c.changesBy(factor, word) {
			following++
		} else if i < c.foremost || !c.changesBy(least, word) {
			return false
		}
	}
	return 2*following >= c.quoted
}

// changesBy reports whether some words are used at the strong time, and commoner there by a factor.
func (c claim) changesBy(factor float64, words [][]plainCount) bool {
	strong, weak := c.rates(words)
	return strong > 0 && strong >= factor*weak
}

// rates gives the uses of some words for each ratePer words of the two times.
func (c claim) rates(words [][]plainCount) (strong, weak float64) {
	for _, counts := range words {
		strong += counts[0].uses
		weak += total(counts[1:]).uses
	}
	return ratePer * strong / c.strong.text.all, ratePer * weak / c.weak.text.all
}

func (c claim) wordChange(v *corpus.Vocabulary) (change WordChange) {
	words := c.counts[:c.quoted]
	if c.foremost > 0 {
		change.Word = v.Word(c.terms[0])
		words = words[:1]
	}
	change.Earlier, change.Later = c.rates(words)
	if c.rises {
		change.Earlier, change.Later = change.Later, change.Earlier
	}
	return change
}
