package sealed

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// Number is an element of a stored slice. Slices are stored as they lie in
// memory, which is little-endian on every supported processor.
type Number interface {
	~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// AppendInt appends a signed varint.
func AppendInt(data []byte, value int) []byte { return binary.AppendVarint(data, int64(value)) }

// AppendString appends a length and the bytes of text.
func AppendString(data []byte, text string) []byte {
	return append(AppendInt(data, len(text)), text...)
}

// AppendSlice appends a length and the values.
func AppendSlice[T Number](data []byte, values []T) []byte {
	return append(AppendInt(data, len(values)), bytesOf(values)...)
}

func bytesOf[T Number](values []T) []byte {
	var value T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(value)))
}

// A Decoder reads back what the Append functions wrote. Past the first
// malformed value it returns zeros, so one check of Failed at the end suffices.
type Decoder struct {
	data []byte
	// at is the next byte. Moving it, unlike reslicing, writes no pointer.
	at     int
	failed bool
}

// NewDecoder starts at the first byte of data.
func NewDecoder(data []byte) *Decoder { return &Decoder{data: data} }

// Failed reports whether a value was malformed.
func (d *Decoder) Failed() bool { return d.failed }

// Left is the number of bytes not yet read.
func (d *Decoder) Left() int { return len(d.data) - d.at }

// Require marks the data as malformed unless sound is true, and reports whether all is well so far.
func (d *Decoder) Require(sound bool) bool {
	if !sound {
		d.at, d.failed = len(d.data), true
	}
	return !d.failed
}

// Int reads a signed varint.
func (d *Decoder) Int() int {
	if d.Left() >= 2 { // most have one byte or two, and which cannot be predicted
		first, second := uint(d.data[d.at]), uint(d.data[d.at+1])
		if long := first >> 7; second>>7&long == 0 {
			zigzag := first&0x7f | second<<7&-long
			d.at += 1 + int(long)
			return int(zigzag>>1) ^ -int(zigzag&1)
		}
	}
	value, size := binary.Varint(d.data[d.at:])
	if !d.Require(size > 0) {
		return 0
	}
	d.at += size
	return int(value)
}

// SkipInts passes over so many varints. Each ends with its only byte whose high bit is clear.
func (d *Decoder) SkipInts(count int) {
	at := d.at
	for ; count > 0 && at < len(d.data); at++ {
		if d.data[at] < 0x80 {
			count--
		}
	}
	d.at = at
	d.Require(count == 0)
}

// Count reads a number of items that follow, each of at least size bytes.
// It fails if they cannot fit, so the result is safe to allocate.
func (d *Decoder) Count(size int) int {
	count := d.Int()
	if !d.Require(count >= 0 && count <= d.Left() && count*size <= d.Left()) {
		return 0
	}
	return count
}

// Items reads a slice whose items have the given size, as bytes and without copying it.
func (d *Decoder) Items(size int) []byte {
	length := d.Count(size) * size
	d.at += length
	return d.data[d.at-length : d.at : d.at]
}

// Text reads a string.
func (d *Decoder) Text() string { return string(d.Items(1)) }

// SharedText reads a string without copying it, so the data must never change afterwards.
func (d *Decoder) SharedText() string {
	text := d.Items(1)
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// SharedSlice reads a slice without copying it. Every supported processor loads numbers from any address.
func SharedSlice[T Number](d *Decoder) []T {
	var value T
	size := int(unsafe.Sizeof(value))
	items := d.Items(size)
	if len(items) == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&items[0])), len(items)/size)
}

// Slice reads a slice and appends its values to into.
func Slice[T Number](d *Decoder, into []T) []T { return append(into, SharedSlice[T](d)...) }

// AppendLowHalves appends a slice of uint16 with the low 16 bits of each value.
func AppendLowHalves(data []byte, values []int32) []byte {
	data = AppendInt(data, len(values))
	held := len(data)
	data = slices.Grow(data, 2*len(values))[:held+2*len(values)]
	out := data[held:]
	for ; len(values) >= 4 && len(out) >= 8; values, out = values[4:], out[8:] {
		firstTwo := uint64(uint16(values[0])) | uint64(uint16(values[1]))<<16
		order.PutUint64(out, firstTwo|uint64(uint16(values[2]))<<32|uint64(values[3])<<48)
	}
	for i, value := range values {
		order.PutUint16(out[2*i:], uint16(value))
	}
	return data
}

// LowHalves reads a slice of uint16 and appends its values to into.
func LowHalves(d *Decoder, into []int32) []int32 {
	items, held := d.Items(2), len(into)
	into = slices.Grow(into, len(items)/2)[:held+len(items)/2]
	out := into[held:]
	for ; len(items) >= 8 && len(out) >= 4; items, out = items[8:], out[4:] {
		four := order.Uint64(items)
		out[0], out[1], out[2], out[3] = int32(uint16(four)), int32(uint16(four>>16)), int32(uint16(four>>32)), int32(four>>48)
	}
	for i := range out {
		out[i] = int32(order.Uint16(items[2*i:]))
	}
	return into
}
