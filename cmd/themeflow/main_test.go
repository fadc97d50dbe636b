package main

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

// asProgram, in the environment, makes the test binary act as themeflow.
const asProgram = "THEMEFLOW_TEST_AS_PROGRAM"

// fixtures is a folder that lasts for all the tests.
var fixtures string

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	var err error
	if fixtures, err = os.MkdirTemp("", "themeflow-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(fixtures)
	m.Run()
}

type reply struct {
	status         int
	stdout, stderr string
}

func invoke(t testing.TB, args ...string) reply {
	var stdout, stderr strings.Builder
	status := execute(t.Context(), append([]string{}, args...), strings.NewReader(""), &stdout, &stderr)
	return reply{status, stdout.String(), stderr.String()}
}

func succeed(t testing.TB, args ...string) reply {
	t.Helper()
	r := invoke(t, args...)
	if r.status != 0 {
		t.Fatalf("%q: status %d: %s", args, r.status, r.stderr)
	}
	return r
}

// refused expects this status, no results, and a message that mentions each word.
func (r reply) refused(t testing.TB, status int, mentions ...string) {
	t.Helper()
	lacks := func(word string) bool { return !strings.Contains(r.stderr, word) }
	if r.status != status || r.stdout != "" || slices.ContainsFunc(mentions, lacks) {
		t.Errorf("got status %d, output %q and message %q; want status %d and a message with %q", r.status, r.stdout, r.stderr, status, mentions)
	}
}

func save(t testing.TB, path, text string) string {
	t.Helper()
	must.Succeed(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func contents(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must.Succeed(t, err)
	return string(data)
}

// A fixture is a result of the sample's first articles, and the files that it and its update read.
type fixture struct{ early, all, dir string }

var (
	shared     fixture
	makeShared sync.Once
)

const earlyArticles, allArticles = 150, 200

// newFixture gives a copy of the result that the test may change.
func newFixture(t testing.TB) fixture {
	t.Helper()
	makeShared.Do(func() {
		lines := slices.Collect(strings.Lines(contents(t, "../../testdata/sample.jsonl")))
		shared.early = save(t, filepath.Join(fixtures, "early.jsonl"), strings.Join(lines[:earlyArticles], ""))
		shared.all = save(t, filepath.Join(fixtures, "all.jsonl"), strings.Join(lines[:allArticles], ""))
		shared.dir = filepath.Join(fixtures, "out")
		succeed(t, "run", shared.early, "-k", "5", "--by", "month", "-o", shared.dir)
	})
	return fixture{shared.early, shared.all, copyFolder(t, shared.dir)}
}

func copyFolder(t testing.TB, dir string) string {
	t.Helper()
	copied := filepath.Join(t.TempDir(), "out")
	must.Succeed(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// snapshot reads every file below dir.
func snapshot(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must.Succeed(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = contents(t, dir, name)
		}
		return err
	}))
	return files
}

// differing names the files with this suffix that two snapshots do not share.
func differing(a, b map[string]string, suffix string) (names []string) {
	for _, files := range []map[string]string{a, b} {
		for name := range files {
			textA, inA := a[name]
			textB, inB := b[name]
			if strings.HasSuffix(name, suffix) && (textA != textB || inA != inB) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func expectSame(t testing.TB, a, b map[string]string, suffix string) {
	t.Helper()
	if names := differing(a, b, suffix); len(names) > 0 {
		t.Errorf("these files differ: %v", names)
	}
}

type csvRow map[string]string

func (r csvRow) number(t testing.TB, column string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		t.Fatal(fmt.Errorf("column %s: %w", column, err))
	}
	return x
}

func csvRows(t testing.TB, dir, name string) (rows []csvRow) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(contents(t, dir, name))).ReadAll()
	must.Succeed(t, err)
	for _, record := range records[1:] {
		row := csvRow{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}
