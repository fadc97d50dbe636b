package format

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/themeflow/themeflow/internal/must"
)

func TestXlsxDatesDoNotDependOnTheirLook(t *testing.T) {
	styles := []excelize.Style{{NumFmt: 14}, {NumFmt: 16}, {NumFmt: 17}, {NumFmt: 31}}
	for _, code := range []string{"yyyy", "mmmm", "dddd", "dd/mm", "yyyymmdd", `[$-F800]dddd\,\ mmmm\ dd`} {
		styles = append(styles, excelize.Style{CustomNumFmt: &code})
	}
	days := `0" days"`
	for from1904, serial := range map[bool]int{false: 43845, true: 42383} {
		for _, style := range styles {
			book := excelize.NewFile()
			must.Succeed(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
			must.Succeed(t, book.SetSheetRow("Sheet1", "A1", &[]any{"text", "sitting", "count", "share", "date"}))
			must.Succeed(t, book.SetSheetRow("Sheet1", "A2", &[]any{"a", serial, serial, serial, serial}))
			for cell, style := range map[string]excelize.Style{"B2": style, "C2": {CustomNumFmt: &days}, "D2": {NumFmt: 9}} {
				id, err := book.NewStyle(&style)
				must.Succeed(t, err)
				must.Succeed(t, book.SetCellStyle("Sheet1", cell, cell, id))
			}
			data, err := book.WriteToBuffer()
			must.Succeed(t, err)
			want := article{"sitting": "2020-01-15", "count": fmt.Sprint(serial), "share": fmt.Sprint(serial), "date": "43845"}
			if from1904 {
				want["date"] = "2020-01-15"
			}
			agree(t, "a.xlsx", data.String(), []article{want}, "sitting", "count", "share", "date")
		}
	}
}

// arrowSchema is what pyarrow writes for a column day in +09:00, and a column meta.moment in Asia/Tokyo.
const arrowSchema = "//////gAAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAMAAAACAAIAAAABAAIAAAABAAAAAIAAACIAAAABAAAAJD///8AAAENFAAAACAAAAAEAAAAAQAAABgAAAAEAAAAbWV0YQAAAAAEAAQABAAAAMD///8AAAEKEAAAABgAAAAEAAAAAAAAAAYAAABtb21lbnQAALT///8AAAEABAAAAAoAAABBc2lhL1Rva3lvAAAQABQACAAGAAcADAAAABAAEAAAAAAAAQoQAAAAHAAAAAQAAAAAAAAAAwAAAGRheQAIAAwABgAIAAgAAAAAAAEABAAAAAYAAAArMDk6MDAAAA=="

func writeZoned(t testing.TB, note string) string {
	var row struct {
		Day  time.Time `parquet:"day,timestamp(millisecond)"`
		Meta struct {
			Moment time.Time `parquet:"moment,timestamp(millisecond)"`
		} `parquet:"meta"`
	}
	row.Day = time.Date(2019, 12, 31, 15, 0, 0, 0, time.UTC)
	row.Meta.Moment = row.Day.Add(time.Hour)
	var data bytes.Buffer
	w := parquet.NewWriter(&data, parquet.KeyValueMetadata("ARROW:schema", note))
	must.Succeed(t, w.Write(&row))
	must.Succeed(t, w.Close())
	return data.String()
}

func TestArrowTimeZones(t *testing.T) {
	agree(t, "a.parquet", writeZoned(t, arrowSchema), []article{{"day": "2020-01-01", "meta.moment": "2020-01-01 01:00:00"}}, "day", "meta.moment")
}

func FuzzArrowSchema(f *testing.F) {
	schema, err := base64.StdEncoding.DecodeString(arrowSchema)
	must.Succeed(f, err)
	for at := 8; at < len(schema); at += 4 {
		f.Add(bytes.Join([][]byte{schema[:at], schema[at+4:]}, []byte{0xf0, 0xff, 0xff, 0xff}))
	}
	f.Fuzz(func(t *testing.T, damaged []byte) {
		if records, err := read("a.parquet", writeZoned(t, base64.StdEncoding.EncodeToString(damaged))); err == nil && len(records) != 1 {
			t.Errorf("one row gave %d records", len(records))
		}
	})
}

// The numbers are those that pandas gives the periods that hold 1 January 2020.
func TestPandasPeriods(t *testing.T) {
	for _, c := range []struct {
		frequency string
		ordinal   int64
		want      string
	}{
		{"Y-DEC", 50, "2020"}, {"A-JUN", 50, "2019-07"}, {"Q-DEC", 200, "2020-01"}, {"Q-MAR", 203, "2020-01"}, {"Q-NOV", 200, "2019-12"}, {"2M", 600, "2020-01"},
		{"W-SUN", 2610, "2019-12-30"}, {"W-WED", 2609, "2019-12-26"}, {"B", 13044, "2020-01-01"}, {"D", 18262, "2020-01-01"}, {"h", 438288, "2020-01-01"},
	} {
		type row struct {
			Date int64 `parquet:"date"`
		}
		var data bytes.Buffer
		must.Succeed(t, parquet.Write(&data, []row{{c.ordinal}}, parquet.KeyValueMetadata("pandas", `{"columns":[{"name":"date","numpy_type":"period[`+c.frequency+`]"}]}`)))
		agree(t, c.frequency+".parquet", data.String(), []article{{"date": c.want}}, "date")
	}
}

// A spreadsheet has no dates before 1900, so a long archive starts with dates as text.
func TestXlsxJudgesEachCellByItself(t *testing.T) {
	book := excelize.NewFile()
	var want []article
	add := func(cell any, read string) {
		want = append(want, article{"sitting": read})
		must.Succeed(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", len(want)+1), &[]any{"a", cell}))
	}
	must.Succeed(t, book.SetSheetRow("Sheet1", "A1", &[]any{"text", "sitting"}))
	for range 2 * sampleRows {
		add("4 March 1899", "4 March 1899")
	}
	add(time.Date(1905, 3, 4, 0, 0, 0, 0, time.UTC), "1905-03-04")
	add(1906, "1906")
	add("19070", "19070")
	add(time.Date(1950, 3, 4, 0, 0, 0, 0, time.UTC), "1950-03-04")
	data, err := book.WriteToBuffer()
	must.Succeed(t, err)
	agree(t, "a.xlsx", data.String(), want, "sitting")
}
