package format

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	schema "github.com/parquet-go/parquet-go/format"

	"github.com/themeflow/themeflow/internal/must"
)

var codecs = []compress.Codec{&parquet.Uncompressed, &parquet.Snappy, &parquet.Gzip, &parquet.Brotli, &parquet.Zstd, &parquet.Lz4Raw}

// writeEncodings has a column in each encoding, and gives the cells that must come back.
func writeEncodings(t testing.TB, count int, options ...parquet.WriterOption) (string, []article) {
	type row struct {
		ID    uint32   `parquet:"id,delta"`
		Text  string   `parquet:"text,plain,optional"`
		Title string   `parquet:"title,delta"`
		Desk  string   `parquet:"desk,dict,optional"`
		Tags  []string `parquet:"tags,list"`
		Lead  bool     `parquet:"lead"`
	}
	random := rand.New(rand.NewPCG(7, 7))
	rows, want := make([]row, count), make([]article, count)
	for i := range rows {
		r := row{4_000_000_000 + uint32(i*i), words(random, plainBits, 9), words(random, plainBits, 3), []string{"", "news", "sport"}[i%3], plainBits[:random.IntN(4)], i%5 == 0}
		rows[i], want[i] = r, article{"id": fmt.Sprint(r.ID), "text": r.Text, "title": r.Title, "desk": r.Desk, "tags": strings.Join(r.Tags, "; "), "lead": fmt.Sprint(r.Lead)}
	}
	var data bytes.Buffer
	must.Succeed(t, parquet.Write(&data, rows, options...))
	return data.String(), want
}

func TestParquetCodecsAndEncodings(t *testing.T) {
	for _, codec := range codecs {
		for version := 1; version <= 2; version++ {
			data, want := writeEncodings(t, 500, parquet.Compression(codec), parquet.DataPageVersion(version), parquet.PageBufferSize(1000), parquet.MaxRowsPerRowGroup(300))
			agree(t, "a.parquet", data, want, "id", "text", "title", "desk", "tags", "lead")
		}
	}
}

// The columns are many times what a cursor holds, so that its text ends within lists and between pages.
func TestLongParquetColumns(t *testing.T) {
	data, want := writeEncodings(t, 2*aheadBytes, parquet.PageBufferSize(5000))
	agree(t, "a.parquet", data, want, "id", "text", "title", "desk", "tags", "lead")
}

