package commit_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/themeflow/themeflow/internal/commit"
)

func Example() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "commit")
	defer os.RemoveAll(dir)

	change, err := commit.Begin(ctx, dir)
	if err != nil {
		log.Fatal(err)
	}
	defer change.Close()
	err = change.Write("a.csv", func(w io.Writer) error {
		_, err := io.WriteString(w, "x\n1\n")
		return err
	})
	_, missing := os.Stat(filepath.Join(dir, "a.csv"))
	fmt.Println("staged:", err == nil, "in place:", missing == nil)

	_, err = change.Commit(ctx, func(string) bool { return true })
	_, missing = os.Stat(filepath.Join(dir, "a.csv"))
	fmt.Println("committed:", err == nil, "in place:", missing == nil)
	// Output:
	// staged: true in place: false
	// committed: true in place: true
}
