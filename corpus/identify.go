package corpus

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/corpus/internal/hashed"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/sealed"
)

// identify decides which records are articles, and gives them numbers, ids and
// originals. It returns them after those of the archive being extended.
func (b *builder) identify(ctx context.Context) ([]*record, error) {
	articles, err := b.oldRecords()
	if err != nil {
		return nil, err
	}
	old := len(articles)
	articles = b.skipRepeatedRecords(articles)
	if len(articles) == 0 {
		return nil, b.draft.errNoArticles()
	}
	if err := b.draft.loadSketches(ctx); err != nil {
		return nil, err
	}
	if err := findDuplicates(ctx, articles, old); err != nil {
		return nil, err
	}
	if b.DropDuplicates {
		articles = dropDuplicates(articles, old)
	}
	if clashes := assignIDs(articles, old); clashes > 0 {
		b.warnings = append(b.warnings, fmt.Sprintf("%s had the id of a different article; all are kept, with ~2, ~3 and so on added to their ids", display.Count(clashes, "article")))
	}
	return articles, nil
}

func (b *builder) oldRecords() ([]*record, error) {
	articles := make([]*record, 0, len(b.draft.records))
	if b.old == nil {
		return articles, nil
	}
	infos, err := b.old.Infos()
	for block := 0; block < b.old.Blocks() && err == nil; block++ {
		from, to := b.old.BlockRange(block)
		err = b.old.file.Decode(fingerprintsSection(block), func(d *sealed.Decoder) {
			records := make([]record, to-from)
			for i, info := range infos[from:to] {
				records[i] = record{date: info.Date, words: info.Words, number: int32(from + i), original: info.Original}
				records[i].decode(d)
				articles = append(articles, &records[i])
			}
		})
	}
	return articles, err
}

// skipRepeatedRecords appends, and numbers, the draft's records that are neither
// among the articles already nor exported twice.
func (b *builder) skipRepeatedRecords(articles []*record) []*record {
	var before, now hashed.Index
	before.Reserve(len(articles))
	now.Reserve(len(b.draft.records))
	for _, r := range articles {
		before.Add(r.identity)
	}
	for _, r := range b.draft.records {
		date := uint64(packDate(r.date))
		// With an id, a record is still the same when other columns, such as a count of citations, change.
		if r.identity = hashed.Chain(r.whole, date); r.hasID {
			r.identity = hashed.Chain(hashed.Chain(r.id, r.content), date)
		}
		if r.fate != kept {
			continue
		}
		if before.Find(r.identity) >= 0 {
			r.skip(seenBefore)
		} else if _, added := now.Add(hashed.Chain(r.whole, date)); !added {
			r.skip(exportedTwice)
		} else {
			r.number, r.original = int32(len(articles)), int32(len(articles))
			articles = append(articles, r)
		}
	}
	return articles
}

// dropDuplicates skips the new articles that repeat others, and numbers the rest again.
func dropDuplicates(articles []*record, old int) []*record {
	left := articles[:old]
	for _, r := range articles[old:] {
		if !r.isOriginal() {
			r.skip(duplicate)
			continue
		}
		r.number, r.original = int32(len(left)), int32(len(left))
		left = append(left, r)
	}
	return left
}

// earlier orders articles by date, and then by anything but their order in the input.
func earlier(a, b *record) int {
	if a.date != b.date {
		return a.date.Compare(b.date)
	}
	return cmp.Or(cmp.Compare(a.content, b.content), cmp.Compare(a.whole, b.whole), cmp.Compare(a.number, b.number))
}

// assignIDs makes the new articles' ids distinct. The earliest to come with an id
// keeps it. It returns how many others had their id from the input.
func assignIDs(articles []*record, old int) (clashes int) {
	var owners hashed.Table[int32]
	owners.Reserve(len(articles))
	var clashing []*record
	for i, r := range articles {
		if i >= old && !r.hasID {
			r.id = hashID(r.contentID())
		}
		owner, added := owners.Add(r.id)
		switch {
		case added:
			*owner = r.number
		case int(*owner) >= old && earlier(r, articles[*owner]) < 0:
			clashing, *owner = append(clashing, articles[*owner]), r.number
		default:
			clashing = append(clashing, r)
		}
	}
	slices.SortFunc(clashing, earlier)
	lastSuffix := map[uint64]int32{}
	for _, r := range clashing {
		r.suffix = max(1, lastSuffix[r.id])
		for free := false; !free; {
			r.suffix++
			_, free = owners.Add(hashed.Chain(r.id, uint64(r.suffix)))
		}
		lastSuffix[r.id], r.id = r.suffix, hashed.Chain(r.id, uint64(r.suffix))
		if r.hasID {
			clashes++
		}
	}
	return clashes
}

// contentID starts with a letter, so that no spreadsheet takes it for a number.
func (r *record) contentID() string {
	const leadingA = 0xa << 48
	return strconv.FormatUint(leadingA|hashed.Chain(r.content, uint64(packDate(r.date)))>>16, 16)
}

// finalID is the id of the article that came with the given one.
func (r *record) finalID(given string) string {
	if !r.hasID {
		given = r.contentID()
	}
	if r.suffix == 0 {
		return given
	}
	return given + "~" + strconv.Itoa(int(r.suffix))
}

// hashID is XXH64, except that each suffix ~N is chained on, so that one can be added to a hash.
func hashID(id string) uint64 {
	var suffixes []uint64
	for tilde := strings.LastIndexByte(id, '~'); tilde >= 0; tilde = strings.LastIndexByte(id, '~') {
		suffix, err := strconv.Atoi(id[tilde+1:])
		if err != nil || strconv.Itoa(suffix) != id[tilde+1:] {
			break
		}
		id, suffixes = id[:tilde], append(suffixes, uint64(suffix))
	}
	hash := xxhash.Sum64String(id)
	for _, suffix := range slices.Backward(suffixes) {
		hash = hashed.Chain(hash, suffix)
	}
	return hash
}
