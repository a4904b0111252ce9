package references

import (
	"path"
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

// A meaning is where a name leads, as far as the parsed files tell.
type meaning struct {
	declarations []*usage.Declaration
	// leads are the imports that led to no declaration.
	leads []lead
	// modules are those that the name itself may stand for.
	modules []usage.Module
	// isBound says that the file has its own declaration or import of the name.
	isBound bool
	// isGuess says that the declarations were found by their name alone.
	isGuess bool
}

// A lead is a name that was asked of a module.
type lead struct {
	module usage.Module
	name   string
	// isWildcard says that the import named no name, and so is no sign that the module has it.
	isWildcard bool
}

// maxHops bounds the imports that are followed for one name, which may run in a circle.
const maxHops = 32

type lookup struct {
	*corpus
	meaning
	followed []lead
}

// lookUp finds what a top-level name means at a node of a file.
func (c *corpus) lookUp(file *usage.File, at syntax.Raw, name string) meaning {
	l := lookup{corpus: c}
	l.declarations = topLevelAt(file, at, name)
	l.isBound = len(l.declarations) > 0 || len(file.Imports(name)) > 0
	l.followImports(file, name)
	if l.isBound {
		return l.meaning
	}
	for _, d := range c.named[name] {
		isInReach := d.IsGlobal || (file.Rules.Reach != usage.ByImport && file.SharesHome(d.File))
		if isTopLevel(d) && d.Visibility != usage.FileOnly && isInReach {
			l.declarations = append(l.declarations, d)
			l.isGuess = l.isGuess || d.IsGlobal || file.Rules.Reach == usage.Everywhere
		}
	}
	if len(l.declarations) == 0 {
		l.followWildcards(file, name)
	}
	return l.meaning
}

// lookIn finds what a name means in a module.
func (c *corpus) lookIn(module usage.Module, name string) meaning {
	l := lookup{corpus: c}
	l.follow(lead{module: module, name: name})
	return l.meaning
}

func isTopLevel(d *usage.Declaration) bool { return d.Owner == "" && !d.IsLocal && d.IsNamed() }

// topLevelAt prefers the declarations of the innermost module around a node, as in Rust's "mod tests".
func topLevelAt(file *usage.File, at syntax.Raw, name string) (found []*usage.Declaration) {
	for _, d := range file.Named(name) {
		switch {
		case !isTopLevel(d) || (d.Parent != nil && d.Parent.Kind == "module" && !d.Parent.Node.Holds(at)):
		case d.Parent != nil && d.Parent.Kind == "module" && len(found) > 0 && found[0].Parent != d.Parent:
			found = []*usage.Declaration{d}
		default:
			found = append(found, d)
		}
	}
	return found
}

func (l *lookup) followImports(file *usage.File, name string) {
	for _, imported := range file.Imports(name) {
		module := file.Locate(imported)
		if imported.Name == "" || imported.Name == usage.Default {
			l.modules = append(l.modules, module)
		}
		if imported.Name != "" {
			l.follow(lead{module: module, name: imported.Name})
		}
	}
}

func (l *lookup) followWildcards(file *usage.File, name string) {
	for _, imported := range file.Imports(usage.All) {
		l.follow(lead{module: file.Locate(imported), name: name, isWildcard: true})
	}
}

func (l *lookup) follow(asked lead) {
	if len(l.followed) == maxHops || slices.Contains(l.followed, asked) {
		return
	}
	l.followed = append(l.followed, asked)
	declared := len(l.declarations)
	for _, d := range l.named[asked.name] {
		isNested := d.IsType() && d.Owner != "" && asked.module.Path == path.Join(d.File.Homes()[0], d.Owner) // import a.B.C
		if isNested || (isTopLevel(d) && asked.module.Is(d.File)) {
			l.declarations = append(l.declarations, d)
		}
	}
	if len(l.declarations) > declared {
		return
	}
	if !asked.isWildcard { // "from a import b" may ask for a module as well.
		l.modules = append(l.modules, asked.module.Below(asked.name))
	}
	passesOn := func(file *usage.File) bool { return file.Rules.Reach == usage.ByImport && asked.module.Is(file) }
	isPassedOn := false
	for _, file := range l.importers[asked.name] {
		// A module that imports from itself, as a package does its own parts, explains nothing.
		if leads := len(l.leads); passesOn(file) {
			l.followImports(file, asked.name)
			isPassedOn = isPassedOn || len(l.leads) > leads || len(l.declarations) > declared
		}
	}
	for _, file := range l.importers[usage.All] {
		if !isPassedOn && passesOn(file) {
			l.followWildcards(file, asked.name)
		}
	}
	if !isPassedOn && len(l.declarations) == declared {
		l.leads = append(l.leads, asked)
	}
}

// isForeign reports a name that comes from outside the repository.
func (m meaning) isForeign() bool {
	isOurs := func(l lead) bool { return !l.isWildcard && !l.module.Foreign }
	isOurModule := func(module usage.Module) bool { return !module.Foreign }
	if len(m.leads) == 0 {
		return m.isBound && len(m.declarations) == 0 && len(m.modules) > 0 && !slices.ContainsFunc(m.modules, isOurModule)
	}
	return m.isBound && len(m.declarations) == 0 && !slices.ContainsFunc(m.leads, isOurs)
}
