package main

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/reports/figure"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/quality"
	"github.com/themeflow/themeflow/reports/result"
)

// settingFlags are a command's flags for result.Settings. Only a flag that is given
// takes effect, so a command can start from the settings of an earlier result.
type settingFlags struct {
	cmd   *cobra.Command
	given result.Settings
	// fields has, by a flag's name, the address in given of the field that it sets.
	fields map[string]any
	// These flags name what adjust reads or parses.
	keywords                          string
	figures, stopWordFiles, keepWords []string
	join                              joinFlags
}

func newSettingFlags(cmd *cobra.Command) *settingFlags {
	return &settingFlags{cmd: cmd, fields: map[string]any{}}
}

// add defines a flag that sets a field of f.given.
func (f *settingFlags) add(name string, field any, usage string) {
	f.fields[name] = field
	flags := f.cmd.Flags()
	switch field := field.(type) {
	case *bool:
		flags.BoolVar(field, name, false, usage)
	case *int:
		flags.IntVar(field, name, 0, usage)
	case *uint64:
		flags.Uint64Var(field, name, 0, usage)
	case *float64:
		flags.Float64Var(field, name, 0, usage)
	case *string:
		flags.StringVar(field, name, "", usage)
	case *[]string:
		flags.StringArrayVar(field, name, nil, usage)
	case *calendar.Date:
		flags.TextVar(field, name, calendar.Date{}, usage)
	case *calendar.Period:
		flags.TextVar(field, name, calendar.Period{}, usage)
	default:
		panic(fmt.Sprintf("the flag %s cannot set a %T", name, field))
	}
}

// apply copies the fields whose flags were given.
func (f *settingFlags) apply(s *result.Settings) {
	changed := map[any]bool{}
	for name, field := range f.fields {
		changed[field] = f.cmd.Flags().Changed(name)
	}
	copyFields(reflect.ValueOf(s).Elem(), reflect.ValueOf(&f.given).Elem(), changed)
	f.join.apply(s)
	s.Read.Stdin = f.cmd.InOrStdin()
}

// copyFields copies the fields of a struct, at any depth, whose addresses are wanted.
func copyFields(to, from reflect.Value, wanted map[any]bool) {
	for i := range from.NumField() {
		switch field := from.Field(i); {
		case !field.CanSet():
		case wanted[field.Addr().Interface()]:
			to.Field(i).Set(field)
		case field.Kind() == reflect.Struct:
			copyFields(to.Field(i), field, wanted)
		}
	}
}

func (f *settingFlags) addFit() {
	s := &f.given
	f.cmd.Flags().IntVarP(&s.Topics.K, "themes", "k", 0, "find `N` themes (default: from the archive's size)")
	f.fields["themes"] = &s.Topics.K
	f.add("seed", &s.Topics.Seed, "start the fit from random seed `N`")
	f.cmd.Flags().StringVar(&f.keywords, "keywords", "", "take the first themes from `FILE`, with lines such as 'Energy: oil, gas'")
	f.fields["keywords"] = &s.Topics.Keywords
	f.add("codes", &s.Codes.Sources, "learn the themes from the codes in `FILE`, or in an input column; repeatable")
	f.add("random-codes", &s.Codes.Random, "the coded text was drawn at random, so correct the trends with it")
	f.add("textbook", &s.Topics.Textbook, "fit the method exactly as published, for replication")
	f.add("refits", &s.Refits, "measure each theme's recurrence in `N` fits on resampled articles")
}

func (f *settingFlags) addGraph() {
	s := &f.given
	f.add("interval", &s.Graph.Interval, "fit the evolution graph's spans in each `PERIOD`")
	f.add("overlap", &s.Graph.Overlap, "let each interval take in this `PART` of the next, from 0 to 0.9")
	f.add("threshold", &s.Graph.Threshold, "join spans that are closer than `NATS` (default: calibrated)")
}

