package references

import (
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/usage"
	"github.com/siftdiff/siftdiff/internal/words"
)

func (j *judge) ofMember(m usage.Mention) likelihood {
	switch m.Role {
	case usage.Declares:
		return j.ofImplementation(m.Declaration)
	case usage.Imported: // import static a.B.c
		return when(j.hierarchy.has(path.Base(m.Import.From)), sure)
	case usage.Key, usage.Shorthand:
		isFilledIn := j.IsData() || (j.isOfInterface() && j.File.Rules.ObjectLiterals)
		return when(isFilledIn && !j.IsStatic, j.onReceiver(m, j.evaluate(m.File, m.Receiver(), 0)))
	case usage.Exported:
		return ruledOut
	case usage.Picked:
		return j.onReceiver(m, j.evaluate(m.File, m.Receiver(), 0))
	}
	mayBeEither := !m.File.Rules.SeparateCalls || m.Separator == "::" || j.IsType() // A::f names a method without calling it.
	switch {
	case !mayBeEither && m.Arguments.Exists() != j.IsCallable():
		return ruledOut
	case m.Role == usage.Member:
		return j.onReceiver(m, j.evaluate(m.File, m.Receiver(), 0))
	}
	return j.withoutReceiver(m)
}

func (j *judge) withoutReceiver(m usage.Mention) likelihood {
	rules := m.File.Rules
	if rules.ClassScope && isInClassBody(m) {
		around := j.typesAround(m.File, m.At)[0]
		return when(around.typeName == j.Owner && m.File.Path == j.path, direct)
	}
	if !rules.ExplicitSelf {
		for _, around := range j.typesAround(m.File, m.At) {
			around.isSelf = false
			if verdict := j.onReceiver(m, around); verdict > ruledOut || len(j.membersOf(around, m.Name)) > 0 {
				return verdict
			}
		}
	}
	for _, imported := range slices.Concat(m.File.Imports(m.Name), m.File.Imports(usage.All)) {
		if j.hierarchy.has(path.Base(imported.From)) { // import static a.B.*
			return j.amongOverloads(m, value{typeName: j.Owner})
		}
	}
	mayBeImported := rules.Reach == usage.Everywhere && !rules.ExplicitSelf && j.isNamedIn(m.File) // C#'s "using static"
	if (!rules.ImplicitReceivers && !mayBeImported) || j.lookUp(m.File, m.At, m.Name).isBound {
		return ruledOut
	}
	return min(j.onUnknown(m), possible)
}

// isInClassBody is false inside the class's methods.
func isInClassBody(m usage.Mention) bool {
	around := m.File.Around(m.At)
	for around != nil && around.IsData() {
		around = around.Parent
	}
	return around != nil && around.IsType() && around.Body.Holds(m.At)
}

func (j *judge) onReceiver(m usage.Mention, receiver value) likelihood {
	switch {
	case j.Extends:
		return max(j.onUnknown(m), when(receiver.typeName == j.Owner, sure))
	case receiver.isModule:
		return ruledOut
	case receiver.typeName == "" || j.Owner == usage.Anonymous:
		return when(!receiver.isForeign && !receiver.isSelf, j.onUnknown(m))
	case receiver.typeName == j.Owner:
		return j.onOwnersName(m, receiver)
	case j.hierarchy.has(receiver.typeName):
		return j.amongOverloads(m, receiver)
	}
	return j.onOtherType(m, receiver)
}

// onOwnersName judges a use on a type that is the target's owner, or a namesake.
func (j *judge) onOwnersName(m usage.Mention, receiver value) likelihood {
	if mayBelongTo(j.Declaration, receiver) || slices.ContainsFunc(receiver.declarations, j.isMovedOwner) {
		return when(!receiver.isSuper, j.amongOverloads(m, receiver))
	}
	inheritsItsName := func(d *usage.Declaration) bool { return slices.Contains(d.Supertypes, j.Owner) } // class A(other.A)
	return when(slices.ContainsFunc(receiver.declarations, inheritsItsName), j.amongOverloads(m, receiver))
}

