package standin

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const (
	// LFSPointer starts a file that Bitbucket's API does not serve itself.
	LFSPointer = "version https://git-lfs.github.com/spec/v1\n"
	forkName   = "contributor/app"
	// bitbucketMaxDiffFiles is where a raw diff times out, with a status of Bitbucket's own.
	bitbucketMaxDiffFiles, statusDiffTimeout = 2000, 555
)

type bitbucketInline struct {
	Path      string
	From, To  int
	StartFrom int `json:"start_from"`
	StartTo   int `json:"start_to"`
}

func (s *Server) bitbucket() {
	const repo, anyRepo = "/2.0/repositories/acme/app", "/2.0/repositories/{workspace}/app"
	pull := fmt.Sprintf("%s/pullrequests/%d", repo, Number)
	s.APIURL, s.RepoURL, s.commentRoot = s.URL+"/2.0", s.URL+"/acme/app", s.URL+repo
	s.PullURL = fmt.Sprintf("%s/pull-requests/%d", s.RepoURL, Number)
	// Only a request for the pull request sees a fork's commits through the project.
	repoOf := func(r *http.Request) *Repo {
		if r.PathValue("workspace") != "acme" || r.FormValue("from_pullrequest_id") != "" {
			return cmp.Or(s.fork, s.repo)
		}
		return s.repo
	}

	s.get(pull, func(http.ResponseWriter, *http.Request) any {
		end := func(id string, inFork bool) object {
			name := map[bool]string{true: forkName, false: "acme/app"}[inFork]
			return object{"commit": object{"hash": id[:12]}, "repository": object{"full_name": name}}
		}
		return object{"source": end(s.latest().head, s.fork != nil), "destination": end(s.latest().target, false)}
	})
	s.get(pull+"/commits", func(_ http.ResponseWriter, r *http.Request) any {
		commits := cmp.Or(s.fork, s.repo).log(s.latest().base, s.latest().head)
		return bitbucketPage(s, r, commits, func(id string) object { return object{"hash": id} })
	})
	for _, resource := range []string{"diff", "diffstat"} {
		s.mux.HandleFunc("GET "+pull+"/"+resource, func(w http.ResponseWriter, r *http.Request) {
			p := s.latest()
			target := fmt.Sprintf("%s/%s/%s..%s?from_pullrequest_id=%d&topic=true&%s", repo, resource, p.head, p.target, Number, r.URL.RawQuery)
			http.Redirect(w, r, target, http.StatusFound)
		})
		s.get(anyRepo+"/"+resource+"/{spec}", func(_ http.ResponseWriter, r *http.Request) any {
			to, from, _ := strings.Cut(r.PathValue("spec"), "..")
			if r.FormValue("topic") != "false" {
				from = repoOf(r).mergeBase(from, to)
			}
			switch {
			case repoOf(r).commit(from) == "" || repoOf(r).commit(to) == "":
				return nil
			case resource == "diff":
				return s.bitbucketDiff(repoOf(r).changes(from, to))
			default:
				return bitbucketPage(s, r, repoOf(r).changes(from, to), bitbucketStat)
			}
		})
	}
	s.get(anyRepo+"/commit/{revision}", func(_ http.ResponseWriter, r *http.Request) any {
		return commitAs("hash", repoOf(r).commit(r.PathValue("revision")))
	})
	s.get(anyRepo+"/merge-base/{spec}", func(_ http.ResponseWriter, r *http.Request) any {
		a, b, _ := strings.Cut(r.PathValue("spec"), "..")
		return commitAs("hash", repoOf(r).mergeBase(a, b))
	})
	s.get(anyRepo+"/src/{commit}/{path...}", func(w http.ResponseWriter, r *http.Request) any {
		answer := blob(repoOf(r), r.PathValue("commit")+":"+r.PathValue("path"))
		if content, _ := answer.([]byte); bytes.HasPrefix(content, []byte(LFSPointer)) {
			w.Header().Set("Location", "https://media.invalid/file")
			return http.StatusMovedPermanently
		}
		return answer
	})
	s.bitbucketComments(pull + "/comments")
}

func (s *Server) bitbucketComments(collection string) {
	type content struct{ Raw string }
	user := func(name string) object {
		return object{"uuid": "{" + name + "}", "type": map[bool]string{true: "app_user", false: "user"}[s.isApp(name)]}
	}
	s.getAccount("/2.0/user", user)
	s.get(collection, func(_ http.ResponseWriter, r *http.Request) any {
		return bitbucketPage(s, r, s.Comments(), func(c Comment) object {
			return object{"id": c.ID, "content": object{"raw": c.Text}, "user": user(c.Author)}
		})
	})
	acceptEdit(s, "PUT "+collection+"/{id}", 32768, func(c struct{ Content content }) string { return c.Content.Raw })
	accept(s, collection, http.StatusBadRequest, func(c struct {
		Content content
		Inline  *bitbucketInline
	}) ([]Comment, string) {
		made := Comment{Text: c.Content.Raw}
		if at := c.Inline; at != nil {
			if !s.isAnchored(at) {
				return nil, "inline is not in the diff"
			}
			made.Path, made.Old, made.End = at.Path, at.From > 0, cmp.Or(at.From, at.To)
			made.Start = cmp.Or(at.StartFrom, at.StartTo, made.End)
		}
		return []Comment{made}, checkText(c.Content.Raw, 32768)
	})
}

func bitbucketPage[T any](s *Server, r *http.Request, items []T, describe func(T) object) object {
	part, next := page(s, r, items, "pagelen", 10)
	answer := object{"values": each(part, describe)}
	if next != "" {
		answer["next"] = next
	}
	return answer
}

func bitbucketStat(c change) object {
	stat := object{"status": "modified", "old": object{"path": c.old.path}, "new": object{"path": c.new.path}}
	switch {
	case c.added():
		stat["status"], stat["old"] = "added", nil
	case c.deleted():
		stat["status"], stat["new"] = "removed", nil
	case c.renamed():
		stat["status"] = "renamed"
	}
	return stat
}

func (s *Server) bitbucketDiff(changes []change) any {
	if len(changes) > min(bitbucketMaxDiffFiles, s.MaxFiles) {
		return statusDiffTimeout
	}
	diff := []byte{}
	for _, c := range changes {
		if s.patch(c) == c.hunks {
			diff = append(diff, c.header+c.hunks...)
		}
	}
	return diff
}

// isAnchored wants lines of the diff. Bitbucket may take others, but shows them nowhere.
func (s *Server) isAnchored(at *bitbucketInline) bool {
	lines, listed := s.shown(func(c change) bool { return c.new.path == at.Path })
	side := func(start, end int, numberOf func(patchLine) int) bool {
		has := func(n int) bool {
			return slices.ContainsFunc(lines, func(l patchLine) bool { return numberOf(l) == n })
		}
		if start == 0 && end == 0 {
			return true
		}
		return start < end && has(end) && (start == 0 || has(start))
	}
	return listed && side(at.StartFrom, at.From, func(l patchLine) int { return l.old }) && side(at.StartTo, at.To, func(l patchLine) int { return l.new })
}
