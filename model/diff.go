package model

// FormatVersion is the version of the JSON form of a [Diff].
const FormatVersion = 1

// A Diff is the comparison of a set of files.
type Diff struct {
	Version int `json:"version"`
	// Span is set when commits were compared.
	Span  *CommitSpan `json:"span,omitempty"`
	Stats Stats       `json:"stats"`
	// Truncated reports that some file is missing or incomplete. That file is
	// still listed, with [File.Error] set.
	Truncated bool   `json:"truncated"`
	Files     []File `json:"files"`
	// Repeats are in order of ID.
	Repeats []Repeat `json:"repeats,omitempty"`
	// References and Definitions are nil unless the rest of the repository was
	// searched, and empty if nothing was found there. Both have the weightiest first.
	References  []Reference  `json:"references,omitzero"`
	Definitions []Definition `json:"definitions,omitzero"`
	// ReferencesIncomplete says why they were asked for but are missing, wholly or in part.
	ReferencesIncomplete string `json:"references_incomplete,omitempty"`
}

// A CommitSpan names the two commits that were compared.
type CommitSpan struct {
	FromSHA      string       `json:"from_sha,omitempty"`
	ToSHA        string       `json:"to_sha,omitempty"`
	BaselineKind BaselineKind `json:"baseline_kind"`
	// PullRequest is set if ToSHA is the head of one.
	PullRequest *PullRequest `json:"pull_request,omitempty"`
}

// A PullRequest names the diff that a code host shows, to which comments are anchored.
type PullRequest struct {
	// Host is "github", "gitlab", "bitbucket", "azure" or "gitea".
	Host   string `json:"host"`
	Number int    `json:"number"`
	// BaseSHA is the merge base: the old side of the host's diff.
	BaseSHA string `json:"base_sha"`
	// StartSHA is the tip of the target branch, as GitLab recorded it.
	StartSHA string `json:"start_sha,omitempty"`
	// Iteration is the number that Azure DevOps gave to the latest push.
	Iteration int `json:"iteration,omitempty"`
	// Unlisted reports that the host failed to list the files, so those without a
	// [HostFile] may be in its diff all the same.
	Unlisted bool `json:"unlisted,omitempty"`
}

// A BaselineKind says how the old commit was chosen.
type BaselineKind string

// The ways to choose the old commit.
const (
	BaselineMergeBase      BaselineKind = "merge-base"
	BaselineEarliestCommit BaselineKind = "earliest-mr-commit"
	BaselineExplicit       BaselineKind = "explicit"
)

// Stats counts files and changed lines.
type Stats struct {
	FilesChanged          int `json:"files_changed"`
	Insertions            int `json:"insertions"`
	Deletions             int `json:"deletions"`
	SignificantInsertions int `json:"significant_insertions"`
	SignificantDeletions  int `json:"significant_deletions"`
}
