package job

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// Update adds to a result those articles of the inputs that it lacks, and corrects those that have changed.
func Update(ctx context.Context, dir string, in ingest.Input, adjust store.Adjust) (*Outcome, error) {
	return revise(ctx, dir, func(change *commit.Change, old *store.Contents) (*Outcome, error) {
		if old.Settings.Excerpt != "" {
			return nil, fmt.Errorf("this result holds only %s, to which whole articles cannot be added; update %s, and zoom again",
				old.Settings.Excerpt, old.Origin.Model)
		}
		wanted := old.Settings
		wanted.Read.To = calendar.Date{}
		// These are true of one file. A wrong one would misread another silently, where none at all gives an error.
		wanted.Read.Encoding = ""
		wanted.Read.DaysSince = ""
		if err := adjust.Apply(&wanted, "Read"); err != nil {
			return nil, err
		}
		files, err := old.Archive.Files()
		if err != nil {
			return nil, err
		}
		in.NotArticles = old.Settings.Codes.Sources
		in.Dir = change.Path(commit.Store)
		return update{dir: dir, change: change, old: old, oldFiles: files, in: in, read: wanted.Read}.run(ctx)
	})
}

type update struct {
	dir      string
	change   *commit.Change
	old      *store.Contents
	oldFiles []source.File
	in       ingest.Input
	read     ingest.Options
}

func (u update) run(ctx context.Context) (*Outcome, error) {
	if known := u.readBefore(ctx); known != nil {
		leftOut, err := leftOutOf(u.old.Archive, known)
		if err != nil {
			return nil, err
		}
		return u.unchanged(leftOut, leftOutNotices(leftOut, u.read)), nil
	}
	joined := u.old.Archive.Joined()
	if err := u.old.Archive.SetJoined(nil); err != nil { // or the extension would store them as the articles' own
		return nil, err
	}
	archive, err := ingest.Extend(ctx, u.old.Archive, u.in, u.read)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	if err := archive.SetJoined(joined); err != nil {
		return nil, reason.Wrap(reason.JoinInTheWay, err)
	}
	skipped, err := newlySkipped(u.old.Archive, archive.Archive)
	if err != nil {
		return nil, err
	}
	before, after := u.old.Archive.Summary(), archive.Summary()
	notices := slices.DeleteFunc(slices.Clone(archive.Warnings), func(w reason.Reason) bool {
		return slices.Contains(before.Warnings, w.Detail)
	})
	notices = append(notices, leftOutNotices(archive.LeftOut, u.read)...)
	added := after.Articles - before.Articles
	if added == 0 && archive.Corrected == 0 {
		// Nothing is written, so the reason has to go in the notice.
		if n := len(skipped); n > 0 {
			last := skipped[n-1]
			notices = append(notices, reason.New(last.Reason.Kind, "skipped %d of the new records, such as record %d of %s: %v",
				n, last.Record, last.File, last.Reason))
		}
		return u.unchanged(archive.LeftOut, notices), nil
	}
	notices = append(notices, skippedNotices(u.dir, skipped, len(skipped)+added)...)
	if repeats := after.Duplicates - before.Duplicates; repeats > 0 {
		notices = append(notices, reason.New(reason.ReprintsAdded,
			"reprints and near-duplicates, which count in trends: %d of the %d added", repeats, added))
	}

	addition := store.Addition{
		Inputs: append([]string{}, u.in.Paths...), FromProgram: u.in.Articles != nil, Read: u.read,
		Articles: added, Corrected: archive.Corrected, FirstFile: len(u.oldFiles),
	}
	outcome, err := u.commit(ctx, archive.Archive, addition, notices)
	if err != nil {
		return nil, err
	}
	outcome.Added = added
	outcome.Corrected = addition.Corrected
	outcome.LeftOut = archive.LeftOut
	return outcome, nil
}

