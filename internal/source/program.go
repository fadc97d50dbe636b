package source

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/format"
)

// Given is an article as a program gives it.
type Given struct {
	ID          string
	Date        calendar.Date
	Title, Text string
	Fields      []Field
}

// A Program reads a sequence of articles in the steps of a [Reader], and skips those that a file's reader would.
type Program struct {
	ctx      context.Context
	articles iter.Seq2[Given, error]
	records  int
	bytes    int64
	hash     *xxhash.Digest
	warnings []reason.Reason
}

// FromProgram prepares to read the articles once. ctx holds for all of the reading.
func FromProgram(ctx context.Context, articles iter.Seq2[Given, error]) *Program {
	return &Program{ctx: ctx, articles: articles, hash: xxhash.New()}
}

// Batches is as [Reader.Batches].
func (p *Program) Batches() iter.Seq2[Batch, error] {
	return sequence(func(emit func(Batch) error) error {
		task := progress.Start(p.ctx, "Reading", 0)
		defer task.Done()
		var batch Batch
		batchStart := p.bytes
		for article, err := range p.articles {
			record := p.records + 1
			if err == nil {
				err = p.count(article)
			}
			if err != nil {
				return fmt.Errorf("article %d of the sequence: %w", record, err)
			}
			p.records++
			article.Fields = slices.Clone(article.Fields) // the program may fill them again
			batch = append(batch, func(out *output) error { return out.addGiven(article, record) })
			if p.bytes-batchStart >= format.PieceSize {
				task.Add(int64(len(batch)))
				if err := emit(batch); err != nil {
					return err
				}
				batch, batchStart = nil, p.bytes
			}
		}
		task.Add(int64(len(batch)))
		return emit(batch)
	})
}

// count adds an article to the size and the checksum, which are those of its id, date,
// title, text, and each field's name and value, with a zero byte after each.
func (p *Program) count(a Given) error {
	before := p.bytes
	add := func(values ...string) {
		for _, value := range values {
			_, _ = p.hash.WriteString(value) // a hash never fails
			_, _ = p.hash.WriteString("\x00")
			p.bytes += int64(len(value) + 1)
		}
	}
	add(a.ID, a.Date.String(), a.Title, a.Text)
	for _, field := range a.Fields {
		add(field.Name, field.Value)
	}
	if p.bytes-before > format.MaxRecord {
		return fmt.Errorf("it is over the limit of %d MB: cut it into parts", format.MaxRecord>>20)
	}
	return p.ctx.Err()
}

func (out *output) addGiven(given Given, record int) error {
	valid := func(text string) string { return strings.ToValidUTF8(text, "\ufffd") }
	article := Article{Record: record, Date: dates.FromDate(given.Date), Fields: given.Fields}
	if !isBlank(given.ID) {
		article.ID = strings.TrimSpace(valid(given.ID))
	}
	article.Title = valid(given.Title)
	article.Text = valid(given.Text)
	for i, field := range given.Fields {
		article.Fields[i] = Field{Name: valid(field.Name), Value: valid(field.Value)}
		if strings.Contains(field.Value, ";") && origin.HoldsLists(field.Name, nil) {
			article.Lists = append(article.Lists, field.Name)
		}
	}
	skipped := Skipped{File: origin.Program, Record: record, ID: article.ID}
	switch err := given.Date.Check(); {
	case isBlank(given.Title) && isBlank(given.Text):
		skipped.Reason = reason.NoText.Reason()
	case given.Date.IsZero():
		skipped.Reason = reason.NoDate.Reason()
	case err != nil:
		skipped.Reason = reason.Reason{Kind: reason.BadDate, Detail: err.Error()}
	default:
		out.articles = append(out.articles, article)
		return nil
	}
	out.skipped = append(out.skipped, skipped)
	return nil
}

// Dates is as [Reader.Dates]. No date is ambiguous, so it only sets the wild ones aside.
func (p *Program) Dates(raw []RawDate, held ...calendar.Date) ([]calendar.Date, map[int]reason.Reason, error) {
	result, err := dates.Resolve(raw, nil, 0, held...)
	p.warnings = result.Warnings
	return result.Dates, result.Reasons, err
}

// Files has one entry, which stands for the sequence.
func (p *Program) Files() []File {
	checksum := fmt.Sprintf("%016x", p.hash.Sum64())
	return []File{{Path: origin.Program, Format: origin.Program, Bytes: p.bytes, Checksum: checksum, Records: p.records}}
}

// Warnings is as [Reader.Warnings].
func (p *Program) Warnings() []reason.Reason { return p.warnings }
