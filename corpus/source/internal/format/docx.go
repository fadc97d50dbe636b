package format

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

func openDocx(ctx context.Context, in Input, part *zip.File) (Content, error) {
	var d docx
	if err := d.read(ctx, part); err != nil {
		return Content{}, err
	}
	if isNexisUni(d.paragraphs) {
		return onePiece("Nexis Uni", export, func() ([]Record, error) { return parseNexisUni(d.paragraphs), nil }), nil
	}
	title := ""
	if d.titled && len(d.paragraphs) > 1 {
		title, d.paragraphs = oneLine(d.paragraphs[0]), d.paragraphs[1:]
	}
	return onePiece("docx", Document, func() ([]Record, error) {
		return in.document(strings.Join(d.paragraphs, "\n\n"), "\n\n", title), nil
	}), nil
}

// docx gathers the paragraphs of a document's body, which leaves out headers, footnotes and deleted text.
type docx struct {
	paragraphs []string
	titled     bool // the first paragraph has the style of a title
	current    strings.Builder
	size       int
}

func (d *docx) read(ctx context.Context, part *zip.File) error {
	stream, err := part.Open()
	if err != nil {
		return unreadable("the document is damaged (%v): save it again", err)
	}
	defer stream.Close()
	decoder := xml.NewDecoder(stream)
	var open []string
	for ctx.Err() == nil {
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && len(open) == 0:
			return nil
		case err != nil:
			return unreadable("the document is damaged (%v): save it again", err)
		case len(open) > maxXMLNesting:
			return fmt.Errorf("the document is nested deeper than the limit of %d elements", maxXMLNesting)
		case d.size+d.current.Len() > maxRecord:
			return errLongArticle
		}
		// A fallback repeats a text box for older programs, and moved text is also at its new place.
		hidden := slices.Contains(open, "Fallback") || slices.Contains(open, "moveFrom")
		switch token := token.(type) {
		case xml.StartElement:
			if !hidden && len(open) > 0 {
				d.start(token, open[len(open)-1])
			}
			open = append(open, token.Name.Local)
		case xml.EndElement:
			if open = open[:max(0, len(open)-1)]; token.Name.Local == "p" && !hidden {
				d.endParagraph()
			}
		case xml.CharData:
			if len(open) > 0 && open[len(open)-1] == "t" && !hidden {
				d.current.Write(token)
			}
		}
	}
	return ctx.Err()
}

func (d *docx) start(element xml.StartElement, parent string) {
	switch name := element.Name.Local; {
	case name == "p":
		d.endParagraph()
	case name == "pStyle" && len(d.paragraphs) == 0 && len(element.Attr) > 0:
		style := strings.ToLower(element.Attr[0].Value)
		d.titled = strings.HasPrefix(style, "tit") || strings.HasSuffix(style, "1")
	case parent != "r":
	case name == "br" || name == "cr":
		d.current.WriteByte('\n')
	case name == "tab":
		d.current.WriteByte('\t')
	case name == "noBreakHyphen":
		d.current.WriteByte('-')
	}
}

func (d *docx) endParagraph() {
	if paragraph := strings.TrimSpace(d.current.String()); paragraph != "" {
		d.paragraphs, d.size = append(d.paragraphs, paragraph), d.size+len(paragraph)
	} else if len(d.paragraphs) == 0 {
		d.titled = false
	}
	d.current.Reset()
}
