package source

import (
	"cmp"
	"context"
	"fmt"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/internal/source/format"
)

// maxUnusable is how many records a file may start with before its columns show.
const maxUnusable = 200_000

// cut makes a step of each piece. Until a table's columns are found, pieces are parsed here to look for them.
func (r *Reader) cut(f *file, content format.Content, next func(step) error) error {
	var search columnSearch
	if content.Kind != format.Table {
		search.found = fixedLayout(r.requests)
	}
	err := content.Pieces(func(parse format.Piece, isLast bool) error {
		l := search.found
		if l == nil {
			records, err := parse()
			if err != nil {
				return err
			}
			if l = search.try(r, f, records, isLast); search.unusable > maxUnusable {
				return fmt.Errorf("in the first %d records, which is the limit of the search: %w", maxUnusable, f.lack)
			}
			parse = format.Parsed(records)
		}
		return next(func(out *output) error { return r.convert(out, f, l, parse) })
	})
	if err == nil && (len(r.files) == 1 || !f.found && search.unusable > 1) {
		return f.lack
	}
	return err
}

// A columnSearch looks for a table's columns in one piece after another.
type columnSearch struct {
	// found is nil until a piece has shown a text and a date.
	found *layout
	// unusable counts the records of the pieces before that.
	unusable int
	surveyed bool
}

// try gives the layout for a piece's records, and notes in the file what that lacks.
func (s *columnSearch) try(r *Reader, f *file, records []format.Record, isLast bool) *layout {
	isAlone := len(r.files) == 1
	l := chooseLayout(records, r.requests, isAlone)
	if !l.isPlain && !isLast && !s.surveyed && f.size > 0 {
		s.surveyed = true
		l = cmp.Or(r.survey(f), l)
	}
	lack := l.lack(isAlone && f.outside.row == nil || f.outside.date().IsZero())
	if lack == nil {
		s.found, f.lack = l, nil
		if len(r.requests) > 0 {
			f.columns = l.listColumns()
		}
		return l
	}
	if len(records) > 0 && (f.lack == nil || len(l.found) > 0) {
		f.lack = lack
	}
	s.unusable += len(records)
	return l
}

// survey reads a table once more than usual, to judge its columns by all of its records and not by its first.
// It gives nil if that fails: the fault then shows in its turn.
func (r *Reader) survey(f *file) *layout {
	s := newSampler()
	err := (&file{input: f.input}).withContent(r.ctx, silentTask(r.ctx), r.options, func(content format.Content) error {
		pieces := sequence(func(emit func(format.Piece) error) error {
			return content.Pieces(func(piece format.Piece, _ bool) error { return emit(piece) })
		})
		parse := func(_ int, piece format.Piece) ([]format.Record, error) { return piece() }
		return parallel.Stream(r.ctx, pieces, parse, func(records []format.Record) error {
			s.add(records)
			return nil
		})
	})
	if err != nil {
		return nil
	}
	return s.sample().layout(r.requests, len(r.files) == 1)
}

// silentTask is for reading that the user's progress does not count.
func silentTask(ctx context.Context) progress.Task {
	return progress.Start(progress.Watch(ctx, nil), "", 0)
}
