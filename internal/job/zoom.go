package job

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics"
)

// ZoomOptions steer [Zoom]. Package result documents them.
type ZoomOptions struct {
	Context      int
	Adjust       store.Adjust
	DiscardEdits bool
}

// Zoom finds the themes of some of the text of the result in the folder from, and writes a result of its own to the folder dir.
func Zoom(ctx context.Context, from string, q selection.Query, dir string, o ZoomOptions) (*Outcome, error) {
	if q.Theme == 0 && len(q.Match) == 0 {
		return nil, errors.New("a zoom needs a theme or words")
	}
	if o.Context < 0 {
		return nil, reason.New(reason.BadQuery, "the context is %d sentences: give 0 or more", o.Context)
	}
	if sameFolder(from, dir) {
		return nil, errors.New("the zoom would replace the result that it is taken from; choose another folder")
	}
	old, err := store.Load(ctx, from)
	if err != nil {
		return nil, err
	}
	defer old.Archive.Close()
	themes, labels, err := old.Edits.Apply(old.Fitted.Model, old.Fitted.Labels)
	if err != nil {
		return nil, err
	}
	excerpt, err := describeExcerpt(old, themes, q, o.Context)
	if err != nil {
		return nil, err
	}
	places, err := selectedPlaces(ctx, old.Archive, labels, q, o.Context)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(places, func(of []corpus.Place) bool { return of != nil }) {
		return nil, fmt.Errorf("there is no text to zoom into: the selection is of %s, and none was found", excerpt)
	}
	run := RunOptions{Settings: zoomSettings(old), DiscardEdits: o.DiscardEdits}
	if o.Adjust != nil {
		o.Adjust(&run.Settings)
	}
	run.Excerpt = excerpt
	origin := store.Origin{Command: "zoom", Inputs: []string{}, Model: filepath.Clean(from)}
	input := ingest.Input{Articles: excerpts(old.Archive, places), Lists: old.Archive.Lists()}
	return runFrom(ctx, input, origin, dir, run)
}

// zoomSettings keeps those of a result's settings that hold for any of its text.
func zoomSettings(old *store.Contents) store.Settings {
	var s store.Settings
	s.Read.Language = old.Archive.Summary().Language
	s.Read.StopWords, s.Read.KeepWords = old.Settings.Read.StopWords, old.Settings.Read.KeepWords
	s.Read.NoPhrases, s.Read.KeepBoilerplate = old.Settings.Read.NoPhrases, old.Settings.Read.KeepBoilerplate
	s.Cycles = old.Settings.Cycles
	s.Output.NoQuotes = old.Settings.Output.NoQuotes
	return s
}

// describeExcerpt words a selection for the page and the figures. It names no value of a column, which may be an id or a title.
func describeExcerpt(old *store.Contents, themes []topics.Theme, q selection.Query, around int) (string, error) {
	var text string
	if len(q.Match) > 0 {
		text = "the sentences with “" + strings.Join(q.Match, "” or “") + "”"
		if around > 0 {
			text += fmt.Sprintf(" (and %s on either side)", display.Number(around))
		}
	}
	if q.Theme != 0 {
		i := slices.IndexFunc(themes, func(t topics.Theme) bool { return t.Number == q.Theme })
		if i < 0 {
			return "", topics.NoTheme(q.Theme)
		}
		if text != "" {
			text += " in "
		}
		text += fmt.Sprintf("the passages of the theme “%s”", themes[i].Name)
	}
	whole := "an archive of " + display.Count(old.Archive.Len(), "article")
	if old.Settings.Excerpt != "" {
		whole = old.Settings.Excerpt
	}
	if len(q.Where) > 0 || !q.From.IsZero() || !q.To.IsZero() {
		whole = "a selection from " + whole
	}
	return text + " in " + whole, nil
}
