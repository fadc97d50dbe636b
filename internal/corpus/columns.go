package corpus

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/parallel"
)

// Column gives the distinct values of a column, sorted, and each article's
// position among them. The name may be in any letter case. An article without
// the column has the value "". A column is read once, and its slices are shared: do not change them.
func (a *Archive) Column(name string) (values []string, ofArticle []int32, err error) {
	if name, err = FindColumn(a.summary.Columns, name); err != nil {
		return nil, nil, err
	}
	if known, found := a.columns.Load(name); found {
		return known.(column).values, known.(column).ofArticle, nil
	}
	if values, ofArticle, err = a.readColumn(name); err == nil {
		a.columns.Store(name, column{values, ofArticle})
	}
	return values, ofArticle, err
}

// Lists names the columns that were read as lists, those of joined tables included.
func (a *Archive) Lists() []string {
	lists := a.summary.Lists
	for _, t := range a.joined {
		lists = slices.Concat(lists, t.Lists)
	}
	return lists
}

// HoldsLists reports whether a column's cells are lists. Where no reader marked it, the cells may show it.
func (a *Archive) HoldsLists(name string, values []string) bool {
	return HasName(a.Lists(), name) || origin.HoldsLists(name, values)
}

// HasName reports whether a column is among some, in any letter case.
func HasName(columns []string, name string) bool {
	return slices.ContainsFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
}

type column struct {
	values    []string
	ofArticle []int32
}

func (a *Archive) readColumn(name string) (values []string, ofArticle []int32, err error) {
	numbers := map[string]int32{}
	ofArticle = make([]int32, 0, a.Len())
	read := func(_, block int) ([]Article, error) { return a.ReadHeads(block) }
	err = parallel.Ordered(context.Background(), a.Blocks(), read, func(articles []Article) error {
		for _, article := range articles {
			value := FieldValue(article.Fields, name)
			number, known := numbers[value]
			if !known {
				number = int32(len(numbers))
				numbers[strings.Clone(value)] = number
			}
			ofArticle = append(ofArticle, number)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	values = slices.Sorted(maps.Keys(numbers))
	sorted := make([]int32, len(values))
	for position, value := range values {
		sorted[numbers[value]] = int32(position)
	}
	for i, number := range ofArticle {
		ofArticle[i] = sorted[number]
	}
	return values, ofArticle, nil
}

// FindColumn gives the archive's spelling of a column's name.
func FindColumn(columns []string, name string) (string, error) {
	if slices.Contains(columns, name) {
		return name, nil
	}
	for _, column := range columns {
		if strings.EqualFold(column, name) {
			return column, nil
		}
	}
	if len(columns) == 0 {
		return "", fmt.Errorf("no column %q: the articles have no columns besides id, date, title and text", name)
	}
	return "", fmt.Errorf("no column %q: choose one of %s", name, strings.Join(columns, ", "))
}

// FieldValue prefers the field with exactly this name to one in another letter case.
func FieldValue(fields []Field, name string) (value string) {
	for _, field := range fields {
		if field.Name == name {
			return strings.TrimSpace(field.Value)
		}
		if value == "" && strings.EqualFold(field.Name, name) {
			value = strings.TrimSpace(field.Value)
		}
	}
	return value
}

// BlankValue is what tables call an empty cell.
const BlankValue = "(blank)"

// OtherValues names a pool of a column's rarest values.
const OtherValues = "(other)"

// ValueKey is equal for two values of a column that differ only in letter case, in spacing,
// in how an accent is encoded, or as a spreadsheet's 1.0 does from 1.
func ValueKey(value string) string {
	value = strings.Join(strings.Fields(value), " ")
	if at := strings.IndexAny(value, ".,"); at > 0 && (value[at+1:] == "0" || value[at+1:] == "00") {
		if _, err := strconv.Atoi(value[:at]); err == nil {
			return value[:at]
		}
	}
	return strings.ToLower(strings.ToUpper(norm.NFC.String(value))) // by way of capitals, a final sigma equals any other
}
