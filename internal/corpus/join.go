package corpus

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reason"
)

// A Join names a table whose columns the articles get. Package result documents it.
type Join struct {
	File string `json:"file"`
	// On has the keys, each as COLUMN or as COLUMN=HEADING.
	On []string `json:"on"`
	// The rest is set when the file has been read. Lists are the Columns that it marks as lists.
	Columns  []string `json:"columns"`
	Lists    []string `json:"lists,omitempty"`
	Checksum string   `json:"checksum"`
}

// KeyColumns gives the names of the keys among the articles, and in the table.
func (j Join) KeyColumns() (ofArticles, ofTable []string) {
	for _, key := range j.On {
		column, heading, differs := strings.Cut(key, "=")
		if !differs {
			heading = column
		}
		ofArticles, ofTable = append(ofArticles, strings.TrimSpace(column)), append(ofTable, strings.TrimSpace(heading))
	}
	return ofArticles, ofTable
}

// A JoinedTable holds the rows of a [Join].
type JoinedTable struct {
	Join
	// Rows have a cell for each of On, and then for each of Columns.
	Rows [][]string

	keyColumns []string
	rowOf      map[string]int
}

// NewJoinedTable gives a table without rows.
func NewJoinedTable(j Join) *JoinedTable {
	t := &JoinedTable{Join: j, rowOf: map[string]int{}}
	t.keyColumns, _ = j.KeyColumns()
	return t
}

// Add adds a row, unless an earlier one has its key. It gives the position of the row that has the key.
func (t *JoinedTable) Add(row []string) (position int, added bool) {
	key := keyOf(row[:len(t.On)])
	if earlier, taken := t.rowOf[key]; taken {
		return earlier, false
	}
	t.rowOf[key] = len(t.Rows)
	t.Rows = append(t.Rows, row)
	return len(t.Rows) - 1, true
}

func keyOf(cells []string) string {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = ValueKey(cell)
	}
	return strings.Join(keys, "\x00")
}

// Besides its columns, an article can be joined by these.
var ownKeys = map[string]func(*Article) string{
	"id":   func(a *Article) string { return a.ID },
	"year": func(a *Article) string { return strconv.Itoa(int(a.Date.Year)) },
}

func (t *JoinedTable) keyCells(article *Article) []string {
	cells := make([]string, len(t.keyColumns))
	for i, column := range t.keyColumns {
		cells[i] = FieldValue(article.Fields, column)
		if own := ownKeys[strings.ToLower(column)]; own != nil && cells[i] == "" {
			cells[i] = own(article)
		}
	}
	return cells
}

// find gives the position of the row with a key. A spreadsheet makes 7 of 007, so that is tried next.
func (t *JoinedTable) find(cells []string) (row int, found bool) {
	if row, found = t.rowOf[keyOf(cells)]; found {
		return row, true
	}
	unpadded := slices.Clone(cells)
	for i, cell := range cells {
		if number, err := strconv.ParseUint(cell, 10, 64); err == nil {
			unpadded[i] = strconv.FormatUint(number, 10)
		}
	}
	row, found = t.rowOf[keyOf(unpadded)]
	return row, found
}

func (t *JoinedTable) addFields(article *Article) {
	if row, found := t.find(t.keyCells(article)); found {
		article.Fields = slices.Grow(article.Fields, len(t.Columns))
		for i, column := range t.Columns {
			article.Fields = append(article.Fields, Field{Name: column, Value: t.Rows[row][len(t.On)+i]})
		}
	}
}

// SetJoined puts these tables in the place of any earlier ones. Their columns are then read as the articles' own.
// A table's key may be a column of one before it. No other call on the archive may run beside this one.
func (a *Archive) SetJoined(tables []*JoinedTable) error {
	columns := a.summary.Columns[:len(a.summary.Columns)-a.joinedColumns()]
	for _, t := range tables {
		for _, key := range t.keyColumns {
			if _, err := FindColumn(columns, key); err != nil && ownKeys[strings.ToLower(key)] == nil {
				return reason.New(reason.JoinMisfit, "%s cannot be joined, since the articles have %v", t.File, err)
			}
		}
		for _, column := range t.Columns {
			if taken, err := FindColumn(columns, column); err == nil {
				return reason.New(reason.JoinMisfit, "%s has a column %q, and so have the articles: rename it in the table, or delete it", t.File, taken)
			}
		}
		columns = slices.Concat(columns, t.Columns)
	}
	a.joined, a.summary.Columns = tables, columns
	a.columns.Clear()
	return nil
}

// Joined gives the tables that [Archive.SetJoined] was given.
func (a *Archive) Joined() []*JoinedTable { return a.joined }

func (a *Archive) joinedColumns() (count int) {
	for _, t := range a.joined {
		count += len(t.Columns)
	}
	return count
}

// An UnmatchedKey is one that only a table has, or only some articles.
type UnmatchedKey struct {
	Key string
	// Articles is 0 for a key of the table.
	Articles int
}

// Unmatched lists the keys of the articles that a joined table lacks, the commonest first, and then those that it alone has.
func (a *Archive) Unmatched(ctx context.Context, t *JoinedTable) (keys []UnmatchedKey, err error) {
	const between = ", "
	used := make([]bool, len(t.Rows))
	lacking := map[string]int{}
	read := func(_, block int) ([]Article, error) { return a.ReadHeads(block) }
	err = parallel.Ordered(ctx, a.Blocks(), read, func(heads []Article) error {
		for i := range heads {
			cells := t.keyCells(&heads[i])
			if row, found := t.find(cells); found {
				used[row] = true
			} else {
				lacking[strings.Clone(strings.Join(cells, between))]++
			}
		}
		return nil
	})
	for _, key := range slices.Sorted(maps.Keys(lacking)) {
		keys = append(keys, UnmatchedKey{key, lacking[key]})
	}
	slices.SortStableFunc(keys, func(a, b UnmatchedKey) int { return b.Articles - a.Articles })
	for row, cells := range t.Rows {
		if !used[row] {
			keys = append(keys, UnmatchedKey{Key: strings.Join(cells[:len(t.On)], between)})
		}
	}
	return keys, err
}
