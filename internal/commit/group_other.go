//go:build !unix

package commit

import "io/fs"

// groupOf is the same for all files where they have no group.
func groupOf(fs.FileInfo) int { return 0 }
