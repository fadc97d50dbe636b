package story

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the sample again")

func TestCommittedFiles(t *testing.T) {
	articles, truth := Generate(SampleSeed)
	var lines bytes.Buffer
	if err := WriteArticles(&lines, articles); err != nil {
		t.Fatal(err)
	}
	answer, err := json.Marshal(truth)
	if err != nil {
		t.Fatal(err)
	}
	answer = append(bytes.ReplaceAll(answer, []byte("},{"), []byte("},\n{")), '\n')
	for path, want := range map[string][]byte{"../../testdata/sample.jsonl": lines.Bytes(), "../../testdata/sample-truth.json": answer} {
		if *update {
			if err := os.WriteFile(path, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is not what the generator writes (%v): run go generate ./internal/story", path, err)
		}
	}
}

func TestTruthDescribesTheText(t *testing.T) {
	articles, truth := Generate(SampleSeed)
	content := map[string][]rune{}
	for _, article := range articles {
		content[article.ID] = []rune(article.Title + "\n\n" + article.Text)
		if strings.ContainsAny(string(content[article.ID]), "{}<>|") {
			t.Errorf("%s holds an unfilled pattern", article.ID)
		}
	}
	longWord := regexp.MustCompile(`[a-z]{4,}`)
	counts, everywhere := map[string]map[string]int{}, map[string]int{}
	for _, theme := range truth.Themes {
		counts[theme.Name] = map[string]int{}
	}
	for _, passage := range truth.Passages {
		quote := string(content[passage.ID][passage.Start:passage.End])
		if !strings.HasSuffix(quote, ".") || quote[0] < 'A' || quote[0] > 'Z' {
			t.Errorf("not whole sentences: %q", quote)
		}
		for _, word := range longWord.FindAllString(strings.ToLower(quote), -1) {
			counts[passage.Theme][word]++
			everywhere[word]++
		}
	}
	for _, theme := range truth.Themes {
		own := 0
		for word, count := range counts[theme.Name] {
			if count == everywhere[word] && count >= 3 {
				own++
			}
		}
		if own < 80 {
			t.Errorf("%s has only %d words of its own", theme.Name, own)
		}
		for _, word := range theme.Words {
			if count := counts[theme.Name][word]; count < 15 || 2*count <= everywhere[word] {
				t.Errorf("%s has %d of the %d uses of %q", theme.Name, count, everywhere[word], word)
			}
		}
	}
}

func ExampleGenerate() {
	_, truth := Generate(SampleSeed)
	fmt.Println(truth.Themes[1].Name, "peaks in", truth.Themes[1].Peak)
	// Output: flood peaks in 2011-03
}
