// Package fallback carries the reason for which a text is not compared by syntax.
package fallback

import (
	"errors"

	"github.com/siftdiff/siftdiff/model"
)

// An Error is a reason for programs, with its wording for people.
type Error struct {
	Reason model.FallbackReason
	Text   string
}

// New returns an [Error].
func New(reason model.FallbackReason, text string) error { return &Error{reason, text} }

func (e *Error) Error() string { return e.Text }

// ReasonOf finds the reason in an error. An error without one was not foreseen.
func ReasonOf(err error) model.FallbackReason {
	if known, isKnown := errors.AsType[*Error](err); isKnown {
		return known.Reason
	}
	return model.FallbackInternalError
}

// IsRejection reports that a text is not in its language, as opposed to past a limit.
func IsRejection(err error) bool {
	reason := ReasonOf(err)
	return reason == model.FallbackParseError || reason == model.FallbackUnsafeText
}
