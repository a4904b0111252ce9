package audit

import (
	"slices"
	"strconv"
	"strings"
)

// dartForm reduces the formatter's output: it drops spare separators and parentheses, and sorts imports.
func dartForm(formatted string) string {
	scanner := dartScanner{rest: formatted}
	statements := strings.SplitAfter(printDart(reduceDart(scanner.tokens(), "")), `";" `)
	isImport := func(s string) bool { return strings.HasPrefix(s, `"import" `) || strings.HasPrefix(s, `"export" `) }
	for start := 0; start < len(statements); start++ {
		end := start
		for end < len(statements) && isImport(statements[end]) {
			end++
		}
		slices.Sort(statements[start:end])
		start = end
	}
	return strings.Join(statements, "")
}

func printDart(tokens []dartToken) string {
	var out strings.Builder
	for _, t := range tokens {
		if t.level() != dartOperand {
			out.WriteString("infix")
		}
		out.WriteString(strconv.Quote(t.text) + " ")
		if t.is("(", "[", "{", "${") {
			out.WriteString(printDart(t.inside) + "end ")
		}
	}
	return out.String()
}

// reduceDart takes the tokens that a bracket holds, or those of the file.
func reduceDart(tokens []dartToken, opener string) (kept []dartToken) {
	for i, t := range tokens {
		isGroup := t.is("(") && (t.isSpaced || !endsDartOperand(kept))
		t.inside = reduceDart(t.inside, t.text)
		if last := len(t.inside) - 1; last >= 0 && t.inside[last].is(",") && (!isGroup || isDartRecord(t.inside[:last])) {
			t.inside = t.inside[:last]
		}
		isLast := !slices.ContainsFunc(tokens[i+1:], func(later dartToken) bool { return !later.is(";") })
		next := dartTokenAt(tokens, i+1)
		switch previous := dartTokenAt(kept, len(kept)-1); {
		case t.is(";") && opener == "{" && (isLast || previous.is("", ";", "{")), t.is(",") && next.is(";"):
		case isGroup && len(t.inside) > 0 && !isDartRecord(t.inside) && !needsDartParentheses(kept, t.inside, next):
			t.inside[0].isSpaced = t.isSpaced
			kept = append(kept, t.inside...)
		default:
			kept = append(kept, t)
		}
	}
	return kept
}

func dartTokenAt(tokens []dartToken, index int) dartToken {
	if index < 0 || index >= len(tokens) {
		return dartToken{}
	}
	return tokens[index]
}

func (t dartToken) is(texts ...string) bool { return slices.Contains(texts, t.text) }

func endsDartOperand(tokens []dartToken) bool {
	last := dartTokenAt(tokens, len(tokens)-1)
	if last.is("!") {
		return !last.isSpaced && endsDartOperand(tokens[:len(tokens)-1])
	}
	return last.is("(", "[", "{", ">") || (last.text != "" && (classOf(last.text[0]) == classWord || last.text[0] == '"' || last.text[0] == '$'))
}

// isDartRecord finds a name before a colon, or a comma outside type arguments.
func isDartRecord(inside []dartToken) bool {
	depth := 0
	for _, t := range inside {
		switch {
		case t.isInfix:
		case t.is("<"):
			depth++
		case t.is(">"):
			depth--
		case t.is(",", ":") && depth == 0:
			return true
		}
	}
	return false
}

// A dartLevel says how tightly an operator binds. Those of the binary operators follow dartConditional.
type dartLevel int

const (
	dartAssignment dartLevel = iota
	dartCascade
	dartConditional
	dartPrefix dartLevel = iota + dartLevel(len(dartBinary))
	dartIncrement
	dartOperand
)

var dartBinary = [...]string{"??", "||", "&&", "== !=", "< > <= >= is as", "|", "^", "&", "<< >> >>>", "+ -", "* / % ~/"}

// level is dartOperand for all but infix operators.
func (t dartToken) level() dartLevel {
	switch {
	case t.is("..", "?.."):
		return dartCascade
	case !t.isInfix && !t.is("is"): // a is! B
		return dartOperand
	case t.is("?", ":"):
		return dartConditional
	}
	for i, operators := range dartBinary {
		if slices.Contains(strings.Fields(operators), t.text) {
			return dartConditional + 1 + dartLevel(i)
		}
	}
	if strings.HasSuffix(t.text, "=") {
		return dartAssignment
	}
	return dartOperand
}

// dartLevels says how well an expression holds together against an operator on its left, and on its right.
func dartLevels(expression []dartToken) (left, right dartLevel) {
	left = dartOperand
	if expression[0].is("-", "!", "~", "++", "--", "await") {
		left = dartPrefix
	}
	for i, t := range expression {
		switch {
		case t.is("=>", "throw"): // It takes in all that follows.
			return left, dartAssignment
		case t.is("++", "--") && i == len(expression)-1:
			left = min(left, dartIncrement)
		case t.level() == dartAssignment && left == dartCascade: // a..b = c
		default:
			left = min(left, t.level())
		}
	}
	return left, left
}

func needsDartParentheses(before, inside []dartToken, next dartToken) bool {
	left, right := dartLevels(inside)
	previous := dartTokenAt(before, len(before)-1)
	if previous.is("if", "while", "for", "switch", "catch") {
		return true
	}
	// A cascade that a conditional or another cascade precedes would apply to all of that.
	if forbidsDartCascade(before) && slices.ContainsFunc(inside, func(t dartToken) bool { return t.level() == dartCascade }) {
		return true
	}
	onTheLeft := previous.level()
	if onTheLeft == dartOperand && previous.is("-", "!", "~", "++", "--", "await") {
		onTheLeft = dartPrefix - 1
	}
	if isTighter := onTheLeft > dartConditional && onTheLeft < dartOperand; isTighter && left <= onTheLeft {
		return true
	}
	skipsRest := right == dartOperand && slices.ContainsFunc(inside, func(t dartToken) bool { return t.is("?.", "?") })
	switch onTheRight := next.level(); {
	case next.is(".", "?.", "(", "[", "!", "?", "<", "++", "--") && !next.isInfix && (!next.isSpaced || next.is(".", "?.")):
		return right < dartOperand || skipsRest
	case next.is("?"):
		return right <= dartConditional
	case onTheRight == dartCascade:
		return right <= dartCascade || skipsRest
	default:
		return onTheRight > dartConditional && onTheRight < dartOperand && right < onTheRight
	}
}

func forbidsDartCascade(before []dartToken) bool {
	for _, t := range slices.Backward(before) {
		switch {
		case t.is(",", ";", "=>"):
			return false
		case t.level() == dartCascade, t.level() == dartConditional && t.is("?"):
			return true
		}
	}
	return false
}
