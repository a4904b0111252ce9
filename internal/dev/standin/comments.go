package standin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Account owns [Token].
const Account = "review-bot"

// A Comment is one that the host holds.
type Comment struct {
	ID           int
	Author, Text string
	// Path is empty for a comment on the pull request. The lines are 0 for one on a file.
	Path       string
	Old        bool
	Start, End int
	// IsDraft is set on GitLab until it is published.
	IsDraft bool

	position *gitlabPosition
}

// Comments lists those that are published, oldest first.
func (s *Server) Comments() []Comment { return s.where(func(c Comment) bool { return !c.IsDraft }) }

// Drafts lists the others.
func (s *Server) Drafts() []Comment { return s.where(func(c Comment) bool { return c.IsDraft }) }

func (s *Server) where(matches func(Comment) bool) []Comment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.comments), func(c Comment) bool { return !matches(c) })
}

// Add stores comments unchecked. One without an author is the token's.
func (s *Server) Add(comments ...Comment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range comments {
		if s.lastID++; c.Author == "" {
			c.Author = Account
		}
		c.ID = s.lastID
		s.comments = append(s.comments, c)
	}
}

// Remove deletes the matching comments, and reports whether there were any.
func (s *Server) Remove(matches func(Comment) bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := len(s.comments)
	s.comments = slices.DeleteFunc(s.comments, matches)
	return len(s.comments) < before
}

// Mishaps returns, and forgets, what the host did without complaint that nobody can have wanted,
// such as running a quick action.
func (s *Server) Mishaps() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	mishaps := s.mishaps
	s.mishaps = nil
	return mishaps
}

// Post sends a comment to an endpoint below the repository. The error is the host's refusal, or a mishap.
func (s *Server) Post(t testing.TB, endpoint string, body []byte) error {
	endpoint = strings.ReplaceAll(endpoint, "{number}", strconv.Itoa(Number))
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.commentRoot+"/"+endpoint+"?api-version=7.1", bytes.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+Token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	if answer, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusCreated {
		return fmt.Errorf("%s: %s", response.Status, answer)
	}
	if mishaps := s.Mishaps(); len(mishaps) > 0 {
		return errors.New(strings.Join(mishaps, "; "))
	}
	return nil
}

func decode[T any](r *http.Request) (body T, err error) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	return body, decoder.Decode(&body)
}

func (s *Server) refuses(c Comment) bool { return s.Refuses != nil && s.Refuses(c) }

// accept serves an endpoint that stores all of a request's comments or, with a complaint, none.
func accept[T any](s *Server, path string, refusal int, read func(body T) (comments []Comment, complaint string)) {
	s.mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		body, err := decode[T](r)
		if err != nil {
			refuse(w, refusal, err.Error())
			return
		}
		switch comments, complaint := read(body); {
		case complaint != "":
			refuse(w, refusal, complaint)
		case slices.ContainsFunc(comments, func(c Comment) bool { return !c.IsDraft && s.refuses(c) }):
			refuse(w, refusal, "the comment is not wanted")
		default:
			s.Add(comments...)
			w.WriteHeader(http.StatusCreated)
		}
	})
}

// acceptEdit serves a pattern with "{id}". Like a maintainer's, the token may edit anybody's comment.
func acceptEdit[T any](s *Server, pattern string, limit int, textOf func(body T) string) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		body, err := decode[T](r)
		text := textOf(body)
		if err != nil || checkText(text, limit) != "" {
			refuse(w, http.StatusBadRequest, "the text is missing or too long")
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if i := slices.IndexFunc(s.comments, func(c Comment) bool { return strconv.Itoa(c.ID) == r.PathValue("id") }); i >= 0 {
			s.comments[i].Text = text
		} else {
			refuse(w, http.StatusNotFound, "Not Found")
		}
	})
}

func (s *Server) isApp(name string) bool { return s.IsApp && name == Account }

func (s *Server) getAccount(path string, describe func(name string) object) {
	s.get(path, func(http.ResponseWriter, *http.Request) any {
		if s.IsApp {
			return http.StatusForbidden
		}
		return describe(Account)
	})
}
