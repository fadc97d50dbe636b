package source

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/themeflow/themeflow/corpus/source/internal/format"
)

const standardInput = "standard input"

// An input is one file to read.
type input struct {
	// path names it to the user, and name is its place within the folder or zip archive that was given.
	path, name string
	size       int64 // 0 if unknown
	// found is set for a file that the user did not name.
	found  bool
	member *zip.File
	zip    *zipArchive
	stream io.Reader
}

func (in input) open() (io.ReadCloser, error) {
	switch {
	case in.stream != nil:
		return io.NopCloser(in.stream), nil
	case in.member != nil:
		return in.zip.open(in.member)
	}
	file, err := os.Open(in.path)
	if err != nil {
		return nil, cause(err)
	}
	return file, nil
}

// cause drops the operation and the path from a file system's error, since messages start with the path.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// finder lists the files of the inputs, in an order that depends on their names alone.
type finder struct {
	ctx        context.Context
	inputs     []input
	seen       map[string]bool // absolute paths of files and folders
	workingDir string
	passedOver []string
	nestedSize uint64
}

func findInputs(ctx context.Context, patterns []string, o Options) (*finder, error) {
	f := &finder{ctx: ctx, seen: map[string]bool{}}
	f.workingDir, _ = os.Getwd() // without it, paths are compared as they are written
	if o.Metadata != "" {
		f.isNew(o.Metadata)
	}
	for _, pattern := range patterns {
		if err := f.add(pattern, o.Stdin); err != nil {
			return nil, err
		}
	}
	switch {
	case len(patterns) == 0:
		return nil, errors.New("no input: name a file, a folder or a zip archive")
	case len(f.inputs) == 0:
		return nil, fmt.Errorf("%s: no file of articles is there%s: %s", strings.Join(patterns, ", "), such(" (passed over: ", f.passedOver, ")"), formatsRead)
	}
	return f, nil
}

const formatsRead = "themeflow reads CSV, TSV, xlsx, Parquet, JSON, txt, Markdown, HTML, docx, PDF and database exports"

// such lists the first few items between two strings, and is empty without items.
func such(before string, items []string, after string) string {
	const few = 3
	if len(items) > few {
		after = fmt.Sprintf(" and %d more%s", len(items)-few, after)
	}
	if len(items) == 0 {
		return ""
	}
	return before + strings.Join(items[:min(few, len(items))], ", ") + after
}

func (f *finder) isNew(name string) bool {
	if !filepath.IsAbs(name) {
		name = filepath.Join(f.workingDir, name)
	}
	name = filepath.Clean(name)
	defer func() { f.seen[name] = true }()
	return !f.seen[name]
}

func (f *finder) add(pattern string, stdin io.Reader) error {
	if pattern == "-" {
		if stdin == nil {
			stdin = os.Stdin
		}
		f.inputs = append(f.inputs, input{path: standardInput, stream: stdin})
		return nil
	}
	info, err := os.Stat(pattern)
	switch {
	case err == nil && !info.IsDir() && strings.HasPrefix(filepath.Base(pattern), "._"):
		return nil // macOS's shadow of a file, which a shell's pattern may bring
	case err == nil:
		return f.addPath(input{path: pattern, name: filepath.Base(pattern)}, info)
	case strings.ContainsAny(pattern, "*?[{"):
		return f.addGlob(pattern)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: no such file or folder: check the path", pattern)
	}
	return fmt.Errorf("%s: %w", pattern, cause(err))
}

func (f *finder) addGlob(pattern string) error {
	matches, err := doublestar.FilepathGlob(pattern, doublestar.WithNoFollow())
	if err != nil || len(matches) == 0 {
		return fmt.Errorf("%s: no file matches this pattern: check the path", pattern)
	}
	slices.Sort(matches)
	base, _ := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
	results := map[string]bool{}
	isResultBelowBase := func(folder string) bool {
		if _, known := results[folder]; !known {
			results[folder] = folder != "." && isResult(filepath.Join(base, folder))
		}
		return results[folder]
	}
	for _, match := range matches {
		name := filepath.ToSlash(match)
		if base != "." {
			name = strings.TrimPrefix(name[min(len(base), len(name)):], "/")
		}
		if isLitter(name) || inResult(name, isResultBelowBase) {
			continue
		}
		if err := f.addFound(match, name); err != nil {
			return err
		}
	}
	return nil
}

