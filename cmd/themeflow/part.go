package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/job"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/table"
)

// partFlags narrow curves to some articles, or shape them otherwise than the result does.
type partFlags struct {
	selectionFlags
	curves *settingFlags
}

func (f *partFlags) add(cmd *cobra.Command) {
	f.selectionFlags.add(cmd, "from", "to", "where")
	f.curves = newSettingFlags(cmd)
	f.curves.addCurves()
}

func (f *partFlags) grouped() bool { return f.curves.given.Cycles.Group != "" }

// reshapes reports whether a flag asks for other curves than the result has.
func (f *partFlags) reshapes() bool {
	for name := range f.curves.fields {
		if f.curves.cmd.Flags().Changed(name) {
			return true
		}
	}
	return slices.ContainsFunc(f.where, func(entry string) bool { return entry != "" })
}

// given is false for a command without the flags.
func (f *partFlags) given() bool {
	return f.curves != nil && (f.reshapes() || f.from != "" || f.to != "")
}

// usualTables are what is printed without --table.
func (f *partFlags) usualTables(format table.Format) []string {
	switch {
	case f.grouped() && f.theme != "" && format == table.Terminal:
		return []string{"groups", "group_words"}
	case f.grouped():
		return []string{"groups"}
	case f.theme != "" || format != table.Terminal:
		return []string{"trends"}
	}
	return []string{"theme_summary"}
}

// part gives the articles that the flags stand for in a result, whatever their themes.
func (f *partFlags) part(r *store.Result) (job.Part, error) {
	articles := f.selectionFlags
	articles.theme = ""
	q, err := articles.query(r)
	if err != nil {
		return job.Part{}, err
	}
	adjust, err := f.curves.adjust()
	return job.Part{Query: q, Adjust: adjust}, err
}

// print measures a table anew, for the articles that the flags select in a result.
func (f *partFlags) print(cmd *cobra.Command, dir string, r *store.Result, sheet *reports.Sheet, theme int, format table.Format) error {
	part, err := f.part(r)
	if err != nil {
		return err
	}
	if f.grouped() && sheet.Selects != reports.NoSelection && !sheet.OfGroups() {
		return usagef("--group goes with the tables groups, group_trends and group_words")
	}
	return job.Select(cmd.Context(), dir, sheet, theme, part, func(parts table.Parts, warnings []string) error {
		if sheet.IsStored() {
			warn(cmd, warnings...)
		}
		return sheet.Print(cmd.OutOrStdout(), format, theme, parts)
	})
}
