package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/siftdiff/siftdiff/internal/lang/built"
)

// Options tunes a comparison. The zero value is ready to use.
type Options struct {
	// Ignore lists the kinds that count as noise. Nil means format, style and
	// comment. An empty list that is not nil gives the plain line diff.
	// A list also bounds what [Pair.Ignore] can make noise.
	Ignore []Kind
	// Directives are regular expressions in the syntax of package regexp. A comment is
	// a directive if one matches it, or one of its lines with or without the comment's marks.
	Directives []string
	// Context is the number of unchanged lines around each change: 3 if zero,
	// and none if [NoContext].
	Context int
	// ContextSkipsBlanks does not count blank lines as context, so hunks may be longer.
	ContextSkipsBlanks bool
	// FunctionContext widens each hunk with a significant line to its enclosing function.
	FunctionContext bool
	// IgnoreWhitespace makes white space noise in files that are compared by
	// line. It can hide real changes.
	IgnoreWhitespace bool
	// Language overrides detection.
	Language string
	// Text compares a file of text even if its pair has [Pair.NoDiff].
	Text bool
	// Highlight fills [Line.Tokens].
	Highlight bool
	// KeepBinary fills [File.Content].
	KeepBinary bool
	// Jobs is the number of files compared at once; 0 means one for each CPU.
	Jobs   int
	Limits Limits
}

// NoContext as [Options.Context] asks for no context lines.
const NoContext = -1

// Limits bounds the work on one file. A zero field means its default. Past a
// limit, [File.Fallback] or [File.Error] says so.
type Limits struct {
	// MaxFileBytes is the largest side that is compared at all.
	MaxFileBytes int
	// MaxLines is the longest side that is compared at all.
	MaxLines int
	// MaxParseBytes and MaxParseTokens bound the text of one side that is
	// parsed. In languages that are parsed by excerpts, statements far from any
	// change do not count.
	MaxParseBytes, MaxParseTokens int
	// MaxDepth is the deepest syntax tree that is compared.
	MaxDepth int
	// MaxVertices is the search budget of one changed region.
	MaxVertices int
	// ParseTimeout bounds one parse. It is turned into a count of work, so the machine's load does not matter.
	ParseTimeout time.Duration
}

// WithDefaults returns the limits with each zero field set to its default.
func (l Limits) WithDefaults() Limits {
	return Limits{
		MaxFileBytes:   cmp.Or(l.MaxFileBytes, 128<<20),
		MaxLines:       cmp.Or(l.MaxLines, 4_000_000),
		MaxParseBytes:  cmp.Or(l.MaxParseBytes, 4<<20),
		MaxParseTokens: cmp.Or(l.MaxParseTokens, 400_000),
		MaxDepth:       cmp.Or(l.MaxDepth, 2000),
		MaxVertices:    cmp.Or(l.MaxVertices, 50000),
		ParseTimeout:   cmp.Or(l.ParseTimeout, 5*time.Second),
	}
}

var ignorable = []Kind{KindFormat, KindStyle, KindComment, KindDocstring}

// Ignored is [Options.Ignore], or its default if that is nil.
func (o Options) Ignored() []Kind {
	if o.Ignore == nil {
		return []Kind{KindFormat, KindStyle, KindComment}
	}
	return o.Ignore
}

// ParseIgnore reads a value for [Options.Ignore]: "none", or kinds separated by commas.
func ParseIgnore(list string) ([]Kind, error) {
	kinds := []Kind{}
	if list == "none" {
		return kinds, nil
	}
	for name := range strings.SplitSeq(list, ",") {
		kinds = append(kinds, Kind(strings.TrimSpace(name)))
	}
	return kinds, Options{Ignore: kinds}.Validate()
}

// Validate reports the first option that has no meaning. Languages are known
// only in a program that imports package siftdiff.
func (o Options) Validate() error {
	for _, kind := range o.Ignore {
		if !slices.Contains(ignorable, kind) {
			return fmt.Errorf("cannot ignore %q: choose from format, style, comment and docstring, or none alone", kind)
		}
	}
	for _, pattern := range o.Directives {
		if _, err := regexp.Compile(pattern); err != nil {
			return fmt.Errorf("directive pattern %q: %w", pattern, err)
		}
	}
	switch l := o.Limits; {
	case o.Language != "" && !slices.Contains(built.Names(), o.Language):
		return fmt.Errorf("unknown language %q: choose from %s", o.Language, strings.Join(built.Names(), ", "))
	case o.Context < NoContext:
		return fmt.Errorf("context of %d lines is negative", o.Context)
	case o.Jobs < 0:
		return fmt.Errorf("number of jobs %d is negative", o.Jobs)
	case min(l.MaxFileBytes, l.MaxLines, l.MaxParseBytes, l.MaxParseTokens, l.MaxDepth, l.MaxVertices) < 0 || l.ParseTimeout < 0:
		return fmt.Errorf("a limit is negative: %+v", l)
	}
	return nil
}

// A TooLargeError refuses a file past [Limits.MaxFileBytes]. A [Pair.Load] that
// knows the size beforehand returns it without reading the file.
type TooLargeError struct {
	Size  int64
	Limit int
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("file of %d bytes is over the limit of %d", e.Size, e.Limit)
}
