package siftdiff

// FormatVersion is the version of the JSON form of a [Diff].
const FormatVersion = 1

// A Diff is the comparison of a set of files.
type Diff struct {
	Version int `json:"version"`
	// Span is set when commits were compared.
	Span  *CommitSpan `json:"span,omitempty"`
	Stats Stats       `json:"stats"`
	// Truncated reports that some file is missing or incomplete. That file is
	// still listed, with [File.Error] set.
	Truncated bool   `json:"truncated"`
	Files     []File `json:"files"`
}

// A CommitSpan names the two commits that were compared.
type CommitSpan struct {
	FromSHA      string       `json:"from_sha,omitempty"`
	ToSHA        string       `json:"to_sha,omitempty"`
	BaselineKind BaselineKind `json:"baseline_kind"`
	// PullRequest is set if ToSHA is the head of one.
	PullRequest *PullRequest `json:"pull_request,omitempty"`
}

// A PullRequest names the diff that a code host shows, to which comments are anchored.
type PullRequest struct {
	// Host is "github", "gitlab", "bitbucket" or "azure".
	Host   string `json:"host"`
	Number int    `json:"number"`
	// BaseSHA is the merge base: the old side of the host's diff.
	BaseSHA string `json:"base_sha"`
	// StartSHA is the tip of the target branch, as GitLab recorded it.
	StartSHA string `json:"start_sha,omitempty"`
	// Iteration is the number that Azure DevOps gave to the latest push.
	Iteration int `json:"iteration,omitempty"`
	// Unlisted reports that the host failed to list the files, so those without a
	// [HostFile] may be in its diff all the same.
	Unlisted bool `json:"unlisted,omitempty"`
}

// A BaselineKind says how the old commit was chosen.
type BaselineKind string

// The ways to choose the old commit.
const (
	BaselineMergeBase      BaselineKind = "merge-base"
	BaselineEarliestCommit BaselineKind = "earliest-mr-commit"
	BaselineExplicit       BaselineKind = "explicit"
)

// Stats counts files and changed lines.
type Stats struct {
	FilesChanged          int `json:"files_changed"`
	Insertions            int `json:"insertions"`
	Deletions             int `json:"deletions"`
	SignificantInsertions int `json:"significant_insertions"`
	SignificantDeletions  int `json:"significant_deletions"`
}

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
	Fallback string `json:"fallback,omitempty"`
	// Approximate reports that the line diff hit its cost limit: it is correct,
	// but a shorter one may exist.
	Approximate bool `json:"approximate,omitempty"`
	// Error says why the file's changes are missing or incomplete.
	Error       string `json:"error,omitempty"`
	Label       Label  `json:"label,omitempty"`
	Significant bool   `json:"significant"`
	Impact      Impact `json:"impact,omitempty"`
	// Symbols lists the declarations with a significant change.
	Symbols []SymbolChange `json:"symbols,omitempty"`
	// Ranges are the significant added lines, OldRanges the significant removed ones.
	Ranges    []Range `json:"ranges"`
	OldRanges []Range `json:"old_ranges"`
	Hunks     []Hunk  `json:"hunks"`
	Annotations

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

// A Mode is a git file mode. It is empty where unknown or where the side is absent.
type Mode string

// The modes that git stores.
const (
	ModeFile       Mode = "100644"
	ModeExecutable Mode = "100755"
	ModeSymlink    Mode = "120000"
	ModeSubmodule  Mode = "160000"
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

// A Range is a run of lines. Lines count from 1 and both ends are included.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// A Hunk is a run of changed lines with their context. As in a unified diff, a
// side without lines starts at the line before the hunk.
type Hunk struct {
	// Header is the "@@" line, ending in Symbol if there is one.
	Header   string `json:"header"`
	OldStart int    `json:"old_start"`
	OldLines int    `json:"old_lines"`
	NewStart int    `json:"new_start"`
	NewLines int    `json:"new_lines"`
	// Symbol names the declaration around the hunk's first significant change.
	Symbol string `json:"symbol,omitempty"`
	// Lines gives each change block as its removed lines, then its added lines.
	Lines []Line `json:"lines"`
}

// A Line is one row of a hunk.
type Line struct {
	Type  LineType `json:"type"`
	OldNo int      `json:"old_no,omitempty"`
	NewNo int      `json:"new_no,omitempty"`
	// Text holds the line's bytes without its ending. It need not be UTF-8.
	Text        string `json:"text"`
	EOL         EOL    `json:"eol,omitempty"`
	Significant bool   `json:"significant"`
	// Companion marks a noise line whose change block cannot be applied apart
	// from a significant one, and so belongs in a patch.
	Companion bool `json:"companion,omitempty"`
	Kind      Kind `json:"kind,omitempty"`
	// Spans are the changed tokens that make the line significant or, on a noise
	// line, its changed comments and spellings. A line that only lost a token,
	// or whose layout changed, has none.
	Spans []Span `json:"spans,omitempty"`
	// Counterpart is the line on the other side that holds this changed line's
	// first surviving token, or 0. It aligns reformatted code.
	Counterpart int `json:"counterpart,omitempty"`
	// Move is the other end of a line of [KindMoved].
	Move *Move `json:"move,omitempty"`
	// Tokens colours the line, if [Options.Highlight] is set.
	Tokens []Token `json:"-"`
}

// A LineType is a row's first column in a unified diff.
type LineType string

// The types of a row.
const (
	LineContext LineType = " "
	LineAdded   LineType = "+"
	LineRemoved LineType = "-"
)

// An EOL is a line ending.
type EOL string

// The line endings.
const (
	EOLLF   EOL = ""
	EOLCRLF EOL = "crlf"
	EOLNone EOL = "none"
)

// A Kind says what changed on a line.
type Kind string

// The kinds of a changed line. Format, style and comment are noise by default.
const (
	KindCode      Kind = "code"      // a changed token, or layout that changes the tree
	KindDirective Kind = "directive" // a comment that a tool reads
	KindDocstring Kind = "docstring" // documentation that is a value at run time
	KindText      Kind = "text"      // compared by line only
	KindMoved     Kind = "moved"     // the same code at another place
	KindFormat    Kind = "format"    // white space that the language ignores
	KindStyle     Kind = "style"     // another spelling of the same thing
	KindComment   Kind = "comment"   // any other comment
)

// A Span is a run of bytes in [Line.Text], end excluded.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// A Move points from a removed line to its new place, or from an added line to its old one.
type Move struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// A Token is a span with a syntax class.
type Token struct {
	Span
	Class TokenClass
}

// A TokenClass is a coarse syntax class for colouring.
type TokenClass uint8

// The token classes. Other text has no token.
const (
	TokenKeyword TokenClass = iota + 1
	TokenString
	TokenNumber
	TokenComment
	TokenType
)
