package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/reports/result"
)

func newZoomCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "zoom OUT -o DIR",
		Short: "Find the sub-themes of a theme, or of the sentences around some words",
		Long: `Find the themes within some of a result's text, and write a second result.

Each article keeps its id, date and columns, and has only the selected text.
So every share of the new result is a share of that text.`,
		Example: `  themeflow zoom out --theme 3 -o energy
  themeflow zoom out --match 'climat*' --context 1 -o climate`,
		Args: arguments("OUT"),
	}
	var (
		out      string
		selected selectionFlags
		options  result.ZoomOptions
		settings = newSettingFlags(cmd)
	)
	cmd.Flags().StringVarP(&out, "out", "o", "", "write the new result to the folder `DIR`")
	selected.add(cmd, "theme", "match", "from", "to", "where")
	cmd.Flags().IntVar(&options.Context, "context", 0, "with --match, also take `N` sentences on either side")
	addDiscardEditsFlag(cmd, &options.DiscardEdits)
	settings.addFit()
	settings.addReport()
	settings.addGraph()

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		switch {
		case out == "":
			return usagef("name the new result's folder with -o")
		case selected.theme == "" && len(selected.match) == 0:
			return usagef("choose the text with --theme, --match or both")
		case options.Context < 0 || options.Context > 0 && len(selected.match) == 0:
			return usagef("--context takes a number of sentences around those of --match")
		}
		if options.Adjust, err = settings.adjust(); err != nil {
			return err
		}
		r, query, err := selected.open(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		if len(query.Match) > 1 {
			_, err = warnUnused(cmd, r, query)
		}
		if r.Close(); err != nil {
			return err
		}
		outcome, err := result.Zoom(cmd.Context(), args[0], result.Query(query), out, options)
		if err != nil {
			return err
		}
		took := fmt.Sprintf("Took %s: %s of %s, from %s to %s.", outcome.Settings.Excerpt,
			display.Count(outcome.Words, "word"), display.Count(outcome.Articles, "article"), outcome.First, outcome.Last)
		return printOutcome(cmd, out, outcome, []string{took}, "theme_summary", "change_summary")
	}
	return cmd
}
