package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/reports/figure"
	"github.com/themeflow/themeflow/reports/result"
)

func newTestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test OUT --theme T",
		Short: "Test whether a theme rose, broke at a date, or differs between groups",
		Long: `Give effects on a theme's share in points, with 95% intervals and p-values.
They allow for neighbouring periods being alike.

Alone, it tests the slope over all the time. --break tests a date that you chose
before you saw the curve. --covariates compares groups at like dates; if the first
column has two groups, it also says since when they differ.`,
		Example: `  themeflow test out --theme 3 --break 2001-09-11 --figure break.svg
  themeflow test out --theme 3 --covariates party --cluster speaker
  themeflow test out --theme 3 --covariates country --where country=France --where country=Italy`,
		Args: arguments("OUT"),
	}
	var (
		selected         selectionFlags
		date, figurePath string
		options          result.TestOptions
		settings         = newSettingFlags(cmd)
	)
	selected.add(cmd, "theme")
	cmd.Flag("theme").Usage = "test theme `T`: its number, or a word of its name"
	cmd.Flags().StringVar(&date, "break", "", "compare the time before `DATE`, or a period of the result, with the time from it on")
	cmd.Flags().StringSliceVar(&options.Covariates, "covariates", nil,
		"compare the groups of `COLUMNS` with the largest, or with the VALUE of COLUMN=VALUE")
	selected.add(cmd, "from", "to", "where")
	settings.addUnits()
	settings.addMeasure()
	cmd.Flags().StringVar(&figurePath, "figure", "", "also draw the answer in `FILE`: .svg, .pdf or .png")
	format := addFormatFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if selected.theme == "" {
			return usagef("name the theme to test with --theme")
		}
		options.Covariates = slices.DeleteFunc(options.Covariates, func(name string) bool { return strings.TrimSpace(name) == "" })
		if options.Adjust, err = settings.adjust(); err != nil {
			return err
		}
		if err := checkFigureFlag(figurePath); err != nil {
			return err
		}
		r, query, err := selected.open(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		defer r.Close()
		if options.Break, _, err = dates(r, "--break", date); err != nil {
			return err
		}
		tested, err := result.Test(cmd.Context(), args[0], result.Query(query), options)
		if err != nil {
			return err
		}
		warn(cmd, advised(tested.Notices)...)
		if err := tested.Table(*format).Write(cmd.OutOrStdout(), *format); err != nil || figurePath == "" {
			return err
		}
		return figure.WriteFile(figurePath, figure.Effects{Tested: tested}.Write)
	}
	return cmd
}
