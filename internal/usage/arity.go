package usage

import (
	"math"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// An Arity is how many arguments a function takes. The zero value takes any number.
type Arity struct {
	Known       bool
	Least, Most int
	// HasReceiver says that they count a first parameter such as "self".
	HasReceiver bool
}

// UnknownCount stands for the number of arguments of "f(...a)", or of a name that is not called.
const UnknownCount = -1

// Takes reports whether a mention may be a call of such a function.
func (a Arity) Takes(m Mention) bool {
	count := m.ArgumentCount()
	fits := func(count int) bool { return a.Least <= count && count <= a.Most }
	if !a.Known || count == UnknownCount {
		return true
	}
	if !a.HasReceiver {
		return fits(count)
	}
	// A::f(a) and A.f(a) pass the receiver as an argument.
	isOnAType := m.Separator != "." || IsCapitalised(m.At.TokenBefore().TokenBefore().Text())
	return fits(count+1) || (isOnAType && fits(count))
}

// itemsOf splits a node that starts and ends with parentheses at its commas.
// It fails for a flat run of tokens in which "a<b, c>" or "|a, b|" hides a comma.
func itemsOf(list syntax.Raw) (items [][]syntax.Raw, ok bool) {
	if list.First().Text() != "(" || list.Last().Text() != ")" {
		return nil, false
	}
	var item []syntax.Raw
	for child := list.First().Next(); child.Exists(); child = child.Next() {
		switch text := child.Text(); {
		case text == "<" || text == "|" || text == "$" || child.Is("ERROR"):
			return nil, false
		case text != "," && text != ")":
			item = append(item, child)
		case len(item) > 0:
			items, item = append(items, item), nil
		}
	}
	return items, true
}

func arityOf(parameters syntax.Raw) Arity {
	items, ok := itemsOf(parameters)
	arity, isVariadic := Arity{Known: ok}, false
	for _, item := range items {
		parts := slices.AppendSeq(slices.Clone(item), item[0].Children())
		has := func(texts ...string) bool {
			return slices.ContainsFunc(parts, func(n syntax.Raw) bool { return slices.Contains(texts, n.Text()) })
		}
		names := 1
		for _, part := range parts {
			if part.Text() == "," && item[0].Is("parameter_declaration") { // Go's "a, b int"
				names++
			}
		}
		switch text := item[0].Text(); {
		case has("...", "params", "vararg") || strings.HasPrefix(text, "...") || (strings.HasPrefix(text, "*") && !item[0].Is("parameter_declaration")):
			isVariadic = true
		case has("=", "?", "/", "this"):
			arity.Most += names
		default:
			arity.Least, arity.Most = arity.Least+names, arity.Most+names
		}
	}
	if isVariadic {
		arity.Most = math.MaxInt
	}
	return arity
}

func countArguments(arguments syntax.Raw) int {
	items, ok := itemsOf(arguments)
	if !ok {
		return UnknownCount
	}
	for _, item := range items {
		// Go's "f(g())" passes all the results of g.
		mayReturnSeveral := len(items) == 1 && item[0].Is("call_expression") && arguments.Is("argument_list")
		if kind := item[0].Kind(); mayReturnSeveral || strings.Contains(kind, "splat") || strings.Contains(kind, "spread") {
			return UnknownCount
		}
	}
	return len(items)
}

// ParameterTypes has the type of each parameter.
func (d *Declaration) ParameterTypes() (types []Chain) {
	items, _ := itemsOf(d.Parameters)
	for _, item := range items {
		written := item[0].Child("type")
		types = append(types, d.File.TypeChain(written, written.Text()))
	}
	return types
}

// ArgumentTypes has the type of each argument.
func (m Mention) ArgumentTypes() (types []Chain) {
	items, _ := itemsOf(m.Arguments)
	for _, item := range items {
		types = append(types, (&chainReader{m.File, maxChainWork}).valueOf(item[0]))
	}
	return types
}
