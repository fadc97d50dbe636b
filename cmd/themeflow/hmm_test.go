package main

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	ringsModel = "../../testdata/hmm/rings.json"
	liesModel  = "../../testdata/hmm/lies.json"
)

func callHMM(t *testing.T, status int, stdin string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, complaints bytes.Buffer
	if got := execute(t.Context(), append([]string{"hmm"}, args...), strings.NewReader(stdin), &out, &complaints); got != status {
		t.Fatalf("%v: status %d, want %d\n%s", args, got, status, &complaints)
	}
	return out.String(), complaints.String()
}

type hmmAnswer struct {
	LogLikelihood  float64 `json:"log_likelihood"`
	LogProbability float64 `json:"log_probability"`
	Paths          [][]string
	Posteriors     [][][]float64
	History        []float64
	Stop           string
}

func askHMM(t *testing.T, stdin string, args ...string) (answer hmmAnswer) {
	t.Helper()
	stdout, _ := callHMM(t, 0, stdin, append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(stdout), &answer); err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestHMMTreeRings(t *testing.T) {
	if got := math.Exp(askHMM(t, "S M S L", "score", ringsModel, "-").LogLikelihood); math.Abs(got-0.0096296) > 1e-12 {
		t.Errorf("probability %v", got)
	}
	if got := askHMM(t, "S M S L", "decode", ringsModel, "-"); math.Abs(math.Exp(got.LogProbability)-0.0028224) > 1e-12 || strings.Join(got.Paths[0], "") != "CCCH" {
		t.Errorf("decoded %+v", got)
	}
	if got := askHMM(t, "S M S L", "posterior", ringsModel, "-"); math.Abs(got.Posteriors[0][1][0]-0.519432) > 1e-6 || strings.Join(got.Paths[0], "") != "CHCH" {
		t.Errorf("posteriors %+v", got)
	}
	const want = "sequence,position,observation,state\n1,1,S,C\n1,2,L,H\n2,1,L,H\n"
	if got, _ := callHMM(t, 0, "S L\n\nL", "decode", ringsModel, "-", "--format", "csv"); got != want {
		t.Errorf("CSV:\n%s", got)
	}
}

func TestHMMSampleFitDecode(t *testing.T) {
	dir := t.TempDir()
	fitted, history, states := filepath.Join(dir, "fitted.json"), filepath.Join(dir, "history.svg"), filepath.Join(dir, "states.svg")
	readings, _ := callHMM(t, 0, "", "sample", liesModel, "--length", "1500", "--sequences", "2")
	truth := slices.Concat(askHMM(t, "", "sample", liesModel, "--length", "1500", "--sequences", "2").Paths...)

	if _, stderr := callHMM(t, 0, readings, "fit", liesModel, "-", "-o", fitted, "--iterations", "1"); !strings.Contains(stderr, "had not converged") {
		t.Errorf("one iteration warned %q", stderr)
	}
	fit := askHMM(t, readings, "fit", fitted, "-", "-o", fitted, "--figure", history)
	if score := askHMM(t, readings, "score", fitted, "-"); fit.Stop != "converged" || score.LogLikelihood != fit.History[len(fit.History)-1] {
		t.Errorf("the fit was %+v, and its file scores %v", fit, score.LogLikelihood)
	}
	table, _ := callHMM(t, 0, readings, "decode", fitted, "-", "--figure", states, "--format", "csv")
	rows, wrong := strings.Split(strings.TrimSpace(table), "\n")[1:], 0
	if len(rows) != len(truth) {
		t.Fatalf("%d rows for %d readings", len(rows), len(truth))
	}
	for i, row := range rows {
		if !strings.HasSuffix(row, ","+truth[i]) {
			wrong++
		}
	}
	if wrong > len(truth)/50 {
		t.Errorf("%d of %d states are wrong", wrong, len(truth))
	}
	for _, path := range []string{history, states} {
		var root struct{ XMLName xml.Name }
		if text, err := os.ReadFile(path); err != nil || xml.Unmarshal(text, &root) != nil || root.XMLName.Local != "svg" {
			t.Errorf("%s is not SVG (error: %v)", path, err)
		}
	}
}

func TestHMMRefusals(t *testing.T) {
	own := filepath.Join(t.TempDir(), "own.json")
	const model = `{"start": [1], "transitions": [[1]], "emissions": {"symbols": ["a", "b"], "probabilities": [[1, 0]]}}`
	if err := os.WriteFile(own, []byte(model), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		status      int
		stdin, want string
		args        []string
	}{
		{1, "a\n\na a b", "sequence 2, position 3: the model cannot produce", []string{"decode", own, "-"}},
		{1, "a c", `standard input: line 1: "c"`, []string{"score", own, "-"}},
		{1, "a", "is not a model that fit wrote", []string{"fit", own, "-", "-o", own}},
		{1, "a", "does not exist", []string{"fit", own, "-", "-o", filepath.Join(own+"s", "fitted.json")}},
		{2, "a", "-o is missing", []string{"fit", own, "-"}},
		{2, "a", "--freeze takes", []string{"fit", own, "-", "-o", own, "--freeze", "means"}},
		{2, "a", "smoothing is -1", []string{"fit", own, "-", "-o", own, "--smoothing", "-1"}},
		{2, "a", "svg", []string{"decode", own, "-", "--figure", own}},
		{2, "", "at most 10000000", []string{"sample", own, "--length", "9000000", "--sequences", "9000000"}},
		{2, "", "cannot both be", []string{"score", "-", "-"}},
	} {
		if _, stderr := callHMM(t, c.status, c.stdin, c.args...); !strings.Contains(stderr, c.want) {
			t.Errorf("%v said %q, want %q", c.args, stderr, c.want)
		}
	}
	if text, _ := os.ReadFile(own); string(text) != model {
		t.Errorf("the user's model became %s", text)
	}
}
