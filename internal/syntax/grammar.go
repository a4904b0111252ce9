package syntax

import (
	"maps"
	"slices"
	"strings"
	"unsafe"
)

// A grammar is a language's rules, indexed by the parser's symbol numbers.
type grammar struct {
	treeSitter unsafe.Pointer
	symbols    []symbol // the last one is ERROR
	fields     []string
	namedKinds map[string]uint16
	tag        Kind // marks its kinds in the tree of another language
}

type symbol struct {
	name    string
	rule    Rule
	declare SymbolRule
	op      Op // where the rule keeps the node
	colour  Colour

	named, comment, indented, container, cuttable bool
}

func (g *grammar) errorSymbol() uint16 { return uint16(len(g.symbols) - 1) }

func (l *Language) grammar() *grammar {
	l.once.Do(func() {
		var g *grammar
		if l.Reader != nil {
			g = l.Reader.grammar()
		} else {
			g = loadGrammar(l.Grammar(), l.ScannerBytes)
		}
		g.symbols = append(g.symbols, symbol{name: "ERROR", named: true})
		g.namedKinds, g.tag = map[string]uint16{}, tagOf(l.Name)
		for id := range g.symbols {
			s := &g.symbols[id]
			l.describe(s)
			// tree-sitter reports the first of several symbols that share a name.
			if _, seen := g.namedKinds[s.name]; s.named && !seen {
				g.namedKinds[s.name] = uint16(id)
			}
		}
		l.compiled = g
	})
	return l.compiled
}

func (l *Language) describe(s *symbol) {
	s.colour = colourOf(s.name, s.named)
	if !s.named {
		s.rule = l.Tokens[s.name]
		return
	}
	s.rule, s.declare = l.Nodes[s.name], l.Symbols[s.name]
	s.comment = slices.Contains(l.Comments, s.name)
	s.indented = slices.Contains(l.Indented, s.name)
	s.container = slices.Contains(l.Containers, s.name)
	s.cuttable = slices.Contains(l.Cuttable, s.name)
	switch {
	case s.comment:
		s.op = OpComment
	case slices.Contains(l.Atoms, s.name):
		s.op = OpAtom
	case slices.Contains(l.Verbatim, s.name):
		s.op = OpVerbatim
	}
}

// UnknownKinds lists the kinds that the rules name but the grammar lacks.
func (l *Language) UnknownKinds() []string {
	g := l.grammar()
	var unknown []string
	for _, kind := range slices.Concat(l.Comments, l.Atoms, l.Verbatim, l.Indented, l.Containers, l.Cuttable, l.Wrappers, l.Prefixes,
		slices.Collect(maps.Keys(l.Nodes)), slices.Collect(maps.Keys(l.Symbols))) {
		if _, known := g.namedKinds[kind]; !known {
			unknown = append(unknown, kind)
		}
	}
	for kind := range l.Tokens {
		if !slices.ContainsFunc(g.symbols, func(s symbol) bool { return !s.named && s.name == kind }) {
			unknown = append(unknown, kind)
		}
	}
	return unknown
}

// A Colour is a coarse class of token, for display only.
type Colour uint8

// The colours.
const (
	ColourNone Colour = iota
	ColourKeyword
	ColourString
	ColourNumber
	ColourComment
	ColourType
)

// colourOf goes by the names that grammars conventionally give their nodes.
func colourOf(kind string, named bool) Colour {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(kind, part) })
	}
	switch {
	case !named && len(kind) > 1 && IsWordByte(kind[1]), strings.HasPrefix(kind, "keyword"):
		return ColourKeyword
	case !named:
		return ColourNone
	case has("string", "char", "rune", "heredoc", "regex", "quote", "escape"):
		return ColourString
	case has("number", "integer_", "float_", "int_lit", "point_lit", "true", "false", "bool", "null"),
		kind == "integer", kind == "float", kind == "nil", kind == "none":
		return ColourNumber
	case has("type_identifier", "primitive_type", "predefined_type"):
		return ColourType
	default:
		return ColourNone
	}
}

// IsWordByte reports whether a byte can be part of a name, keyword or number.
func IsWordByte(c byte) bool { return isLetter(c) || ('0' <= c && c <= '9') || c == '_' || c >= 0x80 }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
