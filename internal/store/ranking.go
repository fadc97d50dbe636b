package store

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/sealed"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// A ranking file is a sealed file of kind "passages". It holds each theme's
// passages, best first and those of reprints last, in runs that double in length,
// so that the best few cost the same to read in any archive. Its sections are:
//
//	0      the number of themes; then for each its number, its name and its number of runs
//	1...   the runs, theme by theme, each a slice of int32: for each passage, the
//	       fields that appendPassage lists, then its date as year<<16 | month<<8 | day,
//	       which is not read
var rankingFormat = sealed.Format{Kind: "passages", Version: 1}

// The lengths of runs, in passages.
const (
	firstRun   = 32
	longestRun = 1 << 14
)

// rankKey sorts by reprint (bit 63), then by falling quality (bits 32 to 62), then by position in the labels.
func rankKey(p topics.Passage, position int, reprint bool) uint64 {
	key := uint64(math.MaxInt32)<<32 | uint64(position)
	if quality := p.Quality(); quality > 0 {
		key -= uint64(math.Float32bits(quality)) << 32 // positive floats sort as their bits do
	}
	if reprint {
		key |= 1 << 63
	}
	return key
}

// SaveRanking writes a ranking file.
func SaveRanking(ctx context.Context, path string, s *study.Study) error {
	infos, err := s.Archive.Infos()
	if err != nil {
		return err
	}
	passages := s.Labels.Passages
	keys := make([][]uint64, len(s.Model.Themes)+1) // by theme number
	for i, p := range passages {
		keys[p.Theme] = append(keys[p.Theme], rankKey(p, i, infos[p.Article].Original != p.Article))
	}
	w, err := sealed.Create(path, rankingFormat)
	if err != nil {
		return err
	}
	directory := sealed.AppendInt(nil, len(s.Themes))
	section, written := 1, 0
	err = parallel.Ordered(ctx, len(s.Themes), func(_, i int) ([][]byte, error) {
		return rankedRuns(keys[s.Themes[i].Number], passages, infos), nil
	}, func(runs [][]byte) error {
		for _, run := range runs {
			_ = w.Put(section, run) // Close reports any failed Put
			section++
		}
		directory = sealed.AppendInt(directory, s.Themes[written].Number)
		directory = sealed.AppendString(directory, s.Themes[written].Name)
		directory = sealed.AppendInt(directory, len(runs))
		written++
		return nil
	})
	_ = w.Put(0, directory)
	return errors.Join(err, w.Close())
}

// rankedRuns sorts a theme's keys, and encodes their passages.
func rankedRuns(keys []uint64, passages []topics.Passage, infos []corpus.Info) (runs [][]byte) {
	slices.Sort(keys)
	var values []int32
	for length := firstRun; len(keys) > 0; length = min(2*length, longestRun) {
		run := keys[:min(length, len(keys))]
		keys = keys[len(run):]
		values = values[:0]
		for _, key := range run {
			p := passages[uint32(key)]
			date := infos[p.Article].Date
			values = append(appendPassage(values, p), int32(date.Year)<<16|int32(date.Month)<<8|int32(date.Day))
		}
		runs = append(runs, sealed.AppendSlice(nil, values))
	}
	return runs
}

type ranking struct {
	file     *sealed.Reader
	articles int
	themes   []rankedTheme
}

type rankedTheme struct {
	number   int
	name     string
	from, to int // sections
}

// readThemes reads the file's first section.
func (r *ranking) readThemes(articles int) error {
	r.articles = articles
	return r.file.Decode(0, func(d *sealed.Decoder) {
		section := 1
		for range d.Count(3) {
			theme := rankedTheme{number: d.Int(), name: d.Text(), from: section, to: section + d.Int()}
			r.themes = append(r.themes, theme)
			section = theme.to
		}
		d.Require(section == r.file.Len())
	})
}

// A filter takes or leaves a passage.
type filter func(topics.Passage) bool

// best gives a theme's passages that accept takes, best first. It stops at limit, unless that is 0.
func (r *ranking) best(ctx context.Context, theme rankedTheme, limit int, accept filter) ([]topics.Passage, error) {
	var found []topics.Passage
	var values []int32
	enough := func() bool { return limit > 0 && len(found) >= limit }
	for section := theme.from; section < theme.to && !enough() && ctx.Err() == nil; section++ {
		err := r.file.Decode(section, func(d *sealed.Decoder) {
			if values = sealed.Slice(d, values[:0]); !d.Require(len(values)%(passageFields+1) == 0) {
				return
			}
			for v := range slices.Chunk(values, passageFields+1) {
				p, sound := passageFrom(v, r.articles)
				if d.Require(sound) && !enough() && accept(p) {
					found = append(found, p)
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return found, ctx.Err()
}
