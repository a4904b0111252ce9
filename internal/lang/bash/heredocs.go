//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// A heredoc is a here-document whose body is still to come.
type heredoc struct {
	label                string
	isQuoted, stripsTabs bool
	// labelAt is where mvdan.cc/sh found the closing label, or 0 if the file ended first.
	labelAt int
}

func (r *reader) awaitHeredoc(redirect *sh.Redirect) {
	written := r.Source[offsetOf(redirect.Word.Pos()):r.At]
	label := strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(written)
	sortsOfQuoting := 0
	for _, quote := range `"'\` {
		if strings.ContainsRune(written, quote) {
			sortsOfQuoting++
		}
	}
	// In <<"it's", <<a\\b and <<$'a' there is more to unquoting than that.
	r.require(sortsOfQuoting <= 1 && !kit.HoldsAny(written, `\\`, "$'", `$"`, "\n", "\t", "`"))
	r.heredocs = append(r.heredocs, heredoc{
		label: label, isQuoted: label != written, stripsTabs: redirect.Op == sh.DashHdoc, labelAt: offsetOf(redirect.ClosePos),
	})
}

// heredocBodies takes the bodies that start on this line, and the line feed after each.
func (r *reader) heredocBodies() {
	for _, h := range r.heredocs {
		r.Tree.Open(kindHeredoc, r.At)
		r.heredocBody(h)
		r.Tree.Close(r.At)
		r.At = min(r.At+len("\n"), len(r.Source))
	}
	r.heredocs = nil
}

// heredocBody takes each line as written, but for the tabs that "<<-" strips.
func (r *reader) heredocBody(h heredoc) {
	joinedFrom, isContinued := 0, false
	for r.At < len(r.Source) {
		if h.stripsTabs && !isContinued {
			r.At = r.Skip(r.At, "\t")
		}
		if !isContinued {
			joinedFrom = r.At
		}
		start, end := r.At, r.LineEnd(r.At)
		line := r.Source[start:end]
		if line == h.label && !isContinued {
			r.require(start == h.labelAt)
			r.take(kindHeredocLine, end)
			return
		}
		backslashes := len(line) - len(strings.TrimRight(line, `\`))
		isContinued = !h.isQuoted && backslashes%2 == 1
		r.require(isContinued || !r.mayEndHeredoc(h, r.Source[joinedFrom:end]))
		r.take(kindHeredocLine, min(end+len("\n"), len(r.Source)))
	}
	r.require(h.labelAt == 0)
}

// mayEndHeredoc finds the lines that end a here-document in Bash alone: "EN\⏎D", and "END)" in a substitution.
func (r *reader) mayEndHeredoc(h heredoc, lines string) bool {
	line := strings.ReplaceAll(lines, continuation, "")
	if h.stripsTabs {
		line = strings.TrimLeft(line, "\t")
	}
	rest, startsWithLabel := strings.CutPrefix(line, h.label)
	closesSubstitution := r.inSubstitution && strings.Contains(rest, ")")
	return startsWithLabel && (rest == "" || closesSubstitution)
}
