package dictionary

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestTheChineseDictionaryIsThatOfGse(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/go-ego/gse").Output()
	if err != nil {
		t.Fatal(err)
	}
	var want []byte
	for _, name := range []string{"s_1.txt", "t_1.txt"} {
		words, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "data", "dict", "zh", name))
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, words...)
	}
	if got, err := zstd.DecodeTo(nil, packedChinese); err != nil || !slices.Equal(got, want) {
		t.Errorf("chinese.txt.zst differs from gse's dictionary (%v): run go generate in this package", err)
	}
}
