package job

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/themeflow/themeflow/internal/codefile"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/source/format"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/coding"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// checkCodeSettings refuses, before the archive is read, what no archive could mend.
func checkCodeSettings(s store.Settings) error {
	switch {
	case !s.Codes.Given() && s.Codes.Random:
		return reason.New(reason.CodesConflict, "the codes are said to be a random sample, but none are given")
	case !s.Codes.Given():
		return nil
	case s.Topics.Textbook:
		return reason.New(reason.CodesConflict, "the textbook's method cannot learn from codes")
	case s.Refits > 0:
		return reason.New(reason.CodesConflict, "refits show whether discovered themes recur, and codes are cross-validated instead")
	}
	for _, name := range s.Codes.Sources {
		if s.Codes.Random && filepath.Base(name) == store.ReadersCodesName {
			return reason.New(reason.CodesConflict, "%s holds passages that were chosen while reading, which are no random sample", name)
		}
		isTable, isJSON := format.NamesTable(name)
		if (isTable || isJSON) && !isFile(name) {
			return reason.New(reason.NoCodes, "there is no file %s", name)
		}
	}
	return nil
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// learn reads the codes of the draft's settings, and studies the archive under them.
func (d *draft) learn(ctx context.Context, dir string, archive *corpus.Archive, l lesson) error {
	o := d.settings.Codes
	sheets, err := l.tables(ctx, archive)
	if err != nil {
		return err
	}
	var tables []*coding.Table
	for i, name := range o.Sources {
		if slices.Contains(o.Sources[:i], name) {
			continue
		}
		t, isSheet := sheets[name]
		switch {
		case isSheet:
		case isFile(name):
			t, err = codefile.Read(ctx, archive, name)
		default:
			t, err = coding.OfColumn(ctx, archive, name)
		}
		if err != nil {
			return err
		}
		tables = append(tables, t)
	}
	if len(o.Rows) > 0 {
		tables = append(tables, coding.OfRows(o.Rows))
	}
	coded, book, err := coding.Find(ctx, archive, tables)
	if err != nil {
		return err
	}
	for _, t := range tables {
		d.notices = append(d.notices, t.Warnings...)
	}
	problems := filepath.Join(dir, reports.ProblemsTable+".csv")
	for _, warning := range coded.Warnings() {
		d.notices = append(d.notices, reason.New(warning.Kind, "%v; %s lists each", warning, problems))
	}
	book.Random = o.Random
	d.notices = slices.Concat(d.notices, coding.EmptyWarnings(tables, book), l.notices(book))
	if d.study, err = study.Learn(ctx, archive, coded, book, l.Lesson, d.settings.Options); err != nil {
		return err
	}
	d.notices = append(d.notices, numberNotices(d.study.Themes)...)
	return nil
}

// numberNotices warn of the first code that is another theme's number.
func numberNotices(themes []topics.Theme) []reason.Reason {
	for _, theme := range themes {
		if number, err := strconv.Atoi(theme.Name); err == nil && number != theme.Number && number >= 0 && number <= len(themes) {
			return []reason.Reason{reason.New(reason.NumericCodes,
				"the codes are the themes' names, and not their numbers, so that the code %s is theme %d", theme.Name, theme.Number)}
		}
	}
	return nil
}

// checkCodes refuses to replace the only known copy of a result's codes by a result without any.
func (r *replacement) checkCodes(next *study.Study) error {
	if r.discard || next.Fitted.Coding != nil || !r.change.Has(store.CodesName) {
		return nil
	}
	record, err := store.ReadRecord(r.dir)
	if err != nil || record.Codes == nil {
		return nil // what cannot be read may be replaced
	}
	for _, source := range record.Codes.Sources {
		if source.FromProgram() || source.Path != "" && !isFile(source.Path) {
			return reason.New(reason.WouldLoseWork, "%s holds codes from %s, which is not at hand, and a new result would lose them "+
				"(its examples.csv has them)", r.dir, source.Name())
		}
	}
	return nil
}
