// Package source turns the files that researchers have into dated articles:
// tables, JSON, documents and database exports, in folders and zip archives.
//
// Reading has three steps. [Reader.Batches] cuts the input cheaply and in order;
// [Batch.Parse] does the expensive part, on any number of goroutines; and
// [Reader.Dates] settles the dates, since one reading is chosen for a whole column.
package source

import (
	"io"

	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/format"
)

// An Input is the files to read.
type Input struct {
	// Paths are files, folders, globs, zip archives, or "-" for standard input.
	Paths []string
	// NotArticles are the paths of files, such as tables of codes, that are left out where they are met beside others in a folder.
	NotArticles []string
	// Earlier are the files of the archive that is being added to. A date column keeps the order that it had there.
	Earlier []File
}

// Options override what is otherwise found from the input. Columns are named
// in any letter case, and nested JSON fields by dotted paths.
type Options struct {
	// Text names the columns that are joined, with a blank line, into the text.
	Text []string `json:"text,omitempty"`
	// Date names the date column, or year, month and day columns with commas between.
	Date  string `json:"date,omitempty"`
	Title string `json:"title,omitempty"`
	ID    string `json:"id,omitempty"`
	// Encoding is that of text files without a byte-order mark. The default is UTF-8.
	Encoding string `json:"encoding,omitempty"`
	// DateOrder is dmy, mdy or ymd, for dates such as 03/04/2020.
	DateOrder string `json:"date_order,omitempty"`
	// DaysSince is 1900, 1960 or 1970, for dates that are counts of days from a spreadsheet, Stata or R.
	DaysSince string `json:"days_since,omitempty"`
	// Metadata is the path of a table that gives documents their dates and other columns.
	Metadata string `json:"metadata,omitempty"`
	// Stdin is read for the input "-". The default is os.Stdin.
	Stdin io.Reader `json:"-"`
}

// A Field is one named value of a record.
type Field = format.Field

// RawDate is a date as written, in 16 bytes, before [Reader.Dates] chooses its
// column's reading. Its Key method is equal for dates written alike, in whatever file.
type RawDate = dates.Raw

// An Article is a record with a title or a text, in valid UTF-8. Its strings
// share the memory of their whole batch: clone those that are kept for long.
type Article struct {
	// File is a position in [Reader.Files]. Record counts from 1 within the file.
	File, Record int
	// ID is empty where the input has no id.
	ID, Title, Text string
	Date            RawDate
	// Fields are the other columns.
	Fields []Field
	// Lists names those of them that hold a list of several values.
	Lists []string
}

// What a reader says of its input is stored with the archive.
type (
	Skipped = origin.Skipped
	File    = origin.File
	Columns = origin.Columns
)
