package main

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/table"
)

// screenful is how many passages a terminal gets without --limit.
const screenful = 20

type passageFlags struct {
	selectionFlags
	article string
	limit   int
}

func newPassagesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "passages OUT",
		Short: "Print the passages behind the numbers, with their text",
		Long: `Print passages with their text. With a limit, the best come first, and without
--theme the themes take turns. With --limit 0, all come, in the order of the archive.
--match finds no use that lies in the background; terms counts those too.`,
		Example: `  themeflow passages out --theme 3 --from 1987-03 --to 1987-06 --limit 5
  themeflow passages out --theme 3 --format csv > theme3.csv
  themeflow passages out --match 'sovereign*' --where country=France
  themeflow passages out --article 1042`,
		Args: arguments("OUT"),
	}
	var f passageFlags
	f.add(cmd, "theme", "from", "to", "where", "match")
	cmd.Flags().IntVar(&f.limit, "limit", 0,
		fmt.Sprintf("print the best `N`, or 0 for all (default %d as a table, all as csv or json)", screenful))
	cmd.Flags().StringVar(&f.article, "article", "", "print the whole article `ID`, with its passages marked")
	for _, other := range []string{"theme", "from", "to", "where", "match", "limit"} {
		cmd.MarkFlagsMutuallyExclusive("article", other)
	}
	format := addFormatFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if f.limit < 0 {
			return usagef("--limit must be 0, for all, or more")
		}
		capped := *format == table.Terminal && !cmd.Flags().Changed("limit") && f.article == ""
		if capped {
			f.limit = screenful
		}
		r, query, err := f.open(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		defer r.Close()
		query.Limit = f.limit
		quotations := r.Passages(cmd.Context(), query)
		if f.article != "" {
			quotations = r.Article(cmd.Context(), f.article)
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		printed, err := reports.WriteQuotations(out, *format, quotations, r.Archive().Summary().Columns)
		if flushErr := out.Flush(); err == nil {
			err = flushErr
		}
		if err != nil {
			return err
		}
		used := false
		if len(query.Match) > 1 || len(query.Match) == 1 && printed == 0 {
			if used, err = warnUnused(cmd, r, query); err != nil {
				return err
			}
		}
		switch {
		case printed == 0 && used:
			fmt.Fprintln(cmd.ErrOrStderr(), "No passage matches: every use lies in the background. 'themeflow terms --table concordance' shows them.")
		case printed == 0:
			fmt.Fprintln(cmd.ErrOrStderr(), "No passage matches.")
		case capped && printed == screenful:
			fmt.Fprintf(cmd.ErrOrStderr(), "These are the best %d; --limit 0 prints all.\n", screenful)
		}
		return nil
	}
	return cmd
}
