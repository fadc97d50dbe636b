package corpus

import (
	"context"
	"errors"
	"iter"

	"github.com/themeflow/themeflow/internal/sealed"
)

// Read builds an archive from files.
func Read(context.Context, []string, Options) (*Archive, error) { return nil, errors.ErrUnsupported }

// FromArticles builds an archive from articles.
func FromArticles(context.Context, iter.Seq[Article], Options) (*Archive, error) {
	return nil, errors.ErrUnsupported
}

// Extend builds an archive of a's articles and then those of the inputs that a lacks.
func (a *Archive) Extend(context.Context, []string, Options) (*Archive, error) {
	return nil, errors.ErrUnsupported
}

// Places gives the place of every word of an article.
func (a *Archive) Places(int) ([]Place, error) { return nil, errors.ErrUnsupported }

// PlacesOf gives the place of every word of a text.
func (a *Archive) PlacesOf(string) []Place { return nil }

// A Stem identifies a word together with its inflections.
type Stem uint64

// A Vocabulary holds the terms, numbered by falling frequency.
type Vocabulary struct {
	words  []string
	counts []int64
	parts  [][]Stem
}

func decodeVocabulary(*sealed.Decoder) *Vocabulary { return &Vocabulary{} }

// Len is the number of terms.
func (v *Vocabulary) Len() int { return len(v.words) }

// Word is a term's commonest spelling.
func (v *Vocabulary) Word(term int32) string { return v.words[term] }

// Count is the number of a term's uses in the archive.
func (v *Vocabulary) Count(term int32) int64 { return v.counts[term] }

// Parts gives the stem of each of a term's words.
func (v *Vocabulary) Parts(term int32) []Stem { return v.parts[term] }

// Lookup finds the term of a word or phrase in any inflection.
func (v *Vocabulary) Lookup(string) (term int32, ok bool) { return 0, false }
