package filter

import "errors"

// Validate says why the suggestion names no lines of a file, if it does not.
func (s *Suggestion) Validate() error {
	if problem := s.problem(); problem != "" {
		return errors.New(problem)
	}
	return nil
}
