package source_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source"
)

func Example() {
	table := "Headline;Datum;Body\nFlood;25.03.2020;The river rose.\nAid;03.04.2020;Help came.\n"
	reader, _ := source.Open(context.Background(), source.Input{Paths: []string{"-"}}, source.Options{Stdin: strings.NewReader(table)})
	var titles []string
	var raw []source.RawDate
	for batch, err := range reader.Batches() {
		if err != nil {
			fmt.Println(err)
		}
		articles, _, _ := batch.Parse()
		for _, article := range articles {
			titles, raw = append(titles, article.Title), append(raw, article.Date)
		}
	}
	dates, _, _ := reader.Dates(raw)
	fmt.Println(titles, dates)
	// Output: [Flood Aid] [2020-03-25 2020-04-03]
}

type result struct {
	*source.Reader
	articles []source.Article
	dates    []calendar.Date
	skipped  []source.Skipped
}

func readAll(ctx context.Context, o source.Options, inputs ...string) (r result, err error) {
	if r.Reader, err = source.Open(ctx, source.Input{Paths: inputs}, o); err != nil {
		return r, err
	}
	var raw []source.RawDate
	err = parallel.Stream(ctx, r.Batches(), func(_ int, batch source.Batch) (part result, err error) {
		part.articles, part.skipped, err = batch.Parse()
		return part, err
	}, func(part result) error {
		r.articles, r.skipped = append(r.articles, part.articles...), append(r.skipped, part.skipped...)
		for _, article := range part.articles {
			raw = append(raw, article.Date)
		}
		return nil
	})
	if err == nil {
		r.dates, _, err = r.Dates(raw)
	}
	return r, err
}

// String has a line for each article, skipped record and warning.
func (r result) String() string {
	var lines []string
	for i, a := range r.articles {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s", a.ID, r.dates[i], a.Title, a.Text))
	}
	for _, s := range r.skipped {
		lines = append(lines, fmt.Sprintf("skipped %s:%d %s", s.File, s.Record, s.Reason))
	}
	return filepath.ToSlash(strings.Join(append(lines, reason.Details(r.Warnings())...), "\n"))
}

type files = map[string]string

