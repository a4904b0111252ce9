// Command picture draws a terminal view, read from standard input, as SVG.
// It knows the colour sequences that package render writes.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"html"
	"io"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
)

// Sizes in pixels.
const (
	cellWidth  = 8
	lineHeight = 17
	margin     = 12
)

type style struct {
	color, background string
	bold, faint       bool
}

func main() {
	light := flag.Bool("light", false, "draw on a light background")
	flag.Parse()
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	base := style{color: "#d8dee6", background: "#14181e"}
	if *light {
		base = style{color: "#1c2128", background: "#fff"}
	}
	var boxes, words strings.Builder
	columns, rows := 0, 0
	for line := range strings.Lines(string(text)) {
		columns, rows = max(columns, drawLine(&boxes, &words, strings.TrimSuffix(line, "\n"), rows)), rows+1
	}
	out := bufio.NewWriter(os.Stdout)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="13.3" fill="%[3]s">
<style>text{white-space:pre}</style>
<rect width="100%%" height="100%%" rx="6" fill="%s"/>
<g shape-rendering="crispEdges">%s</g>
%s</svg>
`, columns*cellWidth+2*margin, rows*lineHeight+2*margin, base.color, base.background, &boxes, &words)
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

// drawLine pins each piece to its cells, so that columns hold in any font. It returns the line's width.
func drawLine(boxes, words io.Writer, line string, row int) (column int) {
	y := margin + row*lineHeight
	for piece := range strings.SplitSeq("m"+line, "\x1b[") {
		codes, text, _ := strings.Cut(piece, "m")
		s, shown := parseStyle(codes), strings.TrimSpace(text)
		x, width := margin+column*cellWidth, runewidth.StringWidth(text)
		if s.background != "" {
			fmt.Fprintf(boxes, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, y, width*cellWidth, lineHeight, s.background)
		}
		if shown != "" {
			fmt.Fprintf(words, `<text x="%d" y="%d" textLength="%d"%s>%s</text>`, x+strings.Index(text, shown)*cellWidth, y+lineHeight-4,
				runewidth.StringWidth(shown)*cellWidth, s.attributes(), html.EscapeString(shown))
		}
		column += width
	}
	fmt.Fprintln(words)
	return column
}

func (s style) attributes() (text string) {
	if s.color != "" {
		text += ` fill="` + s.color + `"`
	}
	if s.bold {
		text += ` font-weight="bold"`
	}
	if s.faint {
		text += ` opacity=".6"`
	}
	return text
}

// parseStyle starts afresh, since the views reset the colours before they change them.
func parseStyle(codes string) (s style) {
	named := map[string]string{"31": "#e5534b", "32": "#3fa652", "33": "#c29026", "35": "#b36ae2", "36": "#2fa3b3"}
	for list := strings.Split(codes, ";"); len(list) > 0; list = list[1:] {
		switch code := list[0]; {
		case code == "38" && len(list) > 2:
			s.color, list = tableColor(list[2]), list[2:]
		case code == "48" && len(list) > 4 && list[1] == "2":
			s.background, list = "rgb("+strings.Join(list[2:5], ",")+")", list[4:]
		case code == "48" && len(list) > 2:
			s.background, list = tableColor(list[2]), list[2:]
		case named[code] != "":
			s.color = named[code]
		default:
			s.bold, s.faint = s.bold || code == "1", s.faint || code == "2"
		}
	}
	return s
}

// tableColor is one of xterm's colours from 16 on: a cube of six levels, then greys.
func tableColor(number string) string {
	n, _ := strconv.Atoi(number)
	if n >= 232 {
		return fmt.Sprintf("#%02x%02[1]x%02[1]x", 8+10*(n-232))
	}
	n, levels := max(n-16, 0), [...]int{0, 95, 135, 175, 215, 255}
	return fmt.Sprintf("#%02x%02x%02x", levels[n/36], levels[n/6%6], levels[n%6])
}