// commit studies the extended archive, with the themes, edits and period that the result has.
func (u update) commit(ctx context.Context, archive *corpus.Archive, addition store.Addition, notices []reason.Reason) (*Outcome, error) {
	u.change.Flush(store.ArchiveName)
	old := u.old
	old.Settings.Cycles.Period = old.Period
	old.Origin.Updates = append(old.Origin.Updates, addition)
	s, err := study.Update(ctx, archive, old.Fitted, old.Edits, old.Settings.Options)
	if err != nil {
		return nil, err
	}
	spoiled, err := auditNotice(ctx, u.change, u.dir, s, reason.UpdateSpoiledAudit)
	if err != nil {
		return nil, err
	}
	if err := keepForUndo(u.change); err != nil {
		return nil, err
	}
	old.Archive.Close() // Windows replaces no open file
	d := draft{study: s, origin: old.Origin, settings: old.Settings, editing: old.Editing, notices: append(notices, spoiled...)}
	return d.commit(ctx, u.change, newArticles)
}

// unchanged is the outcome of an update that writes nothing.
func (u update) unchanged(leftOut ingest.LeftOut, notices []reason.Reason) *Outcome {
	record := &store.Record{Summary: u.old.Archive.Summary(), Files: u.oldFiles}
	if whole, err := store.ReadRecord(u.dir); err == nil && u.change.Intact(store.RecordName) {
		record = whole
	}
	return &Outcome{Record: *record, LeftOut: leftOut, Notices: notices}
}

// readBefore gives the files of the inputs if the run and the updates have read them all,
// as they are now, in the same way and with this version.
func (u update) readBefore(ctx context.Context) []source.File {
	if record, err := store.ReadRecord(u.dir); err != nil || record.Version != reports.Version() || u.in.Articles != nil {
		return nil
	}
	recorded := func(o ingest.Options) string {
		data, _ := json.Marshal(o) // no option can fail
		return string(data)
	}
	run := store.Addition{Inputs: u.old.Origin.Inputs, Read: u.old.Settings.Read}
	var known []source.File
	files := u.oldFiles
	for _, earlier := range slices.Backward(append([]store.Addition{run}, u.old.Origin.Updates...)) {
		first := min(earlier.FirstFile, len(files))
		if recorded(earlier.Read) == recorded(u.read) && slices.Equal(earlier.Inputs, u.in.Paths) {
			known = slices.Concat(files[first:], known)
		}
		files = files[:first]
	}
	in := source.Input{Paths: u.in.Paths, NotArticles: u.in.NotArticles}
	if known == nil || !source.Unchanged(ctx, in, u.read.Options, known) {
		return nil
	}
	return known
}

// newlySkipped gives the records that an update skipped. In the extended archive
// they follow the old one's, less those that have now become articles.
func newlySkipped(old, extended *corpus.Archive) ([]corpus.Skipped, error) {
	before, err := old.Skipped()
	if err != nil {
		return nil, err
	}
	skipped, err := extended.Skipped()
	for _, record := range before {
		if len(skipped) > 0 && skipped[0] == record {
			skipped = skipped[1:]
		}
	}
	return skipped, err
}

// leftOutNotices say what an update's selection left out, since that may come from a run long ago.
func leftOutNotices(n ingest.LeftOut, read ingest.Options) (notices []reason.Reason) {
	add := func(records int, kind reason.Kind, setting string, value any) {
		if records > 0 {
			notices = append(notices, reason.New(kind, "the %s, %v, left out %s", setting, value, display.Count(records, "record")))
		}
	}
	add(n.From, reason.LeftOutEarly, "first date", read.From)
	add(n.To, reason.LeftOutLate, "last date", read.To)
	add(n.Where, reason.LeftOutUnmatched, "filter", strings.Join(read.Where, ", "))
	return notices
}

// leftOutOf counts what was left out of some files when an archive read them.
func leftOutOf(archive *corpus.Archive, files []source.File) (n ingest.LeftOut, err error) {
	paths := map[string]bool{}
	for _, file := range files {
		paths[file.Path] = true
	}
	skipped, err := archive.Skipped()
	for _, record := range skipped {
		if paths[record.File] {
			n.Count(record.Reason)
		}
	}
	return n, err
}
