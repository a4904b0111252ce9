// Package filter decides which of a model's suggestions, or a linter's
// findings, concern the real changes of a diff.
package filter

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/model"
)

// Options tunes the filter. The zero value is ready to use.
type Options struct {
	// Scope is what a suggestion must overlap; [ScopeSignificant] if empty.
	Scope Scope
	// Tolerance widens each range of the scope by so many lines at both ends.
	Tolerance int
	// Root, if set, is the absolute directory of the repository as the paths'
	// author saw it. Paths are then exact: relative to Root, or absolute under it.
	// Links are followed if the directory exists.
	Root string
	// Baseline, if set, is the same linter's report on the old revision. [Findings] and
	// [Judge] then keep the findings that it lacks, wherever they are, whatever the scope.
	Baseline *Input
}

// A Scope is a set of lines that may be commented on.
type Scope string

// The scopes. Each includes the one before.
const (
	ScopeSignificant Scope = "significant"
	ScopeComments    Scope = "comments" // changed comments too, as the format prompt shows them
	ScopeChanged     Scope = "changed"  // all noise too
	ScopeHunk        Scope = "hunk"     // context lines too
)

// Validate reports the first option that has no meaning.
func (o Options) Validate() error {
	switch o.Scope {
	case "", ScopeSignificant, ScopeComments, ScopeChanged, ScopeHunk:
	default:
		return fmt.Errorf("unknown scope %q: choose significant, comments, changed or hunk", o.Scope)
	}
	if o.Tolerance < 0 {
		return fmt.Errorf("tolerance of %d lines is negative", o.Tolerance)
	}
	if o.Root != "" && !isAbsolute(cleanPath(o.Root)) {
		return fmt.Errorf("root %q is not an absolute path", o.Root)
	}
	return nil
}

// A Result has each suggestion in exactly one list, in input order.
type Result struct {
	Kept    []Kept    `json:"kept"`
	Dropped []Dropped `json:"dropped"`
	// Notices name quotes that were not found, and paths outside [Options.Root]. Show them to the user.
	Notices []string `json:"-"`
}

// A Kept is a suggestion with its true place. The lines overlap the scope or a listed use, and may reach beyond it.
type Kept struct {
	Suggestion Suggestion `json:"suggestion"`
	// Path is the file's path in the diff: the new one, unless it was deleted.
	Path  string `json:"path"`
	Side  Side   `json:"side"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	// Corrected reports that the suggestion's quote, or a use within the tolerance,
	// overruled its line numbers. Detail says how, and puts Use into words.
	Corrected bool   `json:"corrected,omitempty"`
	Detail    string `json:"detail,omitempty"`
	// QuoteNotFound reports that the suggestion's quote is on no line that the diff holds of its file.
	// The model may have made the code up.
	QuoteNotFound bool `json:"quote_not_found,omitempty"`
	// PlainCode reports a suggestion block that must not be applied, as it may be meant for other lines.
	PlainCode bool `json:"plain_code,omitempty"`
	// Use is set if the lines are out of scope, but one is among [model.Diff.References].
	Use *Usage `json:"use,omitempty"`
	// File points into the diff. It is nil for a use in a file that did not change.
	File *model.File `json:"-"`
}

// A Dropped is a suggestion that is not to be posted on its lines.
type Dropped struct {
	Suggestion Suggestion `json:"suggestion"`
	Reason     Reason     `json:"reason"`
	// Detail adds what Reason alone does not tell. Its wording may change.
	Detail string `json:"detail,omitempty"`
	// QuoteNotFound is as in [Kept].
	QuoteNotFound bool `json:"quote_not_found,omitempty"`
	// File points into the diff, if the path named one of its files.
	File *model.File `json:"-"`
}

// A Reason says why a suggestion was dropped.
type Reason string

// The reasons.
const (
	ReasonNoise          Reason = "noise"           // its lines changed, but not significantly
	ReasonOutsideDiff    Reason = "outside-diff"    // its lines did not change
	ReasonIncompleteFile Reason = "incomplete-file" // the diff lacks some of the file's changes
	ReasonUnknownFile    Reason = "unknown-file"
	ReasonAmbiguousFile  Reason = "ambiguous-file"
	ReasonInvalid        Reason = "invalid"
	ReasonBaseline       Reason = "baseline" // the old revision had the finding too
)

// Apply keeps the suggestions that overlap the scope on their side, or a use
// that the diff's references list, and drops the others.
// It fails only for bad options, and modifies none of its arguments.
func Apply(diff *model.Diff, suggestions []Suggestion, opts Options) (Result, error) {
	s, err := newSieve(diff, opts)
	if err != nil {
		return Result{}, err
	}
	result := Result{Kept: make([]Kept, 0, len(suggestions)), Dropped: make([]Dropped, 0, len(suggestions))}
	var unfound []string
	for i, suggestion := range suggestions {
		v := s.judge(suggestion)
		if v.quoteNotFound {
			unfound = append(unfound, strconv.Itoa(i+1))
		}
		if v.reason == "" {
			result.Kept = append(result.Kept, v.kept(suggestion))
		} else {
			result.Dropped = append(result.Dropped, v.dropped(suggestion))
		}
	}
	if result.Notices = s.paths.notices(); unfound != nil {
		result.Notices = append(result.Notices, fmt.Sprintf("the diff does not hold the code quoted by suggestion %.200s", strings.Join(unfound, ", ")))
	}
	return result, nil
}

// A sieve judges suggestions against one diff, indexing each file on first use.
type sieve struct {
	scope     Scope
	tolerance int
	paths     *pathIndex
}

func newSieve(diff *model.Diff, opts Options) (*sieve, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	return &sieve{
		scope:     cmp.Or(opts.Scope, ScopeSignificant),
		tolerance: min(opts.Tolerance, maxLine),
		paths:     newPathIndex(diff, opts.Root),
	}, nil
}

// maxLine leaves room to add a tolerance to a line number on any platform.
const maxLine = math.MaxInt32 / 2

// A verdict keeps a suggestion unless it has a reason.
type verdict struct {
	file   *model.File
	path   string
	side   Side
	lines  model.Range
	reason Reason
	detail string
	use    *listedUse
	// quoteNotFound is as in [Kept].
	quoteNotFound bool
	// isInexact reports that the lines may not be those that the suggestion's author had in mind.
	isInexact bool
}

var suggestionFence = lazy.Pattern("(?i)(?:```|~~~)\\s*suggestion")

