package notebook

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	kindNotebook = iota + 1
	kindCells
	kindCell
	kindMetadata
	kindSetting
	kindKey
	kindValue
	kindSource
	kindString
	kindOutput
	kindFrame
	kindBrace
)

var kindNames = [...]string{
	"file", kindNotebook: "notebook", kindCells: "cells", kindCell: "cell", kindMetadata: "metadata", kindSetting: "setting", kindKey: "key",
	kindValue: "value", kindSource: "source", kindString: "string", kindOutput: "output", kindFrame: "[]", kindBrace: "{}",
}

// What a run or an editor leaves behind, by the key of the object that holds it.
const (
	leftInCell         = "outputs execution_count id"
	leftInCellMetadata = "execution ExecuteTime executionInfo papermill collapsed scrolled trusted id outputId colab _uuid _cell_guid"
	leftInMetadata     = "widgets papermill"
	leftInLanguageInfo = "version codemirror_mode pygments_lexer"
)

// A builder takes the nodes of a notebook in order, as a [syntax.Sketch] does.
type builder interface {
	Open(kind, start int)
	Close(end int)
	Leaf(kind, start, end int)
}

type reader struct {
	cursor
	nodes builder
	// covered is the end of the latest node. What lies between two nodes is framing.
	covered int
}

func read(source string, nodes builder) error {
	r := reader{cursor: cursor{Reading: kit.Reading{Source: source}}, nodes: nodes}
	r.notebook()
	if r.failed || r.peek() != 0 {
		return r.Problem(syntax.CouldNotParse, r.At)
	}
	return nil
}

func (r *reader) notebook() {
	r.failed = r.peek() != '{'
	r.open(kindNotebook, r.At)
	r.leaf(kindBrace, syntax.Extent{Start: r.At, End: r.At + 1})
	for key, at := range r.members() {
		switch key {
		case "cells":
			r.open(kindCells, r.At)
			for range r.elements('[', ']') {
				r.cell()
			}
			r.close()
		case "metadata":
			r.metadata(leftInMetadata)
		default:
			r.setting(at)
		}
	}
	r.leaf(kindBrace, syntax.Extent{Start: r.At - 1, End: r.At})
	r.close()
}

func (r *reader) cell() {
	r.open(kindCell, r.At)
	for key, at := range r.members() {
		switch {
		case kit.Lists(leftInCell, key):
			r.output(at)
		case key == "metadata":
			r.metadata(leftInCellMetadata)
		case key == "source":
			r.source()
		default:
			r.setting(at)
		}
	}
	r.close()
}

func (r *reader) metadata(leftBehind string) {
	r.open(kindMetadata, r.At)
	for key, at := range r.members() {
		switch {
		case kit.Lists(leftBehind, key):
			r.output(at)
		case key == "language_info" && leftBehind == leftInMetadata && r.peek() == '{':
			r.open(kindSetting, at.Start)
			r.leaf(kindKey, at)
			r.metadata(leftInLanguageInfo)
			r.close()
		default:
			r.setting(at)
		}
	}
	r.close()
}

func (r *reader) setting(key syntax.Extent) {
	r.open(kindSetting, key.Start)
	r.leaf(kindKey, key)
	r.leaf(kindValue, r.value())
	r.close()
}

func (r *reader) output(key syntax.Extent) {
	r.leaf(kindOutput, syntax.Extent{Start: key.Start, End: r.value().End})
}

// source takes one string, or a list of strings to be joined.
func (r *reader) source() {
	r.open(kindSource, r.At)
	if r.peek() == '[' {
		for range r.elements('[', ']') {
			r.leaf(kindString, r.text())
		}
	} else {
		r.leaf(kindString, r.text())
	}
	r.close()
}

func (r *reader) open(kind, start int) {
	r.frameUpTo(start)
	r.nodes.Open(kind, start)
}

func (r *reader) close() {
	r.frameUpTo(r.At)
	r.nodes.Close(r.At)
}

func (r *reader) leaf(kind int, at syntax.Extent) {
	if r.frameUpTo(at.Start); !r.failed {
		r.nodes.Leaf(kind, at.Start, at.End)
		r.covered = at.End
	}
}

func (r *reader) frameUpTo(end int) {
	if r.failed {
		return
	}
	const spaces = " \t\r\n"
	if start := r.Skip(r.covered, spaces); start < end {
		r.nodes.Leaf(kindFrame, start, start+len(strings.TrimRight(r.Source[start:end], spaces)))
	}
	r.covered = end
}
