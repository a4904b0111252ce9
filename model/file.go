package model

// A File is the comparison of two versions of one file.
type File struct {
	// OldPath is empty for an added file, NewPath for a deleted one.
	OldPath string `json:"old_path,omitempty"`
	NewPath string `json:"new_path,omitempty"`
	Status  Status `json:"status"`
	// Similarity is git's score, in percent, for a rename or copy.
	Similarity int `json:"similarity,omitempty"`
	// The modes are left out where both are [ModeFile].
	OldMode Mode `json:"old_mode,omitempty"`
	NewMode Mode `json:"new_mode,omitempty"`
	Binary  bool `json:"binary"`
	// Encoding is "utf-16le" or "utf-16be" where a byte order mark says so.
	// OldEncoding is set only where the old side's differs; then either may be
	// "utf-8".
	Encoding    string `json:"encoding,omitempty"`
	OldEncoding string `json:"old_encoding,omitempty"`
	Language    string `json:"language,omitempty"`
	Engine      Engine `json:"engine"`
	// Fallback says why the file, or a part of it, was not compared by syntax.
	// Its wording may change; FallbackReason is the word for programs.
	Fallback       string         `json:"fallback,omitempty"`
	FallbackReason FallbackReason `json:"fallback_reason,omitempty"`
	// Approximate reports that the line diff hit its cost limit: it is correct,
	// but a shorter one may exist.
	Approximate bool `json:"approximate,omitempty"`
	// Error says why the file's changes are missing or incomplete.
	Error string `json:"error,omitempty"`
	Label Label  `json:"label,omitempty"`
	Role  Role   `json:"role,omitempty"`
	// Collapsed marks a snapshot, or a translation in which nothing but strings changed.
	// As with a Label, its lines stay significant, and a reader may be spared them.
	Collapsed   bool   `json:"collapsed,omitempty"`
	Significant bool   `json:"significant"`
	Impact      Impact `json:"impact,omitempty"`
	// Symbols lists the declarations with a significant change.
	Symbols []SymbolChange `json:"symbols,omitempty"`
	// Scopes are the declarations of the new side around its changed lines, outer ones first.
	Scopes []Scope `json:"scopes,omitempty"`
	// Ranges are the significant added lines, OldRanges the significant removed ones.
	Ranges    []Range `json:"ranges"`
	OldRanges []Range `json:"old_ranges"`
	Hunks     []Hunk  `json:"hunks"`
	Annotations

	// Repeats are those that its lines name, in order of ID. In JSON they stand once, in [Diff.Repeats].
	Repeats []Repeat `json:"-"`
	// Content holds the bytes of a file that the hunks cannot rebuild, a binary
	// or UTF-16 one, if [Options.KeepBinary] is set.
	Content *Content `json:"-"`
}

// Content is both versions of a file, byte for byte.
type Content struct{ Old, New []byte }

// A Status says what happened to a file as a whole.
type Status string

// The statuses of a file.
const (
	StatusAdded    Status = "added"
	StatusDeleted  Status = "deleted"
	StatusModified Status = "modified"
	StatusRenamed  Status = "renamed"
	StatusCopied   Status = "copied"
)

// An Engine says how a file was compared.
type Engine string

// The engines.
const (
	EngineAST  Engine = "ast"
	EngineLine Engine = "line"
)

// An Impact ranks a change.
type Impact string

// The impacts, from most to least important.
const (
	ImpactFunctionality Impact = "functionality"
	ImpactStructure     Impact = "structure"
	ImpactReadability   Impact = "readability"
)

// A Label marks a file that people do not write by hand. It never makes a line noise.
type Label string

// The labels.
const (
	LabelLock      Label = "lock"
	LabelMinified  Label = "minified"
	LabelVendored  Label = "vendored"
	LabelGenerated Label = "generated"
)

// A Role says what a file is to its project.
type Role string

// The roles.
const (
	RoleSource      Role = "source"
	RoleConfig      Role = "config"
	RoleTest        Role = "test"
	RoleDocs        Role = "docs"
	RoleTranslation Role = "translation"
	RoleSnapshot    Role = "snapshot"
)