// addFound adds what was met in a folder or by a pattern.
func (f *finder) addFound(file, name string) error {
	info, err := os.Stat(file)
	if err != nil || !info.IsDir() && (!info.Mode().IsRegular() || !isExpected(name)) {
		f.passedOver = append(f.passedOver, file)
		return nil
	}
	if info.IsDir() && isResult(file) {
		entries, _ := os.ReadDir(file)
		if !isFinished(holdsFile(file)) && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != "store" && !isLitter(e.Name()) }) {
			return errSharedFolder(file) // its files would be passed over with the result
		}
		return nil
	}
	return f.addPath(input{path: file, name: name, found: true}, info)
}

func (f *finder) addPath(in input, info fs.FileInfo) error {
	if info.IsDir() {
		return f.addFolder(in)
	}
	if !f.isNew(in.path) {
		return nil
	}
	if info.Mode().IsRegular() {
		in.size = info.Size()
	}
	return f.addFile(in, 0)
}

func (f *finder) addFile(in input, depth int) error {
	if isZip(in.name) {
		return f.addZip(in, depth)
	}
	f.inputs = append(f.inputs, in)
	return nil
}

func (f *finder) addFolder(folder input) error {
	if !folder.found {
		if folder.name = ""; isResult(folder.path) {
			if !isFinished(holdsFile(folder.path)) {
				return errSharedFolder(folder.path)
			}
			return fmt.Errorf("%s: this is a result folder of themeflow: name the articles themselves, and give -o a folder of its own", folder.path)
		}
	}
	// Links are followed, but to no folder twice.
	if target, err := filepath.EvalSymlinks(folder.path); err == nil && !f.isNew(target) {
		return nil
	}
	entries, err := os.ReadDir(folder.path)
	if err != nil {
		return fmt.Errorf("%s: %w", folder.path, cause(err))
	}
	for _, entry := range entries {
		if isLitter(entry.Name()) {
			continue
		}
		if err := f.addFound(filepath.Join(folder.path, entry.Name()), path.Join(folder.name, entry.Name())); err != nil {
			return err
		}
	}
	return f.ctx.Err()
}

func isExpected(name string) bool { return isZip(name) || format.Expected(name) }

// isLitter reports whether a path is hidden, or is something that systems and editors leave behind.
func isLitter(name string) bool {
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		if strings.HasPrefix(part, ".") && part != "." && part != ".." || strings.HasPrefix(part, "~$") || strings.HasSuffix(part, "~") ||
			slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin"}, part) {
			return true
		}
	}
	return false
}

func errSharedFolder(folder string) error {
	return fmt.Errorf("%s: -o names this folder too, or did in a run that has not finished: give -o a folder of its own, such as -o results", folder)
}

// isResultOf reports whether a folder is a result of themeflow, finished or being written, by the files that it holds.
func isResultOf(holds func(name string) bool) bool {
	return holds("store/write.lock") || isFinished(holds)
}

func isFinished(holds func(name string) bool) bool { return holds("run.json") && holds("themes.csv") }

func isResult(folder string) bool { return isResultOf(holdsFile(folder)) }

func holdsFile(folder string) func(name string) bool {
	return func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
}

// inResult reports whether a file lies, at any depth, in a folder that isResult accepts.
func inResult(file string, isResult func(folder string) bool) bool {
	for ; path.Dir(file) != file; file = path.Dir(file) {
		if isResult(path.Dir(file)) {
			return true
		}
	}
	return false
}
