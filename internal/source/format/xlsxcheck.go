package format

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/zip"

	"github.com/themeflow/themeflow/internal/parallel"
)

var errSharedText = damagedOffice(errors.New("a cell refers to a text that the workbook lacks"))

// checkWorkbook finds what the library would not: it takes a fault in a sheet's XML for the end of the sheet
// and a missing text for an empty one, and makes a structure of every tag in the other parts.
// It gives the number of shared texts that the cells need.
func checkWorkbook(ctx context.Context, archive *zip.Reader, size int) (sharedTexts int, err error) {
	const markCost = 128 // bytes of memory for a tag or an attribute
	var marks markCounter
	needed := make([]int, len(archive.File)+1) // by part; an archive may have none
	err = parallel.For(ctx, len(archive.File), func(_, i int) error {
		part := archive.File[i]
		switch name := strings.ToLower(part.Name); {
		case path.Dir(name) == "xl/worksheets" && path.Ext(name) == ".xml":
			return readPart(part, func(sheet *xmlReader) (err error) {
				needed[i], err = checkSheet(ctx, sheet)
				return err
			})
		case path.Dir(name) == "xl/media":
			return nil
		}
		stream, err := part.Open()
		if err == nil {
			defer stream.Close()
			_, err = io.Copy(&marks, stream)
		}
		if err != nil {
			return damagedOffice(err)
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return slices.Max(needed), checkExpansion(uint64(size), markCost*marks.Load())
}

// markCounter counts the bytes that can start a tag or an attribute's value.
type markCounter struct{ atomic.Uint64 }

func (m *markCounter) Write(p []byte) (int, error) {
	m.Add(uint64(bytes.Count(p, []byte("<")) + bytes.Count(p, []byte("="))))
	return len(p), nil
}

func checkSheet(ctx context.Context, sheet *xmlReader) (sharedTexts int, err error) {
	const rowDepth = 2 // within worksheet and sheetData
	isShared := false  // the cell's value is the number of a shared text
	for tokens := 0; tokens <= maxTags; tokens++ {
		token, err := sheet.next()
		if token == nil || ctx.Err() != nil {
			return sharedTexts, cmp.Or(err, ctx.Err())
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "c" {
			isShared = slices.Contains(start.Attr, xml.Attr{Name: xml.Name{Local: "t"}, Value: "s"})
		}
		if len(sheet.open) <= rowDepth {
			tokens = 0
		} else if value, ok := token.(xml.CharData); ok && isShared && sheet.open[len(sheet.open)-1].Local == "v" {
			number, err := strconv.ParseUint(string(bytes.TrimSpace(value)), 10, 30)
			if err != nil {
				return 0, errSharedText
			}
			sharedTexts = max(sharedTexts, int(number)+1)
		}
	}
	return 0, fmt.Errorf("a row has more tags than the limit of %d", maxTags)
}
