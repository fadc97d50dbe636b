package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics"
)

func newThemesCommand() *cobra.Command {
	return views{
		all:     []string{"theme_summary"},
		ofTheme: []string{"theme_summary", "diagnostics", "eras_summary", "relations"},
		further: []string{reports.ArticleThemesName},
	}.attach(&cobra.Command{
		Use:   "themes OUT",
		Short: "List a result's themes, with their words, diagnostics and relations",
		Example: `  themeflow themes out
  themeflow themes out --theme 3
  themeflow themes out --table words --format csv`,
	})
}

func newTrendsCommand() *cobra.Command {
	return views{
		all:     []string{"theme_summary", "period_summary"},
		ofTheme: []string{"trends", "events"},
		selects: true,
	}.attach(&cobra.Command{
		Use:   "trends OUT",
		Short: "Show how the themes rise and fall, and which lead in each period",
		Example: `  themeflow trends out
  themeflow trends out --theme 3
  themeflow trends out --theme 3 --where party=SPD --by year
  themeflow trends out --theme 3 --group party
  themeflow trends out --table events --format json`,
	})
}

func newEvolutionCommand() *cobra.Command {
	return views{
		all: []string{"thread_summary", "event_summary"},
	}.attach(&cobra.Command{
		Use:   "evolution OUT",
		Short: "Show the threads of the evolution graph: births, deaths, splits and merges",
		Example: `  themeflow evolution out
  themeflow evolution out --table transitions --format csv`,
	})
}

// views describes a command that prints the tables of a result whose declarations name it.
type views struct {
	// further are tables that no sheet declares.
	further []string
	// all and ofTheme are what a terminal shows without --table. Without ofTheme, there is no --theme.
	all, ofTheme []string
	// selects says that it has the partFlags.
	selects bool
}

func (v views) attach(cmd *cobra.Command) *cobra.Command {
	var tables []string // the first is what CSV and JSON show without --table
	for _, sheet := range reports.Sheets {
		if slices.Contains(sheet.Commands, cmd.Name()) {
			tables = append(tables, sheet.Name)
		}
	}
	tables = append(tables, v.further...)
	var chosen string
	var part partFlags
	format := addFormatFlag(cmd)
	cmd.Flags().StringVar(&chosen, "table", "", "print the table `NAME`: "+strings.Join(tables, ", "))
	completeWith(cmd, "table", tables...)
	if v.ofTheme != nil {
		cmd.Flags().StringVar(&part.theme, "theme", "", "show only theme `T`: its number, or a word of its name")
	}
	if v.selects {
		part.add(cmd)
		part.curves.addMeasure()
	}
	cmd.Args = arguments("OUT")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen, err := tableNamed(chosen, tables)
		names := v.all
		switch {
		case err != nil:
			return err
		case chosen == reports.ArticleThemesName:
			return printArticleThemes(cmd, args[0], part.theme, *format)
		case chosen != "":
			names = []string{chosen}
		case part.given():
			names = part.usualTables(*format)
		case *format != table.Terminal:
			names = tables[:1]
		case part.theme != "":
			names = v.ofTheme
		}
		r, err := store.Open(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		defer r.Close()
		theme := reports.AllThemes
		if part.theme != "" {
			if theme, err = r.FindTheme(part.theme); err != nil {
				return err
			}
		}
		for i, name := range names {
			if i > 0 {
				fmt.Fprintln(cmd.OutOrStdout())
			}
			if sheet := reports.SheetNamed(name); part.given() || !sheet.IsStored() {
				err = part.print(cmd, args[0], r, sheet, theme, *format)
			} else {
				err = r.Print(cmd.OutOrStdout(), *format, sheet, theme)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

// tableNamed reads --table, which may be empty, or name a table by its file.
func tableNamed(typed string, tables []string) (string, error) {
	name := strings.TrimSuffix(strings.ToLower(typed), ".csv")
	if name != "" && !slices.Contains(tables, name) {
		return "", usagef("--table takes %s, not %q", strings.Join(tables, ", "), name)
	}
	return name, nil
}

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
