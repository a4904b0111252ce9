package python

import (
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{
			"# type:", "#type:", "# %%", "#%%", "# /// ", "# <codecell>", "# omp ", "#omp ",
			"#@param", "# @param {", "# @param [", "# E: ", "# N: ", "# __pragma__", "# sphinx_gallery_",
		},
		Words:   []string{"# type: ignore", "# pragma:"},
		IsRead:  isNotebookLine,
		IsCode:  isDecoratorLine,
		Readers: []string{"getcomments(", "open(__file__", "(__file__).read_"},
		Code:    undecodable,
	}
}

// isNotebookLine finds what jupytext turns back into a cell: "# + tags=[]", "# !pip install a".
func isNotebookLine(line directive.Line) bool {
	first, rest := directive.CutWord(line.Body)
	opensCell := first == "+" && (rest == "" || kit.HoldsAny(rest, `="`, "=[", `{"`, "[markdown]"))
	isShell := len(first) > 1 && first[0] == '!' && kit.IsOneOf(first[1], "abcdefghijklmnopqrstuvwxyz.")
	return line.Indent == 1 && (opensCell || isShell)
}

func isDecoratorLine(line directive.Line) bool {
	return kit.IsAnnotationLine(line) || kit.Lists("@staticmethod @classmethod @abstractmethod @dataclass @overload", line.Body)
}

// undecodable makes code of a comment for which Python may refuse the file.
func undecodable(group syntax.Group) ([]syntax.Extent, bool) {
	if !utf8.ValidString(group.Text()) && declaredCoding(group.Comments[0].Source()) == "" {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}
