package refaudit

import (
	"context"
	"maps"
	"slices"
)

// A compiler judges one project, which it reads from the disk. All offsets are in bytes.
type compiler interface {
	// survey is called first, on the unchanged project.
	survey() (survey, error)
	check(question) ([]complaint, error)
	close()
}

type survey struct {
	// Files are those that get compiled.
	Files        []string      `json:"files"`
	Declarations []declaration `json:"declarations"`
}

// A declaration is a function or a method, with what it takes to mutate it.
type declaration struct {
	Path   string `json:"path"`
	Name   string `json:"name"`
	Method bool   `json:"method"`
	// Abstract is set for a method of an interface or a trait, and for an abstract one.
	Abstract bool `json:"abstract"`
	// Start and End enclose it with its documentation and its attributes.
	Start int `json:"start"`
	End   int `json:"end"`
	// Names and Parameters have an entry for each signature, of which TypeScript and Python allow several.
	Names      []int  `json:"names"`
	Parameters []edit `json:"parameters"`
	// Arity tells Java's overloads apart.
	Arity int `json:"arity"`
}

// A question asks for the errors in some files. A compiler may check more.
type question struct {
	Files []string
	// Mutated is the zero value when nothing was.
	Mutated declaration
}

// A complaint is an error of the compiler.
type complaint struct {
	position
	Message string `json:"message"`
	// Name is where the code that the error is about has the mutated name, if it has.
	Name *position `json:"name"`
	// Implements says that Name declares an implementation of the mutated method. That is
	// not mended, for then its own callers would fail.
	Implements bool `json:"implements"`
	// Keep says that renaming Name would break more than it mends, as in the object { name }.
	Keep bool `json:"keep"`
}

type position struct {
	Path   string `json:"path"`
	Offset int    `json:"offset"`
}

type language struct {
	extensions []string
	start      func(ctx context.Context, tools string, tree *workTree) (compiler, error)
	// mutationsPercent scales the sample for a slow compiler.
	mutationsPercent int
}

var languages = map[string]language{
	"go":         {[]string{".go"}, startGo, 100},
	"java":       {[]string{".java"}, startJava, 100},
	"python":     {[]string{".py", ".pyi"}, startPython, 100},
	"rust":       {[]string{".rs"}, startRust, 50},
	"typescript": {[]string{".ts", ".tsx", ".mts", ".cts"}, startTypeScript, 100},
}

// Languages returns the names of the languages that have a compiler.
func Languages() []string { return slices.Sorted(maps.Keys(languages)) }
