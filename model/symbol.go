package model

// A SymbolChange says what happened to one declaration.
type SymbolChange struct {
	// Name includes the enclosing declarations, as in "Server.Close".
	Name string `json:"name"`
	// Kind is a word such as "function", "method", "class" or "type".
	Kind   string     `json:"kind"`
	Change ChangeType `json:"change"`
	// The lines on which the declaration starts; 0 where it is absent.
	OldLine int `json:"old_line,omitempty"`
	NewLine int `json:"new_line,omitempty"`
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
