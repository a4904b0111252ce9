package directive

import "strings"

// sigilShape judges a line that starts with punctuation.
func (l Line) sigilShape() Shape {
	if isLetter(l.Body[0]) || isDigit(l.Body[0]) {
		return None
	}
	if l.opensBlock() {
		return Block
	}
	if shape := l.markedNameShape(); shape != None {
		return shape
	}
	if isPlaceholder(l.Body) || l.isOption() {
		return Lone
	}
	return shapeIf(l.extendsMark(), Command)
}

// isPlaceholder finds a name that a tool looks for, such as "%%BODY%%", "<<INCLUDE>>" or "@@insertion_point(a)".
func isPlaceholder(body string) bool {
	for _, marks := range [...][2]string{{"%%", "%%"}, {"<<", ">>"}, {"###", "###"}, {"@@", "("}, {"{{", "("}} {
		inner, opens := strings.CutPrefix(body, marks[0])
		if name := Name(inner); opens && letters(name) != "" && strings.HasPrefix(inner[len(name):], marks[1]) {
			return true
		}
	}
	return false
}

// isOption finds "/*< private >*/" and "/*? if a {*/", but not Doxygen's "/**< the size */".
func (l Line) isOption() bool {
	isBracketed := startsWith(l.Body, "<") && endsWith(l.Body, ">") && startsWith(l.Body[1:], " ")
	return l.Mark == "/*" && l.Touches() && (isBracketed || strings.HasPrefix(l.Body, "? if "))
}

// opensBlock finds a bracket or a fence, after which a tool reads on.
func (l Line) opensBlock() bool {
	body := l.Body
	fenced := strings.TrimSuffix(strings.TrimPrefix(body, "=="), "==")
	isFence := len(fenced) == len(body)-len("====") && letters(fenced) == fenced && fenced != "" // ==UserScript==
	isGenerator := strings.HasPrefix(body, "[[[") && startsLower(body[len("[[["):])              // [[[cog
	if isFence || isGenerator {
		return true
	}
	if l.Mark != "/*" || !l.Touches() {
		return false
	}
	namesTool := body[0] == '!' && startsLower(body[1:]) && !IsSentence(body) // /*!re2c, but /*! is Doxygen's
	isBracket := body[0] == '[' && letters(strings.TrimLeft(body, "[")) != "" // /*[clinic input]
	isScript := strings.HasPrefix(body, "-{") || body[0] == '%'               // /*-{ alert(1) }-*/
	isFrontMatter := l.Text == "/*---"
	return namesTool || isBracket || isScript || isFrontMatter
}

