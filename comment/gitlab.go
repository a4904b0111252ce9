package comment

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/model"
)

var gitlabRules = hostRules{
	host:           GitLab,
	fill:           fillGitLab,
	maxCharacters:  1_000_000,
	isCommand:      isGitLabQuickAction,
	suggestionInfo: gitlabSuggestionInfo,
}

type gitlabDiscussion struct {
	Body     string          `json:"body"`
	Position *gitlabPosition `json:"position,omitempty"`
}

type gitlabPosition struct {
	PositionType string `json:"position_type"`
	BaseSHA      string `json:"base_sha,omitempty"`
	StartSHA     string `json:"start_sha,omitempty"`
	HeadSHA      string `json:"head_sha,omitempty"`
	OldPath      string `json:"old_path"`
	NewPath      string `json:"new_path"`
	gitlabLine
	LineRange *gitlabRange `json:"line_range,omitempty"`
}

// A gitlabLine has both numbers if it is unchanged, and otherwise one.
type gitlabLine struct {
	OldLine int `json:"old_line,omitempty"`
	NewLine int `json:"new_line,omitempty"`
}

type gitlabRange struct {
	Start gitlabEnd `json:"start"`
	End   gitlabEnd `json:"end"`
}

// A gitlabEnd has no line numbers, for which some versions refuse the comment.
type gitlabEnd struct {
	LineCode string `json:"line_code"`
	Type     string `json:"type"`
}

func fillGitLab(p *Placer, placement *Placement, at anchor, text string) {
	body := gitlabDiscussion{Body: text}
	if at.level != LevelGeneral {
		body.Position = gitlabPositionAt(p, at)
		if body.Position.BaseSHA == "" {
			placement.Missing = append(placement.Missing, "position.base_sha", "position.start_sha")
		}
		if body.Position.HeadSHA == "" {
			placement.Missing = append(placement.Missing, "position.head_sha")
		}
	}
	placement.Endpoint, placement.Request = p.endpoint("merge_requests", "discussions"), encode(body)
}

func gitlabPositionAt(p *Placer, at anchor) *gitlabPosition {
	// GitLab resolves a position in the three-dot diff from start to head, so the base can stand for the start.
	pull := cmp.Or(p.span.PullRequest, &model.PullRequest{BaseSHA: p.span.FromSHA})
	position := &gitlabPosition{
		PositionType: "file",
		BaseSHA:      pull.BaseSHA, StartSHA: cmp.Or(pull.StartSHA, pull.BaseSHA), HeadSHA: p.span.ToSHA,
		OldPath: cmp.Or(at.file.OldPath, at.file.NewPath), NewPath: path(at.file),
	}
	if at.level == LevelLine {
		position.PositionType, position.gitlabLine = "text", gitlabLine{at.last.OldNo, at.last.NewNo}
		if at.isRange() {
			position.LineRange = &gitlabRange{gitlabEndAt(position.NewPath, at.first), gitlabEndAt(position.NewPath, at.last)}
		}
	}
	return position
}

func gitlabEndAt(path string, r row) gitlabEnd {
	end := gitlabEnd{
		LineCode: fmt.Sprintf("%x_%d_%d", sha1.Sum([]byte(path)), r.oldAt, r.newAt),
		Type:     "old",
	}
	if r.Type == model.LineAdded {
		end.Type = "new"
	}
	return end
}

// isGitLabQuickAction reports whether GitLab might run the line, as it does "/merge".
func isGitLabQuickAction(line string) bool {
	name, hasSlash := strings.CutPrefix(line, "/")
	first, _ := utf8.DecodeRuneInString(name)
	return hasSlash && unicode.IsLetter(first)
}

// gitlabMaxOffset is the most lines above its own that a suggestion replaces. GitLab lowers a greater number.
const gitlabMaxOffset = 100

// gitlabSuggestionInfo names the lines above, since GitLab otherwise replaces only the last line of a range.
func gitlabSuggestionInfo(at anchor) string {
	switch above := at.last.NewNo - at.first.NewNo; {
	case above > gitlabMaxOffset:
		return ""
	case above > 0:
		return fmt.Sprintf("%s:-%d+0", suggestionWord, above)
	default:
		return suggestionWord
	}
}
