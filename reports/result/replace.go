package result

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/corpus/source"
	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/sealed"
	"github.com/themeflow/themeflow/topics"
	"github.com/themeflow/themeflow/topics/audit"
	"github.com/themeflow/themeflow/topics/study"
)

// A replaced is what a folder holds when a new result is to go there. It may be damaged, or nothing.
// Its checks refuse a new result that would lose the user's work, unless discard is set.
type replaced struct {
	state
	dir     string
	change  *commit.Change
	discard bool
}

func findReplaced(change *commit.Change, dir string, discard bool) replaced {
	r := replaced{dir: dir, change: change, discard: discard}
	if sealed.LoadJSON(filepath.Join(dir, stateName), stateFormat, &r.state) != nil {
		if record, err := ReadRecord(dir); err == nil {
			r.Origin, r.Settings = record.Origin, record.Settings
		}
	}
	return r
}

// checkEdits refuses to replace edits that were made in the folder by any others.
func (r replaced) checkEdits(next topics.Edits) error {
	if r.discard || !r.change.Has(editsName) {
		return nil
	}
	old, err := readEditing(r.dir)
	if err == nil && (old.Inherited || reflect.DeepEqual(old.Edits, next)) {
		return nil
	}
	return fmt.Errorf("%s holds your edits of its themes, which a new result would lose; choose another folder, or add --discard-edits", r.dir)
}

// checkUpdates refuses an archive that lacks what updates brought to the folder's.
func (r replaced) checkUpdates(next *corpus.Archive) error {
	if r.discard || len(r.Origin.Updates) == 0 {
		return nil
	}
	var inputs []string
	added, corrected := 0, 0
	for _, update := range r.Origin.Updates {
		inputs, added = append(inputs, update.Inputs...), added+update.Articles
		corrected += update.Corrected
	}
	lost := added
	if old, err := corpus.Open(filepath.Join(r.dir, commit.Store)); err == nil {
		defer old.Close()
		if missing, err := old.CountMissing(old.Len()-added, next); err == nil {
			lost = missing
		}
		if corrected > 0 {
			if differing, err := old.CountDiffering(next); err == nil {
				corrected = min(corrected, differing)
			}
		}
	}
	what := display.Count(lost, "article")
	if lost == 0 {
		if corrected == 0 {
			return nil
		}
		what = display.Count(corrected, "correction")
	}
	const longestList = 200
	return fmt.Errorf("%s holds %s from updates (%s), which a new result would lose; add those inputs, choose another folder, or add --discard-edits",
		r.dir, what, display.Clip(strings.Join(slices.Compact(inputs), ", "), longestList))
}

// checkAudits refuses a study against which a sheet that was drawn from the folder's could not be scored.
// A blank sheet counts too, since coders work on copies.
func (r replaced) checkAudits(ctx context.Context, next *study.Study) error {
	if r.discard || !r.change.Has(stateName) {
		return nil
	}
	sheets := r.auditSheets()
	if len(sheets) == 0 {
		return nil
	}
	old, err := load(ctx, r.dir, withLabels)
	if err != nil {
		return ctx.Err() // no sheet can be scored against a damaged result
	}
	defer old.archive.Close()
	before, errBefore := audit.New(old.archive, old.fitted.Model, old.fitted.Labels, nil)
	after, errAfter := audit.New(next.Archive, next.Model, next.Fitted.Labels, nil)
	if err := errors.Join(errBefore, errAfter); err != nil {
		return err
	}
	for _, sheet := range sheets {
		if after.CountItems(sheet) < before.CountItems(sheet) {
			return fmt.Errorf("the audit sheet %s can be scored only against the result in %s, which a new one would replace; choose another folder, or add --discard-edits", sheet.Name, r.dir)
		}
	}
	return nil
}

// sheetListName lists, one a line, the paths of the audit sheets that were written outside the folder.
const sheetListName = commit.Store + "/audit-sheets.txt"

// auditSheets reads the user's tables at the top of the folder, and those that were noted. Some may be no sheets.
func (r replaced) auditSheets() (sheets []audit.Sheet) {
	paths := notedSheets(r.dir)
	entries, _ := os.ReadDir(r.dir)
	for _, entry := range entries {
		isTable := slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(entry.Name())))
		if isTable && entry.Type().IsRegular() && !r.change.Has(entry.Name()) {
			paths = append(paths, filepath.Join(r.dir, entry.Name()))
		}
	}
	for _, path := range paths {
		if rows, err := source.Rows(path, audit.ItemColumn, audit.ThemeColumn, audit.TextColumn); err == nil {
			sheets = append(sheets, audit.Sheet{Name: path, Rows: rows})
		}
	}
	return sheets
}

func notedSheets(dir string) []string {
	list, _ := os.ReadFile(filepath.Join(dir, sheetListName))
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' })
}

// NoteAuditSheet tells the result in dir of a sheet that was drawn from it, so that [Run] and [Label]
// do not replace the result while the sheet needs it. They find a sheet in dir itself without this.
func NoteAuditSheet(dir, sheet string) error {
	path, err := filepath.Abs(sheet)
	if err != nil || sameFolder(dir, filepath.Dir(path)) || slices.Contains(notedSheets(dir), path) {
		return err
	}
	list, err := os.OpenFile(filepath.Join(dir, sheetListName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(list, path)
	return errors.Join(err, list.Close())
}
