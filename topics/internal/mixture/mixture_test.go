package mixture

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
)

// blocks draws windows that each take half their terms from one of k blocks of ten, and half from all of them.
func blocks(windows, k int) (*Counts, []float32) {
	random, b := rand.New(rand.NewPCG(1, 1)), NewBuilder(10*k)
	for i := range windows {
		var run []int32
		for range 8 {
			run = append(run, int32(i%k*10+random.IntN(10)), int32(random.IntN(10*k)))
		}
		b.AddRow(run)
	}
	background := b.Totals()
	scale(background, 1/sum(background))
	return b.Counts, background
}

func ExampleFit() {
	windows, background := blocks(300, 3)
	themes, _ := Fit(context.Background(), windows, background, Options{Themes: 3})
	var found []int
	for _, probabilities := range themes.Probabilities {
		found = append(found, slices.Index(probabilities, slices.Max(probabilities))/10)
	}
	slices.Sort(found)
	fmt.Println("blocks found:", found)
	// Output: blocks found: [0 1 2]
}

func TestEMRaisesTheStatedLikelihood(t *testing.T) {
	const k, lambda = 4, 0.6
	windows, background := blocks(200, k)
	random, initial := rand.New(rand.NewPCG(2, 2)), make([][]float32, k)
	for j := range initial {
		for range background {
			initial[j] = append(initial[j], random.Float32())
		}
	}
	var history []float64
	for passes := 1; passes <= 12; passes++ {
		f := &fitter{Options: Options{Themes: k, Lambda: lambda, Passes: passes, Counted: true, Initial: initial}}
		if err := f.fit(t.Context(), windows, background); err != nil {
			t.Fatal(err)
		}
		var likelihood float64
		for i := range windows.Rows() {
			terms, counts := windows.Row(i)
			for n, term := range terms {
				p := lambda * float64(background[term])
				for j, weight := range f.mixes.row(i)[:k] {
					p += (1 - lambda) * float64(weight*f.words.row(int(term))[j])
				}
				likelihood += float64(counts[n]) * math.Log(p)
			}
		}
		history = append(history, likelihood)
	}
	if !slices.IsSorted(history) || history[11] < history[0]+100 {
		t.Errorf("log-likelihood by pass: %.1f", history)
	}
}

func TestTheEmbeddingAgreesWithAnExactSVD(t *testing.T) {
	const k = 5
	windows, _ := blocks(100, k)
	byTerm, err := windows.transposed(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	f := &fitter{Options: Options{Power: 30}, byWindow: windows, byTerm: byTerm}
	points, err := f.embed(t.Context(), k)
	if err != nil {
		t.Fatal(err)
	}
	tfidf := mat.NewDense(windows.Rows(), windows.Terms, nil)
	for i := range windows.Rows() {
		terms, counts := windows.Row(i)
		for n, term := range terms {
			holders := slices.DeleteFunc(slices.Clone(windows.Term), func(other int32) bool { return other != term })
			tfidf.Set(i, int(term), (1+math.Log(float64(counts[n])))*math.Log(102/float64(1+len(holders))))
		}
		row := tfidf.RowView(i).(*mat.VecDense)
		row.ScaleVec(1/row.Norm(2), row)
	}
	var svd mat.SVD
	var v, exact mat.Dense
	svd.Factorize(tfidf, mat.SVDThin)
	svd.VTo(&v)
	exact.Mul(tfidf, v.Slice(0, windows.Terms, 0, k))
	sigma := svd.Values(nil)
	exact.Apply(func(_, j int, x float64) float64 {
		ratio := sigma[k-1] / sigma[j]
		return x * math.Sqrt((1.0001-ratio*ratio)/sigma[j])
	}, &exact)
	for i := 1; i < windows.Rows(); i++ {
		a, b := exact.RowView(0), exact.RowView(i)
		var got float64
		for j, value := range points.row(0) {
			got += float64(value * points.row(i)[j])
		}
		if want := mat.Dot(a, b) / mat.Norm(a, 2) / mat.Norm(b, 2); math.Abs(got-want) > 1e-3 {
			t.Fatalf("the cosine of windows 0 and %d is %v, want %v", i, got, want)
		}
	}
}

func TestIdenticalWindowsGiveDistributions(t *testing.T) {
	b := NewBuilder(4)
	for range 12 {
		b.AddRow([]int32{0, 1, 1, 2})
	}
	b.AddRow(nil)
	themes, err := Fit(t.Context(), b.Counts, []float32{0.25, 0.45, 0.25, 0.05}, Options{Themes: 3})
	if err != nil {
		t.Fatal(err)
	}
	for j, probabilities := range themes.Probabilities {
		if total := sum(probabilities); !(math.Abs(float64(total)-1) < 1e-3) {
			t.Errorf("theme %d is %v", j, probabilities)
		}
	}
}

func TestTheTransposeHasEveryEntryAtAnyNumberOfCores(t *testing.T) {
	windows, _ := blocks(2*blockWindows+100, 30)
	numbers := newMatrix(windows.Rows(), 1)
	want := make([]float32, windows.Terms)
	for i := range windows.Rows() {
		numbers.row(i)[0] = float32(i % 7)
		terms, counts := windows.Row(i)
		for n, term := range terms {
			want[term] += counts[n] * float32(i%7)
		}
	}
	defer parallel.SetWorkers(parallel.Workers())
	for _, cores := range []int{1, 3, 64} {
		parallel.SetWorkers(cores)
		byTerm, err := windows.transposed(t.Context())
		got := newMatrix(windows.Terms, 1)
		if err = cmp.Or(err, byTerm.multiply(t.Context(), got, plain, numbers)); err != nil {
			t.Fatal(err)
		}
		if sums := got.transposed().row(0)[:windows.Terms]; !slices.Equal(sums, want) {
			t.Errorf("on %d cores the product is %v, want %v", cores, sums, want)
		}
	}
}

func TestAFitHasTheSameBitsWithEitherVectorWidth(t *testing.T) {
	windows, background := blocks(300, 11)
	var fits []*Themes
	kernel.EachLevel(func(level kernel.Level) {
		if level >= kernel.AVX2 {
			themes, _ := Fit(t.Context(), windows, background, Options{Themes: 11, Starts: 4})
			fits = append(fits, themes)
		}
	})
	if len(fits) < 2 {
		t.Skip("this needs a processor with AVX-512")
	}
	if fits[0] == nil || !reflect.DeepEqual(fits[0], fits[1]) {
		t.Error("AVX2 and AVX-512 give different themes")
	}
}
