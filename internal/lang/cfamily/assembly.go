package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A header can hold assembly language, in which a line break ends an instruction.
const assemblyText = "assembly language"

// showsAssembly judges the token that comes next, by its kind and text and the text of the one before.
func (l *lexer) showsAssembly(kind uint8, text, previous string) bool {
	end := l.At + len(text)
	switch previous {
	case "__asm", "_asm": // "__asm mov eax, 1" and "__asm {", but not `__asm volatile ("nop")`
		return text == "{" || (kind == kindName && !kit.HoldsAny(text, "volatile", "goto", "inline"))
	case ",": // movl $1, %eax
		return text == "%" && syntax.IsWordByte(l.ByteAt(end)) && !l.inDirectiveLine()
	case ".":
		return kind == kindName && l.isAssemblerDirective(text, end)
	}
	return false
}

// isAssemblerDirective judges the word after a dot: ".align 4" is one, and ".align = 4," sets a field.
func (l *lexer) isAssemblerDirective(word string, end int) bool {
	next := l.ByteAt(l.Skip(end, " \t"))
	hasOperand := syntax.IsWordByte(next) || next == '"'
	isKnown := kit.Lists("macro endm globl section", word) && next != '='
	if !hasOperand && !isKnown {
		return false
	}
	above := strings.TrimRight(l.Source[:l.tokens[len(l.tokens)-1].start], " \t")
	isInDefinition := l.inDirectiveLine() && !isKnown // It is one line wherever it is used.
	return (above == "" || strings.HasSuffix(above, "\n")) && !isInDefinition
}

// findAssemblyBranch is the offset of the first token outside directives that only an assembler reads, or -1.
func (l *lexer) findAssemblyBranch() int {
	type branch struct{ isAssembly, restIsAssembly bool }
	open := []branch{{}}
	for i := 0; i < len(l.tokens); i++ {
		inner := &open[len(open)-1]
		if !l.tokens[i].startsDirective {
			if inner.isAssembly {
				return int(l.tokens[i].start)
			}
			continue
		}
		switch name := l.text(i + 1); {
		case strings.HasPrefix(name, "if"):
			asks, denies := l.testsForAssembler(i)
			open = append(open, branch{inner.isAssembly || asks, inner.isAssembly || denies})
		case len(open) > 1 && strings.HasPrefix(name, "el"):
			asks, denies := l.testsForAssembler(i)
			*inner = branch{inner.restIsAssembly || asks, inner.restIsAssembly || denies}
		case len(open) > 1 && name == "endif":
			open = open[:len(open)-1]
		}
		i = l.partner(i)
	}
	return -1
}

var assemblerMacro = lazy.Pattern(`^_*(?:LANGUAGE_)?(?:ASSEMBL(?:Y|ER)|ASM|ASMLANGUAGE|LOCORE|IA[RS]_SYSTEMS_ASM|IASMARM)_*$`)

// testsForAssembler tells "#ifdef __ASSEMBLER__", which asks for one, from "#if !defined(__ASSEMBLY__)".
func (l *lexer) testsForAssembler(hash int) (asks, denies bool) {
	for i := hash + 2; i <= l.partner(hash); i++ {
		if !kit.HoldsAny(l.text(i), "AS", "LOCORE") || !assemblerMacro().MatchString(l.text(i)) {
			continue
		}
		before := i - 1
		for kit.Lists("( defined", l.text(before)) {
			before--
		}
		denies = kit.Lists("! ifndef elifndef", l.text(before))
		return !denies, denies
	}
	return false, false
}
