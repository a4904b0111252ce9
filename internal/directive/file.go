package directive

import (
	"cmp"
	"strings"
)

// A File knows what one file declares about its comments. It goes by the text
// alone, so that an excerpt of the file gets the same answers as the whole.
type File struct {
	// Text is all of the file.
	Text string
	// Readers are texts by which a file shows that any of its comments may be read.
	Readers []string

	isSurveyed bool
	isAllRead  bool
	// header holds the lines above the first code, where tools look for settings.
	header map[string]bool
	// isNotebook says that cells are kept in comments, isTest that a harness runs
	// commands from them, and isSchema that they describe an API to a generator.
	isNotebook, isTest, isSchema bool
	// closed has the regions that some comment ends, and opened those that one may start.
	closed, opened map[region]bool
}

// A region is the text between a pair of comments such as "//removeIf(a)" and "//endRemoveIf(a)".
type region struct{ mark, name string }

// Tools read a header of about this size at most.
const maxHeaderBytes = 8 << 10

// Shape judges a line of one of the file's comments by what the file declares.
func (f *File) Shape(l Line) Shape {
	if !f.isSurveyed {
		f.survey()
	}
	key, value, isLabel := l.Label()
	switch name := Name(l.Body); {
	case f.isAllRead:
		return Tag
	case f.isNotebook && isCapitals(name) && !remarks.has(name): // MAGIC, COMMAND
		return Tag
	case isLabel && f.isTest && isCapitals(key), isLabel && f.isSchema && !remarks.has(key):
		return Tag
	case isLabel && isConstraint(key, value):
		return Tag
	case f.boundsRegion(l):
		return Tag
	case isLabel:
		return shapeIf(isHeaderField(l, key, value) && f.header[l.Text], Command)
	}
	return shapeIf(isHeaderFlag(l) && f.header[l.Text], Command)
}

// isConstraint finds "Required: true" and "Max length: 5".
func isConstraint(key, value string) bool {
	lastWord := key[strings.LastIndexByte(key, ' ')+1:]
	isValue := value == "true" || value == "false" || strings.HasPrefix(value, "^") || strings.HasPrefix(value, "[") ||
		(value != "" && strings.Trim(value, "-.0123456789") == "")
	isBare := strings.EqualFold(key, "length") || strings.EqualFold(key, "items")
	return constraints.has(lastWord) && !isBare && isValue && !endsLikeCode(value)
}

// isHeaderField finds "Flags: --expose-gc" and "Template Name: Wide", but not "Author: Ann".
func isHeaderField(l Line, key, value string) bool {
	firstWord, lastWord := Name(key), key[strings.LastIndexByte(key, ' ')+1:]
	switch {
	case value == "" || isLink(value) || endsLikeCode(value) || !isLetter(lastWord[0]): // Step 1: load
		return false
	case isForPeople(firstWord) || isForPeople(lastWord) || functionWords.has(firstWord) || functionWords.has(lastWord):
		return false
	case key != firstWord && !startsLower(firstWord) && !startsLower(lastWord): // Such a title's value may be any text.
		return true
	case l.Mark == "*" || IsSentence(value) || endsSentence(value):
		return false
	case startsLower(key): // compile-flags: -O, but not "id: string" or "first case: empty"
		return key == firstWord && !isEverydayName(key) && !measures.has(value)
	}
	return key == firstWord || !isDescription(value)
}

// isHeaderFlag finds a lone "no-transaction", "WITH_STDLIB" or "#autoload", but not a file's name.
func isHeaderFlag(l Line) bool {
	body := l.Body
	isOneName := body != "" && isLetter(body[0]) && Name(body) == body && !strings.Contains(body, ".")
	isHyphenated := startsLower(body) && strings.Contains(strings.TrimRight(body, "-"), "-")
	isGlued := startsLower(body) && l.Touches() && l.Mark == "#"
	return isOneName && (isHyphenated || isGlued || (isCapitals(body) && strings.Contains(body, "_")))
}

