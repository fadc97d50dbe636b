package corpus

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/sealed"
)

// An Archive is a tokenised set of articles on disk, numbered from 0 by date and then
// by a hash of their words, so that the order of the input changes nothing; those that an
// extension added follow. Its methods may be called from any number of goroutines.
// The slices that Files, Infos, Skipped and Summary return are shared: do not change them.
type Archive struct {
	file       *sealed.Reader
	dir        string
	closing    sync.Once
	temporary  bool // Close removes dir
	summary    Summary
	tokenizers *tokens.Pool
	// blocks and pages hold the first article of each, and then the number of articles.
	blocks, pages []int32
	// founding counts the first articles, which no extension added. They end with a block.
	founding int
	// joined tables add their columns to the summary, and to each article that is read.
	joined []*JoinedTable
	// columns holds, by name, each column that has been read.
	columns sync.Map
	// Warnings are those of reading the inputs that the archive has just been built or extended from.
	// The summary has the details of these, and of all earlier ones.
	Warnings []reason.Reason
	// Uncorrected says of each founding block whether the extension that has just been built left it as it was.
	Uncorrected []bool

	// Each of these tables is loaded when it is first used.

	// Infos describes every article.
	Infos func() ([]Info, error)
	// IDHashes gives a hash of each article's id. Unlike its number, that outlasts any extension.
	IDHashes func() ([]uint64, error)
	// Skipped lists the records that gave no article, in the order of the input.
	Skipped func() ([]Skipped, error)
	// Files says how each input file was read.
	Files      func() ([]origin.File, error)
	Vocabulary func() (*Vocabulary, error)
	meanings   func() ([]int32, error)
}

// Open opens the archive in dir.
// Only a search for Chinese or Japanese words, or for their places, calls dictionaries.
func Open(dir string, dictionaries language.Dictionaries) (*Archive, error) {
	file, err := sealed.Open(filepath.Join(dir, FileName), archiveFormat)
	if err != nil {
		return nil, err
	}
	a := &Archive{
		file:     file,
		dir:      dir,
		Infos:    onFirstUse(file, infosSection, decodeInfos),
		meanings: onFirstUse(file, codesSection, decodeSlice[int32]),
		Skipped:  onFirstUse(file, skippedSection, decodeSkipped),
		Files:    onFirstUse(file, filesSection, decodeFiles),
		IDHashes: onFirstUse(file, idsSection, decodeSlice[uint64]),
	}
	a.Vocabulary = onFirstUse(file, vocabularySection, func(d *sealed.Decoder) *Vocabulary {
		return decodeVocabulary(d, a.tokenizers)
	})
	if err := a.readDirectory(dictionaries); err != nil {
		file.Close()
		return nil, err
	}
	return a, nil
}

func (a *Archive) readDirectory(dictionaries language.Dictionaries) error {
	summary, err := a.file.Section(summarySection, nil)
	if err != nil {
		return err
	}
	return a.file.Decode(directorySection, func(d *sealed.Decoder) {
		d.Require(json.Unmarshal(summary, &a.summary) == nil)
		a.tokenizers = tokens.NewPool(decodeLanguage(d, a.summary.Language, language.Find), dictionaries)
		a.blocks, a.pages = decodeSlice[int32](d), decodeSlice[int32](d)
		for _, starts := range [][]int32{a.blocks, a.pages} {
			d.Require(len(starts) > 0 && starts[0] == 0 && int(starts[len(starts)-1]) == a.Len() && slices.IsSorted(starts))
		}
		a.founding = a.Len()
		if d.Left() > 0 {
			a.founding = d.Int()
		}
		d.Require(a.founding > 0 && slices.Contains(a.blocks, int32(a.founding)))
	})
}

func onFirstUse[T any](file *sealed.Reader, section int, decode func(*sealed.Decoder) T) func() (T, error) {
	return sync.OnceValues(func() (table T, err error) {
		err = file.Decode(section, func(d *sealed.Decoder) { table = decode(d) })
		return table, err
	})
}

