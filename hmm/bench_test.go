package hmm

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/parallel"
)

// starWorkload is 1,000 sequences over 20,000 symbols of Zipf frequencies, and
// a star of k spokes whose emissions are uniform on the simplex.
func starWorkload(k int, length func(*rand.Rand) int) (m Model[int32], sequences [][]int32, emissions [][]float64) {
	const symbols = 20000
	random := rand.New(rand.NewPCG(1, 1))
	zipf := rand.NewZipf(random, 1.2, 1, 1<<62)
	sequences = make([][]int32, 1000)
	for i := range sequences {
		sequences[i] = make([]int32, length(random))
		for t := range sequences[i] {
			sequences[i][t] = int32(zipf.Uint64() % symbols)
		}
	}
	start, stay := make([]float64, k+1), make([]float64, k)
	for j := range start {
		start[j], stay[j%k] = 1/float64(k+1), 20.0/21
	}
	emissions = randomRows(random, k+1, symbols, 0)
	odds := must.Get(NewOdds(symbols, k, func(symbol int, odds []float32) {
		for j := range odds {
			odds[j] = float32(emissions[j+1][symbol] / emissions[0][symbol])
		}
	}))
	return Model[int32]{Start: start, Transitions: must.Get(NewStar(start[1:], stay)), Emissions: odds}, sequences, emissions
}

func evenLength(*rand.Rand) int { return 300 }

// articleLength runs from 10 to 5,000, and is mostly short.
func articleLength(random *rand.Rand) int { return min(5000, 10+int(30/(random.Float64()+1e-9))) }

// BenchmarkStar gives millions of words a second on one core.
func BenchmarkStar(b *testing.B) {
	defer parallel.SetWorkers(parallel.SetWorkers(1))
	kernel.EachLevel(func(level kernel.Level) {
		for _, load := range []struct {
			name   string
			k      int
			length func(*rand.Rand) int
		}{{"even", 30, evenLength}, {"even", 100, evenLength}, {"articles", 40, articleLength}} {
			m, sequences, _ := starWorkload(load.k, load.length)
			all, decoder := must.Get(newBatch(m.Emissions, sequences)), must.Get(m.NewDecoder())
			paths, confidence := shaped[int32](sequences), shaped[float32](sequences)
			run := func(name string, job func()) {
				b.Run(fmt.Sprintf("%s/%s/k=%d/%s", level, load.name, load.k, name), func(b *testing.B) {
					for b.Loop() {
						job()
					}
					b.ReportMetric(float64(b.N*all.observations())/b.Elapsed().Seconds()/1e6, "Mwords/s")
				})
			}
			run("expect", func() { must.Get(decoder.engine.expect(b.Context(), all, m.newCounts(Parts{}))) })
			run("viterbi", func() { must.Get(decoder.Viterbi(b.Context(), sequences, paths)) })
			run("confidence", func() { must.Get(decoder.Confidence(b.Context(), sequences, paths, confidence)) })
		}
	})
}
