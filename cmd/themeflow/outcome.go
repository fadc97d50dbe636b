package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/reports/result"
)

// printOutcome ends every command that writes a result: the warnings, what was
// done, the named views, and where the files are.
func printOutcome(cmd *cobra.Command, dir string, o *result.Outcome, lines []string, views ...string) error {
	// The result is committed, so a Ctrl-C has nothing left to stop.
	r, err := store.Open(context.WithoutCancel(cmd.Context()), dir)
	if err != nil {
		return err
	}
	defer r.Close()
	warn(cmd, advised(o.Notices)...)

	chosen := func(byProgram bool, flag string) string {
		if byProgram && cmd.Flags().Lookup(strings.TrimLeft(flag, "-")) != nil {
			return " (chosen; set with " + flag + ")"
		}
		return ""
	}
	lines = append(lines, fmt.Sprintf("%s%s, %s, %s by %s%s.",
		display.Count(o.Themes, "theme"), chosen(o.Settings.Topics.K == 0 && o.Codes == nil, "--themes"), display.Count(o.Passages, "passage"),
		display.Count(o.Periods, "period"), o.Period, chosen(o.Settings.Cycles.Period.IsZero(), "--by")))
	lines = append(lines, codeLines(o)...)
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "%s\n\n", display.Printable(strings.Join(lines, "\n")))
	for _, name := range views {
		if err := r.Print(out, table.Terminal, reports.SheetNamed(name), reports.AllThemes); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	dir = display.Printable(dir)
	_, err = fmt.Fprintf(out, "Results are in %s. Open %s in a browser.\n", dir, filepath.Join(dir, "report.html"))
	return err
}

// readingLines say what was read, and what was chosen in reading it.
func readingLines(o *result.Outcome) []string {
	lines := []string{fmt.Sprintf("Read %s: %s used, %s skipped; %s, from %s to %s; language %s.",
		display.Count(o.Records, "record"), display.Count(o.Articles, "article"), display.Number(o.Skipped),
		display.Count(o.Words, "word"), o.First, o.Last, o.Language)}
	if o.Duplicates > 0 {
		lines = append(lines, fmt.Sprintf("Reprints and near-duplicates: %s. They count in trends, but not in fitting.",
			display.Count(o.Duplicates, "article")))
	}
	const mostLayouts = 3
	mostLines := len(lines) + mostLayouts
	for _, file := range o.Files {
		var roles []string
		for role, column := range file.Columns.Roles() {
			roles = append(roles, fmt.Sprintf("%s from %q", role, column))
		}
		line := "Columns: " + strings.Join(roles, ", ") + "."
		if len(roles) > 0 && len(lines) < mostLines && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// codeLines say what a codebook was learnt from, and how well.
func codeLines(o *result.Outcome) (lines []string) {
	c := o.Codes
	if c == nil {
		return nil
	}
	for _, source := range c.Sources {
		from := source.Name()
		if source.Path != "" && len(source.Columns) > 0 {
			from += " (" + strings.Join(source.Columns, ", ") + ")"
		}
		lines = append(lines, fmt.Sprintf("Codes from %s: %s of %s used.", from, display.Number(source.Used), display.Number(source.Answers)))
	}
	examples := display.Count(c.Examples, "example")
	if len(c.Sources) == 0 {
		examples += " of another archive"
	}
	if c.Folds > 0 {
		lines = append(lines, fmt.Sprintf("Cross-validated on %s, in %d folds: accuracy %.1f%%, macro F1 %.1f%%, for text like the coded text.",
			examples, c.Folds, 100**c.Accuracy, 100**c.MacroF1))
	}
	return lines
}
