package standin

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

type githubAnchor struct {
	Body, Path, Side string
	Line             int
	StartLine        int    `json:"start_line"`
	StartSide        string `json:"start_side"`
}

func (s *Server) github() {
	const repo = "/api/v3/repos/acme/app"
	pull := fmt.Sprintf("%s/pulls/%d", repo, Number)
	s.APIURL, s.RepoURL, s.commentRoot = s.URL+"/api/v3", s.URL+"/acme/app", s.URL+repo
	s.PullURL, s.MaxFiles = fmt.Sprintf("%s/pull/%d", s.RepoURL, Number), 3000

	s.get(pull, func(_ http.ResponseWriter, r *http.Request) any {
		p := s.latest()
		if strings.HasSuffix(r.Header.Get("Accept"), "diff") {
			return http.StatusNotAcceptable // as for any diff of over 300 files
		}
		return object{"base": object{"sha": p.target}, "head": object{"sha": p.head}, "changed_files": len(p.changes)}
	})
	s.get(pull+"/files", func(w http.ResponseWriter, r *http.Request) any {
		return each(githubPage(s, w, r, s.listed()), s.githubFile)
	})
	s.get(pull+"/commits", func(w http.ResponseWriter, r *http.Request) any {
		commits := s.repo.log(s.latest().base, s.latest().head)
		slices.Reverse(commits)
		return each(githubPage(s, w, r, firstN(commits, 250)), func(id string) object { return object{"sha": id} })
	})
	s.get(repo+"/commits/{revision...}", func(_ http.ResponseWriter, r *http.Request) any {
		return commitAs("sha", s.repo.commit(r.PathValue("revision")))
	})
	s.get(repo+"/compare/{spec}", func(_ http.ResponseWriter, r *http.Request) any {
		from, to, _ := strings.Cut(r.PathValue("spec"), "...")
		base := s.repo.mergeBase(from, to)
		if base == "" {
			return nil
		}
		return object{"merge_base_commit": object{"sha": base}, "files": each(firstN(s.repo.changes(base, to), 300), s.githubFile)}
	})
	s.get(repo+"/git/trees/{name}", func(_ http.ResponseWriter, r *http.Request) any {
		entries, limit := s.repo.tree(r.PathValue("name")), 100_000
		if r.FormValue("recursive") != "" {
			entries, limit = s.repo.tree("-r", "-t", r.PathValue("name")), s.MaxTree
		}
		describe := func(e entry) object { return object{"path": e.path, "mode": e.mode, "sha": e.id} }
		return object{"tree": each(firstN(entries, limit), describe), "truncated": len(entries) > limit}
	})
	raw := func(r *http.Request, name string) any {
		if !strings.Contains(r.Header.Get("Accept"), ".raw") {
			return object{"encoding": "base64"}
		}
		return blob(s.repo, name)
	}
	s.get(repo+"/git/blobs/{id}", func(_ http.ResponseWriter, r *http.Request) any { return raw(r, r.PathValue("id")) })
	s.get(repo+"/contents/{path...}", func(_ http.ResponseWriter, r *http.Request) any {
		commit, name := r.FormValue("ref"), r.PathValue("path")
		for _, e := range s.repo.tree("-r", commit) {
			if e.path == name && e.mode == symlink {
				_, target := s.repo.object(e.id, "blob")
				return raw(r, commit+":"+path.Join(path.Dir(name), string(target)))
			}
		}
		return raw(r, commit+":"+name)
	})
	s.githubComments(repo, pull)
}

func githubPage[T any](s *Server, w http.ResponseWriter, r *http.Request, items []T) []T {
	part, next := page(s, r, items, "per_page", 30)
	if next != "" {
		w.Header().Set("Link", fmt.Sprintf(`<%s>; rel="first", <%s>; rel="next"`, s.URL+r.URL.Path, next))
	}
	return part
}

