package dockerfile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The bundled grammar fails on half of real Dockerfiles. Like BuildKit, this
// reader joins continued lines first and then splits them into words.

const (
	kindStage = iota + 1
	kindInstruction
	kindKeyword
	kindWord
	kindString
	kindHeredocLine
	kindContinuation
	kindComment
	kindParserDirective
	kindPunctuation
)

var kindNames = [...]string{
	"dockerfile", kindStage: "stage", kindInstruction: "instruction", kindKeyword: "keyword", kindWord: "word",
	kindString: "string", kindHeredocLine: "heredoc_line", kindContinuation: "continuation", kindComment: "comment",
	kindParserDirective: "parser_directive", kindPunctuation: "[,]",
}

type reader struct {
	kit.Reading
	escape byte
	// otherShell is set once commands may go to a shell that is not like sh.
	otherShell bool

	line   kit.Reading // the instruction with its lines joined
	pieces []piece     // of line
	asides []aside     // that wait to be added
	end    int         // of the last token
}

// A piece says where an offset of the joined line is in the source.
type piece struct{ joined, source int }

// A aside is a comment or a continuation.
type aside struct{ kind, start, end int }

func read(_, source string, tree *syntax.Sketch) error {
	directives := parserDirectives(source)
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}, escape: cmp.Or(directives["escape"], `\`)[0]}
	r.otherShell = r.escape != '\\' || mayBeForWindows(source)
	for range len(directives) {
		// Docker obeys only some directives if they are indented.
		if !r.Sees("#") {
			return r.Problem("an indented parser directive", r.At)
		}
		r.Take(kindParserDirective, r.LineEnd(r.At))
		r.At++
	}
	inStage := false
	for r.At < len(source) {
		if !r.joinLines() {
			return r.Problem("a doubled escape at the end of a line", r.At)
		}
		r.line.SkipSpace()
		if !r.hasMore() {
			if len(r.pieces) > 0 {
				return r.Problem("a continuation of nothing", r.pieces[0].source)
			}
			break
		}
		start := r.sourceOffset(r.line.At)
		startsStage := strings.EqualFold(r.line.Source[r.line.At:r.line.WordEnd(r.line.At)], "from")
		if startsStage && inStage {
			tree.Close(r.end)
		}
		r.addAsides(start)
		if startsStage {
			tree.Open(kindStage, start)
			inStage = true
		}
		tree.Open(kindInstruction, start)
		if !r.instruction() {
			return r.Problem(syntax.CouldNotParse, start)
		}
		tree.Close(r.end)
	}
	if inStage {
		tree.Close(r.end)
	}
	r.addAsides(len(source))
	return nil
}

// joinLines reads up to the end of the next instruction. It refuses what versions of Docker read differently.
func (r *reader) joinLines() bool {
	var joined strings.Builder
	r.pieces = r.pieces[:0]
	for continued := true; continued && r.At < len(r.Source); r.At = min(r.LineEnd(r.At)+1, len(r.Source)) {
		text := strings.TrimRight(r.Source[r.At:r.LineEnd(r.At)], " \t\r")
		start, end := r.Skip(r.At, " \t"), r.At+len(text)
		switch {
		case text == "":
			continue
		case r.Source[start] == '#':
			r.asides = append(r.asides, aside{kindComment, start, end})
			continue
		}
		continued = r.Source[end-1] == r.escape
		if continued {
			end--
			if r.ByteAt(end-1) == r.escape {
				return false
			}
			r.asides = append(r.asides, aside{kindContinuation, end, end + 1})
		}
		r.pieces = append(r.pieces, piece{joined.Len(), r.At})
		joined.WriteString(r.Source[r.At:end])
	}
	r.line = kit.Reading{Source: strings.TrimRight(joined.String(), " \t")}
	return true
}

func (r *reader) sourceOffset(joined int) int {
	after, _ := slices.BinarySearchFunc(r.pieces, joined+1, func(p piece, offset int) int { return p.joined - offset })
	holder := r.pieces[after-1]
	return holder.source + joined - holder.joined
}

// addAsides adds those before an offset, unless the last token holds them.
func (r *reader) addAsides(before int) {
	for ; len(r.asides) > 0 && r.asides[0].start < before; r.asides = r.asides[1:] {
		if next := r.asides[0]; next.start >= r.end {
			r.Tree.Leaf(next.kind, next.start, next.end)
		}
	}
}

// token adds the joined line's text up to end, and returns it.
func (r *reader) token(kind, end int) string {
	text, start := r.line.Source[r.line.At:end], r.sourceOffset(r.line.At)
	r.addAsides(start)
	r.end = r.sourceOffset(end-1) + 1
	r.Tree.Leaf(kind, start, r.end)
	r.line.At = end
	r.line.SkipSpace()
	return text
}

func (r *reader) hasMore() bool { return r.line.At < len(r.line.Source) }

// keyword reads the name of an instruction and its flags.
func (r *reader) keyword() string {
	if !r.hasMore() {
		return ""
	}
	name := strings.ToLower(r.token(kindKeyword, r.argumentEnd(false)))
	for r.line.Sees("--") {
		r.token(kindWord, r.argumentEnd(false))
	}
	return name
}

func (r *reader) instruction() bool {
	name := r.keyword()
	if name == "onbuild" { // ONBUILD RUN make
		name = r.keyword()
	}
	if name == "healthcheck" { // HEALTHCHECK CMD true
		name = r.keyword()
	}
	arguments := r.line.Source[r.line.At:]
	if name == "shell" && !posixShell().MatchString(arguments) {
		r.otherShell = true
	}
	if kit.Lists("run cmd entrypoint shell copy add volume", name) && r.execForm() {
		return true
	}
	switch name {
	case "run":
		return r.heredocs(r.command(), arguments)
	case "cmd", "entrypoint":
		r.command()
	case "copy", "add":
		return r.heredocs(r.words(false), arguments)
	case "from":
		r.from()
	case "env", "label":
		r.pairs()
	case "arg", "expose", "volume":
		r.words(false)
	case "workdir", "user", "maintainer", "stopsignal", "none":
		r.rest()
	default:
		return false
	}
	return true
}

func (r *reader) from() {
	for count := 0; r.hasMore(); count++ {
		kind, end := kindWord, r.argumentEnd(false)
		if count == 1 && strings.EqualFold(r.line.Source[r.line.At:end], "as") { // FROM image AS name
			kind = kindKeyword
		}
		r.token(kind, end)
	}
}

// In the old form, "ENV name value", the value is all that follows the first space, quoted or not.
func (r *reader) pairs() {
	end := r.argumentEnd(false)
	switch first := r.line.Source[r.line.At:end]; {
	case strings.Contains(first, "="):
		r.words(false)
	case first != "" && !strings.ContainsAny(first, " \t"):
		r.token(kindWord, end)
	}
	r.rest()
}

func (r *reader) rest() {
	if r.hasMore() {
		r.token(kindWord, len(r.line.Source))
	}
}

func (r *reader) command() []string {
	if r.otherShell {
		r.rest()
	}
	return r.words(true)
}

func (r *reader) words(forShell bool) (words []string) {
	for r.hasMore() {
		words = append(words, r.token(kindWord, r.argumentEnd(forShell)))
	}
	return words
}

// argumentEnd finds white space that is outside all quotes and, for a shell, all
// brackets. Where that is in doubt, the word takes the rest of the line.
func (r *reader) argumentEnd(forShell bool) int {
	text, closers := r.line.Source, []byte{0}
	for i := r.line.At; i < len(text); i++ {
		switch c, closer, before := text[i], closers[len(closers)-1], r.line.ByteAt(i-1); {
		case closer == 0 && (c == ' ' || c == '\t'):
			return i
		case c == closer:
			closers = closers[:len(closers)-1]
		case closer == '\'':
			if !forShell && c == r.escape { // Only a shell surely takes 'a\' for a whole string.
				return len(text)
			}
		case c == '\\' && r.escape != c, forShell && isHardToLex(text[i:], before, closer):
			return len(text)
		case c == r.escape:
			i++
		case c == '"', c == '\'' && closer != '"':
			closers = append(closers, c)
		case forShell && c == '(':
			isSubstitution := before == '$'            // $(a b)
			isInWord := closer != '"' && i > r.line.At // a=(b c)
			if isSubstitution || isInWord {
				closers = append(closers, ')')
			}
		case forShell && c == '{' && before == '$':
			closers = append(closers, '}')
		}
	}
	return len(text)
}

// isHardToLex finds shell syntax in which quotes and brackets do not pair up as usual.
func isHardToLex(text string, before, closer byte) bool {
	switch text[0] {
	case '`':
		return true
	case '\'':
		hasEscapes := before == '$' && closer != '"' // $'a\'b'
		return hasEscapes || closer == '}'           // "${a:-'}"
	}
	hasLoneBracket := closer == ')' && strings.HasPrefix(text, "case ") // $(case a in b) c;; esac)
	return hasLoneBracket || strings.HasPrefix(text, "=~")              // [[ a =~ (b c) ]]
}

