package result

import (
	"context"

	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/job"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics"
)

// Run reads the input, finds its themes and passages, and writes the result to the folder dir.
// It replaces an earlier result there, unless that would lose work: see [ErrWouldLoseWork].
func Run[I Input](ctx context.Context, input I, dir string, o RunOptions) (*Outcome, error) {
	return job.Run(ctx, inputOf(input), dir, job.RunOptions(o))
}

// RunOptions steer [Run]. The zero value chooses everything from the archive.
type RunOptions struct {
	Settings
	// Like is a run that this one repeats, normally with its Settings and Inputs. The outcome
	// says how the two differ. If they fit the same themes, its edits are made again.
	Like *Record
	// DiscardEdits lets the run replace a result with edits, updates or an audit sheet, which would be lost.
	DiscardEdits bool
	// RestoreQuotes lets a report with quotes replace one without. Otherwise the folder keeps its NoQuotes.
	RestoreQuotes bool
}

// Label finds the themes of the result in the folder model, with their numbers, names
// and edits, in other articles. It writes a result of its own to the folder dir.
func Label[I Input](ctx context.Context, input I, model, dir string, o LabelOptions) (*Outcome, error) {
	return job.Label(ctx, inputOf(input), model, dir, job.LabelOptions(o))
}

// LabelOptions steer [Label].
type LabelOptions struct {
	// Adjust starts from the model's settings, less those that describe its input.
	// It may change Joins, Cycles, Graph, Output, and Read as for [Update].
	Adjust Adjust
	// DiscardEdits lets the new result replace one with edits, updates or an audit sheet, which would be lost.
	DiscardEdits bool
}

// Zoom finds the themes within some of the text of the result in the folder from: the passages of the query's Theme,
// the sentences that have its Match, or those of the one in the other. It writes a result of its own to the folder dir.
func Zoom(ctx context.Context, from string, q Query, dir string, o ZoomOptions) (*Outcome, error) {
	return job.Zoom(ctx, from, selection.Query(q), dir, job.ZoomOptions(o))
}

// ZoomOptions steer [Zoom].
type ZoomOptions struct {
	// Context is the number of sentences that are taken on either side of one with a match.
	Context int
	// Adjust starts from the result's language, word lists, period, groups and NoQuotes.
	Adjust Adjust
	// DiscardEdits is as for [Run].
	DiscardEdits bool
}

// Update adds to a result those articles of the input that it lacks, and corrects those that have changed.
// If there are none, it changes nothing. The themes, the edits and the period stay.
//
// The input is read as the run's was, but without Read.To, Read.Encoding and Read.DaysSince. Adjust may change Read for this update,
// but not its Language, StopWords, NoPhrases and KeepBoilerplate, which the themes rest on.
func Update[I Input](ctx context.Context, dir string, input I, adjust Adjust) (*Outcome, error) {
	return job.Update(ctx, dir, inputOf(input), adjust)
}

// UndoUpdate takes back a result's latest update, which it returns. Edits and
// report settings made since then stay. The update before it cannot be taken back.
func UndoUpdate(ctx context.Context, dir string) (*Outcome, Addition, error) {
	return job.UndoUpdate(ctx, dir)
}

// Report writes a result's tables, page and figures again, with the themes and passages that it has.
// Adjust may change Cycles, Graph, Joins and Output, and those changes last.
func Report(ctx context.Context, dir string, adjust Adjust) (*Outcome, error) {
	return job.Report(ctx, dir, adjust)
}

// Edit adds edits to those of a result, or with reset puts them in their place, and writes everything again.
func Edit(ctx context.Context, dir string, edits Edits, reset bool) (*Outcome, error) {
	return job.Edit(ctx, dir, edits, reset)
}

// Edits are changes to themes, which apply in order. No other theme's number changes.
//
//	var edits result.Edits
//	edits.Rename(3, "Energy")
//	edits.Merge(4, 7) // under the first number
//	edits.Drop(9)     // its passages become background
//	edits.Hide("mln") // from names and lists
type Edits = topics.Edits

// An Outcome is what a call did. It embeds the result's [Record], and adds:
//
//	Notices           []Reason  warnings, which the caller should show
//	Added, Corrected  int       the articles that an update added, and those that it changed
//	Coded             int       the coded items that correct the trends, or 0
//	LeftOut           struct    From, To and Where count an update's records that each kept out
type Outcome = job.Outcome

// A Record is the content of a result's run.json, whose keys docs/results.md lists. Among its fields are:
//
//	Records, Articles, Skipped  int           Records is the sum of the other two
//	First, Last                 Date          of the articles
//	Themes, Passages, Periods   int           after the edits
//	Period                      PeriodLength  the one in use, whether set or chosen
//	Inputs                      []string      the files of the run, as they were given
//	FromProgram                 bool          the run read a sequence instead
//	Settings                    Settings      as they were given
//	Edits                       Edits
//	Updates                     []Addition
//	Codes                       nil, or what a codebook was learnt from: Sources, Examples, Folds, Accuracy and MacroF1
type Record = store.Record

// An Addition is one update: its Inputs or FromProgram, and how many Articles it added and Corrected.
type Addition = store.Addition

// ReadRecord reads a run.json, given its path or its folder's.
func ReadRecord(path string) (*Record, error) { return store.ReadRecord(path) }
