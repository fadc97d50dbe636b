package source

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/themeflow/themeflow/corpus/source/internal/dates"
	"github.com/themeflow/themeflow/corpus/source/internal/format"
)

// datePaths gives each file the id and the date that its path holds.
func (r *Reader) datePaths() error {
	paths := make([][]string, len(r.files))
	for i, f := range r.files {
		name := format.Uncompressed(filepath.ToSlash(f.path))
		if extension := path.Ext(name); strings.Trim(extension, ".0123456789") != "" {
			name = strings.TrimSuffix(name, extension)
		}
		paths[i], f.outside.id = strings.Split(name, "/"), strings.ToValidUTF8(f.name, "\ufffd")
	}
	found, err := dates.ReadPaths(r.ctx, paths)
	for i, date := range found {
		if !date.IsZero() {
			r.files[i].outside.pathDate = dates.In(inPaths, date)
		}
	}
	return err
}
