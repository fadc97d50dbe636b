package hmmfile

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// largestFile is the limit on a model and on observations, in bytes of UTF-8.
const largestFile = 256 << 20

var lineBreaks = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// readText reads UTF-8, or UTF-16 with a byte order mark, with any line breaks.
func readText(r io.Reader) (string, error) {
	var text strings.Builder
	n, err := io.Copy(&text, io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), largestFile+1))
	switch {
	case err != nil:
		return "", err
	case n > largestFile:
		return "", fmt.Errorf("the file is larger than the limit of %d MB", largestFile>>20)
	case strings.ContainsRune(text.String(), 0):
		return "", errors.New("the file is not plain text: save it as UTF-8")
	}
	return lineBreaks.Replace(text.String()), nil
}
