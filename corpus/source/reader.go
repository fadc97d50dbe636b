package source

import (
	"context"
	"errors"
	"iter"

	"github.com/themeflow/themeflow/corpus/calendar"
)

// RawDate is a date as written, before its column's reading is chosen.
type RawDate struct{ value uint64 }

// Key is equal for dates that were written alike, in whatever file.
func (d RawDate) Key() uint64 { return d.value }

// Reader reads a set of inputs once.
type Reader struct{}

// Batch is a piece of input.
type Batch struct{}

// Open finds the files of the inputs.
func Open(context.Context, []string, Options) (*Reader, error) { return nil, errors.ErrUnsupported }

// Batches cuts the input.
func (r *Reader) Batches() iter.Seq2[Batch, error] { return func(func(Batch, error) bool) {} }

// Parse reads the batch's records.
func (b Batch) Parse() ([]Article, []Skipped, error) { return nil, nil, errors.ErrUnsupported }

// Dates settles the dates.
func (r *Reader) Dates([]RawDate) ([]calendar.Date, map[int]string, error) {
	return nil, nil, errors.ErrUnsupported
}

// Files describes the files read.
func (r *Reader) Files() []File { return nil }

// Warnings lists what the user should know.
func (r *Reader) Warnings() []string { return nil }
