// Package page writes a study as one HTML file that works offline: findings,
// charts of every theme, the evolution graph, and the passages behind them.
//
// The Go code chooses what to show and words the findings. It embeds them as
// JSON, which the script in the folder script draws. A Content-Security-Policy
// lets only that script run, and forbids every request. A [Served] page may ask its own server.
package page

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/internal/topics/study"
)

const (
	// mostBytes bounds the page's data, and leaves room within 10 MB for its script and style.
	mostBytes = 9_700_000
	// mostEvidenceBytes bounds the part of them that is passages, so that the page opens quickly.
	mostEvidenceBytes = 5_000_000
)

// Options say what the page shows. The zero value is the usual report.
type Options struct {
	// Title names the archive. The default comes from the names of its files.
	Title string
	// NoQuotes leaves out the articles' text, titles and ids, the files' names and the messages about them,
	// for archives that may not be passed on.
	NoQuotes bool
	// Reading holds the options that the archive was first read with, and FromProgram says that a program gave those articles.
	Reading     ingest.Options
	FromProgram bool
	Updates     []Update
	Joins       []corpus.Join
	// Labelled says that the themes were fitted to another archive.
	Labelled bool
}

// Write writes the report. It is under 10 MB whatever the archive's size, since it embeds a sample of the passages.
func Write(ctx context.Context, w io.Writer, s *study.Study, o Options) error {
	task := progress.Start(ctx, "Writing the report", 1)
	defer task.Done()
	b, err := newBuilder(ctx, s, o)
	if err != nil {
		return err
	}
	defer task.Add(1)
	return b.write(ctx, w, s.Archive)
}

// write gives the page an index of the archive's terms, unless that is nil: a served page asks its server.
func (b *builder) write(ctx context.Context, w io.Writer, indexed *corpus.Archive) error {
	var (
		r          *report
		reportJSON []byte
		e          *evidence
	)
	parts := []func() error{func() (err error) {
		r = b.report()
		r.Served = b.serving
		reportJSON, err = json.Marshal(r) // writes < as \u003c, so no text can end a script element
		return err
	}, func() (err error) {
		e, err = b.evidence(ctx)
		return err
	}}
	if indexed != nil {
		parts = slices.Insert(parts, 0, func() (err error) {
			b.uses, err = b.countUses(ctx, indexed)
			return err
		}, func() (err error) {
			b.forms, err = b.termForms(ctx)
			return err
		})
	}
	if err := parallel.All(ctx, parts...); err != nil {
		return err
	}
	indexJSON := b.index(r.Themes, min(mostIndexBytes, (mostBytes-len(reportJSON))/3))
	evidenceJSON, err := e.encodeWithin(min(mostEvidenceBytes, mostBytes-len(reportJSON)-len(indexJSON)))
	if err != nil {
		return err
	}
	return writeDocument(w, r.Title, reportJSON, evidenceJSON, indexJSON, b.serving != nil)
}
