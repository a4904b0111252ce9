package model

// A SymbolChange says what happened to one declaration.
type SymbolChange struct {
	// Name includes the enclosing declarations, as in "Server.Close".
	Name string `json:"name"`
	// Kind is a word such as "function", "method", "class" or "type".
	Kind   string     `json:"kind"`
	Change ChangeType `json:"change"`
	// The lines of the declaration's name; 0 where it is absent.
	OldLine int `json:"old_line,omitempty"`
	NewLine int `json:"new_line,omitempty"`
	// The lines on which it starts, if that is above its name, as with a decorator; otherwise 0.
	OldStart int `json:"old_start,omitempty"`
	NewStart int `json:"new_start,omitempty"`
	// The lines on which it ends.
	OldEnd int `json:"old_end,omitempty"`
	NewEnd int `json:"new_end,omitempty"`
	// From links an added declaration with the removed one that it was renamed or
	// moved from. To is the same link, seen from the removed one.
	From *SymbolLink `json:"from,omitempty"`
	To   *SymbolLink `json:"to,omitempty"`
}

// A SymbolLink names a declaration of the other side, in the same file or another.
type SymbolLink struct {
	Path string `json:"path"`
	Name string `json:"name"`
}

// A ChangeType says how a declaration changed.
type ChangeType string

// The ways in which a declaration changes. A changed signature may come with a changed body.
const (
	SymbolAdded     ChangeType = "added"
	SymbolRemoved   ChangeType = "removed"
	SymbolSignature ChangeType = "signature"
	SymbolBody      ChangeType = "body"
	SymbolMoved     ChangeType = "moved"
)

// A Scope is a declaration that a line can be inside: a function, a type, or a
// value of several lines that is in neither.
type Scope struct {
	Name string `json:"name"`
	Range
	Function bool `json:"function,omitempty"`
}
