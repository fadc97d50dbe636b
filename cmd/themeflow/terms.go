package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/reports/figure"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/terms"
)

var termTables = []string{"trends", "totals", "groups", "group_trends", "forms", "concordance", "company", "themes"}

// termLimits are how many rows of these tables a terminal gets without --limit.
var termLimits = map[string]int{"forms": screenful, "concordance": screenful, "company": 10, "themes": 10}

type termFlags struct {
	selectionFlags
	table, figure string
	heading       string
	marks         []string
	limit         int
	format        *table.Format
	// byGroup says that groups were asked for.
	byGroup bool
}

func newTermsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "terms OUT QUERY...",
		Short: "Count any word or phrase over time, and show how it is used",
		Long: `Count words and phrases in the whole text, stop words and rare words included.
Letter case and hyphens do not matter. In a query, * stands for any letters of one
word, and | separates alternatives. Put a query with a space, * or | in quotes.

Tables:
  trends, totals        uses and rates for each period, and over all
  group_trends, groups  the same within each group
  forms                 the spellings that were found
  concordance           uses with the text around them
  company               the words that share its sentences, in each era
  themes                the themes that hold its uses`,
		Example: `  themeflow terms out 'sovereign*' "cold war"
  themeflow terms out 'labor|labour' --group party --figure labour.svg
  themeflow terms out 'sovereign*' --table concordance --from 1945 --where country=France`,
		Args: arguments("OUT", "QUERY..."),
	}
	var f termFlags
	cmd.Flags().StringVar(&f.table, "table", "", "print the table `NAME`")
	completeWith(cmd, "table", termTables...)
	f.add(cmd, "theme", "from", "to", "where")
	settings := newSettingFlags(cmd)
	settings.addCurves()
	cmd.Flags().IntVar(&f.limit, "limit", 0,
		"print `N` forms, lines, words or themes for each query, or 0 for all (default a few as a table, all as csv or json)")
	cmd.Flags().StringVar(&f.figure, "figure", "", "also draw the curves in `FILE`: .svg, .pdf or .png")
	cmd.Flags().StringVar(&f.heading, "heading", "", "head the figure with `TEXT`")
	addMarkFlag(cmd, &f.marks)
	f.format = addFormatFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		f.match = args[1:]
		adjust, err := settings.adjust()
		if err != nil {
			return err
		}
		if err := f.complete(cmd, settings.given.Cycles.Group != ""); err != nil {
			return err
		}
		r, query, err := f.open(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		defer r.Close()
		query.Limit = f.limit
		counted, err := terms.Count(cmd.Context(), r, query, adjust)
		if err != nil {
			return err
		}
		warn(cmd, advised(counted.Notices)...)
		if err := f.draw(cmd.Context(), r, counted); err != nil {
			return err
		}
		return f.print(cmd.Context(), cmd.OutOrStdout(), counted, r.Archive().Summary().Columns)
	}
	return cmd
}

// complete checks the flags, and fills in the defaults that depend on one another.
func (f *termFlags) complete(cmd *cobra.Command, hasGroup bool) (err error) {
	if f.table, err = tableNamed(f.table, termTables); err != nil {
		return err
	}
	f.byGroup = hasGroup || strings.HasPrefix(f.table, "group")
	usual, isLimited := termLimits[f.table]
	switch given := cmd.Flags().Changed("limit"); {
	case f.limit < 0:
		return usagef("--limit must be 0, for all, or more")
	case given && !isLimited:
		return usagef("--limit is for --table forms, concordance, company or themes")
	case hasGroup && isLimited:
		return usagef("the table %s is not by group: choose one with --where", f.table)
	case f.figure == "" && (f.heading != "" || len(f.marks) > 0):
		return usagef("--heading and --mark are for a --figure")
	case !given && *f.format == table.Terminal:
		f.limit = usual
	}
	if f.table == "" && *f.format != table.Terminal {
		f.table = "trends"
	}
	return checkFigureFlag(f.figure)
}

func (f *termFlags) draw(ctx context.Context, r *store.Result, t *terms.Terms) error {
	if f.figure == "" {
		return nil
	}
	rates, err := terms.Figure(ctx, t, f.byGroup)
	if err != nil {
		return err
	}
	if rates.Marks, err = findMarks(r, f.marks); err != nil {
		return err
	}
	rates.Title = f.heading
	return figure.WriteFile(f.figure, rates.Write)
}

func (f *termFlags) print(ctx context.Context, w io.Writer, t *terms.Terms, columns []string) error {
	write := func(t *table.Table, err error) error {
		if err != nil {
			return err
		}
		if f.limit > 0 && len(t.Rows) >= f.limit {
			t.Notes = append(t.Notes, fmt.Sprintf("A query has at most %d rows here; --limit 0 prints all.", f.limit))
		}
		return t.Write(w, *f.format)
	}
	switch f.table {
	case "trends", "group_trends":
		rows, err := t.Trends(ctx, f.byGroup)
		return write(reports.TermCounts(rows, *f.format, terms.Notes(t)...), err)
	case "totals", "groups":
		rows, err := t.Totals(ctx, f.byGroup)
		return write(reports.TermCounts(rows, *f.format, terms.Notes(t)...), err)
	case "forms":
		rows, err := t.Forms(ctx)
		return write(table.Of(rows), err)
	case "company":
		rows, err := t.Company(ctx)
		if err != nil {
			return err
		}
		return reports.TermCompanies(rows, *f.format).Write(w, *f.format)
	case "themes":
		rows, err := t.Themes(ctx)
		return write(table.Of(rows), err)
	case "concordance":
		return table.Write(w, *f.format, reports.TermLines(t.Concordance(ctx), *f.format, columns))
	}
	return f.printOverview(ctx, w, t)
}

// printOverview gives a terminal the periods or the groups, and then the totals.
func (f *termFlags) printOverview(ctx context.Context, w io.Writer, t *terms.Terms) error {
	totals, trends, err := terms.Overview(ctx, t)
	if err != nil {
		return err
	}
	details := slices.Clone(trends)
	if f.byGroup {
		if details, err = t.Totals(ctx, true); err != nil {
			return err
		}
	}
	isUsed := map[string]bool{}
	for _, total := range totals {
		isUsed[total.Query] = total.Uses > 0
	}
	details = slices.DeleteFunc(details, func(row reports.TermCount) bool { return row.AllWords == 0 || !isUsed[row.Query] })
	if len(details) > 0 {
		first := reports.TermCounts(details, table.Terminal)
		first.Notes = []string{""}
		if err := first.Write(w, table.Terminal); err != nil {
			return err
		}
	}
	return reports.TermSummary(totals, trends, terms.Notes(t)...).Write(w, table.Terminal)
}
