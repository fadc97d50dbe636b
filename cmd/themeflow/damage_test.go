package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

// Every command must either name the damaged file or, if it has no use for the damaged bytes, give its usual answer.
func TestDamagedFiles(t *testing.T) {
	dir := newFixture(t).dir
	succeed(t, "edit", dir, "--rename", "1=First")
	commands := [][]string{{"themes", dir}, {"trends", dir, "--format", "csv"}, {"passages", dir, "--format", "csv"}}
	var usual []string
	for _, command := range commands {
		usual = append(usual, succeed(t, command...).stdout)
	}
	const versionAt = 20
	flip := func(text string, at int) string { return text[:at] + string([]byte{text[at] ^ 0x10}) + text[at+1:] }

	for name, whole := range snapshot(t, filepath.Join(dir, "store")) {
		if strings.HasSuffix(name, ".lock") {
			continue
		}
		path := filepath.Join(dir, "store", name)
		for cause, damaged := range map[string]string{"empty": "", "cut": whole[:len(whole)/2], "long": whole + "x", "newer": flip(whole, versionAt)} {
			save(t, path, damaged)
			mentions := []string{name}
			if cause == "newer" {
				mentions = append(mentions, "newer")
			}
			invoke(t, "themes", dir).refused(t, 1, name)
			invoke(t, "report", dir).refused(t, 1, mentions...)
		}
		for eighth := range 8 {
			save(t, path, flip(whole, len(whole)*eighth/8))
			for i, command := range commands {
				if r := invoke(t, command...); r.status == 0 && r.stdout != usual[i] || r.status != 0 && !strings.Contains(r.stderr, name) {
					t.Errorf("%s with %s altered: status %d: %s", command[0], name, r.status, r.stderr)
				}
			}
		}
		if name != "manifest" {
			must.Succeed(t, os.Remove(path))
			invoke(t, "report", dir).refused(t, 1, name)
		}
		save(t, path, whole)
	}
}

func TestRunRepairsADamagedResult(t *testing.T) {
	f := newFixture(t)
	save(t, filepath.Join(f.dir, "store", "model.bin"), "")
	succeed(t, "run", f.early, "-k", "5", "--by", "month", "-o", f.dir)
	expectSame(t, snapshot(t, shared.dir), snapshot(t, f.dir), "")
}
