package audit

import (
	"context"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/topics"
)

// A finder finds the text of items in an archive, whichever model labels it.
type finder struct {
	archive *corpus.Archive
	infos   []corpus.Info
	ids     []uint64
}

func newFinder(archive *corpus.Archive) (*finder, error) {
	infos, err := archive.Infos()
	if err != nil {
		return nil, err
	}
	ids, err := archive.IDHashes()
	return &finder{archive, infos, ids}, err
}

// findPlaces gives the pieces, without their themes, at those places that still have the text that was drawn.
func (f *finder) findPlaces(ctx context.Context, places []place) (map[place]topics.Passage, error) {
	byID := map[uint32][]place{}
	for _, p := range places {
		byID[p.Article] = append(byID[p.Article], p)
	}
	found := map[place]topics.Passage{}
	for number, id := range f.ids {
		wanted := byID[uint32(id)]
		if len(wanted) == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		article, err := f.archive.Article(number)
		if err != nil {
			return nil, err
		}
		content := display.CodePoints{Text: article.Content()}
		words := f.archive.PlacesOf(content.Text)
		for _, p := range wanted {
			first, end := corpus.Place{Start: p.Start, End: p.End}.Touches(words)
			if first < end && hashText(content.Slice(p.Start, p.End)) == p.Text {
				found[p] = topics.Passage{Article: int32(number), FirstWord: first, Words: end - first, Start: p.Start, End: p.End}
			}
		}
	}
	return found, nil
}

// find gives the pieces of those codes that were drawn from this fit, with their themes as fitted.
func (a *Audit) find(ctx context.Context, codes []code) (map[code]topics.Passage, error) {
	var places []place
	short := map[code]bool{}
	for _, c := range codes {
		if a.drew(c) {
			places = append(places, c.key.Place)
		} else if !c.hasKey() {
			short[c] = true
		}
	}
	pieces, err := a.findPlaces(ctx, places)
	if err != nil {
		return nil, err
	}
	found := map[code]topics.Passage{}
	for _, c := range codes {
		if piece, ok := pieces[c.key.Place]; ok && a.drew(c) {
			piece.Theme = a.themeAt(piece)
			found[c] = piece
		}
	}
	if len(short) == 0 {
		return found, nil
	}
	for _, p := range a.labels.Passages {
		for _, c := range a.shortCodesOf(p) {
			if short[c] {
				found[c] = p
			}
		}
	}
	return found, nil
}

// drew reports whether a code has a key from this fit.
func (a *Audit) drew(c code) bool { return c.hasKey() && c.key.Design.Fit == uint32(a.fingerprint) }

// Spoils reports whether a sheet has items, answered or not, that can be scored against this result and not
// against the next. If the next has learnt the lesson, which may be nil, its items and all that can join it later are spared.
func (a *Audit) Spoils(ctx context.Context, sheet Sheet, next *Audit, lesson *Lesson) (bool, error) {
	var codes []code
	for c := range sheet.codes() {
		if spared := c.uncertain() || lesson != nil && (c.hasKey() || lesson.listed[c]); !spared {
			codes = append(codes, c)
		}
	}
	before, err := a.find(ctx, codes)
	if err != nil {
		return false, err
	}
	after, err := next.find(ctx, codes)
	return len(after) < len(before), err
}
