package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/format"
)

// Reader reads a set of inputs once.
type Reader struct {
	ctx      context.Context
	files    []*file
	requests []request
	// options has the Encoding and Wanted of every file.
	options format.Input
	order   dates.Order
	origin  dates.Origin
	// earlier has the date patterns of Input.Earlier, by the columns' names, and patterns those found now, by their numbers.
	earlier  map[string][]dates.Pattern
	patterns map[int]dates.Pattern
	warnings []reason.Reason
	// passedOver are the members of folders and zip archives that are not opened.
	passedOver []Skipped

	// hijriDates counts the articles whose year may be Persian or Islamic.
	hijriDates atomic.Int64

	// mutex guards asked and the files' tallies.
	mutex sync.Mutex
	asked map[int]bool
}

// file is an input and what is learnt of it.
type file struct {
	input
	number   int
	outside  outside
	format   string
	kind     format.Kind
	bytes    int64
	checksum string
	warning  string
	// refusal is the reason why the file gives no articles, if that is known before its turn.
	refusal error
	tally
}

// Open finds the files of the input. ctx holds for all of the reading.
func Open(ctx context.Context, in Input, o Options) (*Reader, error) {
	r := &Reader{ctx: ctx, requests: requestsOf(o), earlier: patternsOf(in.Earlier), asked: map[int]bool{}}
	var err error
	if r.order, err = dates.ParseOrder(o.DateOrder); err != nil {
		return nil, err
	}
	if r.origin, err = dates.ParseOrigin(o.DaysSince); err != nil {
		return nil, err
	}
	found, err := findInputs(ctx, in, o)
	if err != nil {
		return nil, err
	}
	r.options = format.Input{Encoding: found.encoding, Wanted: func(name string) bool { return requestFor(r.requests, name) >= 0 }}
	r.passedOver = found.passedOver
	for i, each := range found.inputs {
		r.files = append(r.files, &file{input: each, number: i, tally: tally{asked: map[int]bool{}}})
	}
	r.warnOf(reason.InputPassedOver, "passed over, as not of a kind that holds articles: ", found.passedOverPaths(), "")
	r.warnOf(reason.InputPassedOver, "passed over, as themeflow's own output: ", found.outputs, "")
	if err := r.datePaths(); err != nil {
		return nil, err
	}
	if o.Metadata != "" {
		if err := r.readMetadata(o.Metadata); err != nil {
			return nil, fmt.Errorf("the table of metadata %s: %w", o.Metadata, err)
		}
	}
	if err := r.findMetadata(); err != nil {
		return nil, err
	}
	return r, nil
}

// A Batch is a run of one file's records, or several small files.
type Batch []step

type step func(*output) error

// Parse reads the batch's records; each is either an article or skipped. Call it
// once for each batch, on any goroutine.
func (b Batch) Parse() ([]Article, []Skipped, error) {
	var out output
	for _, step := range b {
		if err := step(&out); err != nil {
			return nil, nil, err
		}
	}
	return out.articles, out.skipped, nil
}

// fileCost is about how many bytes take as long to read as a file takes to open.
const fileCost = 2 << 10

// Batches cuts the input in order, at places that depend on the input alone.
func (r *Reader) Batches() iter.Seq2[Batch, error] {
	return sequence(func(emit func(Batch) error) (err error) {
		var total int64
		for _, f := range r.files {
			total += f.size
		}
		task := progress.Start(r.ctx, "Reading", total)
		defer task.Done()
		for files := r.files; len(files) > 0 && err == nil; {
			var small Batch
			for size := int64(0); len(files) > 0 && files[0].isSmall() && size < format.PieceSize; files = files[1:] {
				size += files[0].size + fileCost
				small = append(small, r.wholeFile(files[0], task))
			}
			if small != nil {
				err = emit(small)
			} else {
				err = r.read(files[0], task, func(s step) error { return emit(Batch{s}) })
				files = files[1:]
			}
		}
		if err != nil || len(r.passedOver) == 0 {
			return err
		}
		return emit(Batch{func(out *output) error {
			out.skipped = r.passedOver
			return nil
		}})
	})
}

var errStopped = errors.New("no more is wanted")

// sequence yields what produce emits, and then its error if it has one.
func sequence[T any](produce func(emit func(T) error) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		err := produce(func(item T) error {
			if !yield(item, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(none, err)
		}
	}
}

func (r *Reader) wholeFile(f *file, task progress.Task) step {
	return func(out *output) error {
		if err := r.read(f, task, func(s step) error { return s(out) }); err != nil {
			return err
		}
		return r.skipIfEmpty(out, f)
	}
}

// isSmall reports whether the file is left to Parse to open.
func (f *file) isSmall() bool {
	const largestDocument = 32 << 20 // a larger one may be an export, which is better read in pieces
	if format.NamesDocument(f.name) {
		return f.size < largestDocument
	}
	return f.size > 0 && f.size < format.PieceSize/2 && !format.Compressed(f.name)
}

// skipIfEmpty gives a skipped record to a member of a folder that is fully read and had none.
func (r *Reader) skipIfEmpty(out *output, f *file) error {
	if !f.found || len(r.files) == 1 || f.articles+f.skipped > 0 {
		return nil
	}
	return r.skipOrStop(out, f, format.Unreadable("the file holds no records"))
}

// read does a file's serial work, and hands on the rest as steps.
func (r *Reader) read(f *file, task progress.Task, next func(step) error) error {
	var handedOn error
	steps := 0
	err := f.withContent(r.ctx, task, r.options, func(content format.Content) error {
		return r.cut(f, content, func(s step) error {
			steps++
			handedOn = next(func(out *output) error { return r.skipOrStop(out, f, s(out)) })
			return handedOn
		})
	})
	switch {
	case err == nil && steps == 0:
		return next(func(out *output) error { return r.skipIfEmpty(out, f) })
	case err == nil || handedOn != nil:
		return err
	case steps > 0:
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return next(func(out *output) error { return r.skipOrStop(out, f, err) })
}

// withContent recognises the file, has use read it, and notes its format and checksum.
func (f *file) withContent(ctx context.Context, task progress.Task, options format.Input, use func(format.Content) error) error {
	stream, err := f.open()
	if err != nil {
		return err
	}
	defer stream.Close()
	m := newMeter(ctx, stream, task)
	in := format.Input{Name: f.name, Reader: m, Size: f.size, Encoding: options.Encoding, LongTweets: f.longTweets, Wanted: options.Wanted}
	if f.size > 0 {
		in.At, _ = stream.(io.ReaderAt)
	}
	content, err := format.Open(ctx, in)
	f.format, f.kind, f.warning = content.Format, content.Kind, content.Warning
	if err = cmp.Or(err, f.refusal); err == nil {
		err = use(content)
	}
	if _, skippable := errors.AsType[format.Unreadable](err); m.err == nil && (err == nil || skippable && f.size > 0) {
		if _, failed := io.Copy(io.Discard, m); failed != nil {
			return failed
		}
	}
	f.bytes, f.checksum = m.count, m.checksum()
	return err
}

// skipOrStop skips a file that gives no records, if it is one of many and was not
// named as a table. Every other failure stops the run.
func (r *Reader) skipOrStop(out *output, f *file, err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[format.Unreadable](err); !ok || len(r.files) == 1 || !f.found && !format.NamesDocument(f.name) {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	out.skipped = append(out.skipped, Skipped{File: f.path, Record: 1, Reason: reason.Of(err)})
	return r.addToTally(f, nil, 0, out.skipped[len(out.skipped)-1:])
}
