package standin

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf16"
)

type azurePosition struct{ Line, Offset int }

type azureThread struct {
	Comments []struct {
		ParentCommentID, CommentType int
		Content                      string
	}
	Status        int
	ThreadContext *struct {
		FilePath                                                 string
		LeftFileStart, LeftFileEnd, RightFileStart, RightFileEnd *azurePosition
	}
	PullRequestThreadContext *struct {
		ChangeTrackingID int
		IterationContext struct{ FirstComparingIteration, SecondComparingIteration int }
	}
}

func (s *Server) azure() {
	const repo = "/tfs/Acme/My%20Project/_apis/git/repositories/app"
	pull := fmt.Sprintf("%s/pullRequests/%d", repo, Number)
	s.APIURL, s.RepoURL, s.commentRoot = s.URL+"/tfs/Acme", s.URL+"/tfs/Acme/My Project/_git/app", s.URL+repo
	s.PullURL = fmt.Sprintf("%s/pullrequest/%d", strings.ReplaceAll(s.RepoURL, " ", "%20"), Number)
	commit := func(id string) object { return object{"commitId": id} }

	s.get(pull+"/iterations", func(http.ResponseWriter, *http.Request) any {
		var iterations []object
		for i, p := range s.allPushes() {
			iterations = append(iterations, object{"id": i + 1, "sourceRefCommit": commit(p.head), "targetRefCommit": commit(p.target), "commonRefCommit": commit(p.base)})
		}
		return object{"value": iterations}
	})
	s.get(pull+"/iterations/{id}/changes", func(_ http.ResponseWriter, r *http.Request) any {
		for i, p := range s.allPushes() {
			if r.PathValue("id") == fmt.Sprint(i+1) {
				part, next := azurePage(r, azureEntries(p.changes))
				if next == 0 {
					return object{"changeEntries": part}
				}
				return object{"changeEntries": part, "nextSkip": next, "nextTop": len(part)}
			}
		}
		return nil
	})
	s.get(pull+"/commits", func(w http.ResponseWriter, r *http.Request) any {
		const size = 2
		skip := number(r, "continuationToken", 0)
		commits := s.repo.log(s.latest().base, s.latest().head)[skip:]
		if len(commits) > size {
			w.Header().Set("X-Ms-Continuationtoken", fmt.Sprint(skip+size))
		}
		return object{"value": each(firstN(commits, size), commit)}
	})
	s.get(repo+"/diffs/commits", func(_ http.ResponseWriter, r *http.Request) any {
		from, to := r.FormValue("baseVersion"), r.FormValue("targetVersion")
		if r.FormValue("diffCommonCommit") != "false" {
			from = s.repo.mergeBase(from, to)
		}
		if s.repo.commit(from) == "" || s.repo.commit(to) == "" {
			return nil
		}
		entries := withFoldersAndSources(s.repo.changes(from, to))
		part, _ := azurePage(r, entries)
		return object{"changes": part, "allChangesIncluded": len(part) == len(entries)}
	})
	s.get(repo+"/refs", func(_ http.ResponseWriter, r *http.Request) any {
		names := strings.Fields(s.repo.Git("for-each-ref", "--format=%(refname)", "refs/"+r.FormValue("filter")+"*"))
		return object{"value": each(names, func(name string) object { return object{"name": name, "objectId": s.repo.commit(name)} })}
	})
	s.get(repo+"/commits/{id}", func(_ http.ResponseWriter, r *http.Request) any {
		tree, _ := s.repo.object(r.PathValue("id")+"^{tree}", "tree")
		return commitAs("treeId", tree)
	})
	s.get(repo+"/commits/{id}/mergebases", func(_ http.ResponseWriter, r *http.Request) any {
		return object{"value": each(strings.Fields(s.repo.mergeBase(r.PathValue("id"), r.FormValue("otherCommitId"))), commit)}
	})
	s.get(repo+"/trees/{id}", func(_ http.ResponseWriter, r *http.Request) any {
		describe := func(e entry) object { return object{"relativePath": e.path, "mode": e.mode, "objectId": e.id} }
		return object{"treeEntries": each(s.repo.tree("-r", "-t", r.PathValue("id")), describe)}
	})
	s.get(repo+"/blobs/{id}", func(_ http.ResponseWriter, r *http.Request) any { return blob(s.repo, r.PathValue("id")) })
	s.get(repo+"/items", func(_ http.ResponseWriter, r *http.Request) any {
		return blob(s.repo, r.FormValue("versionDescriptor.version")+":"+strings.TrimPrefix(r.FormValue("path"), "/"))
	})
	s.azureComments(pull + "/threads")
}

