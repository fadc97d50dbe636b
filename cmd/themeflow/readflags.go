package main

import (
	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/corpus"
)

// addReadFlags adds the flags that say how inputs are read.
func addReadFlags(cmd *cobra.Command) func() (corpus.Options, error) {
	var o corpus.Options
	cmd.Flags().StringVar(&o.Language, "language", "", "the archive's `LANGUAGE` (default: detected)")
	return func() (corpus.Options, error) {
		o.Stdin = cmd.InOrStdin()
		return o, nil
	}
}
