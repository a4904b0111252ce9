package model

// MaxUses is the most uses that a [Reference] lists.
const MaxUses = 100

// A Reference is a declaration that a change removed, renamed or gave another
// signature, with the unchanged lines of the new tree that use it.
type Reference struct {
	// Symbol is the name before the change, as in [SymbolChange.Name].
	Symbol string `json:"symbol"`
	// Path is the [File.Path] of the file in which it changed.
	Path string         `json:"path"`
	Why  ReferenceCause `json:"why"`
	// The lines on which the declaration has its name; 0 where it is absent.
	OldLine int `json:"old_line,omitempty"`
	NewLine int `json:"new_line,omitempty"`
	// To is what it was renamed or moved to.
	To *SymbolLink `json:"to,omitempty"`
	// Uses has the likeliest first. More counts the others.
	Uses []Use `json:"uses"`
	More int   `json:"more"`
}

// A ReferenceCause says why the uses of a declaration may no longer work.
type ReferenceCause string

// The causes. A declaration that moved to another module counts as renamed.
const (
	ReferenceRemoved   ReferenceCause = "removed"
	ReferenceRenamed   ReferenceCause = "renamed"
	ReferenceSignature ReferenceCause = "signature"
)

// A Use is a line of the new tree.
type Use struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Text is the line without its ending. One of over 500 bytes is clipped around the name, with "…".
	Text string `json:"text"`
	// Unchecked says that the line has the name, but its file was not parsed.
	Unchecked bool `json:"unchecked,omitempty"`
}

// A Definition is a function of the repository that added lines newly call.
type Definition struct {
	Symbol string `json:"symbol"`
	Path   string `json:"path"`
	// Line is that of its name.
	Line int `json:"line"`
	// Text is that line. A signature that goes on below it is joined into one line, without comments.
	Text string `json:"text"`
}
