package mcpserver

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/prompt"
	"github.com/siftdiff/siftdiff/render"
)

const (
	// defaultTokens is under the size at which common agents cut a tool's result, or warn of it.
	defaultTokens = 8000
	leastTokens   = 500
	// footerTokens are kept for the remark that leads to the next page.
	footerTokens = 40
)

// paging chooses one page of a long answer.
type paging struct {
	MaxTokens int `json:"max_tokens,omitempty" jsonschema:"The size of a page. Default 8000, at least 500."`
	Page      int `json:"page,omitempty" jsonschema:"From 1. A page that is not the last says so."`
}

func remark(text string) string { return "(" + text + ")\n" }

// room is the number of tokens for the content of a page.
func (p paging) room() (int, error) {
	tokens := cmp.Or(p.MaxTokens, defaultTokens)
	if tokens < leastTokens {
		return 0, fmt.Errorf("max_tokens %d is under the least of %d", tokens, leastTokens)
	}
	return tokens - footerTokens, nil
}

func (p paging) choose(pages []string) (string, error) {
	switch number := cmp.Or(p.Page, 1); {
	case number < 1 || number > len(pages):
		return "", fmt.Errorf("there is no page %d: the last is %d", number, len(pages))
	case number < len(pages):
		return pages[number-1] + remark(fmt.Sprintf("incomplete: page %d of %d; call again with page %d", number, len(pages), number+1)), nil
	default:
		return pages[number-1], nil
	}
}

func (p paging) ofPrompt(change comparedChange) (string, error) {
	room, err := p.room()
	if err != nil {
		return "", err
	}
	var notices string
	for _, notice := range change.notices {
		notices += remark(notice)
	}
	prompts, err := prompt.Split(change.Diff, prompt.Options{Format: render.Prompt, MaxTokens: room - prompt.Estimate(notices)})
	if err != nil {
		return "", err
	}
	if len(prompts) == 0 {
		prompts = []prompt.Prompt{{Text: remark(change.describeAsEmpty())}}
	}
	var pages []string
	for _, part := range prompts {
		pages = append(pages, part.Text)
	}
	pages[0] += notices
	return p.choose(pages)
}

// ofText cuts between lines, which must be short. A page starts with the headings that its first row stands under.
func (p paging) ofText(text string) (string, error) {
	room, err := p.room()
	if err != nil {
		return "", err
	}
	var pages []string
	var page strings.Builder
	var file, run, unwritten string // headings
	used := 0
	for line := range strings.Lines(text) {
		isRemarkOnFile := strings.HasPrefix(line, "(") && unwritten != "" && run == ""
		switch {
		case strings.HasPrefix(line, "## "):
			file, run, unwritten = line, "", unwritten+line
		case isRemarkOnFile:
			file, unwritten = file+line, unwritten+line
		case strings.HasPrefix(line, "@@"):
			run, unwritten = line, unwritten+line
		default:
			if used > 0 && used+prompt.Estimate(unwritten+line) > room {
				pages, unwritten, used = append(pages, page.String()), file+run, 0
				page.Reset()
			}
			page.WriteString(unwritten + line)
			used, unwritten = used+prompt.Estimate(unwritten+line), ""
		}
	}
	return p.choose(append(pages, page.String()))
}
