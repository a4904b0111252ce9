package audit

import (
	"context"
	"maps"
	"slices"

	"github.com/siftdiff/siftdiff/internal/lang"
)

// A language is all that the audits need to know of one. Each has a file that registers it.
type language struct {
	// name is siftdiff's name for it.
	name string
	// takesFrom lists the languages that its files have by their names alone. The empty name stands for none.
	takesFrom []string
	// corpus names directories of real code. The language's files are picked from all below them.
	corpus func(context.Context, Tools) ([]string, error)
	// start readies the judge. If that is also a [formatter], the reformat audit runs.
	start func(context.Context, Tools) (judge, error)
	// slow marks a judge that compiles, or starts a compiler, for each text.
	slow bool
	// unformatted marks a language without a formatter, so that no other loses its own unnoticed.
	unformatted bool
	// markers open and close comments; quotes are the characters that delimit a string.
	markers []string
	quotes  string
	// extras are further texts worth inserting, such as a string prefix or a line continuation.
	extras []string
	// isFiller finds lines that should get few mutants, as comments do.
	isFiller func(line string) bool
}

// mayHave reports whether a file with this path can be in the language. Its content decides.
func (l *language) mayHave(path string) bool {
	detected := lang.Detect(path, "")
	return detected == l.name || slices.Contains(l.takesFrom, detected)
}

// slowness divides the counts of a language with a slow judge.
const slowness = 5

// A judge is a language's own front end. It shares nothing with our parser.
type judge interface {
	// read fails only if the judge itself broke: bad code is a program that is not valid.
	read(ctx context.Context, path, text string) (program, error)
	close() error
}

// A program is a judge's view of a text. Two texts mean the same iff their programs are equal.
type program struct {
	valid bool
	// form is a canonical spelling or its hash, and empty unless valid.
	form string
}

// A formatter is a language's usual one.
type formatter interface {
	// format returns the empty string for a text that the formatter refuses.
	format(ctx context.Context, path, text string, width int) (string, error)
}

// A formatFunc is a [formatter].
type formatFunc func(ctx context.Context, path, text string, width int) (string, error)

func (f formatFunc) format(ctx context.Context, path, text string, width int) (string, error) {
	return f(ctx, path, text, width)
}

// formatting joins a judge and a formatter.
type formatting struct {
	judge
	formatter
}

var languages = map[string]*language{}

func register(l language) { languages[l.name] = &l }

// Languages lists the languages that have a judge.
func Languages() []string { return slices.Sorted(maps.Keys(languages)) }
