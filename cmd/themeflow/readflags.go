package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest"
)

// addInput adds the flags that choose files' columns and articles.
func (f *settingFlags) addInput() {
	s := &f.given
	f.cmd.Flags().StringSliceVar(&s.Read.Text, "text", nil, "the `COLUMN` with the text; several are joined")
	f.fields["text"] = &s.Read.Text
	f.add("date", &s.Read.Date, "the `COLUMN` with the date, or year,month,day columns")
	f.add("title", &s.Read.Title, "the `COLUMN` with the title")
	f.add("id", &s.Read.ID, "the `COLUMN` with the id")
	f.add("encoding", &s.Read.Encoding, "the `NAME` of the files' encoding, such as windows-1252 (default UTF-8)")
	f.add("date-order", &s.Read.DateOrder, "the `ORDER` in dates such as 03/04/2020: dmy, mdy or ymd")
	completeWith(f.cmd, "date-order", "dmy", "mdy", "ymd")
	f.add("days-since", &s.Read.DaysSince, "the `YEAR` from which dates count days: 1900 (spreadsheets), 1960 (Stata) or 1970 (R)")
	completeWith(f.cmd, "days-since", "1900", "1960", "1970")
	f.add("metadata", &s.Read.Metadata, "a table `FILE` that gives documents their dates and other columns")
	f.add("from", &s.Read.From, "leave out the articles before this `DATE`")
	f.add("to", &s.Read.To, "leave out the articles after this `DATE`")
	f.add("where", &s.Read.Where, "keep the articles with `COLUMN=VALUE`, or COLUMN!=VALUE; may be repeated")
	f.add("drop-duplicates", &s.Read.DropDuplicates, "leave out reprints and near-duplicates")
}

// addRead is addInput together with the flags that shape a new vocabulary.
func (f *settingFlags) addRead() {
	f.addInput()
	s := &f.given
	f.add("language", &s.Read.Language, "the language's `CODE` or name, or none (default detected)")
	f.cmd.Flags().StringArrayVar(&f.stopWordFiles, "stopwords", nil, "a `FILE` of further words and phrases to leave out of themes")
	f.fields["stopwords"] = &s.Read.StopWords
	f.cmd.Flags().StringArrayVar(&f.keepWords, "keep-words", nil,
		"`WORDS` with commas between, or a file of them, to keep however common or rare")
	f.fields["keep-words"] = &s.Read.KeepWords
	f.add("min-count", &s.Read.MinCount, "leave out the words in fewer than `N` articles (default by the archive's size)")
	f.add("max-share", &s.Read.MaxShare, "leave out the words in more than this `SHARE` of the articles (default 0.5)")
	f.add("max-terms", &s.Read.MaxTerms, "keep at most `N` terms (default 60000)")
	f.add("no-phrases", &s.Read.NoPhrases, "do not join words into phrases")
	f.add("keep-boilerplate", &s.Read.KeepBoilerplate, "do not leave repeated sentences and sign-offs out of themes")
}

// completeRead checks the reading flags and reads their word lists. An empty value stands for none.
func (f *settingFlags) completeRead() error {
	o := &f.given.Read
	isEmpty := func(value string) bool { return value == "" }
	o.Where = slices.DeleteFunc(o.Where, isEmpty)
	if err := o.Check(); err != nil {
		return usageError{err}
	}
	for _, path := range slices.DeleteFunc(f.stopWordFiles, isEmpty) {
		words, err := readWordList(path)
		if err != nil {
			return fmt.Errorf("--stopwords: %w", err)
		}
		o.StopWords = append(o.StopWords, words...)
	}
	for _, value := range f.keepWords {
		words := splitWordList(value)
		if info, err := os.Stat(value); err == nil && !info.IsDir() || strings.HasSuffix(value, ".txt") {
			if words, err = readWordList(value); err != nil {
				return fmt.Errorf("--keep-words: %w", err)
			}
		}
		o.KeepWords = append(o.KeepWords, words...)
	}
	return nil
}

// addArchiveFlags adds the reading flags to a command that writes no result. It returns
// the function that reads the inputs; the caller closes the archive.
func addArchiveFlags(cmd *cobra.Command) func(inputs []string) (*corpus.Archive, error) {
	flags := newSettingFlags(cmd)
	flags.addRead()
	return func(inputs []string) (*corpus.Archive, error) {
		if err := flags.completeRead(); err != nil {
			return nil, err
		}
		flags.given.Read.Stdin = cmd.InOrStdin()
		return ingest.Read(cmd.Context(), inputs, flags.given.Read)
	}
}

func readWordList(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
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
