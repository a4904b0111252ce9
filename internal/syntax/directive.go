package syntax

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
)

// Directives says which comments a language's tools read, beyond those that
// look addressed to a machine in any language.
type Directives struct {
	// Prefixes start a comment's line, comment marker included, as in "//export ".
	Prefixes []string
	// Words stand anywhere in a comment.
	Words []string
	// IsRead finds the lines that neither list can describe.
	IsRead func(directive.Line) bool
	// IsCode finds the language's own code, commented out, where it has the shape of a directive.
	IsCode func(directive.Line) bool
	// Readers are texts by which a file shows that any of its comments may be read, as "getDocComment" does.
	Readers []string
	// Code picks the parts of a group that a tool reads, in source order. If it
	// returns false the group is judged as usual, comment by comment.
	Code func(Group) (code []Extent, decided bool)
	// KeepsTrailingSpace says that the space which ends a line of such code is a part of it.
	KeepsTrailingSpace bool
}

// HasDirective reports whether any line of the group is addressed to a tool.
func (l *Language) HasDirective(group Group) bool {
	for _, comment := range group.Comments {
		for line := range strings.Lines(comment.Text()) {
			if l.IsDirectiveLine(line) {
				return true
			}
		}
	}
	return false
}

// IsDirectiveLine reports whether one line of a comment is addressed to a tool.
func (l *Language) IsDirectiveLine(line string) bool {
	return l.ShapeOf(directive.Split(line)) != directive.None
}

// ShapeOf judges one line of a comment by itself.
func (l *Language) ShapeOf(line directive.Line) directive.Shape {
	if shape := l.Directives.unlessCode(line, line.Shape()); shape != directive.None {
		return shape
	}
	if l.Directives.lists(line) {
		return directive.Command
	}
	return directive.None
}

func (d *Directives) unlessCode(line directive.Line, shape directive.Shape) directive.Shape {
	if shape != directive.None && !shape.IsComplete() && d.IsCode != nil && d.IsCode(line) && !line.IsMarkedAnywhere() {
		return directive.None
	}
	return shape
}

func (d *Directives) lists(line directive.Line) bool {
	for _, prefix := range d.Prefixes {
		if strings.HasPrefix(line.Text, prefix) {
			return true
		}
	}
	for _, word := range d.Words {
		if strings.Contains(line.Text, word) {
			return true
		}
	}
	return d.IsRead != nil && d.IsRead(line)
}

// judge gives a shape to each comment of a group that is a directive as a whole, and picks the code out of the others.
func (b *builder) judge(group Group) (shapes []directive.Shape, code []Extent) {
	pick, decided := b.Language.Directives.Code, false
	if pick != nil {
		code, decided = pick(group)
	}
	shapes = b.shapes[:0]
	first, above := -1, directive.None // the first directive, and the one that reaches furthest so far
	for i, comment := range group.Comments {
		shape := b.shapeOf(comment, decided)
		switch {
		case shape != directive.None && first < 0:
			first = i
		case shape != directive.None, above <= directive.Lone:
		case !above.IsComplete():
			shape = directive.Tag
		case !isPlainProse(comment):
			shape = directive.Switch
		}
		above = max(above, shape)
		if shape == directive.None && b.opts.Directives.Match(comment.Text()) {
			shape = directive.Tag
		}
		shapes = append(shapes, shape)
	}
	if pick != nil && !decided && first > 0 {
		// The comments above the first directive may hold code of their own, such as a JSDoc type.
		code, _ = pick(Group{Comments: group.Comments[:first], Next: group.Next})
	}
	b.shapes = shapes
	return shapes, code
}

// shapeOf leaves a comment's own shape aside if the language has judged it.
func (b *builder) shapeOf(comment Raw, isJudged bool) (shape directive.Shape) {
	text := comment.Text()
	isShebang := comment.Start() == 0 && strings.HasPrefix(text, "#!")
	if isShebang || (b.topEdgeOf(comment) != 0 && directive.NamesEncoding(text)) {
		return directive.Heading
	}
	for lineText := range strings.Lines(text) {
		line := directive.Split(lineText)
		own := directive.None
		if !isJudged {
			own = b.Language.ShapeOf(line)
		}
		if own == directive.None {
			own = b.Language.Directives.unlessCode(line, b.declared.Shape(line))
		}
		shape = max(shape, own)
	}
	return shape
}

// topEdgeOf marks a comment that is on the file's first or second line.
func (b *builder) topEdgeOf(comment Raw) uint8 {
	const topLines = 2
	if comment.Start() >= b.LineStart(min(topLines, b.Lines())) {
		return 0
	}
	line := b.LineOf(comment.Start())
	if len(b.Seams) > 0 && b.Seams[0] <= line {
		return 0
	}
	return edgeFirstLine << line
}

func isPlainProse(comment Raw) bool {
	line := directive.Split(comment.Text())
	return line.IsPlain() && line.IsProse() && !strings.Contains(line.Text, "\n")
}
