package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/themeflow/themeflow/internal/parallel"
)

// maxPDFMemory is what PDFium may use for one file.
const maxPDFMemory = 512 << 20

// pdfEngine starts PDFium when the first PDF is met. Compiling it takes seconds, so the code is kept in the user's cache folder.
var pdfEngine = sync.OnceValues(func() (pdfium.Pool, error) {
	if folder, err := os.UserCacheDir(); err == nil {
		folder = filepath.Join(folder, "themeflow", "pdfium")
		if cache, err := wazero.NewCompilationCacheWithDir(folder); err == nil {
			if engine, err := startPDFium(cache); err == nil {
				return engine, nil
			}
			_ = os.RemoveAll(folder) // a damaged copy would fail its checksum in every run
		}
	}
	return startPDFium(wazero.NewCompilationCache())
})

// startPDFium runs PDFium as WebAssembly, which can open no file.
func startPDFium(cache wazero.CompilationCache) (pdfium.Pool, error) {
	const wasmPage = 64 << 10
	ctx := experimental.WithCompilationWorkers(context.Background(), parallel.Workers())
	ctx = experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(newPDFMemory))
	return webassembly.Init(webassembly.Config{
		Context: ctx, MaxIdle: parallel.Workers(), MaxTotal: parallel.Workers(), ReuseWorkers: true,
		FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().WithCompilationCache(cache).WithMemoryLimitPages(maxPDFMemory / wasmPage).
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling),
	})
}

// pdfMemory grows fourfold at a time. The runtime's own grows by quarters, and leaves three times the limit in old copies.
type pdfMemory struct{ data []byte }

func newPDFMemory(_, _ uint64) experimental.LinearMemory { return &pdfMemory{} }

func (m *pdfMemory) Reallocate(size uint64) []byte {
	room := uint64(maxPDFMemory)
	for room/4 >= max(size, 1) {
		room /= 4
	}
	if size > uint64(cap(m.data)) {
		m.data = append(make([]byte, 0, room), m.data...)
	}
	m.data = m.data[:size]
	return m.data
}

func (m *pdfMemory) Free() { m.data = nil }

func openPDF(ctx context.Context, in Input) (Content, error) {
	data, err := in.readAll()
	if err != nil {
		return Content{}, err
	}
	return onePiece("PDF", Document, func() ([]Record, error) {
		// PDFium cannot be interrupted, so once ctx ends it is left to finish unheard.
		var records []Record
		done := make(chan error, 1)
		go func() {
			var err error
			records, err = parsePDF(ctx, data)
			done <- err
		}()
		select {
		case err := <-done:
			return records, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}), nil
}

// pdfMarks are PDFium's line ends, and its other mark for a hyphen at the end of a line.
var pdfMarks = strings.NewReplacer("\r\n", "\n", "\x02", brokenWord, "\x00", "")

func parsePDF(ctx context.Context, data []byte) (_ []Record, err error) {
	engine, err := pdfEngine()
	if err != nil {
		return nil, fmt.Errorf("starting the PDF reader: %w", err)
	}
	reader, err := engine.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("starting the PDF reader: %w", err)
	}
	defer func() {
		if err != nil {
			_ = reader.Kill() // its memory may be full or corrupt, which would fail the next file
		} else {
			reader.Close()
		}
	}()
	failed := func(err error) error {
		return unreadable("the PDF is damaged, has a password, or needs more memory than the limit of %d MB (%s): save it again",
			maxPDFMemory>>20, firstLine(err.Error()))
	}
	opened, err := reader.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return nil, failed(err)
	}
	pages, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, failed(err)
	}
	var all strings.Builder
	for i := 0; i < pages.PageCount && ctx.Err() == nil; i++ {
		place := requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}
		page, err := reader.GetPageText(&requests.GetPageText{Page: place})
		if err != nil {
			return nil, failed(err)
		}
		all.WriteString(pdfMarks.Replace(page.Text) + "\n")
		if all.Len() > MaxRecord {
			return nil, errLongArticle
		}
	}
	text := strings.TrimSpace(mendLineEnds(strings.ToValidUTF8(all.String(), "\ufffd")))
	if text == "" {
		return []Record{{Number: 1, Problem: errors.New("the PDF has no text, only pictures: run OCR on it first")}}, ctx.Err()
	}
	// The title in a PDF's properties is often a file's name, so it counts only if the text starts with it.
	title := ""
	if stored, err := reader.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: opened.Document, Tag: "Title"}); err == nil {
		if first, rest, _ := strings.Cut(text, "\n"); oneLine(first) == oneLine(stored.Value) {
			title, text = oneLine(first), rest
		}
	}
	return Input{}.document(text, "\n", title), ctx.Err()
}
