package refaudit

import (
	"regexp"
	"slices"
	"strings"
)

// The truth is what a compiler says that a mutation breaks.
type truth struct {
	// Places have the name, and each is there once.
	Places []finding `json:"places"`
	// Nameless are the other unchanged lines with a new error.
	Nameless []finding `json:"nameless"`
}

type finding struct {
	line
	Message string `json:"message"`
	// Hidden says that the error came to light only after others were mended.
	Hidden bool `json:"hidden,omitempty"`
}

func includes(findings []finding, where line) bool {
	return slices.ContainsFunc(findings, func(f finding) bool { return f.line == where })
}

// A judge finds the truth for mutations of one project.
type judge struct {
	tree     *workTree
	compiler compiler
	files    []string
	// known are the errors of the unchanged project.
	known map[knownError]bool
}

type knownError struct {
	position
	// Only the first line, since details below it may quote the mutated signature.
	headline string
}

func newJudge(tree *workTree, c compiler, files []string) (*judge, error) {
	j := &judge{tree: tree, compiler: c, files: files, known: map[knownError]bool{}}
	complaints, err := j.newErrors(nil, question{Files: files})
	for _, c := range complaints {
		j.known[knownError{c.position, c.Message}] = true
	}
	return j, err
}

// newErrors compiles the edited project. The positions that it returns are those of the original.
func (j *judge) newErrors(changes map[string]edits, q question) ([]complaint, error) {
	if err := j.tree.set(changes); err != nil {
		return nil, err
	}
	complaints, err := j.compiler.check(q)
	var fresh []complaint
	for _, c := range complaints {
		c.position = j.tree.original(c.position)
		c.Message, _, _ = strings.Cut(c.Message, "\n")
		if j.known[knownError{c.position, c.Message}] {
			continue
		}
		if c.Name != nil {
			name := j.tree.original(*c.Name)
			c.Name = &name
			if !hasWordAt(j.tree.texts[name.Path], name.Offset, q.Mutated.Name) {
				c.Name = nil
			}
		}
		fresh = append(fresh, c)
	}
	return fresh, err
}

func (j *judge) truthOf(m mutation) (truth, error) {
	changes := map[string]edits{m.Path: m.edits(j.tree.texts[m.Path])}
	files := slices.DeleteFunc(slices.Clone(j.files), func(path string) bool { return !hasWord(j.tree.texts[path], m.Name) })
	complaints, err := j.newErrors(changes, question{files, m.declaration})
	if err != nil || len(complaints) == 0 {
		return truth{}, err
	}
	var result truth
	var nameless []finding
	for _, c := range complaints {
		at := finding{line: j.tree.lineOf(c.position), Message: c.Message}
		switch {
		case c.Name != nil && !m.changes(j.tree, j.tree.lineOf(*c.Name)):
			j.addPlace(&result, m, finding{line: j.tree.lineOf(*c.Name), Message: c.Message})
		case hasWord(lineText(j.tree.texts[at.Path], at.Line), m.Name):
			j.addPlace(&result, m, at)
		default:
			nameless = append(nameless, at)
		}
	}
	err = j.followErrors(&result, m, complaints)
	for _, f := range nameless {
		if !includes(result.Places, f.line) && !includes(result.Nameless, f.line) && !m.changes(j.tree, f.line) {
			result.Nameless = append(result.Nameless, f)
		}
	}
	return result, err
}

func (j *judge) addPlace(result *truth, m mutation, f finding) {
	if !includes(result.Places, f.line) && !m.changes(j.tree, f.line) {
		result.Places = append(result.Places, f)
	}
}

// openFiles returns those in which a further place can be: they have the name on a line that is none yet.
func (j *judge) openFiles(result *truth, m mutation) []string {
	var open []string
	for _, path := range j.files {
		where := line{Path: path}
		for text := range strings.Lines(j.tree.texts[path]) {
			where.Line++
			if hasWord(text, m.Name) && !includes(result.Places, where) && !m.changes(j.tree, where) {
				open = append(open, path)
				break
			}
		}
	}
	return open
}

// What follows a name that is called: (, <T>( or ::<T>(.
var callStart = regexp.MustCompile(`^\s*(\(|(::)?<[^;{}\n]*>\()`)

// followErrors finds the uses that errors hide, such as the calls behind a failed import. Whatever the
// mutation was, it renames the declaration and each use that has failed, until no further one fails.
func (j *judge) followErrors(result *truth, m mutation, complaints []complaint) error {
	changes := map[string]edits{}
	mend := func(at position) bool {
		renaming := m.renameAt(at.Offset)
		if slices.Contains(changes[at.Path], renaming) {
			return false
		}
		changes[at.Path] = append(changes[at.Path], renaming)
		return true
	}
	for _, offset := range m.Names {
		mend(position{m.Path, offset})
	}

	for mustCompile := m.kind != rename; ; mustCompile = false {
		for _, c := range complaints {
			if c.Name == nil || c.Implements || c.Keep || !mend(*c.Name) {
				continue
			}
			mustCompile = true
			// Python exports with: from module import name as name
			alias := c.Name.Offset + len(m.Name+" as ")
			if text := j.tree.texts[c.Name.Path]; hasWordAt(text, alias, m.Name) && text[alias-len(" as "):alias] == " as " {
				mend(position{c.Name.Path, alias})
			}
		}
		open := j.openFiles(result, m)
		if !mustCompile || len(open) == 0 {
			return nil
		}
		var err error
		if complaints, err = j.newErrors(changes, question{open, m.declaration}); err != nil {
			return err
		}
		for _, c := range complaints {
			if c.Name != nil && j.breaksToo(m, c) {
				j.addPlace(result, m, finding{j.tree.lineOf(*c.Name), c.Message, true})
			}
		}
	}
}

// breaksToo reports whether the mutation breaks a place that a rename breaks.
func (j *judge) breaksToo(m mutation, c complaint) bool {
	switch m.kind {
	case remove:
		return !c.Implements
	case addParameter:
		return !c.Implements && callStart.MatchString(j.tree.texts[c.Name.Path][c.Name.Offset+len(m.Name):])
	}
	return true
}
