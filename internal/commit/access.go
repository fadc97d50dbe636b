package commit

import (
	"io/fs"
	"os"
	"path/filepath"
)

// An access says who may use a file: its permissions, and the group that they speak of.
type access struct {
	permissions fs.FileMode
	group       int
}

const (
	ownerBits fs.FileMode = 0o700
	groupBits fs.FileMode = 0o070
	otherBits fs.FileMode = 0o007
	readBits  fs.FileMode = 0o444
)

// accessTo reports false unless path leads to a regular file.
func accessTo(path string) (access, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return access{}, false
	}
	return access{info.Mode().Perm(), groupOf(info)}, true
}

// giveTo does what it can, since some file systems have no permissions.
func (a access) giveTo(path string) {
	if info, err := os.Stat(path); err == nil && groupOf(info) != a.group && os.Chown(path, -1, a.group) != nil {
		a.permissions &^= groupBits // they were meant for other people
	}
	_ = os.Chmod(path, a.permissions)
}

// commonAccess lets the owner do anything, and others only what every file of the result lets them.
// It reports false if there are no such files.
func (c *Change) commonAccess() (common access, found bool) {
	for _, name := range c.old.names() {
		a, ok := accessTo(filepath.Join(c.dir, name))
		if !ok {
			continue
		}
		if !found {
			common, found = a, true
		}
		if a.group != common.group && a.permissions&otherBits == 0 {
			a.permissions &^= groupBits
		}
		common.permissions = common.permissions&a.permissions | ownerBits
	}
	return common, found
}

// shieldStaged keeps out of the staged folder those who may not read all of the present result.
func (c *Change) shieldStaged() {
	common, found := c.commonAccess()
	info, err := os.Stat(c.Path(""))
	if !found || err != nil {
		return
	}
	mode := info.Mode()
	if common.permissions&otherBits&readBits == 0 {
		mode &^= otherBits
	}
	if common.permissions&groupBits&readBits == 0 || groupOf(info) != common.group && mode&otherBits == 0 {
		mode &^= groupBits
	}
	_ = os.Chmod(c.Path(""), mode) // some file systems have no permissions
}

// inheritAccess gives each staged file the access of the one that it replaces.
// A file that replaces none is no more open than any file of the result.
func (c *Change) inheritAccess(staged []string) {
	common, found := c.commonAccess()
	for _, name := range staged {
		if c.linked[name] {
			continue
		}
		if earlier, ok := accessTo(filepath.Join(c.dir, name)); ok {
			earlier.giveTo(c.Path(name))
		} else if usual, ok := accessTo(c.Path(name)); ok && found {
			access{usual.permissions & common.permissions, common.group}.giveTo(c.Path(name))
		}
	}
}