func (s *Server) azureComments(collection string) {
	s.get("/tfs/Acme/_apis/connectionData", func(http.ResponseWriter, *http.Request) any {
		return object{"authenticatedUser": object{"id": Account}}
	})
	s.get(collection, func(http.ResponseWriter, *http.Request) any {
		return object{"value": each(s.Comments(), func(c Comment) object {
			return object{"id": c.ID, "comments": []object{{"id": 1, "content": c.Text, "author": object{"id": c.Author}}}}
		})}
	})
	acceptEdit(s, "PATCH "+collection+"/{id}/comments/1", 150_000, func(c struct{ Content string }) string { return c.Content })
	accept(s, collection, http.StatusBadRequest, func(thread azureThread) ([]Comment, string) {
		if complaint := s.checkThread(thread); complaint != "" {
			return nil, complaint
		}
		made := Comment{Text: thread.Comments[0].Content}
		if at := thread.ThreadContext; at != nil {
			none := &azurePosition{}
			made.Path, made.Old = at.FilePath[1:], at.LeftFileStart != nil
			made.Start, made.End = cmp.Or(at.LeftFileStart, at.RightFileStart, none).Line, cmp.Or(at.LeftFileEnd, at.RightFileEnd, none).Line
		}
		return []Comment{made}, ""
	})
}

func (s *Server) checkVersion(r *http.Request) (complaint string) {
	version, asksForPreview := strings.CutSuffix(r.URL.Query().Get("api-version"), "-preview")
	isPreview := strings.HasSuffix(r.URL.Path, "/connectionData") || (strings.HasSuffix(r.URL.Path, "/mergebases") && version < "7.0")
	switch {
	case version == "":
		return "No api-version was supplied for the request."
	case s.IsOld && version > "5.0":
		return "The requested REST API version of " + version + " is out of range for this server."
	case isPreview && !asksForPreview:
		return "The requested version of the resource is under preview. The -preview flag must be supplied in the api-version."
	default:
		return ""
	}
}

func azurePage(r *http.Request, items []object) (part []object, nextSkip int) {
	skip := min(number(r, "$skip", 0), len(items))
	part = firstN(items[skip:], min(number(r, "$top", 100), 2000))
	if skip+len(part) < len(items) {
		nextSkip = skip + len(part)
	}
	return part, nextSkip
}

func azureEntries(changes []change) []object {
	entries := each(changes, func(c change) object {
		e := object{"changeType": "edit", "item": object{"path": "/" + c.new.path}}
		switch {
		case c.added():
			e["changeType"] = "add"
		case c.deleted():
			e["changeType"], e["originalPath"], e["item"] = "delete", "/"+c.old.path, object{"path": nil}
		case c.renamed() && c.old.id == c.new.id:
			e["changeType"], e["originalPath"] = "rename", "/"+c.old.path
		case c.renamed():
			e["changeType"], e["originalPath"] = "edit, rename", "/"+c.old.path
		}
		return e
	})
	for i, e := range entries {
		e["changeTrackingId"] = i + 1
	}
	return entries
}

// withFoldersAndSources adds what a comparison of commits lists besides the files.
func withFoldersAndSources(changes []change) []object {
	entries, folders := azureEntries(changes), map[string]bool{".": true}
	for i, c := range changes {
		if c.renamed() {
			entries[i]["sourceServerItem"] = entries[i]["originalPath"]
			delete(entries[i], "originalPath")
			entries = append(entries, object{"changeType": "delete, sourceRename", "item": object{"path": "/" + c.old.path}})
		}
		if dir := path.Dir(c.new.path); !folders[dir] {
			folders[dir] = true
			entries = append(entries, object{"changeType": "edit", "item": object{"path": "/" + dir, "isFolder": true, "gitObjectType": "tree"}})
		}
	}
	return entries
}

func (s *Server) checkThread(thread azureThread) string {
	if len(thread.Comments) != 1 || thread.Comments[0].CommentType != 1 || thread.Status != 1 {
		return "a thread needs a status and one comment of text"
	}
	at, p, iteration := thread.ThreadContext, s.latest(), len(s.allPushes())
	if at == nil {
		return checkText(thread.Comments[0].Content, 150_000)
	}
	i := slices.IndexFunc(p.changes, func(c change) bool { return "/"+c.new.path == at.FilePath })
	if tracking := thread.PullRequestThreadContext; tracking != nil {
		i = tracking.ChangeTrackingID - 1
		if i >= len(p.changes) || (i >= 0 && "/"+p.changes[i].new.path != at.FilePath) {
			return "changeTrackingId is not the file's"
		}
		if it := tracking.IterationContext; it.FirstComparingIteration != iteration || it.SecondComparingIteration != iteration {
			return "the iterations are not those of the whole pull request"
		}
	}
	if i < 0 {
		return "the file is not in the pull request"
	}
	c := p.changes[i]
	if !s.coversLines(p.base+":"+c.old.path, at.LeftFileStart, at.LeftFileEnd) || !s.coversLines(p.head+":"+c.new.path, at.RightFileStart, at.RightFileEnd) {
		return "the positions do not cover whole lines"
	}
	return checkText(thread.Comments[0].Content, 150_000)
}

func (s *Server) coversLines(name string, start, end *azurePosition) bool {
	if start == nil || end == nil {
		return start == end
	}
	_, content := s.repo.object(name, "blob")
	lines := slices.Collect(strings.Lines(strings.TrimPrefix(string(content), "\ufeff")))
	if start.Offset != 1 || start.Line < 1 || start.Line > end.Line || end.Line > len(lines) {
		return false
	}
	return end.Offset == 1+len(utf16.Encode([]rune(strings.TrimRight(lines[end.Line-1], "\r\n"))))
}
