package directive

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsSentence reports running text: mostly plain words, among them such as "the" or "is".
func IsSentence(text string) bool {
	const minWords, manyWords = 3, 6
	var words, plain int
	var isJoined bool
	for word := range strings.FieldsSeq(text) {
		if isForeign(word) {
			return true
		}
		word = strings.TrimRight(strings.TrimPrefix(word, "("), ".,;:!?)")
		if words++; isPlainWord(word) {
			plain++
			isJoined = isJoined || (functionWords.has(word) && word != "A")
		}
	}
	if isJoined {
		return words >= minWords && 5*plain >= 3*words
	}
	return words >= manyWords && 6*plain >= 5*words
}

// isForeign finds a word that starts with a letter outside ASCII, as no tool's keyword does.
func isForeign(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return first >= utf8.RuneSelf && unicode.IsLetter(first)
}

// isPlainWord holds for "cats", "Cat's" and "well-fed", but not "maxAge", "CAT" or "a.b".
func isPlainWord(word string) bool {
	for i := 1; i < len(word); i++ {
		if !isLower(word[i]) && !isOneOf(word[i], "'-") && word[i] < utf8.RuneSelf {
			return false
		}
	}
	return word != "" && isLetter(word[0])
}

// IsProse reports a line that is plainly for people. That asks for more than the lack of a [Shape].
func (l Line) IsProse() bool {
	first, _ := CutWord(l.Body)
	name := Name(first)
	switch {
	case strings.Trim(l.Body, "-=*#~_/+ ") == "": // a ruler
		return true
	case l.Touches():
		return false
	case isForPeople(name), isLink(first), l.isSample():
		return true
	}
	if _, value, isLabel := l.Label(); isLabel {
		return !startsLower(first) && IsSentence(value)
	}
	isCapitalised := isPlainWord(strings.TrimRight(first, ".,")) && !startsLower(first)
	return isCapitalised || endsSentence(l.Body) || IsSentence(l.Body)
}

// isSample reports a line that is set in from the text around it.
func (l Line) isSample() bool {
	return l.Indent > 2 || strings.HasPrefix(l.Text[len(l.Mark):], "\t")
}

// endsSentence holds for "a store." but not for "./..." or "copy a .".
func endsSentence(text string) bool {
	before, hasStop := strings.CutSuffix(strings.TrimSpace(text), ".")
	return hasStop && isPlainWord(before[strings.LastIndexByte(before, ' ')+1:])
}

// endsLikeCode finds a line that was commented out of a program.
func endsLikeCode(text string) bool { return endsWith(text, ";,{([") }

// isEverydayName holds for "x", "port" and "the".
func isEverydayName(name string) bool {
	return len(name) < 2 || commonWords.has(name) || functionWords.has(name)
}

// isForPeople holds for the words that start a remark or a credit.
func isForPeople(word string) bool {
	return remarks.has(word) || captions.has(word) || credits.has(word)
}

// isDescription finds a label's value that is for people: a sentence, a phrase or a link.
func isDescription(value string) bool {
	lastSpace := strings.LastIndexByte(value, ' ')
	before := value[:max(lastSpace, 0)]
	endsInWords := isPlainWord(value[lastSpace+1:]) && isPlainWord(before[strings.LastIndexByte(before, ' ')+1:])
	return endsInWords || endsWith(value, ".,") || isLink(value) || IsSentence(value)
}

func isLink(text string) bool {
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}