// inFolder moves to a new folder that holds the files.
func inFolder(t testing.TB, contents files) {
	t.Chdir(t.TempDir())
	for name, content := range contents {
		must.Succeed(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must.Succeed(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

// outcome reads the inputs, or else every file by name, and gives the result or the error.
func outcome(t *testing.T, contents files, o source.Options, inputs ...string) string {
	t.Helper()
	inFolder(t, contents)
	if inputs == nil {
		inputs = slices.Sorted(maps.Keys(contents))
	}
	r, err := readAll(t.Context(), o, inputs...)
	if err != nil {
		return "error: " + filepath.ToSlash(err.Error())
	}
	records := 0
	for _, file := range r.Files() {
		records += file.Records
	}
	for _, s := range r.skipped {
		if !slices.ContainsFunc(r.Files(), func(f source.File) bool { return f.Path == s.File }) {
			records++ // a file that was passed over
		}
	}
	if records != len(r.articles)+len(r.skipped) {
		t.Errorf("%d records gave %d articles and %d skipped", records, len(r.articles), len(r.skipped))
	}
	return r.String()
}

// matches allows "…" in want to stand for anything.
func matches(got, want string) bool {
	pieces := strings.Split(want, "…")
	rest, ok := strings.CutPrefix(got, pieces[0])
	for _, piece := range pieces[1:] {
		var found bool
		_, rest, found = strings.Cut(rest, piece)
		ok = ok && found
	}
	return ok && (rest == "" || strings.HasSuffix(want, "…"))
}

func packed(t testing.TB, open func(io.Writer) io.WriteCloser, content string) string {
	var data bytes.Buffer
	w := open(&data)
	_, err := io.WriteString(w, content)
	must.Succeed(t, errors.Join(err, w.Close()))
	return data.String()
}

func asGzip(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }

func asZstd(w io.Writer) io.WriteCloser {
	encoder, _ := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest))
	return encoder
}

func zipped(t testing.TB, contents files) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range contents {
		w, err := archive.Create(name)
		must.Succeed(t, err)
		_, err = io.WriteString(w, content)
		must.Succeed(t, err)
	}
	must.Succeed(t, archive.Close())
	return data.String()
}

const (
	cleanTable = "id,date,title,text\n1,2020-03-04,Flood,\"The river rose, fast\"\n2,2020-03-25,Aid,Help came to the café\n"
	clean      = "1|2020-03-04|Flood|The river rose, fast\n2|2020-03-25|Aid|Help came to the café"
)

func TestWaysOfSavingGiveOneResult(t *testing.T) {
	tabs := "ID\tDATE\tTITLE\tTEXT\r\n1\t3/4/2020\tFlood\tThe river rose, fast\r\n2\t3/25/2020\tAid\tHelp came to the café\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabs)
	first, second := `{"id":1,"date":"2020-03-04","title":"Flood","text":"The river rose, fast"}`, `{"id":2,"date":"2020-03-25","title":"Aid","text":"Help came to the caf\u00e9"}`
	for name, content := range (files{
		"plain.csv":   cleanTable,
		"bom.csv":     "\ufeff" + cleanTable,
		"mac.csv":     strings.ReplaceAll(cleanTable, "\n", "\r"),
		"joined.csv":  strings.Replace(cleanTable, "\n2,", "\n\ufeffid,date,title,text\n2,", 1),
		"titled.csv":  "sep=;\nOur archive;;;\nDate:;2024-01-01;;\n;;;\n Id ;Datum;Titel;Text\n1;04.03.2020;Flood;The river rose, fast\n\n;;;\n2;25.03.2020;Aid;Help came to the café;\n",
		"parts.csv":   "id,Day,Month,Year,Date accessed,headline,body\n1,4,Mar,2020,2024-01-01,Flood,\"The river rose, fast\"\n2,25,3,2020,2024-01-01,Aid,Help came to the café",
		"spaced.csv":  "id, date, title, text\n1, 43894, \"Flood\", \"The river rose, fast\"\n2, 43915, \"Aid\", \"Help came to the café\"\n",
		"unicode.txt": wide,
		"a.csv.gz":    packed(t, asGzip, cleanTable),
		"a.tsv.zst":   packed(t, asZstd, tabs),
		"a.zip":       zipped(t, files{"__MACOSX/._a.csv": "\x00", "inner.zip": zipped(t, files{"../a.csv": cleanTable})}),
		"a.jsonl":     first + "\r\n\r\n" + second,
		"lines.json":  first + "\n" + second,
		"joined.json": "[" + first + "]" + second,
		"nan.json":    "[" + strings.Replace(first, "{", `{"score":NaN,"most":-Infinity,`, 1) + "," + second + "]",
		"keyed.json":  `{"a":` + first + `,"b":` + second + `}`,
		"reply":       `{"title":"A search","facets":[{"name":"x"}],"data":{"children":[{"data":` + first + `},{"data":` + second + `}]},"next":null}`,
		"pandas.json": `{"id":{"0":1,"1":2},"date":{"0":1583280000000,"1":1585094400000},"title":{"0":"Flood","1":"Aid"},"text":{"0":"The river rose, fast","1":"Help came to the café"}}`,
		"nested.json": `{"id":{"0":1,"1":2},"date":{"0":"2020-03-04","1":"2020-03-25"},"headline":{"0":{"main":"Flood"},"1":{"main":"Aid"}},"text":{"0":"The river rose, fast","1":"Help came to the café"}}`,
		"split.json":  `{"columns":["id","date","title","text"],"index":[5,9],"data":[[1,"2020-03-04","Flood","The river rose, fast"],[2,"2020-03-25","Aid","Help came to the café"]]}`,
		"mixed.jsonl": first + "\n" + strings.NewReplacer(`"text"`, `"body"`, `"date"`, `"published"`).Replace(second),
	}) {
		if got := outcome(t, files{name: content}, source.Options{}); got != clean {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	if got := outcome(t, files{"a.csv": strings.Replace(cleanTable, "é", "\xe9", 1)}, source.Options{Encoding: "Latin-1"}); got != clean {
		t.Error(got)
	}
}

type example struct {
	name     string
	contents files
	options  source.Options
	inputs   []string
	want     string
}

func run(t *testing.T, examples []example) {
	for _, e := range examples {
		if got := outcome(t, e.contents, e.options, e.inputs...); !matches(got, e.want) {
			t.Errorf("%s: got\n%.700s\nwant\n%s", e.name, got, e.want)
		}
	}
}

func TestRecords(t *testing.T) {
	run(t, []example{
		{name: "exact values", contents: files{"a.jsonl": `{"id":12345678901234567890,"date":2020,"title":" A\u0301 ","text":"a\r\n\ud800 b "}`}, want: "12345678901234567890|2020| A\u0301 |a\r\n\ufffd b "},
		{name: "line ends in cells", contents: files{"a.csv": "id,date,text\r\n007,2020,\"a\r\nb\"\r\n"}, want: "007|2020||a\r\nb"},
		{name: "bad lines", contents: files{"a.jsonl": "{\"date\":\"2020\",\"text\":\"a\n{\"date\":\"2020\",\"text\":\"b\"}\n[1]\n{\"date\":\"soon\",\"text\":\"c\"}\n{\"date\":\"2020\",\"text\":\" \"}\n{\"text\":\"d\"}"},
			want: "|2020||b\nskipped a.jsonl:1 not a valid JSON object\nskipped a.jsonl:3 not a valid JSON object\nskipped a.jsonl:4 the date \"soon\" is not understood\nskipped a.jsonl:5 no text\nskipped a.jsonl:6 no date"},
		{name: "bad rows", contents: files{"a.csv": "date,text\n2020,a, b\n2021,\"open\n2022,\"c\"\n2023,5\" nails\n"}, want: "|2022||c\n|2023||5\" nails\nskipped a.csv:1 the row has 3 cells…\nskipped a.csv:2 a quote is opened and not closed"},
		{name: "stray quotes in TSV", contents: files{"a.tsv": "date\ttext\n2020\t\"We will\n2021\t\"Yes\" he said\n2022\t\"And\n2023\tnot\"\n"}, want: "|2020||\"We will\n|2021||\"Yes\" he said\n|2022||\"And\n|2023||not\""},
		{name: "R's table", contents: files{"a.csv": `"date","text"` + "\n" + `"1",2020,"a \"b\", c"` + "\n" + `"2",2021,"d"` + "\n" + `"3",2022,"e"`}, want: "|2020||a \"b\", c\n|2021||d\n|2022||e"},
		{name: "no header", contents: files{"a.csv": "7,2020-03-04,the river rose fast\n8,2020-03-05,help came to town\n"}, want: "|2020-03-04||the river rose fast\n|2020-03-05||help came to town"},
		{name: "by content", contents: files{"a.csv": "wer,wann,was\nAnn Lee,4 March 2020,the river rose fast\n"}, want: "|2020-03-04||the river rose fast"},
		{name: "comments are no articles", contents: files{"a.json": `{"date":"2020","text":"the river rose","comments":[{"date":"2021","text":"oh dear me"}]}`}, want: "|2020||the river rose"},
		{name: "inverted abstract", contents: files{"a.json": `{"results":[{"publication_year":2020,"title":"T","abstract_inverted_index":{"the":[0,2],"end":[1,3]}}]}`}, want: "|2020|T|the end the end"},
		{name: "named columns", contents: files{"a.json": `{"A":{"b":"one"},"text":"no","c":"two","y":2020,"m":3}`}, options: source.Options{Text: []string{"C", "a.b"}, Date: "y,m"}, want: "|2020-03||two\n\none"},
		{name: "Scopus", contents: files{"a.csv": "Title,Year,Conference date,Abstract,References,EID\nT,2020,3 May 2019,[No abstract available],a b c d e f g h i j k l,e1\nU,2021,,Tool© works well. © 2021 A Press.,a b,e2\n"}, want: "e1|2020|T|\ne2|2021|U|Tool© works well."},
		{name: "Web of Science", contents: files{"a.txt": "PT\tTI\tAB\tPD\tPY\tUT\nJ\t\"T\"\t\"a\tNOV-DEC\t2020\tW1\t\nJ\tU\tb\"\tFAL\t2021\tW2\t\n"}, want: "W1|2020-11|\"T\"|\"a\nW2|2021|U|b\""},
		{name: "RIS without a first tag", contents: files{"a.ris": "TY  - JOUR\nTI  - T\nY1  - 2020//\nDA  - 2023/01/02\nER  -\n\nTI  - U\nPY  - 2021\nER  -\n"}, want: "|2020|T|\n|2021|U|"},
		{name: "Factiva with codes", contents: files{"a.html": `<div class="article deArticle"><table><tr><td class="index"><b>HD</b>&nbsp;</td><td>T</td></tr><tr><td class="index">PD</td><td>4 März 2020</td></tr><tr><td class="index">LP</td><td><p>a</p></td></tr><tr><td class="index">TD</td><td><p>b</p></td></tr></table></div>`}, want: "|2020-03-04|T|a\n\nb"},
		{name: "web page", contents: files{"a.html": `<title>Flood hits | The Post</title><script type="application/ld+json">{"datePublished":"2020-03-04T23:00:00-08:00"}</script><nav>Home</nav><article><h1>Flood hits</h1><p>The river rose &amp; fell.</p></article><footer>Contact <time>2024-01-01</time></footer>`}, want: "a.html|2020-03-04|Flood hits|The river rose & fell."},
	})
}

func TestFieldsThatComeLate(t *testing.T) {
	const long = "the river rose and the town was under water for many days"
	filler := `,"n":"` + strings.Repeat("0", 2000) + "\"}\n"
	for early, late := range map[string]string{`{"date":2019,"title":"T"`: "text", `{"date":2018,"title":"T"`: "rede", `{"title":"T","text":"a b"`: "text", `{"date":2019`: "body"} {
		got := outcome(t, files{"a.jsonl": strings.Repeat(early+filler, 600) + `{"id":"z","date":2020,"title":"U","` + late + `":"` + long + `"}`}, source.Options{})
		if !strings.Contains(got, "z|2020|U|"+long) {
			t.Errorf("%s after %s: …%s", late, early, got[max(0, len(got)-200):])
		}
	}
}

func TestFolders(t *testing.T) {
	documents := files{"in/2020/03/a.txt": "Rain, then text, fell", "in/2019-05-06 b.md": "# B\n\nSun", "in/c.txt": "Snow", "in/._c.txt": "\x00", "in/.git/2020.txt": "x", "in/p.png": "x",
		"in/new/store/write.lock": "", "in/new/store/staged/articles.csv": cleanTable, "in/out/run.json": "{}", "in/out/themes.csv": "theme", "in/out/articles.csv": cleanTable, "meta.csv": "Date,Document,Title,party\n25/12/2001,C.txt,Winter,red\n1/2/2002,2020/03/a,,blue\n2003,gone.txt,,\n"}
	run(t, []example{
		{name: "folder", contents: documents, inputs: []string{"in", "in/c.txt"}, want: "2019-05-06 b.md|2019-05-06|B|Sun\n2020/03/a.txt|2020-03||Rain, then text, fell\nskipped in/c.txt:1 no date in the document…\npassed over…in/p.png\nno article came from in/c.txt…"},
		{name: "glob", contents: documents, inputs: []string{"in/**/a*.*"}, want: "2020/03/a.txt|2020-03||Rain, then text, fell"},
		{name: "metadata", contents: documents, inputs: []string{"in"}, options: source.Options{Metadata: "meta.csv"}, want: "2019-05-06 b.md|2019-05-06|B|Sun\n2020/03/a.txt|2002-02-01||Rain, then text, fell\nc.txt|2001-12-25|Winter|Snow\n…no row for in/2019-05-06 b.md\n…not in the input: gone.txt"},
		{name: "a result as input", contents: documents, inputs: []string{"in/out"}, want: "error: in/out: this is a result folder of themeflow…"},
		{name: "the input as output", contents: files{"in/a.csv": cleanTable, "in/store/write.lock": ""}, inputs: []string{"in"}, want: "error: in: the result is to go in this folder too…"},
		{name: "a folder of articles as output", contents: files{"in/a.csv": cleanTable, "in/sub/b.csv": cleanTable, "in/sub/store/write.lock": ""}, inputs: []string{"in"}, want: "error: in/sub: the result is to go in this folder too…"},
		{name: "a glob's folder as output", contents: files{"in/a.csv": cleanTable, "in/store/write.lock": ""}, inputs: []string{"in/*.csv"}, want: "error: in: the result is to go in this folder too…"},
		{name: "a folder in a glob as output", contents: files{"in/a.csv": cleanTable, "in/sub/b.csv": cleanTable, "in/sub/store/write.lock": ""}, inputs: []string{"in/**/*.csv"}, want: "error: in/sub: the result is to go in this folder too…"},
		{name: "a glob over a result's tables", contents: documents, inputs: []string{"in/out/*.csv"}, want: "error: in/out: this is a result folder of themeflow…"},
		{name: "a failed download", contents: files{"in/a.csv": cleanTable, "in/2020.pdf": "<html><p>Please sign in.</p>"}, inputs: []string{"in"}, want: clean + "\nskipped in/2020.pdf:1 this is no .pdf file…"},
		{name: "a partitioned table", contents: files{"in/year=2020/month=3/a.csv": "text\nthe river rose\n", "in/year=2020/month=11/a.csv": "text\nthe river fell\n", "in/_SUCCESS": ""}, inputs: []string{"in"}, want: "|2020-11||the river fell\n|2020-03||the river rose"},
		{name: "a tar archive", contents: files{"a.tar": "a.csv" + strings.Repeat("\x00", 252) + "ustar\x0000"}, want: "error: a.tar: tar, 7z and RAR archives are not read…"},
		{name: "RIS from a word processor", contents: files{"a.ris": "TY  – JOUR\nPY  - 2020\nAB  – Rain – and sun\nER  – \n"}, want: "|2020||Rain – and sun"},
		{name: "a stray table", contents: files{"in/a.csv": cleanTable, "in/codes.csv": "code,n\nx,1\ny,2\n", "in/z.docx": "PK\x03\x04"}, inputs: []string{"in"}, want: clean + "\nskipped in/codes.csv:1 no text\nskipped in/codes.csv:2 no text\nskipped in/z.docx:1 the file is damaged…no text column…"},
		{name: "a flag for one of two tables", contents: files{"a.csv": "date,text,lede\n2020,no,the river rose\n", "b.csv": cleanTable}, options: source.Options{Text: []string{"lede"}}, want: "|2020||the river rose\n" + clean + "\nno column \"lede\" is in b.csv…"},
		{name: "tabs in prose", contents: files{"2020.txt": "\tIt rose.\tFast.\n\tIt fell.\tSlowly.\n"}, want: "2020.txt|2020||\tIt rose.\tFast.\n\tIt fell.\tSlowly.\n"},
		{name: "a table a day", contents: files{"2020-03-04.csv": "text\nthe river rose\nit fell\n", "2020-03-05.csv": "text\nhelp came\n"}, want: "|2020-03-04||the river rose\n|2020-03-04||it fell\n|2020-03-05||help came\nno date column is in 2020-03-04.csv…"},
	})
}

func TestBadInput(t *testing.T) {
	compressed := packed(t, asGzip, cleanTable)
	run(t, []example{
		{name: "missing", inputs: []string{"a.csv"}, want: "error: a.csv: no such file or folder…"},
		{name: "empty", contents: files{"a.jsonl": "\n"}, want: "error: a.jsonl: the input is empty…"},
		{name: "header only", contents: files{"a.csv": "date,text\n"}, want: "error: a.csv: the input is empty…"},
		{name: "no date", contents: files{"a.csv": "text,scraped_at\nthe river rose,2024-01-01\n"}, want: "error: a.csv: no date column: its columns are text, scraped_at"},
		{name: "no text", contents: files{"a.jsonl": `{"date":"2020","n":3}`}, want: "error: a.jsonl: no text column: its columns are date, n"},
		{name: "text without words", contents: files{"a.csv": "date,text\n2020,12 34\n2021,...\n"}, want: `error: a.csv: too few words are in the column "text" to take it for the text…`},
		{name: "wrong text", contents: files{"a.csv": cleanTable}, options: source.Options{Text: []string{"bdy"}}, want: `error: a.csv: no column "bdy", which is named for the text: its columns are id, date, title, text`},
		{name: "wrong title", contents: files{"a.csv": cleanTable}, options: source.Options{Title: "hed"}, want: `error: no column "hed", which is named for the title…id, date, title, text`},
		{name: "no usable date", contents: files{"a.csv": "date,text\nsoon,a b\n"}, want: `error: no record could be used: a.csv: the date "soon" is not understood…`},
		{name: "ambiguous dates", contents: files{"a.csv": "date,text\n1/2/2020,a b\n"}, want: "error: a.csv, column \"date\": day and month cannot be told apart…dmy or mdy"},
		{name: "not UTF-8", contents: files{"a.csv": cleanTable + strings.Repeat("3,2020,a,b\n", 60000) + "4,2020,a,caf\xe9\n"}, want: "error: a.csv: line 60004: the bytes are not UTF-8"},
		{name: "wrong encoding", contents: files{"a.csv": "date,text\n2020,\x81\n"}, options: source.Options{Encoding: "shift_jis"}, want: "error: a.csv: line 2: the bytes do not fit…"},
		{name: "UTF-16 unmarked", contents: files{"a.csv": "d\x00a\x00t\x00e\x00"}, want: "error: …not text in a known format"},
		{name: "gzip cut short", contents: files{"a.csv.gz": compressed[:len(compressed)-9]}, want: "error: a.csv.gz: the compressed data is damaged or cut short…"},
		{name: "a comment in JSON", contents: files{"a.json": "// a note\n" + `{"date":[2020,2021],"text":["a","b"]}`}, want: "error: a.json: line 1: the JSON is broken…"},
		{name: "array cut short", contents: files{"a.json": `[{"date":"2020","text":"a"},`}, want: "error: a.json: the JSON is broken or cut short…"},
		{name: "nesting", contents: files{"a.jsonl": "{}\n" + strings.Repeat(`{"a":`, 101)}, want: "error: a.jsonl: line 2: …limit of 100 levels"},
		{name: "columns", contents: files{"a.csv": cleanTable + strings.Repeat(",", 30000)}, want: "error: …limit of 20000"},
		{name: "expansion", contents: files{"a.jsonl.zst": packed(t, asZstd, strings.Repeat(strings.Repeat(" ", 1<<16)+"\n", 1100))}, want: "error: a.jsonl.zst: the data decompresses past the limit…"},
		{name: "zip in zip", contents: files{"a.zip": zipped(t, files{"b.zip": zipped(t, files{"c.zip": zipped(t, files{"d.zip": zipped(t, nil)})})})}, want: "error: …limit of 3 levels…"},
	})
}

func TestFilesAndFields(t *testing.T) {
	content := packed(t, asGzip, `{"Body":"a b","year":2020,"tags":["x","y"],"by":{"name":"Ann"},"n":null}`)
	inFolder(t, files{"a.jsonl.gz": content})
	r, err := readAll(t.Context(), source.Options{}, "a.jsonl.gz")
	must.Succeed(t, err)
	want := fmt.Sprintf("[{a.jsonl.gz JSON Lines %d %016x 1 {[Body] year  } }] [{tags x; y} {by.name Ann} {n }]", len(content), xxhash.Sum64String(content))
	if got := fmt.Sprint(r.Files(), r.articles[0].Fields); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := readAll(ctx, source.Options{}, "a.jsonl.gz"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled read gave %v", err)
	}
}

func TestRows(t *testing.T) {
	inFolder(t, files{"a.csv": "A sheet, for you\n\nItem;Theme\n1;caf\xe9\n"})
	rows, err := source.Rows("a.csv", "item")
	if got := fmt.Sprintf("%q", rows); err != nil || got != `[["A sheet, for you"] [""] ["Item" "Theme"] ["1" "caf�"]]` {
		t.Error(got, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(cleanTable)
	f.Add(`{"year":2020,"month":"3","title":"a b"}` + "\n" + `{"date":"1/2/03","text":["a"]}`)
	f.Fuzz(func(t *testing.T, content string) {
		if strings.HasPrefix(content, "%PDF") {
			t.Skip("PDFium takes seconds to start")
		}
		r, err := readAll(t.Context(), source.Options{Stdin: strings.NewReader(content)}, "-")
		if err == nil && (len(r.articles) == 0 || r.Files()[0].Records != len(r.articles)+len(r.skipped)) {
			t.Errorf("%+v gave %s", r.Files(), r)
		}
	})
}
