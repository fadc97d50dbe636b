package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/themeflow/themeflow/corpus"
)

// addInputFlags adds the flags that choose files' columns and articles, and returns
// the function that gives their options once the command line is parsed.
func addInputFlags(cmd *cobra.Command, o *corpus.Options) func() (corpus.Options, error) {
	flags := cmd.Flags()
	flags.StringSliceVar(&o.Text, "text", nil, "the `COLUMN` with the text; several are joined")
	flags.StringVar(&o.Date, "date", "", "the `COLUMN` with the date, or year,month,day columns")
	flags.StringVar(&o.Title, "title", "", "the `COLUMN` with the title")
	flags.StringVar(&o.ID, "id", "", "the `COLUMN` with the id")
	flags.StringVar(&o.Encoding, "encoding", "", "the `NAME` of the files' encoding, such as windows-1252 (default UTF-8)")
	flags.StringVar(&o.DateOrder, "date-order", "", "the `ORDER` in dates such as 03/04/2020: dmy, mdy or ymd")
	flags.StringVar(&o.Metadata, "metadata", "", "a table `FILE` that gives documents their dates and other columns")
	flags.TextVar(&o.From, "from", o.From, "leave out the articles before this `DATE`")
	flags.TextVar(&o.To, "to", o.To, "leave out the articles after this `DATE`")
	flags.StringArrayVar(&o.Where, "where", nil, "keep the articles with `COLUMN=VALUE`, or COLUMN!=VALUE; may be repeated")
	flags.BoolVar(&o.DropDuplicates, "drop-duplicates", false, "leave out reprints and near-duplicates")
	completeWith(cmd, "date-order", "dmy", "mdy", "ymd")

	return func() (corpus.Options, error) {
		o.Stdin = cmd.InOrStdin()
		if err := o.Check(); err != nil {
			return *o, usageError{err}
		}
		return *o, nil
	}
}

// addReadFlags is addInputFlags together with the flags that shape a new vocabulary.
func addReadFlags(cmd *cobra.Command) func() (corpus.Options, error) {
	var o corpus.Options
	var stopWordFiles, keepWords []string
	inputOptions, flags := addInputFlags(cmd, &o), cmd.Flags()
	flags.StringVar(&o.Language, "language", "", "the language's `CODE` or name, or none (default detected)")
	flags.StringArrayVar(&stopWordFiles, "stopwords", nil, "a `FILE` of further words and phrases to leave out of themes")
	flags.StringArrayVar(&keepWords, "keep-words", nil, "`WORDS` with commas between, or a file of them, to keep however common or rare")
	flags.IntVar(&o.MinCount, "min-count", 0, "leave out the words in fewer than `N` articles (default by the archive's size)")
	flags.Float64Var(&o.MaxShare, "max-share", 0, "leave out the words in more than this `SHARE` of the articles (default 0.5)")
	flags.IntVar(&o.MaxTerms, "max-terms", 0, "keep at most `N` terms (default 60000)")
	flags.BoolVar(&o.NoPhrases, "no-phrases", false, "do not join words into phrases")
	flags.BoolVar(&o.KeepBoilerplate, "keep-boilerplate", false, "do not leave repeated sentences and sign-offs out of themes")

	return func() (corpus.Options, error) {
		options, err := inputOptions()
		if err != nil {
			return options, err
		}
		for _, path := range stopWordFiles {
			words, err := readWordList(path)
			if err != nil {
				return options, fmt.Errorf("--stopwords: %w", err)
			}
			options.StopWords = append(options.StopWords, words...)
		}
		for _, value := range keepWords {
			words := splitWordList(value)
			if info, err := os.Stat(value); err == nil && !info.IsDir() || strings.HasSuffix(value, ".txt") {
				if words, err = readWordList(value); err != nil {
					return options, fmt.Errorf("--keep-words: %w", err)
				}
			}
			options.KeepWords = append(options.KeepWords, words...)
		}
		return options, nil
	}
}

// addArchiveFlags is addReadFlags for a command that writes no result. It returns
// the function that reads the inputs; the caller closes the archive.
func addArchiveFlags(cmd *cobra.Command) func(inputs []string) (*corpus.Archive, error) {
	readOptions := addReadFlags(cmd)
	return func(inputs []string) (*corpus.Archive, error) {
		options, err := readOptions()
		if err != nil {
			return nil, err
		}
		return corpus.Read(cmd.Context(), inputs, options)
	}
}

func readWordList(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return nil, err
	}
	if before, _, found := strings.Cut(string(text), "\ufffd"); found {
		return nil, fmt.Errorf("%s, line %d: the text is not UTF-8; save the file as UTF-8", path, 1+strings.Count(before, "\n"))
	}
	return splitWordList(string(text)), nil
}

// splitWordList cuts at line ends, commas, semicolons and tabs. A # starts a comment.
func splitWordList(text string) (entries []string) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		for entry := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(",;\t，、", r) }) {
			if entry = strings.Trim(entry, " \"\u00a0"); entry != "" {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}
