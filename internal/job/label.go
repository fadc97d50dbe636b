package job

import (
	"context"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// LabelOptions steer [Label]. Package result documents them.
type LabelOptions struct {
	Adjust       store.Adjust
	DiscardEdits bool
}

// Label finds the themes of the result in the folder model, with their numbers, names
// and edits, in other articles. It writes a result of its own to the folder dir.
func Label(ctx context.Context, in ingest.Input, model, dir string, o LabelOptions) (*Outcome, error) {
	old, err := store.LoadThemes(ctx, model)
	if err != nil {
		return nil, err
	}
	defer old.Archive.Close()
	if sameFolder(model, dir) {
		return nil, reason.WouldReplaceModel.Reason()
	}
	folder, err := beginReplacing(ctx, dir, old.Edits, lesson{}, o.DiscardEdits)
	if err != nil {
		return nil, err
	}
	defer folder.close()

	settings := store.Settings{Options: old.Settings.Options}
	settings.Cycles.Group, settings.Excerpt = "", ""
	settings.Output.NoQuotes = old.Settings.Output.NoQuotes || folder.earlier.Settings.Output.NoQuotes
	if err := o.Adjust.Apply(&settings, "Read", "Joins", "Cycles", "Graph", "Output"); err != nil {
		return nil, err
	}
	if in.Base, err = old.Archive.Vocabulary(); err != nil {
		return nil, err
	}
	notices, err := folder.read(ctx, in, settings)
	if err != nil {
		return nil, err
	}
	notices = append(notices, dropLostColumns(&settings.Cycles, old.Archive.Summary().Columns, folder.archive)...)
	s, err := study.Label(ctx, folder.archive, old.Fitted, old.Edits, settings.Options)
	if err != nil {
		return nil, err
	}
	return folder.commit(ctx, draft{
		study:    s,
		origin:   originOf("label", in, model),
		settings: settings,
		editing:  store.Editing{Edits: old.Edits, Inherited: true},
		notices:  notices,
	})
}

// dropLostColumns unsets the clusters and periods that are by a column which the model's articles had, and these lack.
func dropLostColumns(o *lifecycle.Options, before []string, archive *corpus.Archive) (notices []reason.Reason) {
	if o.Cluster != "" && isLost(o.Cluster, before, archive) {
		notices = append(notices, reason.New(reason.ClustersDropped,
			"these articles lack the model's column of clusters, %q, so the intervals take them as independent", o.Cluster))
		o.Cluster = ""
	}
	if o.Period.Column != "" && isLost(o.Period.Column, before, archive) {
		notices = append(notices, reason.New(reason.PeriodsDropped,
			"these articles lack the model's column of periods, %q, so the periods are chosen from their dates", o.Period.Column))
		o.Period = calendar.Period{}
	}
	return notices
}
