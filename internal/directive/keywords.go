package directive

import "strings"

// wordShape judges a line by the name that starts it.
func (l Line) wordShape() Shape {
	body := l.Body
	if isItem := strings.HasPrefix(body, "- ") || strings.HasPrefix(body, "* "); !isItem {
		body = strings.TrimLeft(body, "/*#!-; \t") // //! tool:verb, /*#__PURE__*/, // #nosec
	}
	first, rest := CutWord(body)
	name := Name(first)
	afterName := first[len(name):]
	switch {
	case name == "" || !isLetter(name[0]):
		if body != l.Body && body != "" {
			return Line{Body: body}.markedNameShape()
		}
		return None
	case afterName == ":" && strings.EqualFold(name, "translators"): // gettext copies it into the catalogue.
		return Tag
	case afterName == "" && rest == "" && isCapitals(name) && l.Mark == "/*" && l.Touches() && !strings.Contains(name, "_"): // /*AUTOARG*/
		return shapeIf(len(name) > len("NULL") && !isForPeople(name), Lone)
	case afterName == ":start", afterName == ":begin", afterName == ":end":
		return Tag
	case remarks.has(name), captions.has(name) && (afterName != "" || !l.Touches()): // TODO: later
		return None
	case afterName == ":" && isCapitals(name) && !knownTools.has(name):
		return l.capitalLabelShape(name, rest)
	case afterName == ":":
		return l.labelShape(name, rest)
	case len(afterName) > 1 && afterName[0] == ':':
		return l.verbShape(name, afterName[1:], rest)
	case len(afterName) > 1 && afterName[0] == '=':
		return shapeIf(isToolSetting(name, first, rest) && !l.isSample(), Command)
	case isHyphenatedSwitch(name), strings.HasPrefix(name, "expected-"): // expected-error {{no such name}}
		return Switch
	case l.isPreprocessorLine(name, afterName, rest):
		return Tag
	case isCapitals(name) && l.isKeywordLine(name, afterName, rest):
		return Command
	case afterName == "":
		return commandShape(name, rest)
	}
	return None
}

// labelShape tells "tool: verb" from a sentence that follows a label.
func (l Line) labelShape(name, value string) Shape {
	second, rest := CutWord(value)
	_, more := CutWord(rest)
	switch {
	case knownTools.has(name): // pylint: anything at all
		if isSwitch(second) {
			return Switch
		}
		return Command
	case !startsLower(name) || endsLikeCode(value): // Slow: yes
		return None
	case more == "" && isSwitch(second) && (rest != "" || !isAnswer(second)): // tool: disable rule
		return shapeIf(!isEverydayName(name), Switch)
	case isEverydayName(name), isLink(value), l.isSample(): // len: bytes
		return None
	}
	isOneWord := second != "" && rest == "" && !measures.has(strings.TrimRight(second, "[]")) && !endsSentence(second) // typed: strict
	return shapeIf(isOneWord || isSetting(second), Command)                                                            // tool: level=2 and more
}

// capitalLabelShape tells a test harness's "REQUIRES: x86" from "CAREFUL: this is slow".
func (l Line) capitalLabelShape(name, value string) Shape {
	isCredit := credits.has(name) && name != "FILE" // which parts the files of one test
	switch {
	case l.Mark == "*" || l.Mark == "" || len(name) <= len("IO"):
		return None
	case expectations.has(letters(name)) && l.IsPlain():
		return Tag
	}
	return shapeIf(value != "" && !isCredit && !isDescription(value), Lone)
}

func isAnswer(word string) bool { return word == "on" || word == "off" || word == "no" }

// verbShape judges "go:embed".
func (l Line) verbShape(name, verb, rest string) Shape {
	isAddress := strings.HasPrefix(verb, "//")                 // https://example.com
	isPath := verb[0] == ':' && !strings.HasSuffix(verb, "[]") // std::vector, but not tag::setup[]
	isOperator := verb[0] == '='                               // a:=b
	lastVerb := verb[strings.LastIndexByte(verb, ':')+1:]
	switch {
	case isAddress || isPath || isOperator:
		return None
	case isSwitch(verb) || isSwitch(lastVerb): // buf:lint:ignore
		return Switch
	case isEverydayName(name): // "//db:table users", but not "host:port to dial"
		return shapeIf(l.Touches() && !IsSentence(name+" "+rest), Tag)
	}
	// A sentence may have been wrapped at such a word, or end with it.
	isInText := IsSentence(name+" "+rest) || endsSentence(verb+" "+rest)
	return shapeIf(l.Touches() || !isInText, Tag)
}

