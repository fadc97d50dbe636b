package format

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/themeflow/themeflow/internal/must"
)

func writeDocx(t testing.TB, body string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	part, err := archive.CreateHeader(&zip.FileHeader{Name: "word/document.xml"})
	must.Succeed(t, err)
	_, err = io.WriteString(part, "<w:document><w:body>"+body+"</w:body></w:document>")
	must.Succeed(t, err)
	must.Succeed(t, archive.Close())
	return data.String()
}

// wordParagraphs cuts each line into runs at every space, as Word does at will.
func wordParagraphs(lines ...string) (body string) {
	for _, line := range lines {
		body += "<w:p><w:r><w:t>" + strings.ReplaceAll(html.EscapeString(line), " ", " </w:t></w:r><w:r><w:t>") + "</w:t></w:r></w:p>"
	}
	return body
}

const oddBody = `<w:p><w:pPr><w:pStyle w:val="Title"/><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Flood</w:t></w:r></w:p>
<w:p><w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:instrText>PAGE</w:instrText><w:t>c</w:t></w:r><w:del><w:r><w:delText>gone</w:delText></w:r></w:del></w:p>
<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>shown</w:t></w:r>
<w:r><w:ruby><w:rt><w:r><w:t>かわ</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>川</w:t></w:r></w:rubyBase></w:ruby></w:r></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>cell</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
<mc:AlternateContent><mc:Choice><w:p><w:r><w:t>box</w:t></w:r></w:p></mc:Choice><mc:Fallback><w:p><w:r><w:t>box</w:t></w:r></w:p></mc:Fallback></mc:AlternateContent>`

func TestDocx(t *testing.T) {
	agree(t, "a.docx", writeDocx(t, oddBody), []article{{"title": "Flood", "text": "a\tb\nc\n\nshown川\n\ncell\n\nbox"}}, "title", "text")
	random := rand.New(rand.NewPCG(6, 6))
	for range 20 {
		want := randomArticles(random, 1, plainBits)
		cover := "Date and Time: May 1, 1999\nJob Number: 1\nDocuments (2)\n1. A headline\nClient/Matter: -None-\n"
		agree(t, "a.docx", writeDocx(t, wordParagraphs(strings.Split(cover+writeExport("uni.txt", want), "\n")...)), want, "date", "title", "text")
		agree(t, "a.docx", writeDocx(t, wordParagraphs(strings.Split(strings.ReplaceAll(writeExport("lexis.txt", want), "Late Edition", ""), "\n")...)), want, "date", "title", "text")
	}
}

func TestNexisDateLine(t *testing.T) {
	const date = "May 2, 2002, Thursday,, FINAL EDITION"
	body := wordParagraphs("11 September 2001: a year on", "The Post", date, "Correction Appended June 5, 2002", "Copyright 2002 May Media", "Length:\u00a09 words", "Highlight: 4 July 1999 was hot", "Body", "Rain.", "Graphic", "A photo", "End of Document")
	agree(t, "a.docx", writeDocx(t, body), []article{{"date": date, "title": "11 September 2001: a year on", "text": "Rain.", "source": "The Post"}}, "date", "title", "text", "source")
}

func FuzzDocx(f *testing.F) {
	f.Add(oddBody)
	f.Fuzz(func(t *testing.T, body string) {
		if records, err := read("a.docx", writeDocx(t, body)); err == nil && len(records) == 0 {
			t.Error("neither a record nor an error")
		}
	})
}

