package result

import (
	"iter"

	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
)

type (
	// A Theme is a row of themes.csv.
	Theme = reports.Theme
	// A Word is a row of words.csv.
	Word = reports.Word
	// A Period is a row of periods.csv.
	Period = reports.Period
	// A Trend is a row of trends.csv.
	Trend = reports.Trend
	// An Event is a row of events.csv.
	Event = reports.Event
	// A Family is a row of families.csv.
	Family = reports.Family
	// A FamilyTrend is a row of family_trends.csv.
	FamilyTrend = reports.FamilyTrend
	// A Group is a row of groups.csv.
	Group = reports.Group
	// A GroupTrend is a row of group_trends.csv.
	GroupTrend = reports.GroupTrend
	// A Span is a row of spans.csv.
	Span = reports.Span
	// A Transition is a row of transitions.csv.
	Transition = reports.Transition
	// A Thread is a row of threads.csv.
	Thread = reports.Thread
	// A SpanEvent is a row of span_events.csv.
	SpanEvent = reports.SpanEvent
	// A CodeScore is a row of validation.csv.
	CodeScore = reports.CodeScore
	// An Accuracy is the one row of accuracy.csv.
	Accuracy = reports.Accuracy
	// A Confusion is a row of confusion.csv.
	Confusion = reports.Confusion
	// An Example is a row of examples.csv.
	Example = reports.Example
	// A CodeProblem is a row of code_problems.csv.
	CodeProblem = reports.CodeProblem
)

// Rows gives the rows of one table, in the order of its file. It stops at the first error.
//
// A row has a field for each column that docs/results.md lists, such as Share for share. Where a value
// is missing, or an earlier release did not store its column, a float is NaN and any other field is zero.
func Rows[
	R Theme | Word | Period | Trend | Event | Family | FamilyTrend | Group | GroupTrend |
		Span | Transition | Thread | SpanEvent | CodeScore | Accuracy | Confusion | Example | CodeProblem,
](r *Result) iter.Seq2[R, error] {
	if !r.isOpen() {
		return notOpen[R]
	}
	return store.Rows[R](r.stored)
}
