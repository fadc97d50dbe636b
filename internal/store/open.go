package store

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"sync/atomic"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/search"
	"github.com/themeflow/themeflow/internal/language/dictionary"
	"github.com/themeflow/themeflow/internal/sealed"
	"github.com/themeflow/themeflow/internal/topics"
)

// A Result is a result folder, open for reading. It goes on showing what the folder
// held when it was opened. It reads, and checks, only what is asked of it.
type Result struct {
	// Contents is nil unless the result is from [OpenWhole]. Its archive closes with the result.
	Contents *Contents

	archive *corpus.Archive
	ranking ranking
	tables  tables
	state   *sealed.Reader
	files   []io.Closer

	// These are set only for a program that asks many questions: see memory.go.
	inOrder []topics.Passage
	text    atomic.Pointer[search.Memory]
}

// Open opens the result in the folder dir.
func Open(ctx context.Context, dir string) (*Result, error) { return open(ctx, dir, false) }

// OpenWhole also reads what [Load] does, from the same version of the folder.
func OpenWhole(ctx context.Context, dir string) (*Result, error) { return open(ctx, dir, true) }

func open(ctx context.Context, dir string, whole bool) (*Result, error) {
	r := &Result{}
	err := commit.Read(ctx, dir, func() (err error) {
		if r.tables.file, err = r.openFile(dir, TablesName, tablesFormat); err != nil {
			return err
		}
		if r.state, err = r.openFile(dir, StateName, stateFormat); err != nil {
			return err
		}
		if err = r.openArchive(dir, whole); err != nil {
			return err
		}
		if r.ranking.file, err = r.openFile(dir, RankingName, rankingFormat); err != nil {
			return err
		}
		return cmp.Or(r.tables.file.DecodeJSON(&r.tables.sections), r.ranking.readThemes(r.archive.Len()))
	})
	if err != nil {
		r.Close()
		return nil, withKind(err)
	}
	return r, nil
}

func (r *Result) openFile(dir, name string, format sealed.Format) (*sealed.Reader, error) {
	file, err := sealed.Open(filepath.Join(dir, name), format)
	if err == nil {
		r.files = append(r.files, file)
	}
	return file, err
}

func (r *Result) openArchive(dir string, whole bool) (err error) {
	if whole {
		if r.Contents, err = loadEdited(dir, LoadFolder); err == nil {
			r.archive = r.Contents.Archive
		}
		return err
	}
	if r.archive, err = corpus.Open(filepath.Join(dir, commit.Store), dictionary.For); err != nil {
		return err
	}
	return attachJoins(r.archive, dir, false)
}

// Close releases the result's files.
func (r *Result) Close() (err error) {
	if r.archive != nil {
		err = r.archive.Close()
	}
	for _, file := range r.files {
		err = errors.Join(err, file.Close())
	}
	return err
}

// Archive gives the result's articles. It closes with the result.
func (r *Result) Archive() *corpus.Archive { return r.archive }

// Settings gives those that the result was made with, and the period in use.
func (r *Result) Settings() (Settings, error) {
	var state struct { // a State without its bulky findings
		Settings Settings        `json:"settings"`
		Period   calendar.Period `json:"period"`
	}
	err := r.state.DecodeJSON(&state)
	state.Settings.Cycles.Period = state.Period
	return state.Settings, err
}

// Names gives the name of each theme, by its number.
func (r *Result) Names() map[int]string {
	names := make(map[int]string, len(r.ranking.themes))
	for _, theme := range r.ranking.themes {
		names[theme.number] = theme.name
	}
	return names
}
