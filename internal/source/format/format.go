// Package format recognises files by their content and cuts them into records
// of named fields. A format is one file here and one line in [Open]'s tables.
package format

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/themeflow/themeflow/internal/origin"
)

// A Field is one named value of a record.
type Field = origin.Field

// A Record is a row, an object or a document.
type Record struct {
	// Number counts from 1 within the file.
	Number int
	// Key is the name that a JSON object lists the record under, if any.
	Key    string
	Fields []Field
	// Lists names the fields that the file holds as a list of several values.
	Lists []string
	// Problem says why the record is malformed, if it is.
	Problem error
}

// Value is "" for a column that the record lacks.
func (r Record) Value(column string) string {
	if at := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Name == column }); at >= 0 {
		return r.Fields[at].Value
	}
	return ""
}

// A Piece parses a run of records. Pieces may run at once and in any order.
type Piece func() ([]Record, error)

// Pieces reads a file, doing only what cannot be done in parallel. It stops at the first error, its own or use's.
type Pieces func(use func(piece Piece, isLast bool) error) error

// Kind says how a format's fields are named.
type Kind uint8

const (
	// Table fields have their author's names.
	Table Kind = iota
	// export fields include id, date, title and text under those names.
	export
	// Document has the fields of an export, mostly in one record, whose date may lie outside the file.
	Document
)

// Content is a recognised file.
type Content struct {
	Format string
	Kind   Kind
	Pieces Pieces
	// HeaderRow is the header's row in a spreadsheet, from 1, or 0. Records are numbered by their rows below it.
	HeaderRow int
	// Warning names a part of the file that is left out.
	Warning string
}

// Each parses the pieces one after another, and stops at the first error.
func (c Content) Each(use func([]Record) error) error {
	return c.Pieces(func(piece Piece, _ bool) error {
		records, err := piece()
		if err != nil {
			return err
		}
		return use(records)
	})
}

// Input is a file to recognise.
type Input struct {
	Name   string
	Reader io.Reader
	// At gives the same bytes as Reader, where they can be read at any place.
	At io.ReaderAt
	// Size is in bytes, and 0 if unknown.
	Size int64
	// Encoding is what the user named. Without it, text is in UTF-8 or in what it declares.
	Encoding encoding.Encoding
	// Wanted reports whether the user asked for a column, which helps to find a header.
	Wanted func(name string) bool
	// LongTweets opens the file of that name beside a file of tweets. It is nil without one.
	LongTweets func() (io.ReadCloser, error)
}

func (in Input) extension() string { return strings.ToLower(path.Ext(in.Name)) }

// Unreadable is the error of a file that gives no records, and casts no doubt on other files.
type Unreadable string

func (u Unreadable) Error() string { return string(u) }

func unreadable(format string, arguments ...any) error {
	return Unreadable(fmt.Sprintf(format, arguments...))
}

// binaryFormats are told by their first bytes.
var binaryFormats = []struct {
	magic string
	open  func(context.Context, Input) (Content, error)
}{
	{zipMagic, openOffice},
	{"%PDF-", openPDF},
	{"PAR1\x15", openParquet},
	{"\xd0\xcf\x11\xe0", refuse("this is an old or password-protected Office file: save it as .xlsx, .csv or .docx")},
	{"{\\rtf", refuse(notRTF)},
	{"!BDN", refuse("Outlook's .pst files are not read: export the messages as mbox or .eml")},
	{"%!PS", refuse("PostScript is not read: convert the file to PDF")},
	{"ARROW1", refuse(savedTable)},
	{"SQLite f", refuse(savedTable)},
	{"<stata_d", refuse(savedTable)},
	{"$FL2", refuse(savedTable)},
	{"X\n\x00\x00", refuse(savedTable)},
	{"RDX3\n", refuse(savedTable)},
	{"7z\xbc\xaf", refuse(otherArchive)},
	{"Rar!\x1a", refuse(otherArchive)},
	{"\xfd7zXZ", refuse("xz is not read: unpack the file, or compress it with gzip or zstd")},
}

const (
	savedTable   = "Feather, SQLite, Stata, SPSS and R data files are not read: save the table as CSV or Parquet"
	otherArchive = "tar, 7z and RAR archives are not read: unpack the file and name the folder, or make a zip archive of it"
)