func writeXlsx(t testing.TB, from1904 bool) string {
	book := excelize.NewFile()
	must.Succeed(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
	must.Succeed(t, book.SetSheetRow("Sheet1", "A1", &[]any{"About", "this book"}))
	day := func(year int) time.Time { return time.Date(year, 3, 4, 0, 0, 0, 0, time.UTC) }
	for sheet, rows := range map[string][][]any{
		"First":  {{"A title"}, {}, {"id", "date", "text"}, {1234567890123, day(1920), "a"}, {2, day(1905), "b"}, {}, {3, 1987, "c", nil, "a note"}},
		"Second": {{"text", "id", "date"}, {"d", 4, day(2020)}},
	} {
		_, err := book.NewSheet(sheet)
		must.Succeed(t, err)
		for i, row := range rows {
			cell, _ := excelize.CoordinatesToCellName(1, i+1)
			must.Succeed(t, book.SetSheetRow(sheet, cell, &row))
		}
	}
	must.Succeed(t, book.MoveSheet("First", "Second"))
	data, err := book.WriteToBuffer()
	must.Succeed(t, err)
	return data.String()
}

func TestXlsx(t *testing.T) {
	want := []article{{"id": "1234567890123", "date": "1920-03-04", "text": "a"}, {"id": "2", "date": "1905-03-04", "text": "b"}, {"id": "3", "date": "1987", "text": "c"}, {"id": "4", "date": "2020-03-04", "text": "d"}}
	for _, from1904 := range []bool{false, true} {
		agree(t, "a.xlsx", writeXlsx(t, from1904), want, "id", "date", "text")
	}
}

func writeParquet(t testing.TB) string {
	type row struct {
		ID     int64     `parquet:"id"`
		Day    int32     `parquet:"day,date"`
		Moment time.Time `parquet:"moment,timestamp(millisecond)"`
		Price  int64     `parquet:"price,decimal(2:10)"`
		Tags   []string  `parquet:"tags,list"`
		Fields struct {
			Body *string `parquet:"body"`
		} `parquet:"fields"`
	}
	body := "Rain\r\nfell"
	rows := []row{{ID: 1<<62 + 1, Day: -18000, Moment: time.Date(2020, 3, 5, 2, 0, 0, 0, time.UTC), Price: -150, Tags: []string{"a", "b"}}, {ID: 2, Moment: time.Unix(5*3600, 0)}}
	rows[0].Fields.Body = &body
	var data bytes.Buffer
	must.Succeed(t, parquet.Write(&data, rows, parquet.KeyValueMetadata("pandas", `{"columns":[{"name":"moment","metadata":{"timezone":"America/New_York"}}]}`)))
	return data.String()
}

func TestParquet(t *testing.T) {
	agree(t, "a.parquet", writeParquet(t), []article{
		{"id": "4611686018427387905", "day": "1920-09-20", "moment": "2020-03-04 21:00:00", "price": "-1.50", "tags": "a; b", "fields.body": "Rain\r\nfell"},
		{"id": "2", "day": "1970-01-01", "moment": "1970-01-01", "price": "0.00"},
	}, "id", "day", "moment", "price", "tags", "fields.body")
}

// writePDF leaves out the table of offsets, which readers rebuild.
func writePDF(content string) string {
	return fmt.Sprintf(`%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length %d>> stream
%s
endstream endobj
5 0 obj <</Title(The flood)>> endobj
trailer <</Root 1 0 R/Info 5 0 R>>
`, len(content), content)
}

func TestFilesCutShortAreRefused(t *testing.T) {
	for name, data := range map[string]string{"a.parquet": writeParquet(t), "a.xlsx": writeXlsx(t, false), "a.docx": writeDocx(t, oddBody)} {
		for length := 8; length < len(data); length += 97 {
			if _, err := read(name, data[:length]); err == nil || !strings.Contains(err.Error(), "damaged") {
				t.Fatalf("%s cut to %d bytes: %v", name, length, err)
			}
		}
	}
}

// replaceIn changes the first place where a part of an Office file has some text.
func replaceIn(t *testing.T, file, part, old, replacement string) string {
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	must.Succeed(t, err)
	var data bytes.Buffer
	changed := zip.NewWriter(&data)
	for _, member := range archive.File {
		content, err := fs.ReadFile(archive, member.Name)
		must.Succeed(t, err)
		if strings.HasSuffix(member.Name, part) {
			content = bytes.Replace(content, []byte(old), []byte(replacement), 1)
		}
		w, err := changed.Create(member.Name)
		must.Succeed(t, err)
		_, err = w.Write(content)
		must.Succeed(t, err)
	}
	must.Succeed(t, changed.Close())
	return data.String()
}

func TestFaultsWithinOfficeFiles(t *testing.T) {
	book := writeXlsx(t, false)
	for _, c := range []struct{ file, part, old, replacement, want string }{
		// The library alone would give the rows before these faults, and no error.
		{book, ".xml", `<row r="5"`, `<row r="5" &`, "damaged"},
		{book, ".xml", `<row r="5"`, `</c><row r="5"`, "damaged"},
		// It would give an empty cell, or the first text of the workbook, for these.
		{book, "sheet2.xml", `t="s"><v>`, `t="s"><v>99`, "a text that the workbook lacks"},
		{book, "sheet2.xml", `t="s"><v>`, `t="s"><v>x`, "a text that the workbook lacks"},
		{book, "sharedStrings.xml", "<si><t>About</t></si>", "", "a text that the workbook lacks"},
		{book, ".xml", "<sheetData>", "<sheetData>" + strings.Repeat("<a>", 600), "limit of 512 elements"},
		{book, "sharedStrings.xml", "<si>", strings.Repeat("<si/>", 600_000) + "<si>", "limit of 64 MB"},
		{book, "styles.xml", "<xf ", strings.Repeat("<xf/>", 600_000) + "<xf ", "limit of 64 MB"},
		{writeDocx(t, oddBody), ".xml", "<w:p>", `<w:p a="` + strings.Repeat("a", maxXMLToken+5000) + `">`, "limit of 8 MB"},
	} {
		if err := readWithin(t, 100, "a", replaceIn(t, c.file, c.part, c.old, c.replacement)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30s: %v", c.replacement, err)
		}
	}
}

func FuzzXlsx(f *testing.F) { fuzz(f, "a.xlsx", writeXlsx(f, false)) }
