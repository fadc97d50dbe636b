package format

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a column's time zone gives the same days on every machine
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	schema "github.com/parquet-go/parquet-go/format"
)

// parquetCall turns the library's errors, and its panics on damaged files, into one message.
func parquetCall(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = damagedParquet(cause)
		}
	}()
	if err = call(); err != nil {
		return damagedParquet(err)
	}
	return nil
}

func damagedParquet(cause any) error {
	return unreadable("the Parquet file is damaged (%v): write it again", cause)
}

func openParquet(_ context.Context, in Input) (Content, error) {
	if in.At == nil {
		data, err := in.readAll()
		if err != nil {
			return Content{}, err
		}
		in.At, in.Size = bytes.NewReader(data), int64(len(data))
	}
	var (
		file    *parquet.File
		table   header
		writers []func(parquet.Value) string
	)
	if err := parquetCall(func() (err error) {
		if err := checkParquetFooter(in); err != nil {
			return err
		}
		if file, err = parquet.OpenFile(in.At, in.Size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(1<<16)); err != nil {
			return err
		}
		zones := pandasZones(file)
		for _, path := range file.Schema().Columns() {
			leaf, _ := file.Schema().Lookup(path...)
			name := strings.ToValidUTF8(strings.NewReplacer(".list.element", "", ".list.item", "", ".bag.array", "").Replace(strings.Join(path, ".")), "")
			table.cells, writers = append(table.cells, name), append(writers, parquetWriter(leaf.Node.Type(), zones[name]))
		}
		return nil
	}); err != nil {
		return Content{}, err
	}
	table.name(nil)
	return Content{Format: "Parquet", Kind: table.kind(), Pieces: func(yield func(Piece, error) bool) {
		out := rowStream{rows: rows{header: table}, yield: yield, packed: uint64(in.Size)}
		out.fail(checkParquetPages(in, file.Metadata().RowGroups))
		for _, group := range file.RowGroups() {
			out.fail(readRowGroup(group, writers, &out))
		}
		out.flush()
	}}, nil
}

func readRowGroup(group parquet.RowGroup, writers []func(parquet.Value) string, out *rowStream) error {
	if out.stopped {
		return nil
	}
	var reader parquet.Rows
	if err := parquetCall(func() error { reader = group.Rows(); return nil }); err != nil {
		return err
	}
	defer reader.Close()
	// One row at a time, since a dictionary can repeat a huge value at no cost in the file.
	buffer, cells, lists := make([]parquet.Row, 1), make([]string, len(writers)), []string{}
	for more := true; more && !out.stopped; {
		count := 0
		if err := parquetCall(func() (err error) {
			if count, err = reader.ReadRows(buffer); err != nil && !errors.Is(err, io.EOF) {
				return err
			}
			if more = err == nil && count > 0; count > 0 {
				buffer[0].Range(func(column int, values []parquet.Value) bool {
					lists = lists[:0]
					for size := 0; len(values) > 0 && size <= maxRecord; values = values[1:] {
						if !values[0].IsNull() {
							lists = append(lists, writers[column](values[0]))
							size += len(lists[len(lists)-1]) + cellCost
						}
					}
					cells[column] = joinList(out.names[column], lists)
					return true
				})
			}
			return nil
		}); err != nil {
			return err
		}
		if count > 0 {
			out.add(cells)
		}
	}
	return nil
}

// pandasZones gives the time zones of timestamp columns, which Parquet itself stores in UTC.
func pandasZones(file *parquet.File) map[string]*time.Location {
	var described struct {
		Columns []struct {
			Name     string
			Metadata struct{ Timezone string }
		}
	}
	note, _ := file.Lookup("pandas")
	_ = json.Unmarshal([]byte(note), &described) // without the note, times stay in UTC
	zones := map[string]*time.Location{}
	for _, column := range described.Columns {
		if offset, err := time.Parse("-07:00", column.Metadata.Timezone); err == nil {
			_, seconds := offset.Zone()
			zones[column.Name] = time.FixedZone("", seconds)
		} else if zone, err := time.LoadLocation(column.Metadata.Timezone); err == nil && zone != time.Local {
			zones[column.Name] = zone
		}
	}
	return zones
}

// julianEpoch is 1970-01-01 as the Julian day of an INT96 timestamp.
const julianEpoch = 2440588

// parquetWriter gives the text of a column's values. Dates are stored as integers, and only their logical type tells.
func parquetWriter(kind parquet.Type, zone *time.Location) func(parquet.Value) string {
	if zone == nil {
		zone = time.UTC
	}
	moment := func(t time.Time) string { return strings.TrimSuffix(t.In(zone).Format(time.DateTime), " 00:00:00") }
	if logical := kind.LogicalType(); logical != nil {
		switch logical := logical.Value.(type) {
		case *schema.DateType:
			return func(v parquet.Value) string { return moment(time.Date(1970, 1, 1+int(v.Int32()), 0, 0, 0, 0, zone)) }
		case *schema.TimestampType:
			perSecond := int64(time.Second / logical.Unit.Value.Duration())
			return func(v parquet.Value) string {
				return moment(time.Unix(v.Int64()/perSecond, v.Int64()%perSecond*(1e9/perSecond)))
			}
		case *schema.DecimalType:
			return func(v parquet.Value) string { return decimal(v, int(min(max(logical.Scale, 0), 76))) }
		case *schema.IntType:
			if !logical.IsSigned && logical.BitWidth == 32 {
				return func(v parquet.Value) string { return strconv.FormatUint(uint64(v.Uint32()), 10) }
			}
			if !logical.IsSigned && logical.BitWidth == 64 {
				return func(v parquet.Value) string { return strconv.FormatUint(v.Uint64(), 10) }
			}
		}
	}
	return func(v parquet.Value) string {
		switch v.Kind() {
		case parquet.Int96:
			parts := v.Int96()
			return moment(time.Unix((int64(parts[2])-julianEpoch)*24*60*60, int64(parts[1])<<32|int64(parts[0])))
		case parquet.Double:
			return strings.TrimPrefix(strconv.FormatFloat(v.Double(), 'f', -1, 64), "NaN")
		case parquet.ByteArray, parquet.FixedLenByteArray:
			if kind.LogicalType() == nil && !utf8.Valid(v.ByteArray()) || v.Kind() == parquet.FixedLenByteArray {
				return hex.EncodeToString(v.ByteArray()[:min(len(v.ByteArray()), 32)])
			}
			return string(v.ByteArray())
		}
		return v.String()
	}
}

// decimal writes a two's-complement integer with scale digits after the point.
func decimal(v parquet.Value, scale int) string {
	n := new(big.Int)
	switch v.Kind() {
	case parquet.Int32:
		n.SetInt64(int64(v.Int32()))
	case parquet.Int64:
		n.SetInt64(v.Int64())
	default:
		digits := v.ByteArray()
		if n.SetBytes(digits); len(digits) > 0 && digits[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(digits))))
		}
	}
	return new(big.Rat).SetFrac(n, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)).FloatString(scale)
}
