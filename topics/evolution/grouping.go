package evolution

import (
	"math"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/topics"
	"github.com/themeflow/themeflow/topics/internal/mixture"
)

const (
	// ownPart is the part of a window's terms that its group emits; the background emits the rest.
	ownPart = 0.25
	// slack, in nats a term, is how far below the background a window may score and still belong to a group.
	slack = 0.08
	// nowhere is the group of a window that is left to the background.
	nowhere = -1
)

// A grouping sorts some windows into groups, each of which becomes a span.
//
// A window's score for a group is its mean log-odds a term against the
// background, under the group's term frequencies mixed with the background's.
// A window is left out of its own group's frequencies, so no group scores well
// merely by fitting the windows that it was made from.
type grouping struct {
	windows *mixture.Counts // over local terms: those in two windows or more
	terms   []int32         // the archive's number of each local term
	article []int32         // by window
	length  []float32       // by window
	rarity  []float32       // 1 / p(term | background), by local term
	holding []int32         // the windows of each local term
	total   float32         // of the lengths

	group   []int32   // by window
	members [][]int32 // by group
	size    []float32 // the terms of each group
	width   int       // of the three tables
	counts  []float32 // local term × group
	odds    []float32 // local term × group: logOdds
	scores  []float32 // window × group
	typical float32   // the median window's score for its group, once fitted
}

// logOdds is ln(1 + ownPart/(1−ownPart) × lift), where lift is a term's
// frequency in a group over that in the background. Adding unseen to it gives
// the log-odds of the term; without, it is 0 for the terms that a group lacks.
func logOdds(lift float32) float32 {
	bits := math.Float32bits(1 + ownPart/(1-ownPart)*lift)
	return float32(int32(bits>>23)-127)*math.Ln2 + mantissaLogs[uint8(bits>>15)]
}

// mantissaLogs holds ln m for the first eight bits of a mantissa m. That gives
// logarithms to within 0.004, far quicker than math.Log.
var mantissaLogs = func() (logs [256]float32) {
	for i := 1; i < len(logs); i++ {
		logs[i] = float32(math.Log(1 + (float64(i)+0.5)/256))
	}
	return logs
}()

var unseen = float32(math.Log(1 - ownPart))

func newGrouping(s *topics.Sample, windows []int32) *grouping {
	g := &grouping{group: make([]int32, len(windows))}
	g.windows, g.terms = s.Windows.Select(windows).WithoutRareTerms(2)
	for _, term := range g.terms {
		g.rarity = append(g.rarity, 1/s.Background[term])
	}
	for i, window := range windows {
		_, counts := g.windows.Row(i)
		g.article, g.length = append(g.article, s.Article[window]), append(g.length, max(1, sum(counts)))
	}
	g.holding, g.total = make([]int32, len(g.terms)), sum(g.length)
	for _, term := range g.windows.Term {
		g.holding[term]++
	}
	return g
}

func sum(values []float32) (total float32) {
	for _, value := range values {
		total += value
	}
	return total
}

// localTerms maps the archive's terms to local ones, or to −1.
func (g *grouping) localTerms(vocabulary int) []int32 {
	local := make([]int32, vocabulary)
	for term := range local {
		local[term] = -1
	}
	for number, term := range g.terms {
		local[term] = int32(number)
	}
	return local
}

func (g *grouping) scoresOf(window int) []float32 { return g.scores[window*g.width:][:len(g.members)] }

// tally renumbers the groups that are large enough, counts their terms and scores every window.
func (g *grouping) tally() {
	g.gather()
	g.width = kernel.RowWidth(max(1, len(g.members)))
	g.size = make([]float32, len(g.members))
	g.counts, g.odds = zeroed(g.counts, len(g.terms)*g.width), zeroed(g.odds, len(g.terms)*g.width)
	for j, members := range g.members {
		for _, i := range members {
			terms, counts := g.windows.Row(int(i))
			for n, term := range terms {
				g.counts[int(term)*g.width+j] += counts[n]
			}
			g.size[j] += g.length[i]
		}
	}
	for term, rarity := range g.rarity {
		for j, count := range g.counts[term*g.width:][:len(g.members)] {
			if count > 0 {
				g.odds[term*g.width+j] = logOdds(count * rarity / g.size[j])
			}
		}
	}
	g.scoreAll()
	for j, members := range g.members {
		for _, i := range members {
			g.scoresOf(int(i))[j] = g.scoreWithout(int(i), j, j)
		}
	}
}

// gather lists the members of each group, and empties the groups that are too small to judge.
func (g *grouping) gather() {
	var all [][]int32
	for i, j := range g.group {
		for int(j) >= len(all) {
			all = append(all, nil)
		}
		if j != nowhere {
			all[j] = append(all[j], int32(i))
		}
		g.group[i] = nowhere
	}
	g.members = nil
	for _, members := range all {
		if g.enough(members) {
			for _, i := range members {
				g.group[i] = int32(len(g.members))
			}
			g.members = append(g.members, members)
		}
	}
}

// enough reports whether some windows can make a group: a hundredth of all (4
// at least, and 20 will do), from two articles, with leastTerms between them.
func (g *grouping) enough(windows []int32) bool {
	const leastTerms = 40
	var terms float32
	for _, i := range windows {
		terms += g.length[i]
	}
	return len(windows) >= min(max(4, len(g.group)/100), 20) && g.articles(windows) >= 2 && terms >= leastTerms
}

// articles counts the articles of some windows, which are in rising order.
func (g *grouping) articles(windows []int32) (count int) {
	for n, i := range windows {
		if n == 0 || g.article[i] != g.article[windows[n-1]] {
			count++
		}
	}
	return count
}

// scoreAll scores every window under g.odds.
func (g *grouping) scoreAll() {
	g.scores = zeroed(g.scores, len(g.group)*g.width)
	for i := range g.group {
		terms, counts := g.windows.Row(i)
		g.score(g.scores[i*g.width:][:g.width], terms, counts)
	}
}

// score fills scores, which is g.width long, for text given in local terms.
func (g *grouping) score(scores []float32, terms []int32, counts []float32) {
	kernel.Gather(scores, g.odds, terms, counts)
	perTerm := 1 / max(1, sum(counts))
	for j := range scores {
		scores[j] = scores[j]*perTerm + unseen
	}
}

// scoreWithout scores window i, left out, under its own group j pooled with
// another. Pooling j with itself gives the score for j.
func (g *grouping) scoreWithout(i, j, pooled int) float32 {
	terms, counts := g.windows.Row(i)
	var also, total float32
	if pooled != j {
		also = 1
	}
	perTerm := 1 / (g.size[j] + also*g.size[pooled] - g.length[i])
	for n, term := range terms {
		row := g.counts[int(term)*g.width:]
		total += counts[n] * logOdds((row[j]+also*row[pooled]-counts[n])*g.rarity[term]*perTerm)
	}
	return total/g.length[i] + unseen
}

// best returns the group with the highest score, or nowhere if the background suits better.
func best(scores []float32) int32 {
	group, highest := int32(nowhere), float32(-slack)
	for j, score := range scores {
		if score > highest {
			group, highest = int32(j), score
		}
	}
	return group
}

// reassign moves each window to its best group.
func (g *grouping) reassign() {
	for i := range g.group {
		g.group[i] = best(g.scoresOf(i))
	}
	g.tally()
}

func zeroed(buffer []float32, n int) []float32 {
	if cap(buffer) < n {
		return make([]float32, n)
	}
	clear(buffer[:n])
	return buffer[:n]
}
