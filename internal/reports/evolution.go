package reports

import (
	"fmt"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/reason"
)

const noGraph = "The archive may be too small or too brief for an evolution graph."

var graphSheets = []*Sheet{
	{
		Name: "spans", Commands: []string{"evolution"}, rows: rowsFrom(spans),
		shown: "span interval name share thread theme articles", ifEmpty: "There are no spans. " + noGraph,
	},
	{Name: "transitions", Commands: []string{"evolution"}, rows: rowsFrom(transitions)},
	{Name: "threads", Commands: []string{"evolution"}, rows: rowsFrom(threads)},
	{Name: "span_events", Commands: []string{"evolution"}, rows: rowsFrom(spanEvents)},
}

var updateSheets = []*Sheet{{
	Name: "emerging", Commands: []string{"themes"}, rows: rowsFrom(emergingThemes),
	when: func(s namedStudy) bool { return s.Fitted.Articles < s.Archive.Len() }, Absent: reason.NoUpdateTable,
	title: "Emerging themes: subjects of the added articles that no theme covers",
	shown: "rank name share before articles from to", ifEmpty: "No new theme emerges in the added articles.",
}}

// A Span is a row of spans.csv.
type Span struct {
	Span          int           // The number of a theme within one interval
	From, To      calendar.Date // The interval's first and last day
	Name          string        // The span's most telling words
	Share         float64       `as:"percent"` // Its part of the interval's text
	Interval      string        // The interval's label
	Thread, Theme int           // Its thread, and the nearest archive-wide theme (0 if none)
	Articles      int           // The fitted articles that hold it
	Words         string        // Its most probable words
}

func spans(s namedStudy, _ int) (rows []Span) {
	for _, n := range s.Graph.Spans {
		interval := s.Graph.Intervals[n.Interval]
		rows = append(rows, Span{
			Span: n.Number, Name: n.Name, Words: leadingWords(n.Words, wordsInCell), Thread: n.Thread, Theme: n.Theme,
			Interval: interval.Label, From: interval.From, To: interval.To, Share: n.Share, Articles: n.Articles,
		})
	}
	return rows
}

// A Transition is a row of transitions.csv.
type Transition struct {
	Source, Target         int     // An earlier span, and a later one that carries it on
	Distance, Weight       float64 // The smoothed KL(target ‖ source) in nats, and the part of the target that the source accounts for
	Bridge                 bool    // Whether it passes over a quiet interval
	SourceName, TargetName string  // The spans' names
}

func transitions(s namedStudy, _ int) (rows []Transition) {
	for _, t := range s.Graph.Transitions {
		rows = append(rows, Transition{
			Source: t.Source, SourceName: s.Graph.Span(t.Source).Name, Target: t.Target, TargetName: s.Graph.Span(t.Target).Name,
			Distance: t.Distance, Weight: t.Weight, Bridge: t.Bridge,
		})
	}
	return rows
}

// A Thread is a row of threads.csv.
type Thread struct {
	Thread   int // The number of a path of spans
	Name     string
	From, To calendar.Date // Its first and last day
	Length   int           // How many spans it has
	Spans    string        // Their numbers
}

func threads(s namedStudy, _ int) (rows []Thread) {
	for _, t := range s.Graph.Threads {
		first, last := s.Graph.Span(t.Spans[0]), s.Graph.Span(t.Spans[len(t.Spans)-1])
		rows = append(rows, Thread{
			Thread: t.Number, Name: t.Name, Length: len(t.Spans), Spans: strings.Trim(fmt.Sprint(t.Spans), "[]"),
			From: s.Graph.Intervals[first.Interval].From, To: s.Graph.Intervals[last.Interval].To,
		})
	}
	return rows
}

// A SpanEvent is a row of span_events.csv.
type SpanEvent struct {
	Event          int    // The event's number
	Kind, Interval string // `birth`, `death`, `split` or `merge`, and the first interval after it
	Side           string // There is a row for each span `before` or `after` it
	Span, Thread   int
	Name           string // The span's
}

func spanEvents(s namedStudy, _ int) (rows []SpanEvent) {
	for i, event := range s.Graph.Events {
		add := func(side string, spans []int) {
			for _, number := range spans {
				rows = append(rows, SpanEvent{
					Event: i + 1, Kind: string(event.Kind), Interval: s.Graph.Intervals[event.Interval].Label,
					Side: side, Span: number, Thread: s.Graph.Span(number).Thread, Name: s.Graph.Span(number).Name,
				})
			}
		}
		add("before", event.From)
		add("after", event.To)
	}
	return rows
}

type emergingTheme struct {
	Rank          int
	Name          string        // Its most telling words
	Share, Before float64       `as:"percent"` // Its part of the added articles' text, and of the earlier articles'
	Articles      int           // All the added articles that hold it, reprints included
	From, To      calendar.Date // Their dates
	Theme         int           // The nearest theme (0 if none)
	Words         string        // Its most probable words
}

func emergingThemes(s namedStudy, _ int) (rows []emergingTheme) {
	for i, e := range s.Emerging {
		rows = append(rows, emergingTheme{
			Rank: i + 1, Name: e.Name, Words: leadingWords(e.Words, wordsInCell), Theme: e.Theme,
			Share: e.Share, Before: e.Before, Articles: e.Articles, From: e.First, To: e.Last,
		})
	}
	return rows
}
