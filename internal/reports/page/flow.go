package page

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics/evolution"
)

const (
	subjectWords = 14
	// mostSpans bounds the flow diagram. A graph with more keeps its largest threads.
	mostSpans = 2500
	// mainSpans is the size of the diagram that the page starts with.
	mainSpans = 250
)

func (b *builder) flow() flow {
	g := b.study.Graph
	f := flow{each(g.Intervals, b.intervalName), []span{}, []transition{}, []event{}, len(g.Spans)}
	lanes := chart.Lanes(g)
	shown := chart.LargestThreads(g, mostSpans)
	main := chart.LargestThreads(g, mainSpans)
	hidden := func(span int) bool { return !shown[g.Span(span).Thread-1] }
	kinds := map[int][]string{}
	for _, e := range g.Events {
		if !slices.ContainsFunc(slices.Concat(e.From, e.To), hidden) {
			kinds[chart.Pivot(e)] = append(kinds[chart.Pivot(e)], string(e.Kind))
			f.Events = append(f.Events, event{string(e.Kind), b.eventSentence(e), chart.Pivot(e)})
		}
	}
	for _, s := range g.Spans {
		if !hidden(s.Number) {
			note := fmt.Sprintf("%s of the interval’s text, in %s.", percent(s.Share), display.Count(s.Articles, "fitted article"))
			f.Spans = append(f.Spans, span{
				subject:  newSubject(s.Subject, note),
				Number:   s.Number,
				Interval: s.Interval,
				Thread:   s.Thread,
				Lane:     lanes[s.Thread-1],
				Theme:    s.Theme,
				Share:    rounded(s.Share),
				Main:     main[s.Thread-1],
				Events:   append([]string{}, kinds[s.Number]...),
			})
		}
	}
	for _, t := range g.Transitions {
		if !hidden(t.Source) && !hidden(t.Target) {
			f.Transitions = append(f.Transitions, transition{t.Source, t.Target, rounded(t.Weight), t.Bridge})
		}
	}
	return f
}

func (b *builder) intervalName(interval evolution.Interval) string {
	return chart.IntervalName(b.study.Graph, interval)
}

func newSubject(s evolution.Subject, note string) subject {
	return subject{display.Clip(s.Name, longestName), spellings(first(subjectWords, s.Words)), note}
}

func (b *builder) spanName(number int) piece {
	s := b.study.Graph.Span(number)
	return piece{display.Clip(s.Name, longestName), "#/evolution?span=" + strconv.Itoa(number), &s.Theme}
}

func (b *builder) eventSentence(e evolution.Event) sentence {
	when := b.intervalName(b.study.Graph.Intervals[e.Interval])
	from, to := listed(each(e.From, b.spanName)), listed(each(e.To, b.spanName))
	switch e.Kind {
	case evolution.Birth:
		earlier := slices.DeleteFunc(b.likeSpans(e.To[0]), func(s evolution.Span) bool { return s.Interval >= e.Interval })
		slices.Reverse(earlier)
		return say("In {}, {} appeared.{}", when, to, b.likeSpanNote("go back to", earlier))
	case evolution.Death:
		later := slices.DeleteFunc(b.likeSpans(e.From[0]), func(s evolution.Span) bool { return s.Interval < e.Interval })
		return say("By {}, {} had ended.{}", when, from, b.likeSpanNote("return in", later))
	case evolution.Split:
		return say("In {}, {} split into {}.", when, from, to)
	}
	return say("In {}, {} merged into {}.", when, from, to)
}

// likeSpans have a span's nearest theme, and the first word of its name in theirs. They are in order of time.
func (b *builder) likeSpans(number int) (like []evolution.Span) {
	own := b.study.Graph.Span(number)
	word, _, _ := strings.Cut(own.Name, ", ")
	for _, s := range b.study.Graph.Spans {
		if s.Theme == own.Theme && slices.Contains(strings.Split(s.Name, ", "), word) {
			like = append(like, s)
		}
	}
	return like
}

// likeSpanNote keeps a birth or death from being read as the subject's first or last appearance. It names the first of the spans.
func (b *builder) likeSpanNote(verb string, like []evolution.Span) sentence {
	if len(like) == 0 {
		return nil
	}
	return say(" Its subject may {} {}, as {}.", verb, b.intervalName(b.study.Graph.Intervals[like[0].Interval]), b.spanName(like[0].Number))
}

// flowFindings words the splits and merges.
func (b *builder) flowFindings() (findings []finding) {
	for _, e := range b.study.Graph.Events {
		branches := e.Kind == evolution.Split || e.Kind == evolution.Merge
		if branches && !slices.ContainsFunc(slices.Concat(e.From, e.To), b.ofWeakTheme) {
			s := b.study.Graph.Span(chart.Pivot(e))
			findings = append(findings, finding{
				Kind: capitalised(string(e.Kind)), Sentence: b.eventSentence(e), Href: b.spanName(s.Number).Href, Evidence: "See the thread",
				Theme: s.Theme, size: chart.SpanSize(b.study.Graph, s),
			})
		}
	}
	return findings
}

func (b *builder) ofWeakTheme(span int) bool {
	theme := b.study.Graph.Span(span).Theme
	return theme > 0 && b.weak(b.Line(theme))
}

func (b *builder) emerging() []subject {
	return each(b.study.Emerging, func(e evolution.EmergingTheme) subject {
		return newSubject(e.Subject, fmt.Sprintf("%s of the new text, against %s before. In %s, dated %s.",
			percent(e.Share), percent(e.Before), display.Count(e.Articles, "article"), chart.RangeName(e.First, e.Last)))
	})
}