func refuse(reason string) func(context.Context, Input) (Content, error) {
	return func(context.Context, Input) (Content, error) { return Content{}, Unreadable(reason) }
}

// textFormats are tried in order on the start of a text.
var textFormats = []struct {
	matches func(*text) bool
	open    func(*text) (Content, error)
}{
	{isTweets, openTweets},
	{isJSON, openJSON},
	{isKnownXML, openXML},
	{isHTML, openHTML},
	{isBibTeX, openBibTeX},
	{isRIS, openRIS},
	{isMEDLINE, exportOf("MEDLINE", atLine(startsWithTag("PMID")), parseMEDLINE)},
	{isWebOfScience, exportOf("Web of Science", atTag("PT", webOfScienceTag), parseWebOfScience)},
	{isParlaMintText, openParlaMintText},
	{isProQuest, exportOf("ProQuest", atLine(isRule), parseProQuest)},
	{isLexisNexis, exportOf("LexisNexis", atLine(startsLexisNexis), parseLexisNexis)},
	{isNexisUniText, openNexisUniText},
	{isTaggedProse, openTaggedProse},
	{isMarkup, refuseMarkup},
	{isUnreadFormat, refuseUnreadFormat},
	{isPlain, openPlain},
}

// Open recognises a file, which may be compressed.
func Open(ctx context.Context, in Input) (Content, error) {
	buffered := bufio.NewReaderSize(in.Reader, in.bufferSize(128<<10))
	in.Reader = buffered
	// A failure to read shows again at the next read.
	magic, _ := buffered.Peek(8)
	if unpack := compression(magic); unpack != nil {
		plain, err := decompress(buffered, unpack)
		if err != nil {
			return Content{}, err
		}
		in.Name = Uncompressed(in.Name)
		in.At = nil
		in.Size = 0
		buffered = bufio.NewReader(plain)
		in.Reader = buffered
		magic, _ = buffered.Peek(8)
	}
	for _, format := range binaryFormats {
		if bytes.HasPrefix(magic, []byte(format.magic)) {
			return format.open(ctx, in)
		}
	}
	const tarMagic, tarMagicAt = "ustar", 257
	if head, _ := buffered.Peek(tarMagicAt + len(tarMagic)); bytes.HasSuffix(head, []byte("\x00"+tarMagic)) {
		return Content{}, Unreadable(otherArchive)
	}
	start, _ := buffered.Peek(startSize)
	content, err := openText(in, string(start))
	if err == nil && content.Kind == Document && slices.Contains(binaryExtensions, in.extension()) {
		return Content{}, unreadable("this is no %s file, but a page or a note such as a failed download leaves: "+
			"download it again, or correct its name", in.extension())
	}
	return content, err
}

// startSize is how many bytes are looked at before any is decoded.
const startSize = 4 << 10

func openText(in Input, start string) (Content, error) {
	if isMail(in, start) {
		return openMail(in)
	}
	if in.Encoding == nil {
		in.Encoding = declaredEncoding(in, start)
	}
	t, err := newText(in)
	if err != nil {
		return Content{}, err
	}
	for _, format := range textFormats {
		if format.matches(t) {
			return format.open(t)
		}
	}
	return openDelimited(t)
}

// bufferSize spares a small file a large buffer.
func (in Input) bufferSize(most int) int {
	return int(min(cmp.Or(in.Size, int64(most))+1, int64(most)))
}

// onePiece is the content of a file that is parsed whole.
func onePiece(format string, kind Kind, piece Piece) Content {
	return Content{Format: format, Kind: kind, Pieces: func(use func(Piece, bool) error) error { return use(piece, true) }}
}

// Parsed is a piece that has no work left.
func Parsed(records []Record) Piece { return func() ([]Record, error) { return records, nil } }

// inPieces gathers records that can only be read one after another. read adds each with the bytes that it stands for.
func inPieces(read func(add func(size int, records ...Record) error) error) Pieces {
	return func(use func(Piece, bool) error) error {
		var held []Record
		heldSize := 0
		err := read(func(size int, records ...Record) error {
			held = append(held, records...)
			if heldSize += size; heldSize < PieceSize {
				return nil
			}
			full := held
			held, heldSize = nil, 0
			return use(Parsed(full), false)
		})
		if err != nil || held == nil {
			return err
		}
		return use(Parsed(held), true)
	}
}
