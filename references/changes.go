package references

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
	"github.com/siftdiff/siftdiff/model"
)

// maxChanges bounds the words of the search.
const maxChanges = 300

// A change is a declaration whose uses may no longer work.
type change struct {
	model.Reference
	target
	isInTest bool
}

// A target is a declaration as its users knew it.
type target struct {
	*usage.Declaration
	// path is where its file is now.
	path string
	// selves are the declarations of the new tree whose uses count as its own.
	selves []*usage.Declaration
	// owners are the names of its owner, before and after a rename.
	owners []string
	// onlySure says that its name lives on, so that a use in doubt is likely to be in order.
	onlySure bool
	// isGone says that it was removed, and not renamed.
	isGone bool
	// keepsName says that importing it still works.
	keepsName bool
	// narrowed, if set, is its new self, and differs only in that fewer files can see it.
	narrowed *usage.Declaration
	// constructor, if set, is what changed of this type, of which only the calls then count.
	constructor *target
}

func newTarget(d *usage.Declaration, path string, selves ...*usage.Declaration) target {
	return target{Declaration: d, path: path, selves: selves, owners: []string{d.Owner}, keepsName: len(selves) > 0}
}

func (t *target) is(d *usage.Declaration) bool { return slices.Contains(t.selves, d) }

// changes lists them with the weightiest first.
func (c *corpus) changes(diff *model.Diff) (found []*change) {
	limit := c.parsed + changedFilesBudget
	for _, file := range testsLast(diff) {
		isBroken := func(s model.SymbolChange) bool {
			return s.Kind != "test" && (s.Change == model.SymbolRemoved || s.Change == model.SymbolSignature)
		}
		if !hasCode(file) || (!slices.ContainsFunc(file.Symbols, isBroken) && (file.Status != model.StatusRenamed || isTemplate(file))) {
			c.reportUnparsed(file)
			continue
		}
		if c.parsed > limit {
			c.report("too many files changed to follow the symbols of them all")
			break
		}
		found = append(found, c.changesOf(file)...)
	}
	slices.SortStableFunc(found, func(a, b *change) int {
		return cmp.Or(falseFirst(a.isInTest, b.isInTest), falseFirst(a.onlySure, b.onlySure), falseFirst(a.IsData(), b.IsData()))
	})
	if len(found) > maxChanges {
		c.report(fmt.Sprintf("only %d of %d changed symbols were followed", maxChanges, len(found)))
		found = found[:maxChanges]
	}
	return found
}

func testsLast(diff *model.Diff) (files []*model.File) {
	for i := range diff.Files {
		files = append(files, &diff.Files[i])
	}
	slices.SortStableFunc(files, func(a, b *model.File) int { return falseFirst(a.Role == model.RoleTest, b.Role == model.RoleTest) })
	return files
}

func hasCode(file *model.File) bool {
	isBorrowed := file.Label == model.LabelVendored || file.Label == model.LabelMinified
	return file.Language != "" && !lang.UsesOf(file.Language).IsData && !isBorrowed && file.Status != model.StatusCopied
}

// isTemplate reports a file such as a.blade.php, which only looks like one of its language.
func isTemplate(file *model.File) bool { return file.FallbackReason == model.FallbackUnsafeText }

// reportUnparsed owns up to a file whose symbols are unknown, since it was compared by line.
func (c *corpus) reportUnparsed(file *model.File) {
	if hasCode(file) && file.Engine == model.EngineLine && !isTemplate(file) && len(file.OldRanges) > 0 {
		c.report(fmt.Sprintf("the symbols of %s are not known, as it was compared by line", file.Path()))
	}
}

