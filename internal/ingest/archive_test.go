package ingest_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/language/dictionary"
	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/sealed"
)

// varied spans several batches, blocks and pages, with titles, fields, phrases and duplicates.
func varied() []corpus.Article {
	articles := newspaper(1600, every(7, "Then * met the Sónar Straße club."))
	for i := range articles {
		if i%3 == 0 {
			articles[i].Title = "Über " + madeUp(i)
			articles[i].Fields = []corpus.Field{{Name: "Outlet", Value: []string{"Post", "Echo"}[i%2]}}
		}
		if i%50 == 49 {
			articles[i].Text = articles[i-30].Text
		}
	}
	return articles
}

func TestAReopenedArchiveGivesBackEveryArticleAndWord(t *testing.T) {
	articles, dir := varied(), t.TempDir()
	must.Succeed(t, buildWith(t, articles, ingest.Input{Dir: dir}, ingest.Options{}).Close())
	if files := must.Get(os.ReadDir(dir)); len(files) != 1 || files[0].Name() != corpus.FileName {
		t.Errorf("the folder holds %v", files)
	}
	a := must.Get(corpus.Open(dir, dictionary.For))
	defer a.Close()
	if a.Blocks() < 3 || !reflect.DeepEqual(allArticles(a), articles) {
		t.Fatalf("the articles of %d blocks differ from the input", a.Blocks())
	}
	v, infos := must.Get(a.Vocabulary()), must.Get(a.Infos())
	counts, total := make([]int64, v.Len()), int64(0)
	for i, words := range allWords(a) {
		total += int64(infos[i].Words)
		for _, term := range words.Terms {
			if term >= 0 {
				counts[term]++
			}
		}
		if i%37 == 0 {
			checkArticle(t, a, i, articles[i], words)
		}
	}
	for term, count := range counts {
		if count == 0 || count != v.Count(int32(term)) || term > 0 && count > counts[term-1] {
			t.Fatalf("term %d has %d uses, and the count %d", term, count, v.Count(int32(term)))
		}
	}
	if s := a.Summary(); s.Words != total || s.First != articles[0].Date || s.Last != articles[len(articles)-1].Date || s.Language != "en" || len(s.Warnings) > 0 {
		t.Errorf("summary %+v, with %d words", s, total)
	}
	values, ofArticle, err := a.Column("outlet")
	if err != nil || !slices.Equal(values, []string{"", "Echo", "Post"}) || !slices.Equal(ofArticle[:4], []int32{2, 0, 0, 1}) {
		t.Errorf("the column has %q, %v", values, err)
	}
	if _, _, err := a.Column("party"); err == nil || !strings.Contains(err.Error(), "Outlet") {
		t.Errorf("a missing column gives %v", err)
	}
	if _, err := a.Article(a.Len()); err == nil {
		t.Error("there is an article past the last")
	}
}

func checkArticle(t *testing.T, a *corpus.Archive, i int, want corpus.Article, words corpus.Words) {
	t.Helper()
	if found, ok, err := a.Find(want.ID); found != i || !ok || err != nil || !reflect.DeepEqual(must.Get(a.Article(i)), want) {
		t.Fatalf("article %d is found as %d, or differs", i, found)
	}
	v, places, content := must.Get(a.Vocabulary()), must.Get(a.Places(i)), []rune(want.Content())
	if len(places) != len(words.Terms) {
		t.Fatalf("article %d has %d places for %d words", i, len(places), len(words.Terms))
	}
	for at, term := range words.Terms {
		if term >= 0 {
			quoted := string(content[places[at].Start:places[at+len(v.Parts(term))-1].End])
			if found, _ := v.Lookup(quoted); found != term {
				t.Fatalf("article %d has %q where its term is %q", i, quoted, v.Word(term))
			}
		}
	}
	for _, s := range words.Sentences {
		if quoted := string(content[s.Start:s.End]); s.Start != places[s.FirstWord].Start || quoted != want.Title && !strings.HasSuffix(quoted, ".") {
			t.Fatalf("article %d has the sentence %q", i, quoted)
		}
	}
}

