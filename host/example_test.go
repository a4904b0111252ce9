package host_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/siftdiff/siftdiff/host"
)

// tinyGitLab serves one merge request, which reformats one line and changes another.
func tinyGitLab() *httptest.Server {
	const project = "/api/v4/projects/acme%2Fapp"
	answers := map[string]string{
		project + "/merge_requests/7":                    `{"diff_refs": {"base_sha": "aaa", "start_sha": "aaa", "head_sha": "bbb"}}`,
		project + "/merge_requests/7/diffs?per_page=30":  `[{"old_path": "pay.py", "new_path": "pay.py"}]`,
		project + "/repository/files/pay.py/raw?ref=aaa": "fee=1\nlimit = 10\n",
		project + "/repository/files/pay.py/raw?ref=bbb": "fee = 1\nlimit = 99\n",
	}
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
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
