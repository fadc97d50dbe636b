package corpus

import (
	"cmp"
	"encoding/json"
	"path/filepath"

	"github.com/themeflow/themeflow/corpus/source"
	"github.com/themeflow/themeflow/internal/sealed"
)

// An archiveWriter takes the coded articles in order, and stores them by block and page.
type archiveWriter struct {
	file          *sealed.Writer
	articles      []*record
	blocks, pages []int32
	// words are those of the block being filled, after so many articles in all.
	words          []byte
	block, written int
	skipped        []Skipped
}

// startArchive cuts the articles into blocks, and stores what is already known of them.
func startArchive(dir string, articles []*record) (*archiveWriter, error) {
	file, err := sealed.Create(filepath.Join(dir, FileName), archiveFormat)
	if err != nil {
		return nil, err
	}
	w := &archiveWriter{file: file, articles: articles, blocks: []int32{0}, pages: []int32{0}}
	var fingerprints []byte
	ids, words := make([]uint64, len(articles)), 0
	for i, r := range articles {
		ids[i], fingerprints = r.id, r.append(fingerprints)
		if words += int(r.words); words >= blockWords || i == len(articles)-1 {
			err = file.Put(fingerprintsSection(len(w.blocks)-1), fingerprints)
			w.blocks, fingerprints, words = append(w.blocks, int32(i+1)), fingerprints[:0], 0
		}
	}
	if err = cmp.Or(err, file.Put(idsSection, sealed.AppendSlice(nil, ids)), file.Put(infosSection, encodeInfos(articles))); err != nil {
		file.Discard()
	}
	return w, err
}

func (w *archiveWriter) addPage(p *page) error {
	number := len(w.pages) - 1
	w.pages = append(w.pages, w.pages[number]+int32(p.articles))
	return p.write(w.file, headsSection(number))
}

func (w *archiveWriter) addWords(next *coded) error {
	start := 0
	for _, end := range next.ends {
		w.words, w.written, start = append(w.words, next.words[start:end]...), w.written+1, end
		if w.written == int(w.blocks[w.block+1]) {
			if err := w.file.Put(wordsSection(w.block), w.words); err != nil {
				return err
			}
			w.words, w.block = w.words[:0], w.block+1
		}
	}
	return nil
}

func (w *archiveWriter) close(summary Summary, v *Vocabulary, meanings []int32, skipped []Skipped, files []source.File) error {
	encoded, summaryErr := json.Marshal(summary)
	listed, filesErr := json.Marshal(files)
	if err := cmp.Or(summaryErr, filesErr); err != nil {
		return err
	}
	return cmp.Or(
		w.file.Put(summarySection, encoded),
		w.file.Put(directorySection, sealed.AppendSlice(sealed.AppendSlice(nil, w.blocks), w.pages)),
		w.file.Put(codesSection, sealed.AppendSlice(nil, meanings)),
		w.file.Put(vocabularySection, v.encode()),
		w.file.Put(skippedSection, encodeSkipped(skipped)),
		w.file.Put(filesSection, sealed.AppendSlice(nil, listed)),
		w.file.Close(),
	)
}
