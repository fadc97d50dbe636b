package job

import (
	"path/filepath"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
)

// skippedNotices count the skipped records, and then those of each kind that other settings would have let in.
func skippedNotices(dir string, skipped []corpus.Skipped, records int) []reason.Reason {
	if len(skipped) == 0 {
		return nil
	}
	notices := []reason.Reason{reason.New(reason.ManySkipped, "skipped %d of %d records; %s gives the reasons",
		len(skipped), records, filepath.Join(dir, store.SkippedName))}
	for _, group := range reports.SkipReasons(skipped) {
		switch group.Kind {
		case reason.Unmatched, reason.TooEarly, reason.TooLate, reason.Duplicate, reason.UndatedDocument, reason.NotUTF8, reason.NotText:
			notices = append(notices, reason.New(group.Kind, "%d of them: %s", group.Records, group.Reason))
		}
	}
	return notices
}