func TestTheFileIsTheSameOnAnyNumberOfThreads(t *testing.T) {
	defer parallel.SetWorkers(parallel.Workers())
	var files [][]byte
	for _, threads := range []int{1, 5} {
		parallel.SetWorkers(threads)
		dir := t.TempDir()
		buildWith(t, varied(), ingest.Input{Dir: dir}, ingest.Options{})
		files = append(files, must.Get(os.ReadFile(filepath.Join(dir, corpus.FileName))))
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the files differ")
	}
}

func TestTheArchiveDependsOnNeitherOrderNorFormat(t *testing.T) {
	articles := varied()
	for i := range articles {
		articles[i] = corpus.Article{Date: articles[i/200].Date, Text: articles[i].Text}
	}
	want := contentsOf(build(t, articles, ingest.Options{}))
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(articles), func(i, j int) { articles[i], articles[j] = articles[j], articles[i] })
	expectContents(t, build(t, articles, ingest.Options{}), want)
	expectContents(t, read(t, slices.Concat(saveArticles(t, articles[900:]), saveArticles(t, articles[:900])), ingest.Options{}), want)
}

// Each page of the shuffled input has articles of nearly all eight blocks, so its texts are sorted on disk.
func TestScatteredDatesGiveTheSameArchive(t *testing.T) {
	articles := newspaper(4200, nil)
	want := contentsOf(build(t, articles, ingest.Options{}))
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(articles), func(i, j int) { articles[i], articles[j] = articles[j], articles[i] })
	expectContents(t, build(t, articles, ingest.Options{}), want)
}

func TestMoreTermsThanTwoBytesHold(t *testing.T) {
	var text strings.Builder
	const terms = 70_000
	for i := range terms {
		fmt.Fprintf(&text, "w%dk ", i)
	}
	a := build(t, []corpus.Article{{Date: calendar.Date{Year: 2000}, Text: text.String()}}, ingest.Options{Language: "none", MaxTerms: terms})
	if got := shown(a, allWords(a)[0].Terms); got != strings.ReplaceAll(strings.TrimSpace(text.String()), " ", "|") {
		t.Errorf("the words come back as %.60s", got)
	}
}

func TestAFailedReadLeavesNothing(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ctx, cancel := context.WithCancel(t.Context())
	articles := func(yield func(corpus.Article) bool) {
		for all := newspaper(10, nil); yield(all[0]); {
			cancel()
		}
	}
	for _, dir := range []string{"", temporary} {
		if _, err := ingest.Build(ctx, ingest.Input{Articles: ingest.Sequence(articles), Dir: dir}, ingest.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled read gives %v", err)
		}
	}
	must.Succeed(t, build(t, newspaper(3, nil), ingest.Options{}).Close())
	if left := must.Get(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func readEverything(dir string) error {
	a, err := corpus.Open(dir, dictionary.For)
	if err != nil {
		return err
	}
	defer a.Close()
	_, infosErr := a.Infos()
	_, vocabularyErr := a.Vocabulary()
	_, skippedErr := a.Skipped()
	_, _, findErr := a.Find("n1")
	_, articlesErr := a.ReadArticles(0)
	return errors.Join(infosErr, vocabularyErr, skippedErr, findErr, articlesErr, a.ReadWords(0, &corpus.Block{}), a.ReadTerms(0, &corpus.Block{}))
}

// FuzzSections puts other bytes, with a sound checksum, in the place of one section.
func FuzzSections(f *testing.F) {
	dir, format := f.TempDir(), sealed.Format{Kind: "archive", Version: 3}
	buildWith(f, newspaper(3, nil), ingest.Input{Dir: dir}, ingest.Options{})
	sound := must.Get(sealed.Open(filepath.Join(dir, corpus.FileName), format))
	defer sound.Close()
	const sections = 12
	for number := range sections {
		data := must.Get(sound.Section(number, nil))
		f.Add(uint8(number), data[:len(data)/2])
		f.Add(uint8(number), []byte{0})
	}
	f.Fuzz(func(t *testing.T, replaced uint8, data []byte) {
		dir := t.TempDir()
		w := must.Get(sealed.Create(filepath.Join(dir, corpus.FileName), format))
		for number := range sections {
			must.Succeed(t, w.Put(number, must.Get(sound.Section(number, nil))))
		}
		must.Succeed(t, errors.Join(w.Put(int(replaced%sections), data), w.Close()))
		if err := readEverything(dir); err != nil && !errors.Is(err, sealed.ErrDamaged) {
			t.Error(err)
		}
	})
}
