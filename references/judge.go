package references

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/usage"
	"github.com/siftdiff/siftdiff/internal/words"
)

// A likelihood says how well syntax supports that a mention is a use.
type likelihood uint8

const (
	ruledOut likelihood = iota
	possible
	probable
	sure
	// direct is a use that no inherited or overriding member can take, as through "super".
	direct
)

// A judge holds mentions against one target.
type judge struct {
	*corpus
	*target
	hierarchy hierarchy
	// least is the lowest verdict that counts.
	least likelihood
	// missing has the types for want of which a verdict was in doubt.
	missing map[string]bool
	namedIn map[*usage.File]bool
}

func (c *corpus) newJudge(t *target) *judge {
	j := &judge{corpus: c.seenFrom(t.File), target: t, missing: map[string]bool{}, namedIn: map[*usage.File]bool{}}
	if t.Owner != "" {
		j.hierarchy = c.hierarchyOf(t)
	}
	if t.onlySure {
		j.least = sure
	}
	if t.Owner != "" && !t.is(t.Declaration) {
		j.least = max(j.least, j.leastForOverride())
	}
	return j
}

func (j *judge) likelihoodOf(m usage.Mention) likelihood {
	verdict := j.ofAnyMention(m)
	if verdict < j.least {
		return ruledOut
	}
	return verdict
}

func (j *judge) ofAnyMention(m usage.Mention) likelihood {
	isImport := m.Role == usage.Imported || m.Role == usage.InImportPath
	switch {
	case isImport && j.keepsName, !j.mayReach(m.File), j.constructor != nil && !j.isConstruction(m):
		return ruledOut
	case m.Role == usage.Local:
		return when(m.Declaration != nil && j.is(m.Declaration), sure)
	case m.Role == usage.InImportPath: // import static a.B.c
		return when(j.IsType() && j.isOnPath(m.File.Locate(m.Import)), probable)
	case j.Owner != "":
		return j.ofMember(m)
	}
	return j.ofTopLevel(m)
}

// isOnPath reports whether the path of a module leads through the target.
func (j *judge) isOnPath(module usage.Module) bool {
	return slices.ContainsFunc(j.File.Homes(), func(home string) bool {
		return strings.Contains("/"+module.Path+"/", "/"+path.Join(cmp.Or(j.Owner, path.Base(home)), j.Name)+"/")
	})
}

func when(condition bool, verdict likelihood) likelihood {
	if condition {
		return verdict
	}
	return ruledOut
}

// mayReach reports whether a file could use the target, and may be the worse for its change.
func (j *judge) mayReach(file *usage.File) bool {
	sees := func(d *usage.Declaration) bool {
		return file.Path == j.path || (mayBeVisible(d, file.Path) && (d.Visibility != usage.PackageOnly || file.SharesHome(d.File)))
	}
	return file.Rules.Family == j.File.Rules.Family && sees(j.Declaration) && (j.narrowed == nil || !sees(j.narrowed))
}

func (j *judge) ofTopLevel(m usage.Mention) likelihood {
	switch m.Role {
	case usage.Declares:
		extendsAType := m.Declaration.Kind == "impl" || m.Declaration.Kind == "extension"
		return when(j.isOtherHalf(m.Declaration) || (extendsAType && j.ofBare(m) > ruledOut), probable)
	case usage.Key:
		mayBeAValue := j.IsData() && m.File.Rules.RoleOf == nil && m.Receiver() == nil // map[A]B{c: 1}
		return when(mayBeAValue, min(j.ofBare(m), possible))
	case usage.Picked:
		return when(j.File.Rules.Reach == usage.Everywhere || j.namesModule(m), possible)
	case usage.Member:
		return j.ofQualified(m)
	case usage.Imported:
		return j.ofMeaning(j.lookIn(m.File.Locate(m.Import), m.Import.Name))
	default:
		// What a decorator makes of a function, such as a command, is passed around whatever its parameters.
		isOnlyPassedOn := m.Role == usage.Exported || (j.IsWrapped && !m.Arguments.Exists() && m.At.TokenBefore().Text() != "@")
		return when(!isOnlyPassedOn || !j.keepsName, j.ofBare(m))
	}
}

func (j *judge) ofBare(m usage.Mention) likelihood {
	step := usage.Step{Name: m.Name, At: m.At, Called: m.Arguments.Exists(), IsType: j.IsType()}
	if m.Role != usage.Member && len(j.membersAround(m.File, step)) > 0 {
		return ruledOut
	}
	found := j.lookUp(m.File, m.At, m.Name)
	verdict := j.ofMeaning(found)
	isAtHome := m.File.Path == j.path || m.File.Path == j.File.Path
	isInReach := j.IsGlobal || (j.File.Rules.Reach != usage.ByImport && m.File.SharesHome(j.File))
	switch hasNamesake := len(found.declarations) > 0; {
	case verdict == sure && found.isGuess && len(found.declarations) > len(j.selves):
		return probable
	case verdict == sure || m.Name != j.Name || (!isAtHome && !isInReach):
		return verdict
	case !found.isBound && !hasNamesake:
		return sure
	case hasNamesake && (j.File.Rules.Overloads || (found.isGuess && !j.IsGlobal)):
		return when(j.takes(m), possible)
	}
	return verdict
}

