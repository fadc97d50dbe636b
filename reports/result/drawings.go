package result

import (
	"context"

	"github.com/themeflow/themeflow/internal/commit"
)

func (d draft) drawings(context.Context, *commit.Change) []job { return nil }
