package model

// A FallbackReason is a stable word for why a file, or a part of it, was not
// compared by syntax. Where several apply, it is the one that costs most
// precision. Later releases may add reasons, and a diff that an earlier release
// stored has none.
type FallbackReason string

// The reasons for which a file has no lines, or only those of a patch.
const (
	FallbackNotCompared FallbackReason = "not-compared" // [File.Error] says why
	FallbackBinary      FallbackReason = "binary"
	FallbackPatchOnly   FallbackReason = "patch-only" // the contents were not at hand
)

// The reasons for which a file is not parsed.
const (
	FallbackLink            FallbackReason = "link"             // a symbolic link or a submodule
	FallbackNoGrammar       FallbackReason = "no-grammar"       // the file's type is unknown
	FallbackNotBuilt        FallbackReason = "not-built"        // a build tag left its language out
	FallbackLanguageChanged FallbackReason = "language-changed" // by a rename
	FallbackNothingIgnored  FallbackReason = "nothing-ignored"  // [Options.Ignore] is empty
	FallbackMinified        FallbackReason = "minified"         // on each side that exists
	FallbackTooLarge        FallbackReason = "too-large"        // past MaxParseBytes or MaxParseTokens
)

// The reasons for which all or a part of a parsed file is compared by line.
const (
	FallbackTooDeep       FallbackReason = "too-deep"       // past MaxDepth, or what the grammar can hold open
	FallbackTimeout       FallbackReason = "timeout"        // past the work that ParseTimeout allows
	FallbackParseError    FallbackReason = "parse-error"    // the text is invalid, or the grammar rejects it
	FallbackUnsafeText    FallbackReason = "unsafe-text"    // such as a template, which the grammar would misread
	FallbackCheckFailed   FallbackReason = "check-failed"   // the verdict did not pass the engine's own check
	FallbackInternalError FallbackReason = "internal-error" // a bug in siftdiff
)

// The reasons that leave every line compared by syntax.
const (
	FallbackSearchBudget FallbackReason = "search-budget" // past MaxVertices, so a region is aligned by its tokens
	FallbackModesUnknown FallbackReason = "modes-unknown" // the code host did not give file modes
)
