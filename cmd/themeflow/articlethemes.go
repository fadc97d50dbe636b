package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics"
)

// printArticleThemes has a column for every theme, or for that of --theme.
func printArticleThemes(cmd *cobra.Command, dir, theme string, format table.Format) error {
	r, err := store.OpenWhole(cmd.Context(), dir)
	if err != nil {
		return err
	}
	defer r.Close()
	query, err := (&selectionFlags{theme: theme}).query(r)
	if err != nil {
		return err
	}
	themes, labels, err := r.Contents.Edits.Apply(r.Contents.Fitted.Model, r.Contents.Fitted.Labels)
	if err != nil {
		return err
	}
	if query.Theme != 0 {
		themes = slices.DeleteFunc(themes, func(theme topics.Theme) bool { return theme.Number != query.Theme })
	}
	return table.Write(cmd.OutOrStdout(), format, reports.ArticleThemes(cmd.Context(), r.Archive(), themes, labels))
}
