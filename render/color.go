package render

import (
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// A Theme names the terminal's background.
type Theme string

// The themes. Knowing the background lets a view tint changed lines and keep their syntax colours.
const (
	ThemeAny   Theme = ""
	ThemeDark  Theme = "dark"
	ThemeLight Theme = "light"
)

// An ink is the parameter list of a terminal's colour sequence.
type ink string

const (
	inkBold    ink = "1"
	inkFaint   ink = "2"
	inkRed     ink = "31"
	inkGreen   ink = "32"
	inkYellow  ink = "33"
	inkMagenta ink = "35"
	inkCyan    ink = "36"
)

// paint colours text that is already escaped, if colours are on.
func (o Options) paint(color ink, text string) string {
	if !o.Color || text == "" || color == "" {
		return text
	}
	return "\x1b[" + string(color) + "m" + text + "\x1b[0m"
}

// A tone colours one type of line.
type tone struct {
	gutter, emphasis ink
	// fill pads the line to the width of its column.
	fill   ink
	syntax syntaxInks
}

// syntaxInks is indexed by token class; 0 is all other text.
type syntaxInks [model.TokenType + 1]ink

func (t *tone) of(run layout.Run) ink {
	switch {
	case run.Emphasised && t.emphasis != "":
		return t.emphasis
	case int(run.Class) < len(t.syntax):
		return t.syntax[run.Class]
	default:
		return t.syntax[0]
	}
}

type palette struct{ context, noise, removed, added, moved tone }

func (p *palette) of(line *model.Line) *tone {
	switch {
	case line.Type == model.LineContext:
		return &p.context
	case !line.Significant:
		return &p.noise
	case line.Move != nil:
		return &p.moved
	default:
		return p.ofType(line.Type)
	}
}

// ofType colours a line as git would.
func (p *palette) ofType(lineType model.LineType) *tone {
	switch lineType {
	case model.LineRemoved:
		return &p.removed
	case model.LineAdded:
		return &p.added
	default:
		return &p.context
	}
}

func newPalette(opts Options) *palette {
	if !opts.Color {
		return &palette{}
	}
	// No syntax colour is red or green, which mean removed and added.
	colours := func(keyword, text, comment, typ ink) syntaxInks {
		return syntaxInks{
			model.TokenKeyword: "38;5;" + keyword, model.TokenString: "38;5;" + text, model.TokenNumber: "38;5;" + text,
			model.TokenComment: "38;5;" + comment, model.TokenType: "38;5;" + typ,
		}
	}
	var p palette
	switch opts.Theme {
	case ThemeDark:
		syntax := colours("111", "180", "247", "116")
		p = palette{context: tone{syntax: syntax}, removed: tinted(syntax, "210", "62;26;30", "38;5;231;48;2;140;42;50"),
			added: tinted(syntax, "114", "20;52;32", "38;5;231;48;2;30;110;56"), moved: tinted(syntax, "183", "44;36;72", "")}
	case ThemeLight:
		syntax := colours("26", "94", "242", "30")
		p = palette{context: tone{syntax: syntax}, removed: tinted(syntax, "124", "255;234;234", "38;5;16;48;2;255;180;180"),
			added: tinted(syntax, "22", "226;250;230", "38;5;16;48;2;150;230;168"), moved: tinted(syntax, "91", "240;234;255", "")}
	default:
		// Mid-tones, and emphasis that sets both colours, read on any background.
		p = palette{context: tone{syntax: colours("68", "103", "244", "73")}, removed: coloured(inkRed, "38;5;231;48;5;124"),
			added: coloured(inkGreen, "38;5;231;48;5;28"), moved: coloured(inkMagenta, "")}
	}
	p.context.gutter, p.noise = inkFaint, tone{gutter: inkFaint, syntax: p.context.syntax}
	return &p
}

// tinted takes a gutter from the table of 256 colours, which has no tint faint enough for a background.
func tinted(syntax syntaxInks, gutter, background, emphasis ink) tone {
	t := tone{fill: "48;2;" + background, emphasis: emphasis}
	t.gutter = t.fill + ";38;5;" + gutter
	for class, color := range syntax {
		if t.syntax[class] = t.fill; color != "" {
			t.syntax[class] += ";" + color
		}
	}
	return t
}

func coloured(color, emphasis ink) tone {
	t := tone{gutter: color, emphasis: emphasis}
	for class := range t.syntax {
		t.syntax[class] = color
	}
	t.syntax[model.TokenKeyword] += ";" + inkBold
	return t
}
