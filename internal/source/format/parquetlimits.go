package format

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	schema "github.com/parquet-go/parquet-go/format"
)

// The library has no limits of its own, and no program can recover from a lack of memory.
// So the footer and the headers of the pages are held to ours before the library sees them.

// pastLimit marks an error that stops the run, among the faults that make a Parquet file count as damaged.
type pastLimit struct{ error }

var (
	errClaim = errors.New("a size or a count in it does not fit its data")
	errPages = pastLimit{fmt.Errorf("the Parquet pages of one row group need more memory than the limit of %d MB: "+
		"if the file is sound, write it again with smaller pages", maxWhole>>20)}
	errEntries = pastLimit{fmt.Errorf("the Parquet file lists more row groups and columns than the limit of %d: "+
		"write it again with larger row groups", maxParquetEntries)}
)

func checkParquetFooter(in Input) error {
	var tail [8]byte // the footer's length, and the magic
	if _, err := in.At.ReadAt(tail[:], max(0, in.Size-8)); err != nil {
		return err
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	if string(tail[4:]) != "PAR1" || length > in.Size-8 {
		return errors.New("its footer is missing")
	}
	var footer struct {
		Schema []struct {
			Children int32 `thrift:"5,optional"`
		} `thrift:"2,required"`
	}
	if err := decodeThrift(bufio.NewReader(io.NewSectionReader(in.At, in.Size-8-length, length)), &footer); err != nil {
		return err
	}
	var awaited []int32 // how many children each open group still lacks
	for _, element := range footer.Schema {
		for len(awaited) > 0 && awaited[len(awaited)-1] <= 0 {
			awaited = awaited[:len(awaited)-1]
		}
		if len(awaited) > 0 {
			awaited[len(awaited)-1]--
		}
		awaited = append(awaited, element.Children)
		if len(awaited) > maxNesting {
			return pastLimit{fmt.Errorf("the Parquet columns are nested deeper than the limit of %d levels", maxNesting)}
		}
	}
	return nil
}

// checkPages holds a row group to the limits. The library keeps the dictionary and one page of each column in memory.
func (t *parquetTable) checkPages(number int) error {
	const valueCost = 16 // bytes for a decoded value and its levels
	group := t.Metadata().RowGroups[number]
	var held uint64
	for i, column := range t.columns {
		chunk := group.Columns[i].MetaData
		if chunk.Codec == schema.LZO || chunk.Codec == schema.Lz4 {
			return unreadable("Parquet with %s compression is not read: write the file again with Snappy or zstd", chunk.Codec)
		}
		start := cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset)
		pages := bufio.NewReader(io.NewSectionReader(t, start, chunk.TotalCompressedSize))
		width := uint64(valueCost)
		if column.Type().Kind() == parquet.FixedLenByteArray {
			width += uint64(max(0, column.Type().Length()))
		}
		var largest, values uint64
		for _, end := pages.Peek(1); end == nil; _, end = pages.Peek(1) {
			var page schema.PageHeader
			if err := decodeThrift(pages, &page); err != nil {
				return err
			}
			count := uint64(max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues,
				page.DictionaryPageHeader.V.NumValues))
			cost := uint64(max(page.UncompressedPageSize, page.CompressedPageSize)) + count*width
			if page.Type == schema.DictionaryPage {
				held += cost
			} else {
				largest = max(largest, cost)
				values += count
			}
			if held+largest > maxWhole {
				return errPages
			}
			t.unpacked += cost
			if err := checkExpansion(uint64(t.Size()), t.unpacked); err != nil {
				return pastLimit{err}
			}
			if _, err := pages.Discard(int(page.CompressedPageSize)); err != nil {
				return err
			}
		}
		if column.MaxRepetitionLevel() == 0 && values != uint64(group.NumRows) {
			return errClaim
		}
		held += largest
	}
	return nil
}

// decodeThrift reads one structure. It passes over the fields that into lacks, which shows that they are whole.
func decodeThrift(r *bufio.Reader, into any) error {
	return thrift.NewDecoder(&boundedThrift{thriftReader: new(thrift.CompactProtocol).NewReader(r)}).Decode(into)
}

// boundedThrift counts the structures that are announced and not yet ended, and so bounds the lists and the depth.
type boundedThrift struct {
	thriftReader
	open int
}

// thriftReader lets the interface be embedded although it has a method of its own name.
type thriftReader = thrift.Reader

func (r *boundedThrift) ReadField() (thrift.Field, error) {
	field, err := r.thriftReader.ReadField()
	if err != nil {
		return field, err
	}
	return field, r.announce(field.Type, 1)
}

func (r *boundedThrift) ReadList() (thrift.List, error) {
	list, err := r.thriftReader.ReadList()
	if err != nil {
		return list, err
	}
	if list.Type == thrift.LIST {
		return list, errClaim
	}
	return list, r.announce(list.Type, int(list.Size))
}

func (r *boundedThrift) announce(kind thrift.Type, count int) error {
	switch kind {
	case thrift.SET, thrift.MAP:
		return errors.New("it holds a structure that Parquet does not have")
	case thrift.STOP:
		r.open--
	case thrift.STRUCT:
		r.open += count
	}
	if r.open > maxParquetEntries {
		return errEntries
	}
	return nil
}
