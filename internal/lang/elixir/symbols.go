package elixir

import "github.com/siftdiff/siftdiff/internal/syntax"

// declaresDefinition finds the calls that define something, such as "def f(a) do".
func declaresDefinition(call syntax.Raw) syntax.Declaration {
	arguments := call.First().Next()
	found := syntax.Declaration{Name: arguments.First(), Body: arguments.Next()}
	if found.Name.Is("(") { // def(f(a), do: a)
		found.Name = found.Name.Next()
	}
	if !found.Body.Exists() { // def f(a), do: a
		found.Body = arguments.ChildOfKind("keywords")
	}
	switch call.First().Text() {
	case "defmodule", "defprotocol", "defimpl":
		found.Kind = "module"
	case "def", "defp", "defmacro", "defmacrop", "defguard", "defguardp", "defdelegate":
		found.Kind = "function"
		if found.Name.Child("operator").Is("when") { // def f(a) when a > 0
			found.Name = found.Name.First()
		}
		if found.Name.Is("call") {
			found.Name = found.Name.First()
		}
	case "test":
		found.Kind, found.Name = "test", found.Name.ChildOfKind("quoted_content")
	default:
		return syntax.Declaration{}
	}
	return found
}
