package model

// A Mode is a git file mode. It is empty where unknown or where the side is absent.
type Mode string

// The modes that git stores.
const (
	ModeFile       Mode = "100644"
	ModeExecutable Mode = "100755"
	ModeSymlink    Mode = "120000"
	ModeSubmodule  Mode = "160000"
)

// Regular reports whether the mode is that of an ordinary file, executable or not.
func (m Mode) Regular() bool { return m == ModeFile || m == ModeExecutable }

// Retyped reports whether a change from m to next turns one of a file, a
// symbolic link and a submodule into another.
func (m Mode) Retyped(next Mode) bool {
	return m != "" && next != "" && m != next && (!m.Regular() || !next.Regular())
}
