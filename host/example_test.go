package host_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/host"
)

// tinyGitLab serves one merge request, which reformats one line and changes another. It keeps one comment.
func tinyGitLab() *httptest.Server {
	const project = "/api/v4/projects/acme%2Fapp"
	const discussions = project + "/merge_requests/7/discussions?per_page=100"
	answers := map[string]string{
		discussions:                   "[]",
		project + "/merge_requests/7": `{"diff_refs": {"base_sha": "aaa", "start_sha": "aaa", "head_sha": "bbb"}}`,
		project + "/merge_requests/7/diffs?per_page=30":  `[{"old_path": "pay.py", "new_path": "pay.py", "diff": "@@ -1,2 +1,2 @@\n-fee=1\n-limit = 10\n+fee = 1\n+limit = 99\n"}]`,
		project + "/repository/files/pay.py/raw?ref=aaa": "fee=1\nlimit = 10\n",
		project + "/repository/files/pay.py/raw?ref=bbb": "fee = 1\nlimit = 99\n",
	}
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			note, _ := io.ReadAll(r.Body)
			answers[discussions] = `[{"notes": [` + string(note) + `]}]`
			return
		}
		answer, found := answers[r.RequestURI]
		if !found {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, answer)
	}))
}

func ExampleService_Diff() {
	gitlab := tinyGitLab()
	defer gitlab.Close()

	// Config{Getenv: os.Getenv} would take the servers and tokens from the usual variables.
	service, err := host.New(host.Config{
		Servers:  []host.Server{{Kind: host.GitLab, URL: gitlab.URL, Token: "a-token"}},
		NoMirror: true,
	})
	if err != nil {
		log.Panic(err)
	}
	diff, err := service.Diff(context.Background(), host.Request{URL: gitlab.URL + "/acme/app/-/merge_requests/7"})
	if err != nil {
		log.Panic(err)
	}
	for _, file := range diff.Files {
		for _, lines := range file.Ranges {
			fmt.Printf("%s: review lines %d to %d\n", file.Path(), lines.Start, lines.End)
		}
	}
	// Output: pay.py: review lines 2 to 2
}

func ExampleService_Post() {
	gitlab := tinyGitLab()
	defer gitlab.Close()
	service, err := host.New(host.Config{Servers: []host.Server{{Kind: host.GitLab, URL: gitlab.URL, Token: "a-token"}}, NoMirror: true})
	if err != nil {
		log.Panic(err)
	}
	ctx, url := context.Background(), gitlab.URL+"/acme/app/-/merge_requests/7"
	diff, err := service.Diff(ctx, host.Request{URL: url})
	if err != nil {
		log.Panic(err)
	}
	// Package bot gets such remarks from a model.
	remarks := []comment.Remark{{Path: "pay.py", Start: 2, Body: "Why so high?"}}
	for range 2 {
		result, err := service.Post(ctx, host.PostRequest{URL: url, Diff: diff, Remarks: remarks})
		if err != nil {
			log.Panic(err)
		}
		fmt.Println(result.Comments[0].Outcome, "on line", result.Comments[0].Placement.End)
	}
	// Output:
	// posted on line 2
	// present on line 2
}
