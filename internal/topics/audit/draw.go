package audit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/topics"
)

// An Item is one row of a sheet.
type Item struct {
	Code, Text string
	// Choices lists the themes, or some of them if they are too many for a cell.
	Choices string
}

// A drawn piece has the part of its key that says how it was drawn.
type drawn struct {
	piece topics.Passage
	key   key
}

// A stratum is the pieces of one theme, or of the background, in order of date.
type stratum struct {
	pieces []topics.Passage
	// sizes count each piece's words once for its article and once for each reprint, as the curves do.
	sizes []float64
	size  float64
}

// Draw picks up to perTheme pieces of each theme, and some of the background, and shuffles them. Within a stratum
// every word has the same chance, and the pieces lie at even steps through its words in order of date.
func (a *Audit) Draw(ctx context.Context, perTheme int, seed uint64) ([]Item, error) {
	if perTheme < 1 || perTheme > MaxPerTheme {
		return nil, fmt.Errorf("%d passages a theme is outside the limits of 1 and %d", perTheme, MaxPerTheme)
	}
	strata, err := a.strata(ctx)
	if err != nil {
		return nil, err
	}
	var all float64
	for _, s := range strata {
		all += s.size
	}
	design := a.design()
	// Sheets that differ in any of these are independent of each other.
	lot := xxhash.Sum64String(fmt.Sprint(design, perTheme, seed))
	random := rand.New(rand.NewPCG(lot, a.fingerprint))
	var chosen []drawn
	for number, s := range strata {
		rows := perTheme
		if number == 0 {
			rows = backgroundRows(strata, perTheme)
		}
		rows = min(rows, len(s.pieces))
		picked, rate := s.draw(rows, random)
		for _, i := range picked {
			chosen = append(chosen, drawn{s.pieces[i], key{
				Design: design, Draw: uint16(lot),
				Stratum: uint16(number), Part: uint16(math.Round(wholePart * s.size / all)), Rows: uint16(rows),
				Rate: float32(rate), Size: float32(s.sizes[i]),
			}})
		}
	}
	return a.items(ctx, chosen, random)
}

// strata are by the themes' numbers after the edits.
func (a *Audit) strata(ctx context.Context) ([]stratum, error) {
	pieces, err := a.pieces(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(pieces, func(p, q topics.Passage) int { return a.infos[p.Article].Date.Compare(a.infos[q.Article].Date) })
	copies := make([]float64, len(a.infos))
	for _, info := range a.infos {
		copies[info.Original]++
	}
	strata := make([]stratum, len(a.codebook.numbers))
	for _, p := range pieces {
		s := &strata[a.codebook.numbers[p.Theme]]
		size := float64(p.Words) * copies[p.Article]
		s.pieces = append(s.pieces, p)
		s.sizes = append(s.sizes, size)
		s.size += size
	}
	return strata, nil
}

// backgroundRows samples the background as densely as the themes' text, since a theme that
// it hides weighs as much. It gets at least the rows of one theme, and at most those of all.
func backgroundRows(strata []stratum, perTheme int) int {
	var rows, size float64
	for _, s := range strata[1:] {
		rows += float64(min(perTheme, len(s.pieces)))
		size += s.size
	}
	if size == 0 {
		return perTheme
	}
	return max(perTheme, int(min(math.Round(rows*strata[0].size/size), rows, mostBackground)))
}

// draw takes n pieces, each with the chance min(1, rate × size), by systematic sampling from a random start.
func (s stratum) draw(n int, random *rand.Rand) (picked []int, rate float64) {
	if n == 0 {
		return nil, 0
	}
	// A piece as long as a step is certain. The others share the remaining rows.
	bySize := kernel.Sequence(len(s.sizes))
	slices.SortStableFunc(bySize, func(i, j int32) int { return cmp.Compare(s.sizes[j], s.sizes[i]) })
	certain := make([]bool, len(s.sizes))
	rest := s.size
	for _, i := range bySize {
		if s.sizes[i]*float64(n-len(picked)) < rest {
			break
		}
		certain[i] = true
		picked = append(picked, int(i))
		rest -= s.sizes[i]
	}
	if rest == 0 {
		return picked, 1 // no size is less than 1
	}
	rate = float64(n-len(picked)) / rest
	next := random.Float64() / rate
	var passed float64
	for i, size := range s.sizes {
		if certain[i] {
			continue
		}
		if passed += size; passed > next && len(picked) < n {
			picked = append(picked, i)
			next += 1 / rate
		}
	}
	return picked, rate
}

// items shuffles and quotes the chosen pieces, and completes their keys.
func (a *Audit) items(ctx context.Context, chosen []drawn, random *rand.Rand) ([]Item, error) {
	random.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	pieces := make([]topics.Passage, len(chosen))
	for row, d := range chosen {
		pieces[row] = d.piece
	}
	texts, err := topics.Quote(ctx, a.archive, pieces)
	if err != nil {
		return nil, err
	}
	choices, names := a.codebook.list(), a.codebook.checksum()
	items := make([]Item, len(chosen))
	for row, d := range chosen {
		d.key.Names = names
		d.key.Place = a.placeOf(d.piece, texts[row])
		items[row] = Item{Code: d.key.String(), Text: oneLine(texts[row])}
	}
	step := 1 + len(items)/mostLists
	for row := 0; row < len(items); row += step {
		items[row].Choices = choices[row/step%len(choices)]
	}
	return items, nil
}

func oneLine(text string) string {
	return display.Clip(strings.Join(strings.Fields(strings.ReplaceAll(text, "\n\n", " ¶ ")), " "), longestCell)
}
