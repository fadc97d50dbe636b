package page

import (
	"fmt"
	"math"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// This file words a theme's changes. Its periods are the tables', and every share is stated with the time that it is of.

// changeSentences states a change, and then what a reader needs beside it.
func (b *builder) changeSentences(c lifecycle.Change) sentence {
	line := b.Line(c.Theme)
	cycle := line.Events
	var p prose
	switch c.Kind {
	case lifecycle.HandedOver:
		p.say("{} handed over to {} around {}. The first held {} and the second {}; both speak of {}.",
			themeName(line), themeName(b.Line(c.Successor)), b.tabled.startName(c.After.From),
			b.firstStage(line, c.High), b.stage(line, *c.After), quotedWords(first(3, b.sharedWords(c.Theme))))
	case lifecycle.Surged:
		p.say("{} surged to {}, against {} and {}.",
			themeName(line), b.firstStage(line, c.High), b.stage(line, *c.Before), b.stage(line, *c.After))
		if c.Recurs {
			p.say("That was one of {} bursts.", len(cycle.Bursts))
		}
		b.sayExceptions(&p, line, c)
	case lifecycle.Rose, lifecycle.Fell:
		p.say("{} {}. {}", themeName(line), b.briefClause(c), b.counted(cycle.Trend.Counted))
	case lifecycle.Peaked:
		p.say("{} peaked at {}, against {} over {}.", themeName(line), b.firstStage(line, c.High), percent(cycle.Share),
			b.unlessZoomed("the whole archive", "all the selected text"))
		b.sayHigherPoint(&p, line)
	default:
		b.sayLifespan(&p, themeName(line), c)
	}
	if c.Thin {
		tables, size := b.study.Cycles, b.Options.Measure.Of
		p.say("There is little text {}: {}.",
			b.tabled.during(c.High.Stretch), b.ofAll(percent(size(tables.VolumeOver(c.High.Stretch))/size(tables.Total))))
	}
	b.sayOneArticle(&p, line, c.High.Stretch)
	return p.sentence
}

// sayOneArticle says so if a share is mostly that of one article, as when a very long one makes a peak.
func (b *builder) sayOneArticle(p *prose, line *chart.Line, s lifecycle.Stretch) {
	if without, hangs := b.study.Cycles.HangsOnOne(line.Number, s); hangs {
		p.say("Without one article, it has only {} {}.", percent(without), b.tabled.during(s))
	}
}

// briefClause gives a change by the two shares that its size is from.
func (b *builder) briefClause(c lifecycle.Change) sentence {
	line := b.Line(c.Theme)
	switch {
	case c.Kind == lifecycle.HandedOver:
		return say("held {} and handed over to {}, which held {}",
			b.firstStage(line, c.High), themeName(b.Line(c.Successor)), b.stage(line, *c.After))
	case c.Kind == lifecycle.Peaked:
		clause := say("peaked at {}", b.firstStage(line, c.High))
		if at, higher := b.higherPoint(line); higher {
			return say("{} (a higher point, {}, is less certain)", clause, b.tabled.during(b.study.Cycles.Window(at)))
		}
		return clause
	case c.Before != nil:
		return say("rose from {} to {}", b.firstStage(line, *c.Before), b.stage(line, c.High))
	}
	return say("fell from {} to {}", b.firstStage(line, c.High), b.stage(line, *c.After))
}

// sayLifespan tells of a theme that emerged, faded or both.
func (b *builder) sayLifespan(p *prose, subject piece, c lifecycle.Change) {
	line := b.Line(c.Theme)
	cycle := line.Events
	switch c.Kind {
	case lifecycle.Emerged:
		p.say("{} emerged around {}: it averaged {}, and reached {}.",
			subject, b.tabled.startName(cycle.Emerged), b.firstStage(line, *c.Before), b.stage(line, c.High))
	case lifecycle.Faded:
		p.say("{} faded around {}: it reached {}, and averaged {}.",
			subject, b.tabled.startName(cycle.Faded), b.firstStage(line, c.High), b.stage(line, *c.After))
	default:
		p.say("{} emerged around {} and faded around {}: it averaged {}, reached {}, and averaged {}.",
			subject, b.tabled.startName(cycle.Emerged), b.tabled.startName(cycle.Faded),
			b.firstStage(line, *c.Before), b.stage(line, c.High), b.stage(line, *c.After))
	}
	b.sayExceptions(p, line, c)
	count, earlier, later := cycle.Emergence, lifecycle.Stretch{From: b.study.Cycles.Bulk.From, To: cycle.Life.From - 1}, cycle.Life
	if c.After != nil {
		count, earlier, later = cycle.Fading, cycle.Life, lifecycle.Stretch{From: cycle.Faded, To: b.study.Cycles.Bulk.To}
	}
	p.say("In the {} text, {} went from {} uses in 10,000 words {} to {} {}.", b.unlessZoomed("whole", "selected"),
		countedWords(count), rate(count.Earlier), b.tabled.during(earlier), rate(count.Later), b.tabled.during(later))
}

// sayExceptions names the highest period of each weak time, if the average hides it.
func (b *builder) sayExceptions(p *prose, line *chart.Line, c lifecycle.Change) {
	// Such a period is hiddenBy times the average, and has gone leastPart of the way from there to the strong time's share.
	const hiddenBy, leastPart = 2, 1.0 / 3
	course := b.study.Cycles.Course(line.Number)
	for _, weak := range []*lifecycle.Stage{c.Before, c.After} {
		if weak == nil {
			continue
		}
		at := highestPeriod(weak.Stretch, course.Share)
		if share := course.Share(at); share >= hiddenBy*weak.Share && share-weak.Share >= leastPart*(c.High.Share-weak.Share) {
			p.say("It also had {} {}, which has {}.", percent(share), b.tabled.during(only(at)), articleCount(b.study.Cycles.Volumes[at]))
		}
	}
}

// higherPoint finds the curve's highest point, and says whether it stands above the peak, which has to be well supported.
func (b *builder) higherPoint(line *chart.Line) (at int, higher bool) {
	tables, peak := b.study.Cycles, line.Events.Peak
	points := tables.Curve(line.Number)
	at = highestPeriod(lifecycle.Stretch{To: len(points) - 1}, func(period int) float64 { return points[period].Share })
	window := tables.Window(at)
	inPeak := peak.From <= window.From && window.To <= peak.To
	return at, !inPeak && points[at].Share > peak.Share && percent(points[at].Share) != percent(peak.Share)
}

func (b *builder) sayHigherPoint(p *prose, line *chart.Line) {
	if at, higher := b.higherPoint(line); higher {
		tables := b.study.Cycles
		top, window := tables.Curve(line.Number)[at], tables.Window(at)
		p.say("Its curve is higher {}, at {}, which rests on {}.",
			b.tabled.during(window), withInterval(lifecycle.Estimate{Share: top.Share, Low: top.Low, High: top.High}),
			articleCount(tables.VolumeOver(window)))
	}
}

// highestPeriod passes over NaN.
func highestPeriod(s lifecycle.Stretch, share func(period int) float64) int {
	best := s.From
	for period := s.From; period <= s.To; period++ {
		if share(period) > share(best) || math.IsNaN(share(best)) {
			best = period
		}
	}
	return best
}

func articleCount(v lifecycle.Volume) string {
	return display.Count(max(1, int(math.Round(v.Articles))), "article")
}

// stage writes a share with its time.
func (b *builder) stage(line *chart.Line, s lifecycle.Stage) string {
	return stated(line, s.Estimate) + " " + b.tabled.during(s.Stretch) + b.thinNote(s.Stretch)
}

// firstStage also says what the share is of.
func (b *builder) firstStage(line *chart.Line, s lifecycle.Stage) string {
	return b.ofAll(stated(line, s.Estimate)) + " " + b.tabled.during(s.Stretch) + b.thinNote(s.Stretch)
}

// thinNote follows the name of a time that has little text.
func (b *builder) thinNote(s lifecycle.Stretch) string {
	if tables := b.study.Cycles; tables.Thin(s) {
		return " (" + articleCount(tables.VolumeOver(s)) + ")"
	}
	return ""
}

func (b *builder) sharedWords(handingOver int) []string {
	for _, h := range b.study.Cycles.Handovers {
		if h.From == handingOver {
			return h.Words
		}
	}
	return nil
}

// counted gives the plain count beside a trend, which is often the steeper of the two.
func (b *builder) counted(c lifecycle.WordChange) sentence {
	return say("In the {} text of those times, {} went from {} to {} uses in 10,000 words.",
		b.unlessZoomed("whole", "selected"), countedWords(c), rate(c.Earlier), rate(c.Later))
}

func countedWords(c lifecycle.WordChange) piece {
	if c.Word == "" {
		return piece{Text: "its keywords"}
	}
	return piece{Text: "forms of the term " + quotedWord(c.Word).Text} // a plain search finds fewer, or also its uses within longer words
}

// rate writes two digits, or all those before the point.
func rate(uses float64) string {
	switch {
	case uses > 0 && uses < 0.01:
		return "under 0.01"
	case uses >= 10:
		return fmt.Sprintf("%.0f", uses)
	}
	return fmt.Sprintf("%.2g", uses)
}

// rewordingFindings words the large changes of wording.
func (b *builder) rewordingFindings() (findings []finding) {
	const large = 0.3 // of a theme's passages
	for _, line := range b.Stack {
		r := line.Events.Rewording
		if r == nil || r.Size() < large || b.weak(line) {
			continue
		}
		f := b.curveFinding("New wording", line, r.Late)
		f.Sentence, f.size = say("{} {}", themeName(line), b.rewordingClause(r)), r.Size()*line.Events.Share
		findings = append(findings, f)
	}
	return findings
}

// rewordingClause says what a theme spoke of, with the counts of the first word on each side.
func (b *builder) rewordingClause(r *lifecycle.Rewording) sentence {
	text := func(w lifecycle.ChangedWord) string { return w.Text }
	earlier, later := r.Earlier[0], r.Later[0]
	return say("spoke of {} {}, and of {} {}. The share of its passages with a form of {} went from {} to {}, and with {} from {} to {}.",
		quotedWords(each(r.Earlier, text)), b.tabled.during(r.Early), quotedWords(each(r.Later, text)), b.tabled.during(r.Late),
		quotedWord(earlier.Text), percent(earlier.Early), percent(earlier.Late),
		quotedWord(later.Text), percent(later.Early), percent(later.Late))
}

func quotedWord(word string) piece { return piece{Text: fmt.Sprintf("“%s”", clipWord(word))} }

func quotedWords(words []string) sentence { return listed(each(words, quotedWord)) }