// markedNameShape judges a name after a sigil, such as "@jsx" or "+build".
func (l Line) markedNameShape() Shape {
	first, rest := CutWord(l.Body)
	name := Name(first[1:])
	switch first[0] {
	case '@':
		if key, value := CutWord(rest); first == "@" && Name(key) == key && startsWith(value, "=") { // @ job_type = serial
			return Lone
		}
		return tagShape(first, rest)
	case '+': // +kubebuilder:object:root=true, but not "+ve values" or "+foo is the sum"
		isWordInText := first[1:] == letters(name) && (len(name) < len("gen") || IsSentence(rest))
		isQuoted := strings.HasPrefix(first[1+len(name):], "+") // RDoc's +name+
		return shapeIf(letters(name) != "" && !isQuoted && !isWordInText, Tag)
	case '$': // $FlowFixMe or $Id$, but not "$HOME is unset" or "$a->b();"
		isAlone := rest == "" && !startsLower(name) && !endsLikeCode(first)
		return shapeIf(letters(name) != "" && (isAlone || endsWith(first, "$")), Tag)
	case '_': // __PURE__, but not __init__
		inner := strings.Trim(Name(first), "_")
		return shapeIf(strings.HasPrefix(first, "__"+inner+"__") && isCapitals(inner), Tag)
	case '#': // #ifdef H5, but not "#region", "#fff" or "#if is not supported"
		isFold := strings.HasSuffix(name, "region")
		isOwnWord := l.Touches() && letters(name) != "" && !isFold && rest != "" && !endsLikeCode(rest)
		return shapeIf((controlWords.has(name) || isOwnWord) && !IsSentence(rest), Tag)
	case '%': // %pip install, %%sql, %if, but not "%s" or "%NULL on failure"
		magic := strings.TrimLeft(first, "%")
		isWord := (len(magic) > 2 || magic == "if") && startsLower(magic) && Name(magic) == magic
		return shapeIf(l.IsPlain() && isWord && !IsSentence(rest), Tag)
	case '<': // <xbar.title>A</xbar.title>, but not XML's "<summary>"
		return shapeIf(l.Mark == "#" && startsLower(name) && strings.Contains(name, ".") && strings.Contains(l.Body, "</"+name), Lone)
	case '=': // = require admin
		return shapeIf(strings.HasPrefix(strings.TrimSpace(l.Body[1:]), "require") && l.Mark != "", Tag)
	case '[': // [[Rcpp::export]]
		return shapeIf(strings.HasPrefix(first, "[[") && strings.Contains(first, "::") && l.Mark != "*", Tag)
	case '{': // { dg-do run }
		word, _ := CutWord(strings.TrimSpace(l.Body[1:]))
		return shapeIf(startsLower(word) && Name(word) == word && strings.Contains(word, "-") && endsWith(l.Body, "}"), Tag)
	case '|': // |jit-test|, but not |name|
		return shapeIf(strings.Contains(name, "-") && startsLower(name) && first == "|"+name+"|", Command)
	case '^', ':': // "^?" asks for the type above, and ":: error: (a)" expects one.
		return shapeIf(first == "^?" || (first == "::" && strings.Contains(rest, ":")), Tag)
	}
	return None
}

// tagShape tells "@jsx h" from documentation, and from a word to a colleague.
func tagShape(first, rest string) Shape {
	name := strings.TrimRight(Name(strings.TrimLeft(first, "@")), ".")
	afterName := strings.TrimPrefix(first[1:], name)
	isHandle := startsLower(name) && letters(name) == name
	isMessage := endsWith(rest, "?") || (afterName == ":" && IsSentence(rest)) // @alice: why?
	next, _ := CutWord(rest)
	isSubject := (predicates.has(next) || startsWith(afterName, "/',")) && IsSentence(rest) // @Inject is optional here
	isAssigned := strings.HasPrefix(rest, "= ")                                             // @count = 0
	switch {
	case letters(strings.TrimLeft(name, "_")) == "", isAssigned, isHandle && isMessage:
		return None
	case startsLower(name) && proseTags.has(name) && first[1] != '@', remarks.has(name) && isCapitals(name): // @param, @TODO
		return None
	case isHyphenatedSwitch(name), strings.HasPrefix(name, "ts-"):
		return Switch
	}
	return shapeIf(!isSubject, Tag)
}

// extendsMark finds a tool's own comment mark, such as "//=", "#|", "//$$" or "//>>".
func (l Line) extendsMark() bool {
	if !l.Touches() {
		return false
	}
	after := strings.TrimLeft(l.Body, "$%?>|~^@=+-:#'!")
	sigil := l.Body[:len(l.Body)-len(after)]
	if sigil == "" || len(sigil) > 2 || after == "" {
		return false
	}
	switch sigil {
	case "==", "=>", "||", "++", "--", "->", "-", ":", "::", "#", "##", "!!", "??": // a ruler, a result, an operator or an item
		return false
	case "!": // "#! nix-shell", but "//!" starts documentation.
		return l.Mark == "#" && !IsSentence(after)
	case "@", "$$": // "//@ invariant a != null", but not "//@param"
		return isBlank(after[0])
	case "'", "$", "+": // "#$ -cwd", but not "//'a'," or "//$a"
		return isBlank(after[0]) && !IsSentence(after)
	}
	return (isBlank(after[0]) || isLetter(after[0])) && !IsSentence(after)
}
