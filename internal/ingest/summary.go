package ingest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/reason"
)

// allSkipped puts the records that the draft skipped among those that its input
// did, after those of the archive being extended, which are not listed twice.
func (b *builder) allSkipped(fromDraft []corpus.Skipped) ([]corpus.Skipped, error) {
	positions := map[string]int{}
	for i, file := range b.files {
		positions[file.Path] = i - len(b.files) // files that were not opened have 0, and come last
	}
	skipped := append(fromDraft, b.draft.Skipped...)
	slices.SortStableFunc(skipped, func(a, b corpus.Skipped) int {
		if a.File == b.File {
			return cmp.Compare(a.Record, b.Record)
		}
		return cmp.Compare(positions[a.File], positions[b.File])
	})
	if b.old == nil {
		return skipped, nil
	}
	before, err := b.old.Skipped()
	if err != nil {
		return nil, err
	}
	oldFiles, newFiles := checksums(b.Earlier), checksums(b.files)
	before = b.stillSkipped(before, oldFiles, newFiles)
	listed := map[recordKey]bool{}
	for _, s := range before {
		listed[recordKey{cmp.Or(oldFiles[s.File], s.File), s.Record}] = true
		listed[recordKey{s.ID + s.Reason.Detail, 0}] = s.ID != ""
	}
	return append(before, slices.DeleteFunc(skipped, func(s corpus.Skipped) bool {
		return listed[recordKey{cmp.Or(newFiles[s.File], s.File), s.Record}] || listed[recordKey{s.ID + s.Reason.Detail, 0}]
	})...), nil
}

// A recordKey is a file's checksum or path and a record's number in it, or an id and a reason with the number 0.
type recordKey struct {
	in     string
	record int
}

func checksums(files []origin.File) map[string]string {
	byPath := map[string]string{}
	for _, file := range files {
		byPath[file.Path] = file.Checksum
	}
	return byPath
}

// stillSkipped takes out the records skipped before that have now become articles.
func (b *builder) stillSkipped(before []corpus.Skipped, oldFiles, newFiles map[string]string) []corpus.Skipped {
	readAgain := map[string]bool{}
	for _, checksum := range oldFiles {
		readAgain[checksum] = true
	}
	added, addedIDs := map[recordKey]bool{}, map[uint64]bool{}
	for _, r := range b.draft.Records {
		if !r.IsUndecided() {
			continue
		}
		if checksum := newFiles[b.files[r.File].Path]; readAgain[checksum] {
			added[recordKey{checksum, int(r.Line)}] = true
		}
		addedIDs[r.ID] = true
	}
	return slices.DeleteFunc(slices.Clone(before), func(s corpus.Skipped) bool {
		return added[recordKey{oldFiles[s.File], s.Record}] || s.ID != "" && addedIDs[corpus.HashID(s.ID)]
	})
}

// appendNew returns the old values, and then those of added whose key none of the old has.
func appendNew[T any, K comparable](old, added []T, key func(T) K) []T {
	known := make(map[K]bool, len(old))
	for _, value := range old {
		known[key(value)] = true
	}
	all := slices.Clone(old)
	for _, value := range added {
		if !known[key(value)] {
			all = append(all, value)
		}
	}
	return all
}

func (b *builder) summarise(w *archiveWriter, v *corpus.Vocabulary, skipped int) corpus.Summary {
	articles := w.articles
	var old corpus.Summary
	if b.old != nil {
		old = b.old.Summary()
	}
	itself := func(s string) string { return s }
	s := corpus.Summary{
		Records: len(articles) + skipped, Articles: len(articles), Skipped: skipped,
		Terms: v.Len(), First: articles[0].Date, Last: articles[0].Date, Language: b.language.Code,
		Columns:  appendNew(appendNew(old.Columns, w.columns.Names, itself), b.draft.Columns.Names, itself),
		Lists:    slices.Sorted(slices.Values(appendNew(slices.Concat(old.Lists, b.Lists), b.draft.Lists.Names, itself))),
		Warnings: appendNew(old.Warnings, reason.Details(b.warnings), itself),
	}
	for _, r := range articles {
		s.Words += int64(r.Words)
		if !r.IsOriginal() {
			s.Duplicates++
		}
		if r.Date.Compare(s.First) < 0 {
			s.First = r.Date
		}
		// Of two dates that end on one day, the more precise is the later.
		if r.Date != s.Last && cmp.Or(r.Date.Last().Compare(s.Last.Last()), r.Date.Compare(s.Last)) > 0 {
			s.Last = r.Date
		}
	}
	for _, e := range v.Terms {
		if len(e.Parts) > 1 {
			s.Phrases++
		}
	}
	return s
}

// warnOfUnusedEntries catches a misspelt word to keep, and a list with only spaces between its words.
func (b *builder) warnOfUnusedEntries(v *corpus.Vocabulary) {
	if b.Base != nil {
		return
	}
	warn := func(kind reason.Kind, unused []string) {
		if len(unused) > 0 {
			b.warnings = append(b.warnings, reason.New(kind, "no article has %.60q (entries not found: %d); "+
				"an entry with spaces is one phrase, so put commas or line ends between separate words", unused[0], len(unused)))
		}
	}
	var phrases []string
	for _, e := range v.RemovedEntries {
		if e.Removal == corpus.ListedByUser && e.Count == 0 && strings.Contains(e.Word, " ") {
			phrases = append(phrases, e.Word)
		}
	}
	warn(reason.UnusedStopWords, phrases)
	warn(reason.UnusedKeepWords, slices.DeleteFunc(slices.Clone(b.KeepWords), func(word string) bool {
		_, found := v.Lookup(word)
		return found
	}))
}
