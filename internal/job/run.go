package job

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// RunOptions steer [Run]. Package result documents them.
type RunOptions struct {
	store.Settings
	Like          *store.Record
	DiscardEdits  bool
	RestoreQuotes bool
}

// Run reads the inputs, fits and labels their themes, and writes the result to the folder dir.
func Run(ctx context.Context, in ingest.Input, dir string, o RunOptions) (*Outcome, error) {
	return runFrom(ctx, in, originOf("run", in, ""), dir, o)
}

func runFrom(ctx context.Context, in ingest.Input, origin store.Origin, dir string, o RunOptions) (*Outcome, error) {
	if err := errors.Join(o.Check(), checkKeywords(o.Topics.Keywords)); err != nil {
		return nil, err
	}
	d := draft{origin: origin, settings: o.Settings}
	if o.Like != nil {
		if err := checkRepeatable(o.Like, o.Codes); err != nil {
			return nil, err
		}
		d.editing.Edits = o.Like.Edits
	}
	if err := checkCodeSettings(o.Settings); err != nil {
		return nil, err
	}
	sheets, err := readLesson(ctx, o.Codes.Sources, dir)
	if err != nil {
		return nil, err
	}
	folder, err := beginReplacing(ctx, dir, d.editing.Edits, sheets, o.DiscardEdits)
	if err != nil {
		return nil, err
	}
	defer folder.close()
	if folder.earlier.Settings.Output.NoQuotes && !o.Output.NoQuotes && !o.RestoreQuotes {
		d.settings.Output.NoQuotes = true
		d.notices = append(d.notices, reason.New(reason.QuotesLeftOut, "the report leaves out quotes, as the one that it replaces did"))
	}

	in.NotArticles = o.Codes.Sources
	for _, keywords := range o.Topics.Keywords {
		in.Keywords = slices.Concat(in.Keywords, keywords.Words)
	}
	notices, err := folder.read(ctx, in, o.Settings)
	if err != nil {
		return nil, err
	}
	if o.Codes.Given() {
		err = d.learn(ctx, dir, folder.archive, sheets)
	} else {
		d.study, err = study.Run(ctx, folder.archive, o.Options)
	}
	if err != nil {
		return nil, err
	}
	if o.Like != nil {
		if err := d.repeat(ctx, o.Like); err != nil {
			return nil, err
		}
	}
	d.notices = slices.Concat(d.notices, notices, reason.Each(reason.DoubtfulThemes, d.study.Model.Warnings...))
	return folder.commit(ctx, d)
}

func checkKeywords(themes []topics.Keywords) error {
	named := map[string]bool{}
	for i, theme := range themes {
		name := strings.ToLower(strings.TrimSpace(theme.Name))
		if name == "" || len(theme.Words) == 0 {
			return fmt.Errorf("keyword theme %d needs a name and words", i+1)
		}
		if named[name] {
			return fmt.Errorf("the keywords name the theme %q twice", theme.Name)
		}
		named[name] = true
	}
	return nil
}

func originOf(command string, in ingest.Input, model string) store.Origin {
	return store.Origin{Command: command, Inputs: append([]string{}, in.Paths...), FromProgram: in.Articles != nil, Model: model}
}

func sameFolder(a, b string) bool {
	infoA, _ := os.Stat(a)
	infoB, _ := os.Stat(b)
	return os.SameFile(infoA, infoB)
}
