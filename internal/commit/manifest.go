package commit

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/themeflow/themeflow/internal/sealed"
)

// A manifest lists the files of a result by name. It is stored as a sealed file
// whose one section is this map in JSON.
type manifest map[string]fingerprint

var manifestFormat = sealed.Format{Kind: "manifest", Version: 1}

// A fingerprint recognises a file. Hash is the XXH64 of all its bytes or, in the
// store, of storeEnds at each end: a sealed file starts with its version, and ends
// with its sections' checksums.
type fingerprint struct {
	Size int64  `json:"size"`
	Hash uint64 `json:"hash"`
}

const storeEnds = 4096

func inStore(name string) bool { return strings.HasPrefix(name, Store+"/") }

func takeFingerprint(dir, name string) (fingerprint, error) {
	info, err := os.Lstat(filepath.Join(dir, name))
	if err != nil {
		return fingerprint{}, err
	}
	if !inStore(name) && !info.Mode().IsRegular() {
		return fingerprint{}, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return fingerprint{}, err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return fingerprint{}, err
	}
	var content io.Reader = io.NewSectionReader(file, 0, size)
	if inStore(name) && size > 2*storeEnds {
		content = io.MultiReader(io.NewSectionReader(file, 0, storeEnds), io.NewSectionReader(file, size-storeEnds, storeEnds))
	}
	hash := xxhash.New()
	_, err = io.Copy(hash, content)
	return fingerprint{size, hash.Sum64()}, err
}

// matches reports whether the named file is as it was written.
func (m manifest) matches(dir, name string) bool {
	want, listed := m[name]
	got, err := takeFingerprint(dir, name)
	return listed && err == nil && got == want
}

func (m manifest) names() []string { return slices.Sorted(maps.Keys(m)) }

func (m manifest) save(file string) error { return sealed.SaveJSON(file, manifestFormat, m) }

// readManifest gives an empty manifest for a folder without one.
func readManifest(dir string) (manifest, error) {
	m := manifest{}
	if err := sealed.LoadJSON(filepath.Join(dir, manifestName), manifestFormat, &m); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return m, nil
}