// isToolSetting finds "language=SQL", but not "timeout=30 by default", "DEBUG=1" or "limit=f(a),".
func isToolSetting(name, setting, rest string) bool {
	next, _ := CutWord(rest)
	isExplained := isPlainWord(strings.Trim(next, "(.,:)")) || endsWith(setting, ".")
	isCode := isCapitals(name) || endsLikeCode(setting) || endsLikeCode(rest) || startsWith(setting[len(name)+1:], "{$")
	return isSetting(setting) && (switches.has(name) || (!isEverydayName(name) && !isExplained && !isCode))
}

// isPreprocessorLine finds "#ifdef A" where "#" starts a comment, and "/*if[DEBUG]*/".
func (l Line) isPreprocessorLine(name, afterName, rest string) bool {
	if !l.Touches() || !controlWords.has(name) {
		return false
	}
	isOfC := strings.HasSuffix(name, "def") || name == "endif" || (name == "include" && startsWith(rest, `"<`))
	return (l.Mark == "#" && isOfC) || startsWith(afterName, "[")
}

// isKeywordLine judges a line that starts with a word in capitals.
func (l Line) isKeywordLine(name, afterName, rest string) bool {
	second, _ := CutWord(rest)
	switch {
	case endsWith(l.Body, ";") || IsSentence(rest):
		return false
	case credits.has(second), remarks.has(second): // BEGIN LICENSE BLOCK
		return false
	case startsWith(afterName, "("): // ENUM(red, green), but not O(n)
		return len(name) > 2 && endsWith(l.Body, "()")
	case afterName != "":
		return false
	case controlWords.has(name): // IF S_IS_ADMIN, but not "END OF FILE" or "IF YOU CHANGE THIS"
		return !functionWords.has(second) || strings.EqualFold(second, "not")
	case startsWith(second, "%"): // MAGIC %sql
		return true
	case holdsWord(rest, "BEGIN"), holdsWord(rest, "END") && !strings.Contains(rest, "END OF"): // USER CODE BEGIN 1
		return true
	}
	return l.Touches() && l.IsPlain() && len(name) > 2 && rest != "" // //DEPS a:b:1.0
}

func holdsWord(text, word string) bool {
	return strings.Contains(text, word) && strings.Contains(" "+text+" ", " "+word+" ")
}

// commandShape finds a name and an order, with only a space between them.
func commandShape(name, arguments string) Shape {
	second, rest := CutWord(arguments)
	isKnown := knownTools.has(name) || strings.HasSuffix(name, "lint")
	isToolLike := isKnown || strings.ContainsAny(name, "-0123456789")
	switch {
	case isToolLike && isSwitch(second): // clang-format off, but not "x86 no longer works" or "utf-8 on Windows"
		isPreposition := functionWords.has(second) || second == "off"
		goesOn := rest != "" && isLetter(rest[0])
		return shapeIf(isKnown || !isPreposition || !goesOn, Switch)
	case isKnown && isSetting(second): // shellcheck source=lib.sh
		return Tag
	case isEverydayName(name):
		return None
	case isSetting(second): // "tool level=2", but not "Given level=2 it fails"
		next, _ := CutWord(rest)
		isExplained := (isPlainWord(next) || endsWith(arguments, ".")) && strings.Count(second, `"`) != 1
		return shapeIf(!isExplained && !endsLikeCode(arguments) && !isCapitals(name), Command)
	}
	isOrder := second == "export" || second == "import" || second == "include" || second == "require"
	argument, _ := CutWord(rest)
	return shapeIf(startsLower(name) && isOrder && strings.ContainsAny(argument, `("/`) && !endsWith(rest, ";"), Tag) // pythran export f(int)
}

// isHyphenatedSwitch finds "eslint-disable-line", but not "force-enable" or "trade-off".
func isHyphenatedSwitch(name string) bool {
	tool, verbs, isHyphenated := strings.Cut(name, "-")
	isWordPrefix := len(tool) <= 2 || isEverydayName(tool)
	if !isHyphenated || (isWordPrefix && strings.Count(verbs, "-") < 2) {
		return false
	}
	for verb := range strings.SplitSeq(verbs, "-") {
		if switches.has(verb) && verb != "on" && verb != "off" {
			return true
		}
	}
	return false
}

// isSetting finds "key=value".
func isSetting(word string) bool {
	n := len(Name(word))
	return n > 0 && n+1 < len(word) && word[n] == '=' && word[n+1] != '='
}

// isSwitch finds a word that turns a check on or off, as in "disable=rule" or "ignore[rule]".
func isSwitch(word string) bool {
	if end := strings.IndexAny(word, "-=:[("); end > 0 {
		word = word[:end]
	}
	return switches.has(word)
}

// IsKnownTool reports the name of a tool that reads any comment which starts with it.
func IsKnownTool(name string) bool { return knownTools.has(name) }