// execForm reads the arguments if they are a JSON array of strings.
func (r *reader) execForm() bool {
	var elements []string
	if !r.line.Sees("[") || json.Unmarshal([]byte(r.line.Source[r.line.At:]), &elements) != nil {
		return false
	}
	for r.hasMore() {
		if !r.line.Sees(`"`) {
			r.token(kindPunctuation, r.line.At+1)
			continue
		}
		r.token(kindString, r.line.QuotedEnd())
	}
	return true
}

// heredocs reads the documents that the words announce, each line as it stands.
func (r *reader) heredocs(words []string, arguments string) bool {
	announced := 0
	for _, word := range words {
		opener, isHeredoc := strings.CutPrefix(strings.TrimLeft(word, "0123456789"), "<<")
		if !isHeredoc || strings.HasPrefix(opener, "<") { // <<<word announces nothing.
			continue
		}
		quoted, stripsTabs := strings.CutPrefix(opener, "-")
		name := strings.Trim(quoted, `"'`)
		if name == "" || strings.ContainsAny(name, `"'\<> $`) || !r.heredoc(name, stripsTabs) {
			return false
		}
		announced++
	}
	// Any other "<<", as in cat<<EOF, may announce one too.
	return announced == strings.Count(strings.ReplaceAll(arguments, "<<<", ""), "<<")
}

func (r *reader) heredoc(name string, stripsTabs bool) (ended bool) {
	r.addAsides(r.At)
	for !ended && r.At < len(r.Source) {
		end := r.LineEnd(r.At)
		text := strings.TrimSuffix(r.Source[r.At:end], "\r")
		ended = text == name || (stripsTabs && strings.TrimLeft(text, "\t") == name)
		r.Take(kindHeredocLine, min(end+1, len(r.Source)))
		r.end = r.At
	}
	return ended
}
