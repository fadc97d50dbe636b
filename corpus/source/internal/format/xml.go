package format

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zip"
	"golang.org/x/net/html/charset"
)

func damagedOffice(err error) error {
	return unreadable("the file is damaged (%v): save it again", err)
}

// walkXML gives each token of a part of an Office file to visit, with the elements that were open before it.
func walkXML(ctx context.Context, part *zip.File, visit func(token xml.Token, open []xml.Name) error) error {
	stream, err := part.Open()
	if err != nil {
		return damagedOffice(err)
	}
	defer stream.Close()
	var (
		open    []xml.Name
		limited = &io.LimitedReader{R: stream}
		decoder = xml.NewDecoder(limited)
	)
	decoder.CharsetReader = charset.NewReaderLabel
	for ctx.Err() == nil {
		limited.N = maxXMLToken
		token, err := decoder.RawToken()
		switch {
		case limited.N == 0:
			return fmt.Errorf("a tag or a run of text is longer than the limit of %d MB", maxXMLToken>>20)
		case errors.Is(err, io.EOF) && len(open) == 0:
			return nil
		case err != nil:
			return damagedOffice(err)
		case len(open) > maxXMLNesting:
			return fmt.Errorf("the file is nested deeper than the limit of %d elements", maxXMLNesting)
		}
		if err := visit(token, open); err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, token.Name)
		case xml.EndElement:
			if len(open) == 0 || open[len(open)-1] != token.Name {
				return damagedOffice(errors.New("its tags do not match"))
			}
			open = open[:len(open)-1]
		}
	}
	return ctx.Err()
}
