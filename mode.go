package siftdiff

// Regular reports whether the mode is that of an ordinary file, executable or not.
func (m Mode) Regular() bool { return m == ModeFile || m == ModeExecutable }

// Retyped reports whether a change from m to next turns one of a file, a
// symbolic link and a submodule into another.
func (m Mode) Retyped(next Mode) bool {
	return m != "" && next != "" && m != next && (!m.Regular() || !next.Regular())
}
