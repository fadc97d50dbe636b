package result

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/corpus"
	"github.com/themeflow/themeflow/corpus/source"
	"github.com/themeflow/themeflow/reports"
)

// compare says how a repeat differs from the run that r records, and whether it fits the same themes.
func (r *Record) compare(read corpus.Summary, settings Settings) (differences []string, sameFit bool) {
	recorded := r.Files
	if len(r.Updates) > 0 {
		recorded = recorded[:min(len(recorded), r.Updates[0].FirstFile)]
		differences = append(differences, "the earlier result was updated after its run; repeat that with 'themeflow update'")
	}
	sameFit = sameJSON(r.Settings.Read, settings.Read) && sameJSON(r.Settings.Topics, settings.Topics)
	if change := firstChange(recorded, read.Files); change != "" {
		differences, sameFit = append(differences, "the inputs differ from those of the earlier run: "+change), false
	}
	if version := reports.Version(); version != r.Version {
		differences = append(differences, fmt.Sprintf("the earlier run was made by themeflow %s, and this is %s, so the results may differ", r.Version, version))
		sameFit = false
	}
	return differences, sameFit
}

// firstChange goes by content, so files may move.
func firstChange(before, now []source.File) string {
	same := func(a, b source.File) bool { return a.Checksum == b.Checksum && a.Bytes == b.Bytes }
	if slices.EqualFunc(before, now, same) {
		return ""
	}
	for i, file := range now[:min(len(before), len(now))] {
		if !same(before[i], file) {
			return fmt.Sprintf("%s has checksum %s, where %s had %s", file.Path, file.Checksum, before[i].Path, before[i].Checksum)
		}
	}
	return fmt.Sprintf("%d files were read, where it read %d", len(now), len(before))
}

// sameJSON treats an empty slice like a nil one, and ignores what run.json does not hold.
func sameJSON(a, b any) bool {
	textA, errA := json.Marshal(a)
	textB, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(textA, textB)
}