func decodeSlice[T sealed.Number](d *sealed.Decoder) []T { return sealed.Slice[T](d, nil) }

// Close closes the archive's file, and removes it if it was temporary. Later calls do nothing.
func (a *Archive) Close() (err error) {
	a.closing.Do(func() {
		if err = a.file.Close(); a.temporary {
			err = errors.Join(err, os.RemoveAll(a.dir))
		}
	})
	return err
}

// RemoveOnClose makes the archive temporary: Close removes its folder.
func (a *Archive) RemoveOnClose() { a.temporary = true }

// IsIn reports whether dir is the archive's folder.
func (a *Archive) IsIn(dir string) bool {
	own, ownErr := os.Stat(a.dir)
	other, otherErr := os.Stat(dir)
	return ownErr == nil && otherErr == nil && os.SameFile(own, other)
}

// Len is the number of articles.
func (a *Archive) Len() int { return a.summary.Articles }

// Summary says what was read.
func (a *Archive) Summary() Summary { return a.summary }

// Blocks is the number of blocks: runs of consecutive articles of about 65,000
// words, which depend on the articles alone.
func (a *Archive) Blocks() int { return len(a.blocks) - 1 }

// BlockRange gives a block's first article, and the one after its last.
func (a *Archive) BlockRange(block int) (from, to int) {
	return int(a.blocks[block]), int(a.blocks[block+1])
}

// BlockOf is the block that holds an article.
func (a *Archive) BlockOf(article int) int { return runOf(a.blocks, article) }

// runOf gives the block or page that holds an article.
func runOf(starts []int32, article int) int {
	next, _ := slices.BinarySearch(starts, int32(article)+1)
	return next - 1
}

// ReadWords reads the terms and sentences of a block, reusing the memory of into.
func (a *Archive) ReadWords(block int, into *Block) error { return a.readBlock(block, into, true, nil) }

// ReadTerms is a cheaper [Archive.ReadWords] that leaves out the sentences.
func (a *Archive) ReadTerms(block int, into *Block) error {
	return a.readBlock(block, into, false, nil)
}

// ReadWordsOf is a cheaper [Archive.ReadWords] for some articles of one block. It leaves the others empty.
func (a *Archive) ReadWordsOf(articles []int, into *Block) error {
	return a.readBlock(a.BlockOf(articles[0]), into, true, articles)
}

func (a *Archive) readBlock(block int, into *Block, withSentences bool, only []int) error {
	meanings, err := a.meanings()
	if err != nil {
		return err
	}
	if into.stored, err = a.file.Section(wordsSection(block), into.stored); err != nil {
		return err
	}
	from, to := a.BlockRange(block)
	into.First, into.Articles = from, into.Articles[:0]
	terms := slices.Grow(into.terms[:0], len(into.stored)/2)
	sentences := into.sentences[:0]
	d := sealed.NewDecoder(into.stored)
	for article := from; article < to; article++ {
		firstTerm, firstSentence := len(terms), len(sentences)
		wanted := only == nil || slices.Contains(only, article)
		if wanted {
			terms = decodeTerms(d, meanings, terms)
		} else {
			skipTerms(d, meanings)
		}
		if wanted && withSentences {
			sentences = decodeSentences(d, len(terms)-firstTerm, sentences)
		} else {
			skipSentences(d)
		}
		into.Articles = append(into.Articles, Words{slices.Clip(terms[firstTerm:]), slices.Clip(sentences[firstSentence:])})
	}
	into.terms, into.sentences = terms, sentences
	return a.file.Check(d)
}

// Founding counts the first articles, which no extension added. A nil archive has none.
func (a *Archive) Founding() int {
	if a == nil {
		return 0
	}
	return a.founding
}

// FoundingBlocks counts the blocks of the founding articles. A nil archive has none.
func (a *Archive) FoundingBlocks() int {
	if a == nil {
		return 0
	}
	return a.BlockOf(a.founding-1) + 1
}