// isTwin reports a namesake that stood beside the target, and so is for another build, as in a_unix.go and a_windows.go.
func (j *judge) isTwin(d *usage.Declaration) bool {
	isBeside := d.File.Path == j.path || (d.File.Rules.Reach == usage.InPackage && d.File.SharesHome(j.File))
	return isBeside && d.Parent == nil && j.Parent == nil && len(j.selves) == 0 && !j.isChanged(d.File.Path, d.Line())
}

func (j *judge) ofQualified(m usage.Mention) likelihood {
	rules, chain := m.File.Rules, m.Receiver()
	switch {
	case j.Extends:
		return min(j.ofBare(m), probable)
	case len(rules.PathSeparators) > 0 && !slices.Contains(rules.PathSeparators, m.Separator):
		return ruledOut
	case j.Parent != nil && len(chain) > 0 && chain[len(chain)-1].Name == j.Parent.Name: // a namespace
		return sure
	}
	receiver := j.evaluate(m.File, chain, 0)
	if j.File.Rules.Reach == usage.Everywhere || j.IsGlobal {
		isInstance := receiver.isSelf || (receiver.typeName != "" && m.Separator != `\` && m.Separator != "::")
		isOnWindow := len(chain) == 1 && chain[0].Name == "window"
		mayBeQualified := !j.IsGlobal || j.Kind == "macro" || isOnWindow
		return when(mayBeQualified && !isInstance && !receiver.isForeign, possible)
	}
	verdict := ruledOut
	for _, module := range receiver.modules {
		found := j.ofMeaning(j.lookIn(module, m.Name))
		if receiver.typeName == "" && (receiver.isModule || found > possible) {
			verdict = max(verdict, found)
		}
	}
	isUnexplained := verdict == ruledOut && receiver.typeName == "" && !receiver.isModule && !receiver.isForeign
	if isUnexplained && j.namesModule(m) {
		return possible
	}
	return verdict
}

// namesModule reports "require('./a').f" for a target in a.js, and a package that is not called as its path ends.
func (j *judge) namesModule(m usage.Mention) bool {
	chain := m.Receiver()
	if packageName := j.File.Rules.PackageName; packageName != nil {
		return len(chain) == 1 && !chain[0].IsType && chain[0].Name == packageName(j.File) && !m.File.SharesHome(j.File)
	}
	name := moduleName(j.File)
	if len(chain) > 0 && chain[len(chain)-1].Name == name {
		return len(m.File.Imports(chain[0].Name)) > 0
	}
	line := m.File.Text.Line(m.File.Text.LineOf(m.Offset))
	return words.Has(line, name) && (words.Has(line, "require") || words.Has(line, "import"))
}

func moduleName(file *usage.File) string { return path.Base(file.Homes()[0]) }

func (j *judge) ofMeaning(found meaning) (verdict likelihood) {
	if slices.ContainsFunc(found.declarations, j.is) {
		return sure
	}
	if slices.ContainsFunc(found.declarations, j.isTwin) {
		verdict = possible
	}
	for _, l := range found.leads {
		verdict = max(verdict, j.ofLead(l))
	}
	return verdict
}

// ofLead judges a name that a module does not declare, though it may pass it on from a file that was not parsed.
func (j *judge) ofLead(l lead) likelihood {
	if l.name != j.Name && (l.name != usage.Default || !j.IsDefault) {
		return ruledOut
	}
	if l.module.Is(j.File) {
		return sure
	}
	if j.File.Rules.Reach != usage.ByImport || l.name == usage.Default {
		return ruledOut
	}
	coversNamesake := slices.ContainsFunc(j.named[l.name], func(d *usage.Declaration) bool {
		return isTopLevel(d) && d.Visibility == usage.Public && !j.is(d) && l.module.Covers(d.File)
	})
	switch covers := l.module.Covers(j.File); {
	case covers && coversNamesake:
		return possible
	case covers:
		return probable
	}
	return when(!l.module.Foreign && !l.isWildcard && !coversNamesake, possible)
}

// takes reports whether a mention can have been a valid call of the target.
func (t *target) takes(m usage.Mention) bool { return takes(t.Declaration, m) }

func takes(d *usage.Declaration, m usage.Mention) bool {
	return !m.File.Rules.ChecksArity || !d.IsCallable() || d.Arity.Takes(m)
}

// isConstruction reports "A(b)", "A.new" and "A::new".
func (j *judge) isConstruction(m usage.Mention) bool {
	isMade := m.Arguments.Exists() || m.At.TokenBefore().Text() == "new" || m.At.TokenAfter().TokenAfter().Text() == "new"
	// Without the constructor, "new A()" still works.
	isHarmless := len(j.constructor.selves) == 0 && m.ArgumentCount() == 0 && !m.File.Rules.Overloads
	return isMade && !isHarmless && m.Role != usage.Declares && (!m.File.Rules.Overloads || j.constructor.takes(m))
}
