package format_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/themeflow/themeflow/corpus/source/internal/format"
)

func parquetRecords(t *testing.T, data []byte) string {
	content, err := format.Open(t.Context(), format.Input{Name: "a.parquet", Reader: bytes.NewReader(data)})
	if err != nil {
		t.Fatal(err)
	}
	var all []format.Record
	for piece, err := range content.Pieces {
		if err != nil {
			return err.Error()
		}
		records, _ := piece()
		all = append(all, records...)
	}
	return fmt.Sprint(all)
}

func TestParquetUnsignedAndLZ4(t *testing.T) {
	type row struct {
		ID   uint32 `parquet:"id"`
		Text string `parquet:"text,plain,optional"`
	}
	text := "ferry" + strings.Repeat("z", 100_000)
	for version := 1; version <= 2; version++ {
		var file bytes.Buffer
		if err := parquet.Write(&file, []row{{4_000_000_000, text}}, parquet.Compression(&parquet.Lz4Raw), parquet.DataPageVersion(version)); err != nil {
			t.Fatal(err)
		}
		data := file.Bytes()
		if got := parquetRecords(t, data); got != "[{1 [{id 4000000000} {text "+text+"}] }]" {
			t.Errorf("pages of version %d gave %.80s", version, got)
		}
		// The length of the long match is a run of 0xff. Cut short, its rest claims literals that the block lacks.
		data[bytes.Index(data, bytes.Repeat([]byte{0xff}, 100))] = 0
		if got := parquetRecords(t, data); !strings.Contains(got, "the Parquet file is damaged (lz4:") {
			t.Errorf("a damaged page of version %d gave %.80s", version, got)
		}
	}
}
