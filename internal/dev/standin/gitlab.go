package standin

import (
	"crypto/sha1" //nolint:gosec // GitLab names lines by it.
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// FirstVersionID is GitLab's id for the first push. Ids run across all merge requests.
const FirstVersionID = 4101

type gitlabNumbers struct {
	OldLine int `json:"old_line"`
	NewLine int `json:"new_line"`
}

// A gitlabEnd takes no line numbers: 17.7 answers 400 to them.
type gitlabEnd struct {
	LineCode string `json:"line_code"`
	Type     string
}

type gitlabPosition struct {
	gitlabNumbers
	PositionType string                          `json:"position_type"`
	BaseSHA      string                          `json:"base_sha"`
	StartSHA     string                          `json:"start_sha"`
	HeadSHA      string                          `json:"head_sha"`
	OldPath      string                          `json:"old_path"`
	NewPath      string                          `json:"new_path"`
	LineRange    *struct{ Start, End gitlabEnd } `json:"line_range"`
}

func (s *Server) gitlab() {
	const project = "/api/v4/projects/acme%2Fteam%2Fapp"
	request := fmt.Sprintf("%s/merge_requests/%d", project, Number)
	s.APIURL, s.RepoURL, s.commentRoot = s.URL+"/api/v4", s.URL+"/acme/team/app", s.URL+project
	s.PullURL, s.MaxFiles = fmt.Sprintf("%s/-/merge_requests/%d", s.RepoURL, Number), 1000

	s.get(request, func(http.ResponseWriter, *http.Request) any {
		p := s.latest()
		count := strconv.Itoa(len(p.changes))
		if len(p.changes) > s.MaxFiles {
			count = fmt.Sprintf("%d+", s.MaxFiles)
		}
		return object{"changes_count": count, "diff_refs": object{"base_sha": p.base, "start_sha": p.target, "head_sha": p.head}}
	})
	s.get(request+"/versions", func(w http.ResponseWriter, r *http.Request) any {
		var versions []object
		for i, p := range slices.Backward(s.allPushes()) {
			versions = append(versions, object{"id": FirstVersionID + i, "base_commit_sha": p.base, "start_commit_sha": p.target, "head_commit_sha": p.head})
		}
		return gitlabPage(s, w, r, versions)
	})
	s.get(request+"/diffs", func(w http.ResponseWriter, r *http.Request) any {
		if number(r, "per_page", 0) > 30 {
			return http.StatusInternalServerError
		}
		return each(gitlabPage(s, w, r, s.listed()), s.gitlabDiff)
	})
	s.get(request+"/commits", func(w http.ResponseWriter, r *http.Request) any {
		return each(gitlabPage(s, w, r, s.repo.log(s.latest().base, s.latest().head)), func(id string) object { return object{"id": id} })
	})
	s.get(project+"/repository/commits/{revision}", func(_ http.ResponseWriter, r *http.Request) any {
		return commitAs("id", s.repo.commit(r.PathValue("revision")))
	})
	s.get(project+"/repository/merge_base", func(_ http.ResponseWriter, r *http.Request) any {
		if refs := r.URL.Query()["refs[]"]; len(refs) == 2 {
			return commitAs("id", s.repo.mergeBase(refs[0], refs[1]))
		}
		return http.StatusBadRequest
	})
	s.get(project+"/repository/compare", func(_ http.ResponseWriter, r *http.Request) any {
		from, to := r.FormValue("from"), r.FormValue("to")
		if r.FormValue("straight") != "true" {
			from = s.repo.mergeBase(from, to)
		}
		if s.repo.commit(from) == "" || s.repo.commit(to) == "" {
			return nil
		}
		changes := s.repo.changes(from, to)
		return object{"diffs": each(firstN(changes, s.MaxFiles), s.gitlabDiff), "compare_timeout": len(changes) > s.MaxFiles}
	})
	s.get(project+"/repository/files/{path}/raw", func(_ http.ResponseWriter, r *http.Request) any {
		return blob(s.repo, r.FormValue("ref")+":"+r.PathValue("path"))
	})
	s.gitlabComments(request)
}

func gitlabPage[T any](s *Server, w http.ResponseWriter, r *http.Request, items []T) []T {
	part, next := page(s, r, items, "per_page", 20)
	if next != "" {
		w.Header().Set("Link", fmt.Sprintf(`<%s>; rel="next"`, next))
		w.Header().Set("X-Next-Page", strconv.Itoa(number(r, "page", 1)+1))
	}
	return part
}

func (s *Server) gitlabDiff(c change) object {
	mode := func(e entry) string { return strings.Replace(e.mode, absent, "0", 1) }
	diff := s.patch(c)
	if strings.Contains(c.header, "\nBinary files ") {
		diff = fmt.Sprintf("Binary files a/%s and b/%s differ\n", c.old.path, c.new.path)
	}
	return object{
		"old_path": c.old.path, "new_path": c.new.path, "a_mode": mode(c.old), "b_mode": mode(c.new),
		"new_file": c.added(), "deleted_file": c.deleted(), "renamed_file": c.renamed(),
		"diff": diff, "too_large": s.patch(c) != c.hunks,
	}
}

// resolves looks, as GitLab does, for a line with both numbers in the three-dot diff from start to head.
func (s *Server) resolves(at *gitlabPosition) bool {
	p := s.latest()
	lines, listed := s.shown(func(c change) bool { return c.old.path == at.OldPath && c.new.path == at.NewPath })
	if !listed || at.BaseSHA != p.base || at.HeadSHA != p.head || at.StartSHA == "" || s.repo.mergeBase(at.StartSHA, p.head) != p.base {
		return false
	}
	find := func(n gitlabNumbers) int {
		return slices.IndexFunc(lines, func(l patchLine) bool { return l.old == n.OldLine && l.new == n.NewLine })
	}
	findEnd := func(end gitlabEnd) int {
		hash := sha1.Sum([]byte(at.NewPath)) //nolint:gosec // GitLab names lines by it.
		return slices.IndexFunc(lines, func(l patchLine) bool {
			return end.LineCode == fmt.Sprintf("%x_%d_%d", hash, l.oldAt, l.newAt) && (end.Type == "new") == (l.old == 0)
		})
	}
	switch last := find(at.gitlabNumbers); {
	case at.PositionType == "file":
		return at.gitlabNumbers == gitlabNumbers{} && at.LineRange == nil
	case at.PositionType != "text" || last < 0:
		return false
	case at.LineRange == nil:
		return true
	default:
		first := findEnd(at.LineRange.Start)
		return first >= 0 && first <= last && findEnd(at.LineRange.End) == last && lines[first].hunk == lines[last].hunk
	}
}
