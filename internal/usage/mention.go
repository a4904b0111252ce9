package usage

import (
	"iter"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/words"
)

// A Mention is a name in code.
type Mention struct {
	File *File
	Name string
	// At is its token, or a longer one in which it starts at Offset.
	At     syntax.Raw
	Offset int
	Role   Role
	// Separator is what joins a [Member] to its receiver.
	Separator string
	// Arguments is absent unless parentheses follow.
	Arguments syntax.Raw
	// Declaration is what it declares or, for a [Local], names. It may be nil for the latter.
	Declaration *Declaration
	// Import is what it imports.
	Import Import
}

// A Role is the part that a name plays where it stands.
type Role uint8

// The roles.
const (
	Bare      Role = iota // f
	Member                // a.f
	Key                   // {f: 1} and g(f=1)
	Shorthand             // {f}, both a Key and Bare
	Picked                // const {f} = a, or any other member whose receiver is not written before it
	Local                 // a variable of the function around it
	Exported              // export {f}
	Declares
	Imported
	InImportPath // import f.a
)

var separators = []string{".", "?.", "->", "?->", "::", "&.", "\\"}

// Mentions yields the places where a name is code, in order.
func (f *File) Mentions(name string) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for offset := range words.Offsets(f.Text.Source, name) {
			if mention, isCode := f.mentionAt(offset, name); isCode && !yield(mention) {
				return
			}
		}
	}
}

// Calls yields the mentions that parentheses follow, between two offsets.
func (f *File) Calls(start, end int) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		token := f.Root.NodeAt(end - 1).LastToken()
		var calls []Mention
		for ; token.Exists() && token.Start() >= start; token = token.TokenBefore() {
			if token.Start() >= end || !isNameKind(token.Kind()) || !argumentsAfter(token).Exists() {
				continue
			}
			if mention, isCode := f.mentionAt(token.Start(), token.Text()); isCode && (mention.Role == Bare || mention.Role == Member) {
				calls = append(calls, mention)
			}
		}
		for _, call := range slices.Backward(calls) {
			if !yield(call) {
				return
			}
		}
	}
}

// ArgumentCount is the number of a call's arguments, or [UnknownCount].
func (m Mention) ArgumentCount() int { return countArguments(m.Arguments) }

func (f *File) mentionAt(offset int, name string) (m Mention, isCode bool) {
	m = Mention{File: f, Name: name, At: f.Root.NodeAt(offset), Offset: offset}
	switch text := m.At.Text(); {
	case m.At.IsComment() || m.At.Parent().IsComment():
		return m, false
	case text != name && (isNameKind(m.At.Kind()) || !m.At.Named()): // "a" in "$a" or "aé"
		return m, false
	case isText(m.At) || (text != name && strings.ContainsAny(text, " \t\n")):
		if f.Rules.InString == nil || !f.Rules.InString(m.At, offset) {
			return m, false
		}
	case text == ":"+name: // Ruby's "before_action :a"
		m.Role = Picked
		return m, true
	}
	if m.Declaration = f.declaredAs[m.At]; m.Declaration != nil {
		m.Role = Declares
		return m, true
	}
	if m.findImport() {
		return m, true
	}
	m.Arguments = argumentsAfter(m.At)
	if m.Role = f.roleOf(m.At); m.Role == Member {
		m.Separator = m.At.TokenBefore().Text()
	}
	callsAMethod := f.Rules.SeparateCalls && !f.Rules.ExplicitSelf && m.Arguments.Exists() // Java's "int a = a()"
	if m.Role == Bare && f.localNames[m.At] {
		m.Role = Local
	} else if (m.Role == Bare || m.Role == Shorthand || m.Role == Exported) && !callsAMethod {
		switch found := f.localAt(m.At, name); {
		case found == nil:
		case m.Role == Shorthand && found.declaration == nil:
			m.Role = Key
		default:
			m.Role, m.Declaration = Local, found.declaration
		}
	}
	return m, true
}

// textKinds are parts of the kinds that grammars give to strings and prose.
var textKinds = []string{"string", "comment", "heredoc", "nowdoc", "regex", "char", "text", "quoted_content", "template_literal", "bang", "payload"}

func isText(n syntax.Raw) bool {
	return n.Named() && slices.ContainsFunc(textKinds, func(part string) bool { return strings.Contains(n.Kind(), part) })
}

func (m *Mention) findImport() bool {
	for n := m.At; n.Exists() && len(m.File.importNodes) > 0; n = n.Parent() {
		imports := m.File.importNodes[n]
		if imports == nil {
			continue
		}
		m.Role, m.Import = InImportPath, imports[0]
		if i := slices.IndexFunc(imports, func(i Import) bool { return i.At == m.At && (i.Name == m.Name || i.Name == Default) }); i >= 0 {
			m.Role, m.Import = Imported, imports[i]
		}
		return true
	}
	return false
}

func (f *File) roleOf(name syntax.Raw) Role {
	before, after := name.TokenBefore().Text(), name.TokenAfter().Text()
	switch {
	case isSeparator(name.TokenBefore()):
		return Member
	case f.Rules.RoleOf != nil:
		return f.Rules.RoleOf(name)
	case (after == ":" || after == "=") && (before == "(" || before == ","), after == ":" && before == "{":
		return Key
	}
	return Bare
}

func isSeparator(token syntax.Raw) bool {
	// Rust's "fn f() -> A" and Java's "a -> b" have no receiver. The arrow of C and PHP is written without spaces, or starts a line.
	if token.Text() == "->" {
		isPHP := strings.Contains(token.Parent().Kind(), "member_")
		return isPHP || token.Kind() == "(.)"
	}
	return slices.Contains(separators, token.Text()) && !isText(token)
}

// argumentsAfter finds the parentheses of "f(a)", "f<T>(a)", "f::<T>(a)" and "f?.(a)".
func argumentsAfter(name syntax.Raw) syntax.Raw {
	next := name.TokenAfter()
	if text := next.Text(); text == "::" || text == "?." || text == "!" {
		next = next.TokenAfter()
	}
	if isTypeArguments(next.Parent()) && next.Parent().First() == next {
		next = next.Parent().TokenAfter()
	}
	if next.Text() != "(" {
		return syntax.Raw{}
	}
	return next.Parent()
}

func isTypeArguments(n syntax.Raw) bool { return strings.HasPrefix(n.Kind(), "type_argument") }
