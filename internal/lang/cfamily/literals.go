package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// mayBePasted reports whether "##" could make the next number part of a name, where its case counts.
// Any call may be of a macro that a header defines, as UINT64_C(0xff) is.
func (r *reader) mayBePasted() bool { return r.inCall > 0 || (r.file.pastes && r.inMacro > 0) }

// foldNumber leaves alone a suffix that a library may define, as in 1_Km, and "lL", which is none.
func foldNumber(n syntax.Raw) syntax.Action {
	lower := strings.ToLower(n.Text())
	suffix := strings.TrimLeft(lower, "0123456789.e+-'")
	if digits, isHex := strings.CutPrefix(lower, "0x"); isHex {
		suffix = strings.TrimLeft(digits, "0123456789abcdef'")
	}
	isStandard := suffix == "" || kit.Lists("u l ul lu ll ull llu f", suffix)
	if !isStandard || kit.HoldsAny(n.Text(), "lL", "Ll") {
		return syntax.Keep
	}
	return syntax.Respell(lower)
}

// In a directive only an argument's strings join: `#pragma message("a" "b")`, but not `#include "a" "b"`.
// A pragma that may want one literal is quoted, so it has no strings.
func (r *reader) stringsMayJoin() bool {
	return !r.inDirective || r.text(r.next-1) == "(" || r.text(r.next-1) == ","
}

// adjacentStrings makes one leaf of plain literals that only white space parts, since a formatter breaks long ones.
func (r *reader) adjacentStrings(limit int) {
	last := r.next
	takesOnlyOne := kit.Lists("extern operator", r.text(last-1)) || kit.Lists("_Pragma __has_include", r.text(last-2)) // extern "C"
	for !takesOnlyOne && last < limit && r.joinsNextString(last) {
		last++
	}
	r.leaf(kindString, last)
}

func (r *reader) joinsNextString(index int) bool {
	left, right := r.tokens[index], r.tokens[index+1]
	if right.kind != kindString || !isPlainString(r.text(index)) || !isPlainString(r.text(index+1)) {
		return false
	}
	between := strings.ReplaceAll(r.Source[left.end:right.start], splice, "")
	hasComment := strings.Trim(between, " \t\n") != ""
	leavesDirective := r.inDirective && strings.Contains(between, "\n")
	mayFormTrigraph := strings.HasSuffix(r.text(index), `?"`) && isOneOf(r.text(index + 1)[1], `?=/'()!<>-`) // "a?" "?!"
	return !hasComment && !leavesDirective && !mayFormTrigraph && !endsInNumericEscape(r.text(index))
}

// isPlainString holds for a closed string on one line, without prefix or suffix.
func isPlainString(text string) bool {
	if len(text) < len(`""`) || text[0] != '"' || strings.Contains(text, "\n") {
		return false
	}
	literal := kit.Reading{Source: text}
	return literal.QuotedEnd() == len(text)
}

// endsInNumericEscape finds an escape that would take digits from the next string: "\x1" "2" is not "\x12".
func endsInNumericEscape(literal string) bool {
	body := strings.TrimSuffix(literal, `"`)
	beforeOctal := strings.TrimRight(body, "01234567")
	if beforeOctal != body && strings.HasSuffix(beforeOctal, `\`) {
		return true
	}
	beforeHex := strings.TrimRight(body, "0123456789abcdefABCDEF")
	return strings.HasSuffix(beforeHex, `\x`) || strings.HasSuffix(beforeHex, `\u`) || strings.HasSuffix(beforeHex, `\U`)
}

// joinStrings spells the leaf "a" "b" as "ab".
func joinStrings(n syntax.Raw) syntax.Action {
	r := kit.Reading{Source: n.Text()}
	firstEnd := r.QuotedEnd()
	holdsSeveral := r.Sees(`"`) && firstEnd >= 0 && strings.HasSuffix(r.Source[firstEnd:], `"`)
	if !holdsSeveral {
		return syntax.Keep
	}
	var joined strings.Builder
	for r.At < len(r.Source) {
		end := r.QuotedEnd()
		joined.WriteString(r.Source[r.At+1 : end-1])
		r.At = r.Skip(end, " \t\n\\")
	}
	return syntax.Respell(`"` + joined.String() + `"`)
}
