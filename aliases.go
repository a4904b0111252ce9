package siftdiff

import (
	"io"

	"github.com/siftdiff/siftdiff/model"
)

// The types of package [model], which documents them.
type (
	Annotations    = model.Annotations
	BaselineKind   = model.BaselineKind
	ChangeType     = model.ChangeType
	CommitSpan     = model.CommitSpan
	Content        = model.Content
	Definition     = model.Definition
	Diff           = model.Diff
	EOL            = model.EOL
	Engine         = model.Engine
	FallbackReason = model.FallbackReason
	File           = model.File
	HostFile       = model.HostFile
	Hunk           = model.Hunk
	Impact         = model.Impact
	Kind           = model.Kind
	Label          = model.Label
	Limits         = model.Limits
	Line           = model.Line
	LineType       = model.LineType
	Mode           = model.Mode
	Move           = model.Move
	PlainHunk      = model.PlainHunk
	Note           = model.Note
	NoteKind       = model.NoteKind
	Options        = model.Options
	Pair           = model.Pair
	PullRequest    = model.PullRequest
	Range          = model.Range
	Reference      = model.Reference
	ReferenceCause = model.ReferenceCause
	Repeat         = model.Repeat
	RevisionDiff   = model.RevisionDiff
	Role           = model.Role
	Scope          = model.Scope
	Span           = model.Span
	Stats          = model.Stats
	Status         = model.Status
	SymbolChange   = model.SymbolChange
	SymbolLink     = model.SymbolLink
	Token          = model.Token
	TokenClass     = model.TokenClass
	TooLargeError  = model.TooLargeError
	Use            = model.Use
)

// The constants of package [model], which documents them.
const (
	FormatVersion = model.FormatVersion
	MaxUses       = model.MaxUses
	NoContext     = model.NoContext

	NoteAbsorbed    = model.NoteAbsorbed
	NoteAdjacent    = model.NoteAdjacent
	NoteConflict    = model.NoteConflict
	NoteApproximate = model.NoteApproximate

	BaselineMergeBase      = model.BaselineMergeBase
	BaselineEarliestCommit = model.BaselineEarliestCommit
	BaselineExplicit       = model.BaselineExplicit

	FallbackNotCompared = model.FallbackNotCompared
	FallbackBinary      = model.FallbackBinary
	FallbackPatchOnly   = model.FallbackPatchOnly

	FallbackLink            = model.FallbackLink
	FallbackNoGrammar       = model.FallbackNoGrammar
	FallbackNotBuilt        = model.FallbackNotBuilt
	FallbackLanguageChanged = model.FallbackLanguageChanged
	FallbackNothingIgnored  = model.FallbackNothingIgnored
	FallbackMinified        = model.FallbackMinified
	FallbackTooLarge        = model.FallbackTooLarge

	FallbackTooDeep       = model.FallbackTooDeep
	FallbackTimeout       = model.FallbackTimeout
	FallbackParseError    = model.FallbackParseError
	FallbackUnsafeText    = model.FallbackUnsafeText
	FallbackCheckFailed   = model.FallbackCheckFailed
	FallbackInternalError = model.FallbackInternalError

	FallbackSearchBudget = model.FallbackSearchBudget
	FallbackModesUnknown = model.FallbackModesUnknown

	RoleSource      = model.RoleSource
	RoleConfig      = model.RoleConfig
	RoleTest        = model.RoleTest
	RoleDocs        = model.RoleDocs
	RoleTranslation = model.RoleTranslation
	RoleSnapshot    = model.RoleSnapshot

	StatusAdded    = model.StatusAdded
	StatusDeleted  = model.StatusDeleted
	StatusModified = model.StatusModified
	StatusRenamed  = model.StatusRenamed
	StatusCopied   = model.StatusCopied

	EngineAST  = model.EngineAST
	EngineLine = model.EngineLine

	ImpactFunctionality = model.ImpactFunctionality
	ImpactStructure     = model.ImpactStructure
	ImpactReadability   = model.ImpactReadability

	LabelLock      = model.LabelLock
	LabelMinified  = model.LabelMinified
	LabelVendored  = model.LabelVendored
	LabelGenerated = model.LabelGenerated

	LineContext = model.LineContext
	LineAdded   = model.LineAdded
	LineRemoved = model.LineRemoved

	EOLLF   = model.EOLLF
	EOLCRLF = model.EOLCRLF
	EOLNone = model.EOLNone

	KindCode      = model.KindCode
	KindDirective = model.KindDirective
	KindDocstring = model.KindDocstring
	KindText      = model.KindText
	KindMoved     = model.KindMoved
	KindFormat    = model.KindFormat
	KindStyle     = model.KindStyle
	KindComment   = model.KindComment

	TokenKeyword = model.TokenKeyword
	TokenString  = model.TokenString
	TokenNumber  = model.TokenNumber
	TokenComment = model.TokenComment
	TokenType    = model.TokenType

	ModeFile       = model.ModeFile
	ModeExecutable = model.ModeExecutable
	ModeSymlink    = model.ModeSymlink
	ModeSubmodule  = model.ModeSubmodule

	SymbolAdded     = model.SymbolAdded
	SymbolRemoved   = model.SymbolRemoved
	SymbolSignature = model.SymbolSignature
	SymbolBody      = model.SymbolBody
	SymbolMoved     = model.SymbolMoved

	ReferenceRemoved   = model.ReferenceRemoved
	ReferenceRenamed   = model.ReferenceRenamed
	ReferenceSignature = model.ReferenceSignature
)

// NewDiff is [model.NewDiff].
func NewDiff(files []File) *Diff { return model.NewDiff(files) }

// NewHunk is [model.NewHunk].
func NewHunk(oldFirst, newFirst int, lines []Line) Hunk {
	return model.NewHunk(oldFirst, newFirst, lines)
}

// NewLine is [model.NewLine].
func NewLine(lineType LineType, raw string) Line { return model.NewLine(lineType, raw) }

// ParseIgnore is [model.ParseIgnore].
func ParseIgnore(list string) ([]Kind, error) { return model.ParseIgnore(list) }

// ReadDiff is [model.ReadDiff].
func ReadDiff(r io.Reader) (*Diff, error) { return model.ReadDiff(r) }