func (c *corpus) changesOf(file *model.File) (found []*change) {
	before := c.oldFile(file)
	if before == nil {
		c.report(fmt.Sprintf("the symbols of %s are not known, as it could not be parsed", file.Path()))
		return nil
	}
	// The old path may now hold a stand-in that passes the names on.
	c.file(file.OldPath)
	var after *usage.File
	if file.NewPath != "" {
		after = c.file(file.NewPath)
	}
	taken := map[*usage.Declaration]bool{}
	add := func(d *usage.Declaration, symbol model.SymbolChange) {
		next := &change{target: newTarget(d, file.Path()), isInTest: file.Role == model.RoleTest}
		next.Reference = model.Reference{Symbol: symbol.Name, Path: file.Path(), OldLine: symbol.OldLine, NewLine: symbol.NewLine, To: symbol.To}
		if taken[d] = true; c.seenFrom(before).describeChange(next, after, file) {
			found = append(found, next)
		}
	}
	for _, symbol := range file.Symbols {
		if d := declarationOn(before, symbol.Name, symbol.OldLine); d != nil && (symbol.Change == model.SymbolRemoved || symbol.Change == model.SymbolSignature) {
			add(d, symbol)
		}
	}
	if file.Status == model.StatusRenamed && after != nil && !before.SharesHome(after) {
		for _, d := range before.Declarations {
			if d.Parent == nil && d.Owner == "" && d.Visibility == usage.Public && d.IsNamed() && !taken[d] {
				add(d, model.SymbolChange{Name: d.Name, OldLine: d.Line(), To: &model.SymbolLink{Path: file.NewPath, Name: d.Name}})
			}
		}
	}
	return found
}

// declarationOn finds a symbol of the diff again.
func declarationOn(file *usage.File, fullName string, line int) *usage.Declaration {
	if file == nil || line == 0 {
		return nil
	}
	for _, d := range file.Named(lastName(fullName)) {
		if d.Line() == line && d.IsNamed() && !d.IsImplied {
			return d
		}
	}
	return nil
}

// lastName gives "c" for "a.b.c", "a:c" and "A.$c".
func lastName(fullName string) string {
	return strings.Trim(fullName[strings.LastIndexAny(fullName, ".:")+1:], "\"'`[]")
}

// describeChange fills in what became of a declaration. It is false if no use can notice.
func (c *corpus) describeChange(next *change, after *usage.File, file *model.File) (matters bool) {
	self := declarationOn(after, next.Symbol, next.NewLine)
	switch {
	case next.Owner == usage.Anonymous && (next.IsLocal || len(next.Supertypes) > 0):
		return false // Its users know it as a member of some other type.
	case next.NewLine > 0:
		matters = self != nil && next.compareWith(self)
	default:
		matters = c.describeRemoval(next, after, file)
	}
	if next.Kind == "constructor" && next.Parent != nil {
		next.constructs(c.typeNow(next.Parent, next.path))
	}
	return matters
}

// typeNow is the new self of an old type, or else that one.
func (c *corpus) typeNow(old *usage.Declaration, path string) *usage.Declaration {
	for _, d := range c.named[old.Name] {
		if d.File.Path == path && d.IsType() && d.IsNamed() && d.Owner == old.Owner {
			return d
		}
	}
	return old
}

// constructs turns the target into the type whose constructor it was.
func (t *target) constructs(typeDeclaration *usage.Declaration) {
	constructor := *t
	*t = newTarget(typeDeclaration, t.path, typeDeclaration)
	t.constructor = &constructor
}

func (c *corpus) describeRemoval(next *change, after *usage.File, file *model.File) (matters bool) {
	next.Why = model.ReferenceRemoved
	// A field may have become a constructor's parameter, as in "class A(val b: B)".
	if after != nil && next.IsData() && slices.ContainsFunc(after.Named(next.Name), func(d *usage.Declaration) bool { return d.IsImplied && d.Owner == next.Owner }) {
		return false
	}
	// It may live on in a supertype or another module, too short or too changed for the diff to link it.
	const maxNamesakes = 4
	namesakes := c.added[next.Name]
	for _, link := range namesakes[:min(len(namesakes), maxNamesakes)] {
		c.file(link.Path)
	}
	if next.To == nil && len(namesakes) == 1 && namesakes[0].Name == next.Symbol && namesakes[0].Path != next.path {
		next.To = new(namesakes[0])
	}
	if next.To == nil {
		next.To = renamedInPlace(next.Declaration, after, file)
	}
	if owner := slices.IndexFunc(file.Symbols, func(s model.SymbolChange) bool {
		return s.Change == model.SymbolRemoved && next.Owner != "" && lastName(s.Name) == next.Owner && s.Kind != "impl"
	}); owner >= 0 {
		if file.Symbols[owner].To == nil {
			return false // The uses of its owner say it all.
		}
		next.owners, next.onlySure = append(next.owners, lastName(file.Symbols[owner].To.Name)), true
		c.file(file.Symbols[owner].To.Path)
	}
	if next.isGone = next.To == nil; !next.isGone {
		next.Why = model.ReferenceRenamed
		c.file(next.To.Path)
	}
	for _, d := range c.named[next.Name] {
		isLinked := next.To != nil && d.File.Path == next.To.Path && lastName(next.To.Name) == d.Name && !d.IsImplied
		if !isLinked {
			continue
		}
		staysInReach := slices.Contains(next.owners, d.Owner) && (d.Owner != "" || d.File.SharesHome(next.File))
		if staysInReach {
			return next.compareWith(d)
		}
		next.onlySure = true
	}
	return true
}

