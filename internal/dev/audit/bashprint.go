package audit

import (
	"cmp"
	"regexp"
	"strings"
)

// Bash prints four things as they were written, though it reads their spellings alike: the quotes of a
// plain string, the spaces in arithmetic, backquotes, and ";" or a line break between the commands of "$(…)".

var (
	printedHeredoc    = regexp.MustCompile(`^<<-?('[^']*'|[^\s<;&|()]+)`)
	printedSeparator  = regexp.MustCompile(`^[;\n][ \n]*|^ +`)
	printedString     = regexp.MustCompile("^\"[^\"$`\\\\!]*\"")
	printedLiteral    = regexp.MustCompile("(?s)^(?:\\\\.|`(?:\\\\.|[^`\\\\])*`|<<<|;;&?|;&)")
	printedBackquotes = regexp.MustCompile("^`((?:[^`\\\\]|\\\\[^`$\"\\\\])*)`") // without escapes of their own
	printedPattern    = regexp.MustCompile(`^[?*+@!]\(`)
)

var (
	arithmeticData      = regexp.MustCompile("[\"'`\\\\]|\\$\\(|\\[[^\\]]*\\s|\\{[^}]*\\s")
	arithmeticSeparator = regexp.MustCompile(` ?([(),;?:~]) ?`)
	// An expansion is pasted in as text, so the spaces beside it are part of its token. A count gives only digits.
	arithmeticToken = regexp.MustCompile(`(?:[\w#@]|\$#|\$\{#[^}]*\})+| ?\$(?:\w+|\{[^#][^}]*\}) ?|<<=|>>=|\+\+|--|\*\*|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|[^ ]`)
	arithmeticSpace = regexp.MustCompile(`[ \t\n]+`)
)

// A printedScript is what bash has printed, which has no comments and no continuations.
type printedScript struct {
	rest   string
	out    strings.Builder
	labels []string // of the here-documents that start below this line
	// substitution is how bash prints some commands in "$(…)", or "" if it rejects them there.
	substitution func(commands string) string
}

// respellPrinted gives each of the four one spelling.
func respellPrinted(printed string, substitution func(commands string) string) string {
	p := printedScript{rest: printed, substitution: substitution}
	for p.rest != "" {
		p.commands()
	}
	return p.out.String()
}

func (p *printedScript) sees(text string) bool { return strings.HasPrefix(p.rest, text) }

// replace moves past some bytes, and writes a text for them.
func (p *printedScript) replace(length int, text string) {
	p.out.WriteString(text)
	p.rest = p.rest[length:]
}

func (p *printedScript) keep(length int) { p.replace(length, p.rest[:length]) }

// commands goes on to the parenthesis that closes them.
func (p *printedScript) commands() {
	for cases := 0; p.rest != ""; {
		atWord := p.out.Len() == 0 || strings.ContainsRune(" ;(", rune(p.out.String()[p.out.Len()-1]))
		switch heredoc := printedHeredoc.FindStringSubmatch(p.rest); {
		case p.sees(")") && cases == 0:
			p.keep(1)
			return
		case atWord && p.sees("case ") && strings.Contains(p.rest, " in \n"):
			cases++
			p.keep(len("case"))
		case atWord && p.sees("esac") && cases > 0:
			cases--
			p.keep(len("esac"))
		case heredoc != nil:
			p.labels = append(p.labels, strings.Trim(heredoc[1], "'"))
			p.keep(len(heredoc[0]))
		case p.sees("\n") && len(p.labels) > 0:
			p.heredocs()
		case p.sees("(("):
			p.arithmetic()
		case printedPattern.MatchString(p.rest):
			p.keep(1)
			p.keep(balancedLength(p.rest))
		case p.sees("("):
			p.keep(1)
			p.commands()
		case !p.sees(";;") && !p.sees(";&") && printedSeparator.MatchString(p.rest):
			separator := printedSeparator.FindString(p.rest)
			// A line break after "&" is a space.
			isSpace := separator[0] == ' ' || strings.HasSuffix(p.out.String(), "&")
			p.replace(len(separator), map[bool]string{true: " ", false: ";"}[isSpace])
		case printedString.MatchString(p.rest):
			text := printedString.FindString(p.rest)
			p.replace(len(text), "'"+text[1:len(text)-1]+"'")
		default:
			p.wordPart(false)
		}
	}
}

func (p *printedScript) wordPart(inQuotes bool) {
	if backquoted := printedBackquotes.FindStringSubmatch(p.rest); backquoted != nil {
		p.replace(len(backquoted[0]), cmp.Or(respellPrinted(p.substitution(backquoted[1]), p.substitution), backquoted[0]))
		return
	}
	switch {
	case printedLiteral.MatchString(p.rest):
		p.keep(len(printedLiteral.FindString(p.rest)))
	case p.sees("'") && !inQuotes:
		p.keep(strings.IndexByte(p.rest[1:], '\'') + 2)
	case p.sees(`"`):
		p.enclosed(`"`, `"`, true)
	case p.sees("${"):
		p.enclosed("${", "}", false)
	case p.sees("$(("):
		p.keep(1)
		p.arithmetic()
	case p.sees("$("):
		p.keep(2)
		p.commands()
	default:
		p.keep(1)
	}
}

func (p *printedScript) enclosed(opener, closer string, inQuotes bool) {
	for p.keep(len(opener)); p.rest != "" && !p.sees(closer); {
		p.wordPart(inQuotes)
	}
	p.keep(min(len(closer), len(p.rest)))
}

// heredocs keeps the bodies as they are.
func (p *printedScript) heredocs() {
	for _, label := range p.labels {
		body, _, _ := strings.Cut(p.rest, "\n"+label+"\n")
		p.keep(min(len(body)+len("\n"+label), len(p.rest)))
	}
	p.labels = nil
}

// arithmetic compares by tokens, unless it holds quotes, commands or a key with spaces.
func (p *printedScript) arithmetic() {
	text := p.rest[:balancedLength(p.rest)]
	body, isClosed := strings.CutSuffix(text[len("(("):], "))")
	body = strings.Trim(body, " \t\n")
	if isClosed && !arithmeticData.MatchString(body) {
		body = arithmeticSeparator.ReplaceAllString(arithmeticSpace.ReplaceAllString(body, " "), "$1")
		body = strings.Join(arithmeticToken.FindAllString(body, -1), "\x00")
	}
	p.replace(len(text), "(("+body+"))")
}

// balancedLength is the length of a text up to the parenthesis that closes its first.
func balancedLength(text string) int {
	depth := 0
	for i, c := range text {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}
