package standin

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

const (
	gitlabMaxText = 1_000_000
	// gitlabMaxOffset is the furthest that a suggestion reaches, whatever it asks for.
	gitlabMaxOffset = 100
)

func (s *Server) gitlabComments(request string) {
	user := func(name string) object { return object{"id": crc32.ChecksumIEEE([]byte(name)), "username": name} }
	s.getAccount("/api/v4/user", user)
	s.get(request+"/discussions", func(w http.ResponseWriter, r *http.Request) any {
		return each(gitlabPage(s, w, r, s.Comments()), func(c Comment) object {
			return object{"id": fmt.Sprint("d", c.ID), "notes": []object{{"id": c.ID, "body": c.Text, "author": user(c.Author)}}}
		})
	})
	acceptEdit(s, "PUT "+request+"/discussions/{discussion}/notes/{id}", gitlabMaxText, func(note struct{ Body string }) string {
		s.interpret(Comment{Text: note.Body})
		return note.Body
	})
	accept(s, request+"/discussions", http.StatusBadRequest, func(d struct {
		Body     string
		Position *gitlabPosition
	}) ([]Comment, string) {
		if d.Position != nil && !s.resolves(d.Position) {
			return nil, "line_code can't be blank"
		}
		made := gitlabComment(d.Body, d.Position)
		s.interpret(made)
		return []Comment{made}, checkText(d.Body, gitlabMaxText)
	})

	drafts := request + "/draft_notes"
	s.get(drafts, func(w http.ResponseWriter, r *http.Request) any {
		return each(gitlabPage(s, w, r, s.Drafts()), func(c Comment) object { return object{"id": c.ID, "note": c.Text} })
	})
	// A draft's position is not looked at until it is published.
	accept(s, drafts, http.StatusBadRequest, func(d struct {
		Note     string
		Position *gitlabPosition
	}) ([]Comment, string) {
		made := gitlabComment(d.Note, d.Position)
		made.IsDraft = true
		return []Comment{made}, checkText(d.Note, gitlabMaxText)
	})
	s.mux.HandleFunc("DELETE "+drafts+"/{id}", func(w http.ResponseWriter, r *http.Request) {
		if s.Remove(func(c Comment) bool { return c.IsDraft && strconv.Itoa(c.ID) == r.PathValue("id") }) {
			w.WriteHeader(http.StatusNoContent)
		} else {
			refuse(w, http.StatusNotFound, "Not Found")
		}
	})
	s.mux.HandleFunc("POST "+drafts+"/bulk_publish", s.publishDrafts)
}

// publishDrafts fails as GitLab has been seen to: the drafts before a bad one are published, and all of them stay drafts too.
func (s *Server) publishDrafts(w http.ResponseWriter, _ *http.Request) {
	for _, draft := range s.Drafts() {
		draft.IsDraft = false
		if isGood := (draft.position == nil || s.resolves(draft.position)) && !s.refuses(draft); isGood {
			s.interpret(draft)
			s.Add(draft)
		} else if !s.IsOld {
			refuse(w, http.StatusInternalServerError, "500 Internal Server Error")
			return
		}
	}
	s.Remove(func(c Comment) bool { return c.IsDraft })
	w.WriteHeader(http.StatusNoContent)
}

func gitlabComment(body string, at *gitlabPosition) Comment {
	made := Comment{Text: body, position: at}
	if at == nil {
		return made
	}
	made.Path, made.Old = at.NewPath, at.NewLine == 0 && at.OldLine > 0
	made.End = cmp.Or(at.NewLine, at.OldLine)
	if made.Start = made.End; at.LineRange != nil {
		var hash string
		var oldAt, newAt int
		_, _ = fmt.Sscan(strings.ReplaceAll(at.LineRange.Start.LineCode, "_", " "), &hash, &oldAt, &newAt)
		made.Start = map[bool]int{true: oldAt, false: newAt}[made.Old]
	}
	return made
}

var (
	quickAction      = regexp.MustCompile(`^/[a-zA-Z_]+(\s|$)`)
	suggestionOffset = regexp.MustCompile(`^suggestion(?::-(\d+)\+\d+)?$`)
)

// interpret does to a note what GitLab does. It deletes carriage returns, runs the
// commands in the paragraphs of the top level, and finds the lines that a suggestion replaces.
func (s *Server) interpret(c Comment) {
	source := []byte(strings.ReplaceAll(c.Text, "\r", ""))
	s.mu.Lock()
	defer s.mu.Unlock()
	for block := goldmark.DefaultParser().Parse(text.NewReader(source)).FirstChild(); block != nil; block = block.NextSibling() {
		switch block := block.(type) {
		case *ast.Paragraph:
			for _, line := range block.Lines().Sliced(0, block.Lines().Len()) {
				if startsItsLine := line.Start == 0 || source[line.Start-1] == '\n'; startsItsLine && quickAction.Match(line.Value(source)) {
					s.mishaps = append(s.mishaps, fmt.Sprintf("ran %q", line.Value(source)))
				}
			}
		case *ast.FencedCodeBlock:
			if match := suggestionOffset.FindSubmatch(block.Language(source)); match != nil && c.End > 0 {
				above, _ := strconv.Atoi(string(match[1]))
				if first := c.End - min(above, gitlabMaxOffset); first != c.Start {
					s.mishaps = append(s.mishaps, fmt.Sprintf("a suggestion for lines %d-%d replaces %d-%d", c.Start, c.End, first, c.End))
				}
			}
		}
	}
}
