package format

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	schema "github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// The Parquet library allocates whatever size a file claims, so the claims are checked before it reads them.

var errClaim = errors.New("it claims more data than it holds")

// boundedThrift refuses a string that is longer than the section being read.
type boundedThrift struct {
	thriftReader
	size int64
}

// thriftReader lets the interface be embedded although it has a method of its own name.
type thriftReader = thrift.Reader

func (r boundedThrift) ReadBytes() ([]byte, error) {
	length, err := r.ReadLength()
	if err != nil {
		return nil, err
	}
	if int64(length) > min(r.size, maxRecord) {
		return nil, errClaim
	}
	data := make([]byte, length)
	_, err = io.ReadFull(r.Reader(), data)
	return data, err
}

// decodeThrift reads the structure at the start of section, and gives its length in bytes.
func decodeThrift(section *io.SectionReader, into any) (int64, error) {
	buffered := bufio.NewReader(section)
	if err := thrift.NewDecoder(boundedThrift{new(thrift.CompactProtocol).NewReader(buffered), section.Size()}).Decode(into); err != nil {
		return 0, err
	}
	read, err := section.Seek(0, io.SeekCurrent)
	return read - int64(buffered.Buffered()), err
}

// checkParquetFooter walks the footer without keeping it, which shows that every list is as long as it says.
func checkParquetFooter(in Input) error {
	var tail [8]byte // the footer's length, and the magic
	if _, err := in.At.ReadAt(tail[:], max(0, in.Size-8)); err != nil {
		return err
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	if string(tail[4:]) != "PAR1" || length > in.Size-8 {
		return errors.New("its footer is missing")
	}
	_, err := decodeThrift(io.NewSectionReader(in.At, in.Size-8-length, length), &struct{}{})
	return err
}

// checkParquetPages compares every page's header with the file and the limits.
func checkParquetPages(in Input, groups []schema.RowGroup) error {
	var packed, unpacked uint64
	for _, group := range groups {
		for i := range group.Columns {
			chunk := &group.Columns[i].MetaData
			at := chunk.DictionaryPageOffset
			if at == 0 {
				at = chunk.DataPageOffset
			}
			if at < 0 || chunk.TotalCompressedSize < 0 || chunk.TotalCompressedSize > in.Size-at {
				return damagedParquet(errClaim)
			}
			for end := at + chunk.TotalCompressedSize; at < end; {
				var page parquetPage
				if err := parquetCall(func() error { return page.read(io.NewSectionReader(in.At, at, end-at), chunk) }); err != nil {
					return err
				}
				if page.unpacked > maxWhole || page.values > maxPageValues {
					return fmt.Errorf("a Parquet page is larger than the limit of %d MB or %d values: write the file again with smaller pages", maxWhole>>20, maxPageValues)
				}
				at, packed, unpacked = at+page.packed, packed+uint64(page.packed), unpacked+page.unpacked
				if packed > uint64(in.Size) {
					return damagedParquet(errClaim)
				}
			}
		}
	}
	return checkExpansion(packed, unpacked)
}

// A parquetPage holds the sizes that a page claims. packed includes its header.
type parquetPage struct {
	packed, values int64
	unpacked       uint64
}

// read takes the sizes from the page at the start of section, which runs to the end of its column chunk.
func (p *parquetPage) read(section *io.SectionReader, chunk *schema.ColumnMetaData) error {
	var header schema.PageHeader
	body, err := decodeThrift(section, &header)
	if err != nil {
		return err
	}
	second := header.DataPageHeaderV2.V
	p.packed, p.unpacked = body+int64(header.CompressedPageSize), uint64(header.UncompressedPageSize)
	p.values = int64(max(header.DataPageHeader.V.NumValues, second.NumValues))
	entries := int64(header.DictionaryPageHeader.V.NumValues) // each takes at least a bit
	if min(header.CompressedPageSize, header.UncompressedPageSize) < 0 || p.packed > section.Size() ||
		p.values > chunk.NumValues || entries > 8*int64(header.UncompressedPageSize) {
		return errClaim
	}
	p.values = max(p.values, entries)
	if second.IsCompressed.Valid && !second.IsCompressed.V {
		return nil
	}
	body += int64(second.RepetitionLevelsByteLength) + int64(second.DefinitionLevelsByteLength)
	if min(second.RepetitionLevelsByteLength, second.DefinitionLevelsByteLength) < 0 || body > p.packed {
		return errClaim
	}
	return p.checkData(io.NewSectionReader(section, body, p.packed-body), chunk.Codec)
}

// checkData compares a page's compressed data with the size in its header.
func (p *parquetPage) checkData(data *io.SectionReader, codec schema.CompressionCodec) error {
	switch {
	case codec == schema.Snappy:
		// Snappy data starts with its own claim of the unpacked size.
		claim, err := binary.ReadUvarint(bufio.NewReaderSize(data, binary.MaxVarintLen64))
		if err == nil && claim > p.unpacked {
			return errClaim
		}
	case codec == schema.Lz4Raw && p.unpacked <= maxWhole:
		// The library takes any fault in LZ4 data for too small a buffer, and doubles that without end.
		block := make([]byte, data.Size())
		if _, err := io.ReadFull(data, block); err != nil {
			return err
		}
		const mostGrowth = 255 // of an LZ4 block
		_, err := lz4.UncompressBlock(block, make([]byte, min(p.unpacked, mostGrowth*uint64(len(block)))))
		return err
	}
	return nil
}