func (s *Server) githubFile(c change) object {
	file := object{"filename": c.new.path, "status": "modified"}
	switch {
	case c.added():
		file["status"] = "added"
	case c.deleted():
		file["status"] = "removed"
	case c.renamed():
		file["status"], file["previous_filename"] = "renamed", c.old.path
	}
	if patch := s.patch(c); patch != "" {
		file["patch"] = strings.TrimSuffix(patch, "\n")
	}
	return file
}

func (c githubAnchor) comment() Comment {
	return Comment{Text: c.Body, Path: c.Path, Old: c.Side == "LEFT", Start: cmp.Or(c.StartLine, c.Line), End: c.Line}
}

func (s *Server) githubComments(repo, pull string) {
	const refusal = http.StatusUnprocessableEntity
	issue := fmt.Sprintf("%s/issues/%d", repo, Number)
	user := func(name string) object {
		return object{"login": name, "type": map[bool]string{true: "Bot", false: "User"}[s.isApp(name)]}
	}
	s.getAccount("/api/v3/user", user)
	for collection, onFiles := range map[string]bool{issue: false, pull: true} {
		s.get(collection+"/comments", func(w http.ResponseWriter, r *http.Request) any {
			listed := s.where(func(c Comment) bool { return (c.Path != "") == onFiles })
			return each(githubPage(s, w, r, listed), func(c Comment) object { return object{"id": c.ID, "body": c.Text, "user": user(c.Author)} })
		})
	}
	acceptEdit(s, "PATCH "+repo+"/issues/comments/{id}", 65536, func(c struct{ Body string }) string { return c.Body })
	accept(s, issue+"/comments", refusal, func(c struct{ Body string }) ([]Comment, string) {
		return []Comment{{Text: c.Body}}, checkText(c.Body, 65536)
	})
	accept(s, pull+"/comments", refusal, func(c struct {
		githubAnchor
		CommitID    string `json:"commit_id"`
		SubjectType string `json:"subject_type"`
	}) ([]Comment, string) {
		if c.CommitID != s.latest().head {
			return nil, "commit_id is not part of the pull request"
		}
		return []Comment{c.comment()}, s.checkGitHub(c.githubAnchor, c.SubjectType == "file")
	})
	accept(s, pull+"/reviews", refusal, func(review struct {
		CommitID    string `json:"commit_id"`
		Event, Body string
		Comments    []githubAnchor
	}) (comments []Comment, complaint string) {
		if review.CommitID != s.latest().head || review.Event != "COMMENT" || review.Body == "" {
			return nil, "a review needs its commit, an event and a body"
		}
		for _, c := range review.Comments {
			comments, complaint = append(comments, c.comment()), cmp.Or(complaint, s.checkGitHub(c, false))
		}
		return comments, complaint
	})
}

func (s *Server) checkGitHub(c githubAnchor, wholeFile bool) string {
	lines, listed := s.shown(func(file change) bool { return file.new.path == c.Path })
	find := func(side string, n int) int {
		return slices.IndexFunc(lines, func(l patchLine) bool {
			isNewLine := side == "RIGHT" && l.new == n
			isRemovedLine := side == "LEFT" && l.old == n && l.new == 0
			return n > 0 && (isNewLine || isRemovedLine)
		})
	}
	switch start, end := find(c.StartSide, c.StartLine), find(c.Side, c.Line); {
	case !listed:
		return "path could not be resolved"
	case wholeFile && c.Line == 0:
	case wholeFile || end < 0:
		return "line must be part of the diff"
	case c.StartLine == 0 && c.StartSide == "":
	case start < 0 || lines[start].hunk != lines[end].hunk:
		return "start_line must be part of the same hunk as the line"
	case start >= end:
		return "start_line must precede the end line"
	}
	return checkText(c.Body, 65536)
}

func checkText(text string, limit int) string {
	if strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > limit {
		return "the text is blank or too long"
	}
	return ""
}
