package job

import (
	"context"

	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/reports/page"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// A Shown result is one version of a folder, open both for its page and for questions. It holds no lock.
type Shown struct {
	*store.Result
	Study *study.Study
	Page  page.Options
	// Version is that of the whole folder, and TextVersion that of its articles.
	Version, TextVersion string
}

// Show opens the result in dir. The caller closes it.
func Show(ctx context.Context, dir string) (*Shown, error) {
	if err := store.Exists(dir); err != nil {
		return nil, err
	}
	s := &Shown{}
	// Within one read, no commit can come between the parts.
	err := commit.Read(ctx, dir, func() (err error) {
		if s.Result, err = store.OpenWhole(ctx, dir); err != nil {
			return err
		}
		if s.Version, err = commit.Version(dir); err != nil {
			return err
		}
		s.TextVersion, err = commit.Version(dir, store.ArchiveName)
		return err
	})
	if err == nil {
		s.Study, err = restore(ctx, s.Contents)
	}
	if err != nil {
		if s.Result != nil {
			s.Close()
		}
		return nil, err
	}
	s.UseLabels(s.Study.Labels)
	s.Page = pageOptions(s.Contents.Origin, s.Contents.Settings)
	return s, nil
}