func (f *File) boundsRegion(l Line) bool {
	if len(f.closed) == 0 {
		return false
	}
	if ended, ends := regionEndedBy(l); ends && f.opened[ended] {
		return true
	}
	started, starts := regionStartedBy(l)
	return starts && f.closed[started]
}

// regionEndedBy reads "endRemoveIf(a)", "end-dev", "dev-end" or "/ko". With a space, as in "end of loop", it is prose.
func regionEndedBy(l Line) (ended region, ends bool) {
	word, rest := CutWord(l.Body)
	isAlone := rest == "" || strings.Contains(word, "(")
	if word == "" || !isAlone || l.Indent > 1 {
		return region{}, false
	}
	name, ends := strings.CutPrefix(word, "/")
	if name = Name(name); !ends {
		name, ends = cutAffix(name, "end")
	}
	return region{l.Mark, strings.ToLower(name)}, ends && len(name) > 1 && l.Mark != "*" && !strings.EqualFold(name, "region")
}

func regionStartedBy(l Line) (started region, starts bool) {
	name := Name(l.Body)
	if name == "" || IsSentence(l.Body) {
		return region{}, false
	}
	name, _ = cutAffix(name, "start")
	name, _ = cutAffix(name, "begin")
	return region{l.Mark, strings.ToLower(name)}, true
}

// cutAffix takes a word off the start or the end of a name, in any case.
func cutAffix(name, affix string) (rest string, found bool) {
	switch size := len(affix); {
	case len(name) <= size:
		return name, false
	case strings.EqualFold(name[:size], affix):
		return strings.TrimLeft(name[size:], "-_"), true
	case strings.EqualFold(name[len(name)-size:], affix):
		return strings.TrimRight(name[:len(name)-size], "-_"), true
	}
	return name, false
}

func (f *File) survey() {
	f.isSurveyed, f.header = true, headerOf(f.Text)
	for _, reader := range f.Readers {
		f.isAllRead = f.isAllRead || strings.Contains(f.Text, reader)
	}
	f.closed, f.opened = map[region]bool{}, map[region]bool{}
	f.eachCommentLine(func(l Line) {
		f.isNotebook = f.isNotebook || strings.HasSuffix(l.Body, " notebook source") // # Databricks notebook source
		f.isTest = f.isTest || strings.HasPrefix(l.Body, "RUN:")
		f.isSchema = f.isSchema || strings.HasPrefix(l.Body, "swagger:")
		if ended, ends := regionEndedBy(l); ends {
			f.closed[ended] = true
		}
	})
	if len(f.closed) > 0 {
		f.eachCommentLine(func(l Line) {
			if started, starts := regionStartedBy(l); starts && f.closed[started] {
				f.opened[started] = true
			}
		})
	}
}

// eachCommentLine visits the lines that start like a comment. One that is none can only flag more.
func (f *File) eachCommentLine(visit func(Line)) {
	for text := range strings.Lines(f.Text) {
		if text = strings.TrimSpace(text); startsWith(text, "/#-*<") && markLength(text) > 0 {
			visit(Split(text))
		}
	}
}

func headerOf(text string) map[string]bool {
	header := map[string]bool{}
	var inBlock bool
	var marker byte // that of the first comment, since "#" may also start an #include
	for line := range strings.Lines(text[:min(len(text), maxHeaderBytes)]) {
		line = strings.TrimSpace(strings.TrimPrefix(line, "<?php"))
		isPrologue := line == "" || strings.HasPrefix(line, "#!") || strings.HasPrefix(line, "@charset") || strings.Contains(line, "use strict")
		if !inBlock && !isPrologue {
			if marker = cmp.Or(marker, line[0]); markLength(line) == 0 || line[0] != marker {
				break
			}
		}
		header[line] = true
		inBlock = inBlock || strings.HasPrefix(line, "/*") || strings.HasPrefix(line, "<!--")
		inBlock = inBlock && !strings.Contains(line, "*/") && !strings.Contains(line, "-->")
	}
	return header
}
