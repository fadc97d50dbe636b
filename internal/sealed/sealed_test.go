package sealed_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/themeflow/themeflow/internal/sealed"
)

var (
	format   = sealed.Format{Kind: "test", Version: 2}
	sections = []string{"first", "", "third"}
)

func write(t *testing.T) (path string, data []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "file")
	w, err := sealed.Create(path, format)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Discard()
	if err := errors.Join(w.Put(2, []byte(sections[2])), w.Put(0, []byte(sections[0])), w.Close()); err != nil {
		t.Fatal(err)
	}
	if data, err = os.ReadFile(path); err != nil {
		t.Fatal(err)
	}
	return path, data
}

func readAll(path string, format sealed.Format) (all []string, err error) {
	r, err := sealed.Open(path, format)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	for number := range sections {
		data, err := r.Section(number, nil)
		if err != nil {
			return nil, err
		}
		all = append(all, string(data))
	}
	return all, nil
}

func TestLayout(t *testing.T) {
	path, data := write(t)
	if want := "themeflo" + "test\x00\x00\x00\x00\x00\x00\x00\x00" + "\x02\x00\x00\x00" + "thirdfirst" + "\x1d\x00\x00\x00\x00\x00\x00\x00\x05\x00\x00\x00"; string(data[:len(want)]) != want || len(data) != 24+10+3*16+16 {
		t.Errorf("the file is %q", data)
	}
	if got, err := readAll(path, sealed.Format{Kind: "test", Version: 3}); err != nil || !slices.Equal(got, sections) {
		t.Errorf("read %q, %v", got, err)
	}
	if _, err := readAll(path, sealed.Format{Kind: "test", Version: 1}); !errors.Is(err, sealed.ErrNewer) {
		t.Errorf("a newer file gives %v", err)
	}
	if _, err := readAll(path, sealed.Format{Kind: "other", Version: 2}); !errors.Is(err, sealed.ErrDamaged) {
		t.Errorf("another kind gives %v", err)
	}
}

func TestNoCutOrChangedByteGivesWrongData(t *testing.T) {
	path, data := write(t)
	for at := range data {
		changed := slices.Clone(data)
		changed[at] ^= 0x82
		for _, damaged := range [][]byte{data[:at], changed, slices.Delete(slices.Clone(data), at, at+1)} {
			if err := os.WriteFile(path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if got, err := readAll(path, format); !errors.Is(err, sealed.ErrDamaged) && !errors.Is(err, sealed.ErrNewer) {
				t.Fatalf("damage at byte %d gives %q, %v", at, got, err)
			}
		}
	}
}

func TestDiscardLeavesNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	w, err := sealed.Create(path, format)
	if err != nil {
		t.Fatal(err)
	}
	w.Discard()
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the file is left: %v", err)
	}
}

func FuzzValues(f *testing.F) {
	f.Add(-5, "text", []byte{1, 2, 3, 4, 5, 6, 7, 8, 9})
	f.Fuzz(func(t *testing.T, number int, text string, raw []byte) {
		var values []int32
		for _, b := range raw {
			values = append(values, int32(b)*257)
		}
		data := sealed.AppendLowHalves(sealed.AppendSlice(sealed.AppendString(sealed.AppendInt(nil, number), text), values), values)
		for _, size := range []int{len(data), len(data) - 1, len(data) / 2} {
			d := sealed.NewDecoder(data[:size])
			gotNumber, gotText, whole, halves := d.Int(), d.Text(), sealed.Slice[int32](d, nil), sealed.LowHalves(d, nil)
			same := gotNumber == number && gotText == text && slices.Equal(whole, values) && slices.Equal(halves, values)
			if d.Failed() != (size < len(data)) || !d.Failed() && !same {
				t.Fatalf("%d of %d bytes: failed %v, same %v", size, len(data), d.Failed(), same)
			}
		}
		if got := sealed.Slice[uint64](sealed.NewDecoder(raw), nil); 8*len(got) > len(raw) {
			t.Fatalf("%d bytes hold %d numbers", len(raw), len(got))
		}
	})
}

func TestSkipInts(t *testing.T) {
	values := []int{0, -64, 64, 1 << 20, -1 << 62, 7}
	var data []byte
	for _, value := range values {
		data = sealed.AppendInt(data, value)
	}
	for skipped, want := range values {
		d := sealed.NewDecoder(data)
		d.SkipInts(skipped)
		if got := d.Int(); got != want || d.Failed() {
			t.Errorf("after %d comes %d, and not %d", skipped, got, want)
		}
	}
	d := sealed.NewDecoder(data[:len(data)-2])
	if d.SkipInts(len(values) - 1); !d.Failed() {
		t.Error("a varint that is cut short is skipped")
	}
}

func Example() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	path, format := filepath.Join(dir, "counts.bin"), sealed.Format{Kind: "counts", Version: 1}

	w, _ := sealed.Create(path, format)
	_ = w.Put(0, sealed.AppendSlice(sealed.AppendString(nil, "flood"), []int32{3, 1, 4}))
	_ = w.Close() // also returns the error of any Put

	r, _ := sealed.Open(path, format)
	defer r.Close()
	_ = r.Decode(0, func(d *sealed.Decoder) { fmt.Println(d.Text(), sealed.Slice[int32](d, nil)) })
	// Output: flood [3 1 4]
}

func TestJSON(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	var got []int
	if err := errors.Join(sealed.SaveJSON(path, format, []int{3, 1}), sealed.LoadJSON(path, format, &got)); err != nil || !slices.Equal(got, []int{3, 1}) {
		t.Errorf("read %v, %v", got, err)
	}
	if err := sealed.LoadJSON(path, format, new(string)); !errors.Is(err, sealed.ErrDamaged) {
		t.Errorf("JSON of another shape gives %v", err)
	}
}
