package bot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

// An Unreviewed is a file of which all or a part had no review.
type Unreviewed struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// String is safe to print.
func (u Unreviewed) String() string { return escape.Path(u.Path) + ": " + escape.Text(u.Reason) }

// Preface is Markdown for a summary that names what was not reviewed. It is empty if all was.
func (r Result) Preface() string {
	const mostNamed = 20
	if len(r.Unreviewed) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("**Not reviewed by the model:**\n\n")
	for _, file := range r.Unreviewed[:min(len(r.Unreviewed), mostNamed)] {
		fmt.Fprintf(&text, "    %.300s\n", file) // Indented, it is code whatever it holds.
	}
	if more := len(r.Unreviewed) - mostNamed; more > 0 {
		fmt.Fprintf(&text, "    and %d more\n", more)
	}
	return text.String()
}

func (r *Result) leaveOut(part prompt.Prompt, reason string) {
	for _, path := range part.Paths {
		if !slices.ContainsFunc(r.Unreviewed, func(u Unreviewed) bool { return u.Path == path }) {
			r.Unreviewed = append(r.Unreviewed, Unreviewed{path, reason})
		}
	}
}

// unshown lists the significant files whose changes no prompt shows in full.
func unshown(diff *model.Diff, opts render.Options) []Unreviewed {
	files := []Unreviewed{}
	for i := range diff.Files {
		file := &diff.Files[i]
		isDeletion := file.Status == model.StatusDeleted && len(file.Hunks) > 0
		reason := whyOnlyNamed(file, opts)
		switch {
		case reason != "" || !file.Significant:
		case file.Error != "":
			reason = "not all compared: " + file.Error
		case isDeletion && (opts.DropDeletions || !opts.Unfold):
			reason = "it was deleted, and its lines are not shown"
		}
		if reason != "" && file.Significant {
			files = append(files, Unreviewed{file.Path(), reason})
		}
	}
	return files
}

// whyOnlyNamed is empty unless a prompt says too little of the file for a model to judge.
func whyOnlyNamed(file *model.File, opts render.Options) string {
	switch {
	case file.Error != "" && len(file.Hunks) == 0:
		return "not compared: " + file.Error
	case file.Binary && file.Similarity != 100:
		return "it is binary"
	case opts.ShowLabelled || len(file.Hunks) == 0:
		return ""
	case file.Label != "":
		return "it is a " + string(file.Label) + " file"
	case file.Collapsed && !opts.Unfold:
		return "it is a " + string(file.Role)
	default:
		return ""
	}
}