// renamedInPlace finds the one added declaration that differs only in its name. The
// diff links none that is too short to be told by its body, such as an interface's method.
func renamedInPlace(old *usage.Declaration, after *usage.File, file *model.File) (link *model.SymbolLink) {
	for _, symbol := range file.Symbols {
		if symbol.Change != model.SymbolAdded || symbol.From != nil {
			continue
		}
		d := declarationOn(after, symbol.Name, symbol.NewLine)
		if d == nil || d.Owner != old.Owner || len(d.Node.Text())-len(d.Name) != len(old.Node.Text())-len(old.Name) {
			continue
		}
		if strings.Replace(old.Node.Text(), old.Name, d.Name, 1) == d.Node.Text() {
			if link != nil {
				return nil
			}
			link = &model.SymbolLink{Path: file.NewPath, Name: symbol.Name}
		}
	}
	return link
}

// compareWith takes the declaration's new self. It is false if their signatures are alike for every use.
func (c *change) compareWith(self *usage.Declaration) (matters bool) {
	c.Why, c.keepsName, c.selves = model.ReferenceSignature, self.Visibility <= c.Visibility, []*usage.Declaration{self}
	if !self.File.Rules.Overloads { // TypeScript's overloads, or Rust's cfg, declare one function several times.
		c.selves = slices.DeleteFunc(slices.Clone(self.File.Named(self.Name)), func(d *usage.Declaration) bool { return d.Parent != self.Parent || d.Owner != self.Owner })
	}
	switch {
	case slices.Equal(shapeOf(c.Declaration), shapeOf(self)):
		c.narrowed = self
		return self.Visibility > c.Visibility
	case c.IsType() && c.keepsName && !slices.Equal(textsIn(c.Declaration, c.Parameters), textsIn(self, self.Parameters)):
		c.constructs(self) // class A(val b: B)
	}
	return true
}

var visibilityWords = []string{"public", "protected", "private", "internal", "fileprivate", "pub", "crate", "export"}

// shapeOf is the part of a signature that uses depend on. For a type, that is not what it inherits.
func shapeOf(d *usage.Declaration) (texts []string) {
	if d.IsType() && d.Kind != "type" {
		typeParameters := d.Node.ChildOfKind("type_parameters", "type_parameter_list")
		return slices.Concat([]string{d.Kind}, textsIn(d, typeParameters), textsIn(d, d.Parameters))
	}
	for _, token := range d.Signature() {
		isVisibility := token.Parent().Is("visibility_modifier") || (token.Start() < d.NameAt.Start() && slices.Contains(visibilityWords, token.Text()))
		if !isVisibility && !isLastComma(token) {
			texts = append(texts, token.Text())
		}
	}
	return texts
}

func textsIn(d *usage.Declaration, part syntax.Raw) (texts []string) {
	for _, token := range d.Signature() {
		if part.Holds(token) && !isLastComma(token) {
			texts = append(texts, token.Text())
		}
	}
	return texts
}

func isLastComma(token syntax.Raw) bool {
	return token.Text() == "," && token.TokenAfter().Text() == ")"
}
