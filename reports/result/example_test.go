package result_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/themeflow/themeflow/reports/result"
)

// The whole job, from an archive to a report and a quotation.
func Example() {
	ctx := context.Background()
	out, _ := os.MkdirTemp("", "themeflow")
	defer os.RemoveAll(out)

	var options result.RunOptions
	options.Topics.K = 10
	outcome, err := result.Run(ctx, []string{"../../testdata/sample.jsonl"}, out, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Themes, "themes in", outcome.Articles, "articles")

	r, err := result.Open(ctx, out)
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	for passage, err := range r.Passages(ctx, result.Query{Theme: 1, Limit: 1}) {
		fmt.Println("theme", passage.Theme, "is quoted:", passage.Text != "", err)
	}
	// Output:
	// 10 themes in 643 articles
	// theme 1 is quoted: true <nil>
}