func (v verdict) kept(suggestion Suggestion) Kept {
	kept := Kept{
		Suggestion: suggestion, File: v.file, Path: v.path, Side: v.side,
		Start: v.lines.Start, End: v.lines.End, Corrected: v.detail != "", Detail: v.detail, QuoteNotFound: v.quoteNotFound,
	}
	kept.PlainCode = (v.isInexact || suggestion.isInexact) && suggestionFence().MatchString(suggestion.Body)
	if v.use != nil {
		v.use.explain(&kept)
	}
	return kept
}

func (v verdict) dropped(suggestion Suggestion) Dropped {
	return Dropped{Suggestion: suggestion, Reason: v.reason, Detail: v.detail, QuoteNotFound: v.quoteNotFound, File: v.file}
}

func (s *sieve) judge(suggestion Suggestion) verdict {
	if problem := suggestion.problemWithQuote(); problem != "" {
		return verdict{reason: ReasonInvalid, detail: problem}
	}
	side := cmp.Or(suggestion.Side, SideNew)
	file, failure := s.paths.resolve(suggestion.Path, side)
	if file == nil {
		return failure
	}
	v := verdict{file: file.inDiff(), path: file.Path(), side: side, lines: model.Range{Start: suggestion.Start, End: cmp.Or(suggestion.End, suggestion.Start)}}
	if strings.TrimSpace(suggestion.Quote) != "" {
		if s.followQuote(&v, file, suggestion); v.reason != "" {
			return v
		}
	}
	view, use := file.side(v.side), file.nearestUse(v.lines, s.tolerance)
	switch {
	case view.overlaps(s.scope, model.Range{Start: v.lines.Start - s.tolerance, End: v.lines.End + s.tolerance}):
	case use != nil && v.side == SideNew:
		v.keepFor(use)
	case view.overlaps(ScopeChanged, v.lines):
		v.reason = ReasonNoise
	case file.Error != "":
		v.reason, v.detail = ReasonIncompleteFile, file.Error
	case v.side == SideNew && file.Status == model.StatusDeleted:
		v.reason, v.detail = ReasonOutsideDiff, `the file was deleted: its lines are on side "old"`
	default:
		v.reason = ReasonOutsideDiff
	}
	return v
}
