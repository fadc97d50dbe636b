package corpus

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/corpus/language"
)

// A version is a record with its article, read to be compared with others.
// Its ID is as the input gave it, and empty if the input gave none.
type version struct {
	*record
	Article
}

var (
	idSuffix = regexp.MustCompile(`~[0-9]+$`)
	madeID   = regexp.MustCompile(`^a[0-9a-f]{12}$`)
)

// givenID undoes [record.finalID].
func givenID(id string) string {
	if strings.Contains(id, "~") {
		id = idSuffix.ReplaceAllString(id, "")
	}
	if madeID.MatchString(id) {
		return ""
	}
	return id
}

// hashName hashes an id without its folders, or gives 0 for no id.
func hashName(id string) uint64 {
	if id == "" {
		return 0
	}
	return xxhash.Sum64String(id[strings.LastIndexByte(strings.TrimRight(id, "/"), '/')+1:])
}

// sameID allows for a document whose path was taken from another folder: jan/1.txt and 1.txt.
func sameID(a, b string) bool {
	return a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

// isCopy reports whether two records with the same date and words are two exports of one article.
// Another id or another outlet makes a reprint.
func isCopy(a, b *version) bool {
	if a.ID != "" && b.ID != "" && !sameID(a.ID, b.ID) {
		return false
	}
	return !slices.ContainsFunc(a.Fields, func(field Field) bool {
		other := fieldValue(b.Fields, field.Name)
		return other != "" && !isBlank(field.Value) && !sameSpacing(field.Value, other) && !describesDownload(field)
	})
}

// isRevision reports whether two records with one id are versions of one article. Their
// texts may differ or, if a is held, their dates. If both differ, the id is a coincidence.
func isRevision(a, b *version) bool {
	switch {
	case !sameID(a.ID, b.ID):
		return false
	case a.wording == b.wording:
		return a.date == b.date || a.held
	case a.date != b.date:
		return false
	case a.Text == "" || b.Text == "":
		return overlap(a.Content(), b.Content()) >= leastOverlap
	}
	return overlap(a.Text, b.Text) >= leastOverlap
}

// leastOverlap allows one changed word in six.
const leastOverlap = 2.0 / 3

// overlap is the share of the shorter text's pairs of neighbouring words that the longer has too.
func overlap(a, b string) float64 {
	shorter, longer := wordPairs(a), wordPairs(b)
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	shared := 0
	for pair := range shorter {
		if longer[pair] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(shorter)))
}

// wordPairs takes each character of unspaced text for a word.
func wordPairs(text string) map[[2]string]bool {
	pairs, last := map[[2]string]bool{}, ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		parts := []string{word}
		if strings.ContainsFunc(word, language.Unspaced) {
			parts = strings.Split(word, "")
		}
		for _, part := range parts {
			pairs[[2]string{last, part}], last = true, part
		}
	}
	return pairs
}

// changes reports whether v says anything that the held article does not, apart from white space.
func (v *version) changes(held *version) bool {
	return v.date != held.date || !sameSpacing(v.Title, held.Title) || !sameSpacing(v.Text, held.Text) ||
		slices.ContainsFunc(v.Fields, func(field Field) bool {
			return !isBlank(field.Value) && !sameSpacing(field.Value, fieldValue(held.Fields, field.Name))
		})
}

// correctedFields gives a held article's fields, with the values and further columns of its correction.
func correctedFields(held, correction []Field) []Field {
	fields := slices.Clone(held)
	for _, field := range correction {
		if isBlank(field.Value) {
			continue
		}
		at := slices.IndexFunc(held, func(f Field) bool { return f.Name == field.Name })
		if at < 0 {
			at = slices.IndexFunc(held, func(f Field) bool { return strings.EqualFold(f.Name, field.Name) })
		}
		if at < 0 {
			fields = append(fields, field)
		} else {
			fields[at].Value = field.Value
		}
	}
	return fields
}

func isBlank(value string) bool { return strings.TrimSpace(value) == "" }

// sameSpacing reports whether two texts differ in white space at most.
func sameSpacing(a, b string) bool {
	return a == b || slices.Equal(strings.Fields(a), strings.Fields(b))
}

// downloadColumn matches the names of columns that change from one download of an article to the next:
// when and by which search it was fetched, the counts that go on growing, and the numbers of rows.
var downloadColumn = regexp.MustCompile(`(?i)(^|[^a-z])(retriev|accessed|scrap|crawl|download|fetch|collected|exported|harvest|updated|modified|query|search` +
	`|cited|citations|like|view|shares|retweet|favou?rite|reply_?count|replies|comments|upvote|score|rank)|^(|#|row|index|unnamed: \d+|\.\.\.\d+)$`)

var isoDay = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

// describesDownload reports whether a field cannot tell a reprint from its original. A further date cannot.
func describesDownload(field Field) bool {
	return isoDay.MatchString(field.Value) || downloadColumn.MatchString(field.Name)
}

// description joins the filled fields that describe the download, or those that do not, in the order of their names.
func (v *version) description(ofDownload bool) string {
	var filled []string
	for _, field := range v.Fields {
		if !isBlank(field.Value) && describesDownload(field) == ofDownload {
			filled = append(filled, field.Name+"="+field.Value)
		}
	}
	slices.Sort(filled)
	return strings.Join(filled, "\n")
}

// fuller orders the versions of one article: the longest, then the one with most columns, then the latest download.
func fuller(a, b *version) int {
	if a.words != b.words {
		return cmp.Compare(b.words, a.words)
	}
	return cmp.Or(cmp.Compare(len(b.Fields), len(a.Fields)), strings.Compare(b.description(true), a.description(true)), earlier(a.record, b.record))
}
