package prompt

import (
	"github.com/siftdiff/siftdiff/model"
)

// Split returns prompts that are each within the budget and together hold all
// that the format shows, in order. A file that fits one prompt is never spread
// over two. Only a hunk that is too large by itself is cut, between lines or if
// need be within one, and each part says so. A diff that shows nothing gives no prompt.
//
// In the format [render.Prompt], up to a tenth of each prompt is kept for the
// references of the declarations in it, and the definitions of what it calls.
func Split(diff *model.Diff, opts Options) ([]Prompt, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	opts = opts.withDefaults()
	pieces := cutIntoPieces(diff, opts)
	narrower := leavingRoom(diff, pieces, opts)
	drafts, err := split(pieces, narrower)
	if err != nil && narrower.MaxTokens < opts.MaxTokens {
		drafts, err = split(pieces, opts)
	}
	if err != nil {
		return nil, err
	}
	if len(drafts) == 0 {
		// A removal that is not shown may still have uses.
		drafts = []draft{assemble(nil, "", opts)}
	}
	prompts := []Prompt{}
	for i, own := range shareOut(diff, drafts) {
		if prompt, _ := drafts[i].withReferences(&own, opts); prompt.Text != "" {
			prompts = append(prompts, prompt)
		}
	}
	return prompts, nil
}

func split(uncut []*piece, opts Options) (prompts []draft, err error) {
	var pieces []*piece
	for _, p := range uncut {
		parts, err := cutter{opts, p}.cut()
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, parts...)
	}
	for len(pieces) > 0 {
		// Tokens do not quite add up, so the whole decides. One piece is known to fit.
		n := fill(pieces, opts.MaxTokens)
		prompt := assemble(pieces[:n], "", opts)
		for prompt.Tokens > opts.MaxTokens && n > 1 {
			n = fill(pieces[:n-1-n/16], opts.MaxTokens)
			prompt = assemble(pieces[:n], "", opts)
		}
		prompts, pieces = append(prompts, prompt), pieces[n:]
	}
	return prompts, nil
}

// fill returns how many pieces, at least one, the next prompt takes by their own costs.
func fill(pieces []*piece, budget int) int {
	used, fileStart := 0, 0
	for n, p := range pieces {
		if n == 0 || pieces[n-1].section != p.section {
			used, fileStart = used+p.section.cost, n
		}
		used += p.cost
		// The parts of a cut hunk go into prompts of their own, as two may hold the same line.
		continuesHunk := n > 0 && p.passage != nil && p.passage == pieces[n-1].passage
		if (n > 0 && used > budget) || continuesHunk {
			if fileStart > 0 && p.section.total() <= budget {
				return fileStart
			}
			return n
		}
	}
	return len(pieces)
}

func (s *section) total() int {
	total := s.cost
	for _, p := range s.pieces {
		total += p.cost
	}
	return total
}
