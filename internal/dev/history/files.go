package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A dialect spells a file in one language. Its formats are open, which takes a function's comment
// and number; close, which takes that number; and the statements, which take a number and a value.
type dialect struct {
	extension                  string
	head, open, close, tail    string
	statement, spreadStatement string
}

var dialects = []dialect{
	{
		extension: ".go", head: "package made\n", open: "\n// %s\nfunc task%d(input int) int {\n", close: "\treturn input + %d\n}\n",
		statement: "\tinput = step%d(input, %d)\n", spreadStatement: "\tinput = step%d(\n\t\tinput,\n\t\t%d,\n\t)\n",
	},
	{
		extension: ".py", head: "import steps\n", open: "\n# %s\ndef task%d(value):\n", close: "    return value + %d\n",
		statement: "    value = steps.step%d(value, 'n', %d)\n", spreadStatement: "    value = steps.step%d(\n        value, \"n\", %d\n    )\n",
	},
	{
		extension: ".ts", head: "import * as steps from './steps';\n", open: "\n// %s\nexport function task%d(input: number) {\n", close: "  return input + %d;\n}\n",
		statement: "  input = steps.step%d(input, %d);\n", spreadStatement: "  input = steps.step%d(\n    input,\n    %d,\n  );\n",
	},
	{
		extension: ".java", head: "class Made {\n", open: "\n  /** %s */\n  int task%d(int input) {\n", close: "    return input + %d;\n  }\n", tail: "}\n",
		statement: "    input = step%d(input, %d);\n", spreadStatement: "    input =\n        step%d(input, %d);\n",
	},
	{
		extension: ".rs", head: "use steps::*;\n", open: "\n// %s\nfn task%d(mut input: Count) -> Count {\n", close: "    input + %d\n}\n",
		statement: "    input = step%d(input, %d);\n", spreadStatement: "    input = step%d(\n        input,\n        %d,\n    );\n",
	},
	{
		extension: ".c", head: "#include \"steps.h\"\n", open: "\n/* %s */\nint task%d(int input) {\n", close: "  return input + %d;\n}\n",
		statement: "  input = step%d(input, %d);\n", spreadStatement: "  input = step%d( input,\n                  %d );\n",
	},
	{
		extension: ".yaml", head: "name: made\n", open: "\n# %s\ntask%d:\n", close: "  done: %d\n",
		statement: "  step%d: [input, %d]\n", spreadStatement: "  step%d:   [ input, %d ]\n",
	},
	{
		// No grammar reads this one.
		extension: ".txt", head: "Tasks\n", open: "\n%s\nTask %d\n", close: "Task %d is done.\n",
		statement: "Step %d takes %d.\n", spreadStatement: "Step %d\n  takes %d.\n",
	},
}

// A tree holds the files of one commit, by a number that a rename keeps.
type tree map[int]file

// A file is source code, unless it has no dialect: then it is binary.
type file struct {
	path             string
	dialect          *dialect
	functions        []function
	binary           string
	executable, crlf bool
}

type function struct {
	number     int
	comment    string
	statements []statement
	// spread lays each statement out as a formatter with a narrow width would.
	spread bool
}

type statement struct{ number, value int }

// with is a copy of the tree in which one file is edited.
func (t tree) with(number int, edit func(*file)) tree {
	edited := t[number]
	edited.functions = slices.Clone(edited.functions)
	edit(&edited)
	t = maps.Clone(t)
	t[number] = edited
	return t
}

func (f file) mode() string {
	if f.executable {
		return "100755"
	}
	return "100644"
}

func (f file) content() string {
	if f.dialect == nil {
		return f.binary
	}
	var text strings.Builder
	text.WriteString(f.dialect.head)
	for _, function := range f.functions {
		fmt.Fprintf(&text, f.dialect.open, function.comment, function.number)
		format := f.dialect.statement
		if function.spread {
			format = f.dialect.spreadStatement
		}
		for _, s := range function.statements {
			fmt.Fprintf(&text, format, s.number, s.value)
		}
		fmt.Fprintf(&text, f.dialect.close, function.number)
	}
	text.WriteString(f.dialect.tail)
	if f.crlf {
		return strings.ReplaceAll(text.String(), "\n", "\r\n")
	}
	return text.String()
}
