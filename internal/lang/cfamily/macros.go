package cfamily

import (
	"maps"
	"slices"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A macro is a definition: its body is the tokens from first to last.
type macro struct{ first, last int }

// macros is what a file's own macros say about the rest of it.
type macros struct {
	*lexer
	defined map[string][]macro // Each branch of an "#if" may define a name anew.
	// file is the same for the whole file, of which this text may be an excerpt. The fields below are read from there.
	file *macros

	stringifiers  map[string]bool
	quotedBodies  map[string]bool // the names of the macros that end up in a string
	pastes        bool            // some macro joins tokens with "##"
	opensInBranch bool            // a branch of some "#if" leaves a bracket open
}

// readMacros lexes a text and marks the tokens that macros quote. If it is all of its file, file is nil.
func readMacros(isC bool, source string, tree *syntax.Sketch, file *macros) (*macros, error) {
	const bytesPerToken = 6 // a guess, to size the slice
	l := &lexer{Reading: kit.Reading{Source: source, Tree: tree}, isC: isC, tokens: make([]token, 0, len(source)/bytesPerToken)}
	if err := l.lex(); err != nil {
		return nil, err
	}
	m := &macros{lexer: l, file: file, defined: map[string][]macro{}, quotedBodies: map[string]bool{}}
	if file == nil {
		m.file = m
	}
	// An excerpt may have an "#else" without its "#if", so it heeds branches only if its file has to.
	m.opensInBranch = l.pairBrackets(0, len(l.tokens)-1, file == nil || file.opensInBranch)
	m.findDefinitions()
	if file == nil {
		m.stringifiers = m.findStringifiers()
	} else {
		m.quoteBodies(slices.Collect(maps.Keys(file.quotedBodies)))
	}
	m.markQuoted()
	return m, nil
}

func (m *macros) findDefinitions() {
	var included []string // #include HEADER
	for hash := range m.tokens {
		operand, last := hash+2, m.partner(hash)
		if !m.tokens[hash].startsDirective || last < operand {
			continue
		}
		switch m.text(hash + 1) {
		case "define":
			m.define(operand, last)
		case "if", "elif", "ifdef", "ifndef", "elifdef", "elifndef", "else", "endif", "undef":
		case "pragma":
			if !kit.Lists("message omp acc pack warning", m.text(operand)) { // Each of the others has a syntax of its own.
				m.quote(operand, last)
			}
		default: // #error prints the rest of its line, and #include makes a file's name of it.
			if isHash(m.text(hash)) {
				m.quote(operand, last)
				included = m.appendMentioned(included, operand, last)
			}
		}
	}
	m.quoteBodies(included)
}

func (m *macros) define(name, last int) {
	first := name + 1
	hasParameters := first <= last && m.text(first) == "(" && !m.tokens[first].isSpaced // F(x), but not F (x)
	if hasParameters {
		m.tokens[name].kind = kindFunctionMacro
		first = max(first, m.partner(first)) + 1
	}
	if m.text(first) == "<" && m.text(last) == ">" { // #define HEADER <a b.h>
		m.quote(first, last)
	}
	m.defined[m.text(name)] = append(m.defined[m.text(name)], macro{first, last})
}

// quote makes the spelling of tokens, and the spaces between them, part of the program.
func (m *macros) quote(first, last int) {
	for i := first; i <= last; i++ {
		quoted := &m.tokens[i]
		if quoted.isSpaced && i > first {
			quoted.kind = kindQuotedAfterSpace
		} else if quoted.kind != kindQuotedAfterSpace {
			quoted.kind = kindQuoted
		}
	}
}

// findStringifiers finds the macros that make a string of an argument, and says of each whether it expands it first:
//
//	#define STR(x) #x      // false
//	#define XSTR(x) STR(x) // true
func (m *macros) findStringifiers() (expands map[string]bool) {
	expands = map[string]bool{}
	users := map[string][]string{} // the macros whose bodies mention a macro
	var queue []string
	for name, definitions := range m.defined {
		for _, body := range definitions {
			for i := body.first; i <= body.last; i++ {
				switch text := m.text(i); {
				case isHash(text):
					expands[name], queue = false, append(queue, name)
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
			expands[user], queue = true, append(queue, user)
		}
		delete(users, queue[0])
	}
	return expands
}

// markQuoted finds the text that the file's macros turn into strings.
func (m *macros) markQuoted() {
	stringifiers := m.file.stringifiers
	if len(stringifiers) == 0 {
		return
	}
	var expanded []string // the macros whose bodies end up in a string
	var callee string     // the macro of the latest call that does not stringify
	var calleeEnd int
	var quotedEnd, expandedEnd int // These keep nested calls from costing their square.
	for i := range len(m.tokens) - 1 {
		name, end := m.text(i), m.partner(i+1)
		expands, stringifies := stringifiers[name]
		isCall := m.text(i+1) == "(" && end > 0
		switch {
		case m.tokens[i].kind == kindFunctionMacro: // a definition, and no call
		case isCall && stringifies:
			firstArgument := i + 2
			if end > quotedEnd {
				m.quote(firstArgument, end-1)
				quotedEnd = end
			}
			if expands && end > expandedEnd { // XSTR(VERSION)
				expanded = m.appendMentioned(expanded, firstArgument, end-1)
				expandedEnd = end
			}
		case isCall && m.file.defined[name] != nil:
			callee, calleeEnd = name, end
		case stringifies && i < calleeEnd: // FOR_EACH_COLOUR(STR)
			expanded = append(expanded, callee)
		}
	}
	m.quoteBodies(expanded)
}

// quoteBodies quotes the bodies of the named macros, and of all that they mention.
func (m *macros) quoteBodies(queue []string) {
	for ; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if m.quotedBodies[name] {
			continue
		}
		m.quotedBodies[name] = true
		for _, body := range m.defined[name] {
			m.quote(body.first, body.last)
			queue = m.appendMentioned(queue, body.first, body.last)
		}
	}
}

// appendMentioned appends the macros among the tokens from first to last.
func (m *macros) appendMentioned(names []string, first, last int) []string {
	for i := first; i <= last; i++ {
		if m.file.defined[m.text(i)] != nil {
			names = append(names, m.text(i))
		}
	}
	return names
}

// mayBeSeveral reports whether a token is a macro of this file that could stand
// for more, or less, than one value, as after "#define PAIR 1, 2".
func (m *macros) mayBeSeveral(index int) bool {
	const maxDefinitions = 16 // bounds the cost of each mention
	definitions := m.file.defined[m.text(index)]
	return len(definitions) > maxDefinitions || slices.ContainsFunc(definitions, func(body macro) bool { return !m.file.isSurelyOneValue(body) })
}

// isSurelyOneValue holds for a lone literal, and for anything in parentheses.
func (m *macros) isSurelyOneValue(body macro) bool {
	if body.first == body.last {
		kind := m.tokens[body.first].kind
		return kind == kindNumber || kind == kindString
	}
	return body.first < body.last && m.text(body.first) == "(" && m.partner(body.first) == body.last
}
