package cfamily

import "slices"

// A cMacro is a definition: its body is the tokens from first to last.
type cMacro struct {
	name        string
	first, last int
}

// cMacros is what a file's own macros say about the rest of it.
type cMacros struct {
	*cLexer
	defined map[string][]cMacro
	pastes  bool // some macro joins tokens with "##"
}

func (m *cMacros) findDefinitions() {
	m.defined = map[string][]cMacro{}
	for i, token := range m.tokens {
		last := int(token.partner)
		switch name := m.text(i + 1); {
		case !token.startsDirective || last < i+2:
		case name == "error" || name == "warning":
			m.quote(i+2, last)
		case name == "define":
			macro := cMacro{m.text(i + 2), i + 3, last}
			if macro.first <= last && m.text(macro.first) == "(" && !m.tokens[macro.first].isSpaced {
				m.tokens[i+2].kind = cFunctionMacro
				macro.first = max(macro.first, int(m.tokens[macro.first].partner)) + 1
			}
			if m.text(macro.first) == "<" && m.text(last) == ">" {
				m.quote(macro.first, last) // It may name a header.
			}
			m.defined[macro.name] = append(m.defined[macro.name], macro)
		}
	}
}

// quote makes the spelling of tokens, and the spaces between them, part of the program.
func (m *cMacros) quote(first, last int) {
	for i := first; i <= last; i++ {
		if token := &m.tokens[i]; token.isSpaced && i > first {
			token.kind = cQuotedAfterSpace
		} else if token.kind != cQuotedAfterSpace {
			token.kind = cQuoted
		}
	}
}

// stringifiers maps the macros that use "#" to false, and those that reach one, and so expand their arguments first, to true.
func (m *cMacros) stringifiers() map[string]bool {
	found, users := map[string]bool{}, map[string][]string{}
	var queue []string
	for name, definitions := range m.defined {
		for _, macro := range definitions {
			for i := macro.first; i <= macro.last; i++ {
				switch text := m.text(i); {
				case text == "#" || text == "%:":
					found[name], queue = false, append(queue, name)
				case text == "##" || text == "%:%:":
					m.pastes = true
				case m.defined[text] != nil && text != name:
					users[text] = append(users[text], name)
				}
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, user := range users[queue[0]] {
			found[user], queue = true, append(queue, user)
		}
		delete(users, queue[0])
	}
	return found
}

// markQuoted finds the text that the file's macros turn into strings.
func (m *cMacros) markQuoted() {
	stringifiers := m.stringifiers()
	if len(stringifiers) == 0 {
		return
	}
	var expanded []string
	mention := func(first, last int) {
		for i := first; i <= last; i++ {
			if m.defined[m.text(i)] != nil {
				expanded = append(expanded, m.text(i))
			}
		}
	}
	var callee string
	var calleeEnd, quotedEnd, expandedEnd int
	for i := range len(m.tokens) - 1 {
		name, end := m.text(i), int(m.tokens[i+1].partner)
		expands, stringifies := stringifiers[name]
		switch isCall := m.text(i+1) == "(" && end > 0; {
		case m.tokens[i].kind == cFunctionMacro:
		case isCall && stringifies:
			if end > quotedEnd {
				m.quote(i+2, end-1)
				quotedEnd = end
			}
			if expands && end > expandedEnd {
				mention(i+2, end-1)
				expandedEnd = end
			}
		case isCall && m.defined[name] != nil:
			callee, calleeEnd = name, end
		case stringifies && i < calleeEnd:
			expanded = append(expanded, callee) // It is handed the stringifier, as a list macro is.
		}
	}
	for done := map[string]bool{}; len(expanded) > 0; expanded = expanded[1:] {
		if name := expanded[0]; !done[name] {
			done[name] = true
			for _, macro := range m.defined[name] {
				m.quote(macro.first, macro.last)
				mention(macro.first, macro.last)
			}
		}
	}
}

// mayBeSeveral reports whether a token is a macro of this file that could stand for more, or less, than one value.
func (m *cMacros) mayBeSeveral(index int) bool {
	const maxDefinitions = 16
	definitions := m.defined[m.text(index)]
	return len(definitions) > maxDefinitions || slices.ContainsFunc(definitions, func(macro cMacro) bool {
		isGroup := macro.first < macro.last && m.text(macro.first) == "(" && int(m.tokens[macro.first].partner) == macro.last
		return !isGroup && (macro.first != macro.last || m.tokens[macro.first].kind != cNumber && m.tokens[macro.first].kind != cString)
	})
}