// addCurves defines the flags that shape a curve, of a theme or of a word.
func (f *settingFlags) addCurves() {
	o := &f.given.Cycles
	f.addUnits()
	f.add("window", &o.Window, "smooth the curves over `N` periods")
	f.add("group", &o.Group, "compare the values of `COLUMN`, such as outlets or parties")
}

func (f *settingFlags) addReport() {
	s := &f.given
	f.addCurves()
	f.addMeasure()
	f.join.add(f.cmd)
	f.add("heading", &s.Output.Title, "put `TEXT` at the head of the report")
	f.add("no-quotes", &s.Output.NoQuotes, "leave text, titles, ids and file names out of report.html, for licensed archives")
	f.cmd.Flags().StringSliceVar(&f.figures, "figures", nil,
		"write the usual figures to OUT/figures in these `FORMATS`: svg, pdf, png")
	f.fields["figures"] = &s.Output.Figures
	completeWith(f.cmd, "figures", "svg", "pdf", "png")
}

// adjust checks the flags and reads the files that they name.
func (f *settingFlags) adjust() (result.Adjust, error) {
	given := &f.given
	if k := given.Topics.K; f.cmd.Flags().Changed("themes") && (k < 2 || k > topics.MaxThemes) {
		return nil, usagef("-k must be from 2 to %d, the limit on themes", topics.MaxThemes)
	}
	if given.Refits < 0 || given.Refits > quality.MaxRefits {
		return nil, usagef("--refits must be from 0 to %d", quality.MaxRefits)
	}
	if given.Cycles.Window < 0 {
		return nil, usagef("--window must be a number of periods, from 1")
	}
	if err := f.join.check(); err != nil {
		return nil, err
	}
	if err := given.Graph.Check(); err != nil {
		return nil, usageError{err}
	}
	for _, name := range f.figures {
		format, err := figure.FormatOf("." + name)
		if err != nil {
			return nil, usagef("--figures takes svg, pdf and png, not %q", name)
		}
		if !slices.Contains(given.Output.Figures, format) {
			given.Output.Figures = append(given.Output.Figures, format)
		}
	}
	var err error
	if f.keywords != "" {
		if given.Topics.Keywords, err = readKeywords(f.keywords); err != nil {
			return nil, err
		}
	}
	return f.apply, f.completeRead()
}

func readKeywords(path string) ([]topics.Keywords, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--keywords: %w", err)
	}
	defer file.Close()
	keywords, err := topics.ReadKeywords(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return keywords, nil
}

// addMeasure defines the flag that says what is counted.
func (f *settingFlags) addMeasure() {
	cmd, o := f.cmd, &f.given.Cycles
	f.fields["measure"] = &o.Measure
	cmd.Flags().Func("measure", "give shares of `WHAT`: words, or articles by each one's own theme", func(text string) error {
		o.Measure = lifecycle.Basis(strings.ToLower(strings.TrimSpace(text)))
		return o.Measure.Check()
	})
	completeWith(cmd, "measure", "words", "articles")
}

// setMeasure is for a command whose --measure also takes other values.
func (f *settingFlags) setMeasure(basis lifecycle.Basis) {
	f.given.Cycles.Measure = basis
	f.fields["measure"] = &f.given.Cycles.Measure
}

// addUnits defines the flags that say by which periods, and in which units, it is counted.
func (f *settingFlags) addUnits() {
	cmd, o := f.cmd, &f.given.Cycles
	f.fields["by"] = &o.Period
	cmd.Flags().Func("by", "count by `PERIOD`: day, week, month, quarter, year, decade, 5y, '2y from 1999', or a column", func(text string) (err error) {
		o.Period, err = calendar.ParsePeriod(text)
		if err != nil && !unicode.IsDigit(rune(text[0])) && !strings.Contains(text, " from ") {
			o.Period, err = calendar.Period{Column: text}, nil
		}
		return err
	})
	completeWith(cmd, "by", "day", "week", "month", "quarter", "year", "decade", "auto")
	f.add("cluster", &o.Cluster, "take the values of `COLUMN`, such as speakers, as the independent units")
}