func TestShortParquetColumnsShareBuffers(t *testing.T) {
	const columns, mostBytes = 5000, 4 << 10 // for each column
	file := forged{page: []byte("\x02\x00\x00\x00hi"), columns: columns}.String()
	var table parquetTable
	must.Succeed(t, table.open(Input{At: strings.NewReader(file), Size: int64(len(file))}))
	held := func() int64 {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := held()
	must.Succeed(t, table.readGroup(0, func(*header, []string) error {
		if grown := held() - before; grown > columns*mostBytes {
			t.Errorf("a row of %d columns holds %d bytes", columns, grown)
		}
		return nil
	}))
}

// readWithin fails if reading allocates more than a number of megabytes.
func readWithin(t *testing.T, megabytes uint64, name, data string) error {
	t.Helper()
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	before := allocated()
	_, err := read(name, data)
	if grown := (allocated() - before) >> 20; grown > megabytes {
		t.Fatalf("%s of %d bytes took %d MB (%v)", name, len(data), grown, err)
	}
	return err
}

// Each place in the file is overwritten in turn with a size of about a billion, as a number and as a list's length.
func TestParquetSizesAreNotTrusted(t *testing.T) {
	data := writeParquet(t)
	for _, size := range []string{"\xfe\xff\xff\xff\x03", "\xfc\xff\xff\xff\x03"} {
		for at := 4; at+len(size) < len(data); at++ {
			_ = readWithin(t, 100, "a.parquet", data[:at]+size+data[at+len(size):]) // some damage is harmless
		}
	}
}

// forged is a Parquet file of one row, all of whose columns have the same page.
type forged struct {
	codec      schema.CompressionCodec
	encoding   schema.Encoding
	repetition schema.FieldRepetitionType
	// size is what the page is said to unpack to, and values how many it is said to hold.
	size, values int32
	page         []byte
	columns      int
	rows         int64
}

func (f forged) String() string {
	marshal := func(value any) []byte {
		data, _ := thrift.Marshal(new(thrift.CompactProtocol), value)
		return data
	}
	header := schema.PageHeader{Type: schema.DataPage, CompressedPageSize: int32(len(f.page)), UncompressedPageSize: f.size}
	header.DataPageHeader = thrift.New(schema.DataPageHeader{NumValues: max(1, f.values), Encoding: f.encoding, DefinitionLevelEncoding: schema.RLE, RepetitionLevelEncoding: schema.RLE})
	page := append(marshal(&header), f.page...)
	footer := schema.FileMetaData{Schema: []schema.SchemaElement{{NumChildren: thrift.New(int32(max(1, f.columns)))}}, RowGroups: []schema.RowGroup{{NumRows: max(1, f.rows)}}}
	for i := range max(1, f.columns) {
		footer.Schema = append(footer.Schema, schema.SchemaElement{Name: fmt.Sprint("text", i), Type: thrift.New(schema.ByteArray), RepetitionType: thrift.New(f.repetition)})
		footer.RowGroups[0].Columns = append(footer.RowGroups[0].Columns, schema.ColumnChunk{MetaData: schema.ColumnMetaData{Codec: f.codec, DataPageOffset: 4, TotalCompressedSize: int64(len(page))}})
	}
	return withFooter(page, marshal(&footer))
}

func withFooter(pages, footer []byte) string {
	return "PAR1" + string(pages) + string(binary.LittleEndian.AppendUint32(footer, uint32(len(footer)))) + "PAR1"
}

func TestForgedParquetIsRefused(t *testing.T) {
	varints := func(values ...uint64) (data []byte) {
		for _, value := range values {
			data = binary.AppendUvarint(data, value)
		}
		return data
	}
	sized := func(data ...byte) []byte {
		return append(binary.LittleEndian.AppendUint32(nil, uint32(len(data))), data...)
	}
	agree(t, "a.parquet", forged{page: sized('h', 'i')}.String(), []article{{"text0": "hi"}}, "text0")

	const billion, damaged, expands, pages = 1 << 30, "is damaged", "limit of 64 MB or 500 times", "limit of 512 MB"
	nulls := func(count uint64) []byte { return sized(varints(2*count, 0)...) }
	padding := strings.Repeat("\x00", 4<<20) // a larger file may expand further
	pad := func(file string) string { return strings.Replace(file, "\x15\x00\x19", padding+"\x15\x00\x19", 1) }
	cases := []struct{ what, file, want string }{
		{"the unpacked size", forged{codec: schema.Zstd, size: billion, page: []byte{0}}.String(), pages},
		{"the count of values", forged{values: 10_000_000, page: sized()}.String(), expands},
		{"a run of indexes", forged{encoding: schema.RLEDictionary, page: varints(1, 2*billion, 0)}.String(), damaged},
		{"indexes of no width", forged{encoding: schema.RLEDictionary, page: varints(0, billion+1)}.String(), damaged},
		{"many columns", pad(forged{repetition: schema.Optional, values: 1 << 20, page: nulls(1 << 20), columns: 5000, rows: 1 << 20}.String()), pages},
		{"the count of rows", forged{page: sized('h', 'i'), rows: 2}.String(), damaged},
		{"the footer's depth", withFooter([]byte{0x15}, bytes.Repeat([]byte{0x1c}, 10<<20)), "limit of 200000"},
	}
	for _, c := range cases {
		if err := readWithin(t, 100, c.what, c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", c.what, err)
		}
	}
}

func FuzzParquet(f *testing.F) {
	encodings, _ := writeEncodings(f, 9, parquet.DataPageVersion(1))
	fuzz(f, "a.parquet", writeParquet(f), encodings)
}

// The writer's checksums would catch this damage, but pandas and R write none.
func TestDamagedRunsOfIndexes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for range 2000 {
		page := []byte{byte(random.IntN(17))}
		for range 5 {
			page = binary.LittleEndian.AppendUint64(page, random.Uint64())
		}
		if err := readWithin(t, 20, "a.parquet", forged{encoding: schema.RLEDictionary, page: page}.String()); err == nil {
			t.Fatalf("the indexes %x were read without a dictionary", page)
		}
	}
}
