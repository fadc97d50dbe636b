package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/language/dictionary"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/sealed"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// The paths of files within a result folder.
const (
	ArticlesName  = "articles.csv"
	PassagesName  = "passages.csv"
	SkippedName   = "skipped.csv"
	UnmatchedName = "unmatched.csv"
	PageName      = "report.html"
	RecordName    = "run.json"
	// ReadersCodesName has the codes given while reading. It is the user's file, which no commit replaces or removes.
	ReadersCodesName = "my_codes.csv"

	ArchiveName = commit.Store + "/" + corpus.FileName
	ModelName   = commit.Store + "/model.bin"
	LabelsName  = commit.Store + "/labels.bin"
	StateName   = commit.Store + "/state.bin"
	EditsName   = commit.Store + "/edits.bin"
	JoinsName   = commit.Store + "/joins.bin"
	CodesName   = commit.Store + "/codes.bin"
	FoldsName   = commit.Store + "/folds.bin"
	RankingName = commit.Store + "/passages.bin"
	TablesName  = commit.Store + "/tables.bin"
)

// Each of these files has one section: a [State] or an [Editing], in JSON.
var (
	stateFormat = sealed.Format{Kind: "state", Version: 1}
	editsFormat = sealed.Format{Kind: "edits", Version: 1}
)

// A State is what a result keeps besides its articles, themes, passages and edits.
type State struct {
	Origin   Origin         `json:"origin"`
	Settings Settings       `json:"settings"`
	Findings study.Findings `json:"findings"`
	// Period is the one in use, whether set or chosen.
	Period calendar.Period `json:"period"`
	// Coded says that the result has a codes file, so that its loss is noticed.
	Coded bool `json:"coded,omitempty"`
}

// Read reads the state of the result in dir.
func (s *State) Read(dir string) error {
	return sealed.LoadJSON(filepath.Join(dir, StateName), stateFormat, s)
}

// Save stages the state's file.
func (s State) Save(change *commit.Change) error {
	return sealed.SaveJSON(change.Path(StateName), stateFormat, s)
}

// An Editing has a file of its own, so that no damage elsewhere can hide it from a later run.
type Editing struct {
	Edits topics.Edits `json:"edits"`
	// Inherited says that label copied all the edits from another result.
	Inherited bool `json:"inherited"`
}

// Save stages the file of edits.
func (e Editing) Save(change *commit.Change) error {
	return sealed.SaveJSON(change.Path(EditsName), editsFormat, e)
}

// ReadEditing reads the edits of the result in dir, which may have none.
func ReadEditing(dir string) (Editing, error) {
	var e Editing
	err := sealed.LoadJSON(filepath.Join(dir, EditsName), editsFormat, &e)
	if errors.Is(err, fs.ErrNotExist) {
		return e, nil
	}
	return e, err
}

// Contents are what a result keeps of a study. The Archive must be closed.
type Contents struct {
	State
	Editing
	Archive *corpus.Archive
	Fitted  study.Fitted
}

// Load reads the result in dir.
func Load(ctx context.Context, dir string) (*Contents, error) { return load(ctx, dir, LoadFolder) }

// LoadThemes is [Load] without the passages.
func LoadThemes(ctx context.Context, dir string) (*Contents, error) {
	return load(ctx, dir, loadThemes)
}

func load(ctx context.Context, dir string, read func(folder string) (*Contents, error)) (c *Contents, err error) {
	err = commit.Read(ctx, dir, func() (err error) {
		c, err = loadEdited(dir, read)
		return err
	})
	return c, withKind(err)
}

// loadEdited adds the edits and the joined tables of the result in dir to what read gives of its store.
func loadEdited(dir string, read func(folder string) (*Contents, error)) (*Contents, error) {
	edits, err := ReadEditing(dir)
	if err != nil {
		return nil, err
	}
	c, err := read(filepath.Join(dir, commit.Store))
	if err != nil {
		return nil, err
	}
	c.Editing = edits
	if err = attachJoins(c.Archive, dir, len(c.Settings.Joins) > 0); err != nil {
		c.Archive.Close()
	}
	return c, err
}

// LoadFolder reads all but the edits and the joined tables from a folder of stored files. It takes no lock.
func LoadFolder(folder string) (*Contents, error) {
	c, err := loadThemes(folder)
	if err != nil {
		return nil, err
	}
	c.Fitted.Labels, err = loadLabels(within(folder, LabelsName), c.Archive.Len(), len(c.Fitted.Model.Themes))
	if err == nil && c.Coded {
		err = loadCodes(folder, &c.Fitted)
	}
	if err != nil {
		c.Archive.Close()
		return nil, err
	}
	return c, nil
}

func loadThemes(folder string) (c *Contents, err error) {
	c = &Contents{}
	if err := sealed.LoadJSON(within(folder, StateName), stateFormat, &c.State); err != nil {
		return nil, err
	}
	c.Fitted.Findings = c.Findings
	if c.Archive, err = corpus.Open(folder, dictionary.For); err != nil {
		return nil, err
	}
	if c.Fitted.Model, err = topics.LoadModel(within(folder, ModelName), c.Archive); err != nil {
		c.Archive.Close()
		return nil, err
	}
	return c, nil
}

func within(folder, name string) string { return filepath.Join(folder, path.Base(name)) }

// Exists gives an error unless dir holds a result.
func Exists(dir string) error { return withKind(commit.Exists(dir)) }

// withKind gives a kind to an error from opening a result.
func withKind(err error) error {
	switch {
	case errors.Is(err, commit.ErrNoResult):
		return reason.Wrap(reason.NoResult, err)
	case errors.Is(err, fs.ErrNotExist):
		return reason.Wrap(reason.Damaged, fmt.Errorf("%w; restore the file from a copy, or run the analysis again", err))
	}
	return err
}