// onOtherType judges a use on a type that is not known to have the target.
func (j *judge) onOtherType(m usage.Mention, receiver value) likelihood {
	rules := m.File.Rules
	holdsOwner := slices.ContainsFunc(j.hierarchy.names, func(name string) bool { return words.Has(receiver.written.TypeArguments, name) })
	mayPassOn := holdsOwner && len(rules.Containers) > 0 && !slices.Contains(rules.Containers, receiver.typeName) // MutexGuard<A>
	switch {
	case len(j.membersOf(receiver, m.Name)) > 0:
		return ruledOut
	case mayPassOn || (j.hierarchy.isOpen && j.isOfTrait()):
		return j.onUnknown(m)
	case receiver.isForeign || receiver.isBuiltin:
		return ruledOut
	case j.hierarchy.isOpen && j.lacksAncestors(receiver):
		return min(j.onUnknown(m), possible)
	}
	mayBeMixin := receiver.isSelf && !rules.Structural
	mayBeNarrowed := slices.Contains(j.ancestorsOf(value{typeName: j.Owner}), receiver.typeName) // if isinstance(a, B): a.f()
	mayBeAlias := j.Visibility == usage.FileOnly && len(receiver.declarations) == 0              // Nothing was searched for.
	return when(!rules.KeepsTypes && (mayBeMixin || mayBeNarrowed || mayBeAlias), min(j.onUnknown(m), possible))
}

// onUnknown judges a use on a receiver that may be anything.
func (j *judge) onUnknown(m usage.Mention) likelihood {
	chain := m.Receiver()
	isOnlyRead := j.Arity.Known && j.IsCallable() && !m.Arguments.Exists() && m.Role != usage.Key && m.Role != usage.Shorthand
	switch {
	case len(chain) > 0 && j.hierarchy.has(chain[len(chain)-1].Name):
		return probable
	case !j.takes(m) || (j.IsStatic && m.Separator == "."):
		return ruledOut
	case isOnlyRead && slices.ContainsFunc(j.named[m.Name], (*usage.Declaration).IsData): // A field has the name too.
		return ruledOut
	case isOnlyRead && j.keepsName && m.Separator == ".": // isFunction(a.f) still holds.
		return ruledOut
	case j.isNamedAfterRival(m):
		return ruledOut
	case j.isNamedIn(m.File):
		return probable
	}
	// Any object may have a field such as "label".
	isField := j.IsData() || m.Role == usage.Key || m.Role == usage.Shorthand
	return when(!isField || !j.isCommon(), possible)
}

// lacksAncestors reports a type of which not every supertype is known, and asks for them.
func (j *judge) lacksAncestors(v value) (lacks bool) {
	for _, name := range j.ancestorsOf(v) {
		isParsed := slices.ContainsFunc(j.named[name], func(d *usage.Declaration) bool { return d.IsType() && d.IsNamed() })
		if !isParsed && (!j.wasSearched(name) || len(j.unparsedDeclarers(name, j.target)) > 0) {
			j.missing[name], lacks = true, true
		}
	}
	return lacks
}

func (j *judge) isMovedOwner(d *usage.Declaration) bool {
	return d.File.Path == j.path || (len(j.owners) > 1 && j.changed[d.File.Path] != nil)
}

// isNamedAfterRival reports "app.run()" where the class App has a method run, and no type with the target is called anything like it.
func (j *judge) isNamedAfterRival(m usage.Mention) bool {
	receiver := strings.ToLower(strings.ReplaceAll(m.At.TokenBefore().TokenBefore().Text(), "_", ""))
	if m.Role != usage.Member || slices.ContainsFunc(j.hierarchy.names, func(name string) bool { return strings.Contains(strings.ToLower(name), receiver) }) {
		return false
	}
	supertypes := j.ancestorsOf(value{typeName: j.Owner})
	return slices.ContainsFunc(j.named[m.Name], func(d *usage.Declaration) bool {
		return strings.ToLower(d.Owner) == receiver && !slices.Contains(supertypes, d.Owner)
	})
}

// isCommon reports a single word that many files have.
func (j *judge) isCommon() bool {
	const manyFiles = 12
	return len(j.hits[j.Name]) >= manyFiles && !hasSeveralWords(j.Name)
}

// isNamedIn reports whether a file names a type that has the target.
func (j *judge) isNamedIn(file *usage.File) bool {
	named, known := j.namedIn[file]
	if !known {
		names := j.hierarchy.names
		if j.Parent != nil && j.Parent.Visibility == usage.FileOnly { // Every file has its own "Props".
			names = append([]string{moduleName(j.File)}, names[1:]...)
		}
		named = file.Path == j.path || slices.ContainsFunc(names, func(name string) bool {
			return name != usage.Anonymous && words.Has(file.Text.Source, name)
		})
		j.namedIn[file] = named
	}
	return named
}
