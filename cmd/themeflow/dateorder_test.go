//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

func TestUpdateRemembersTheOrderOfDayAndMonth(t *testing.T) {
	folder := t.TempDir()
	table := "date,text\n"
	for day, line := range slices.Collect(strings.Lines(contents(t, "../../testdata/sample.jsonl")))[:28] {
		var article struct{ Text string }
		must.Succeed(t, json.Unmarshal([]byte(line), &article))
		table += fmt.Sprintf("%02d/01/2011,\"%s\"\n", day+1, strings.ReplaceAll(article.Text, `"`, `""`))
	}
	out := filepath.Join(folder, "out")
	if r := launch(t, "", "run", save(t, filepath.Join(folder, "january.csv"), table), "-k", "2", "-o", out).wait(); r.status != 0 {
		t.Fatal(r.stderr)
	}
	for _, c := range []struct{ name, rows, last string }{
		{"february.csv", "03/02/2011,The river rose.\n04/02/2011,The river fell.\n", "2011-02-04"},
		{"march.csv", "01/03/2011,The ferry sailed.\n", "2011-03-01"},
	} {
		if r := launch(t, "", "update", out, save(t, filepath.Join(folder, c.name), "Date,text\n"+c.rows)).wait(); !strings.Contains(r.stdout, "to "+c.last) {
			t.Errorf("%s: got %+v, want the last date %s", c.name, r, c.last)
		}
	}
	american := save(t, filepath.Join(folder, "june.csv"), "date,text\n06/01/2011,The sun shone.\n06/02/2011,It rained.\n06/03/2011,It cleared.\n")
	launch(t, "", "update", out, american).wait().refused(t, 1, "june.csv", "--date-order")
}
