package references

import (
	"path"
	"slices"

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
		isFilledIn := j.IsData() || (j.isOfInterface() && !j.File.Rules.KeepsTypes && j.File.Rules.Structural)
		return when(isFilledIn && !j.IsStatic, j.onReceiver(m, j.evaluate(m.File, m.Receiver(), 0)))
	case usage.Picked:
		return j.onReceiver(m, j.evaluate(m.File, m.Receiver(), 0))
	}
	// A.f and A::f may name a method without calling it.
	mayBeEither := !m.File.Rules.SeparateCalls || m.Separator == "::" || j.IsType() || j.IsStatic && m.File.Rules.ExplicitSelf
	switch {
	case !mayBeEither && m.Arguments.Exists() != j.IsCallable():
		return ruledOut
	case m.Role == usage.Member:
		return j.onReceiver(m, j.evaluate(m.File, m.Receiver(), 0))
	}
	return j.withoutReceiver(m)
}

// leastForOverride is the lowest verdict that counts for a member that its type inherits as well,
// and which most uses therefore know by a declaration that has not changed.
func (j *judge) leastForOverride() likelihood {
	inherited := slices.DeleteFunc(j.membersOf(value{typeName: j.Owner, isSuper: true}, j.Name), func(d *usage.Declaration) bool {
		return d.IsImplied || d.Visibility == usage.FileOnly || (j.File.Rules.Overloads && d.Arity != j.Arity)
	})
	hasSupertypesStill := j.Parent != nil && slices.ContainsFunc(j.named[j.Owner], func(d *usage.Declaration) bool {
		return d.File.Path == j.path && slices.Equal(d.Supertypes, j.Parent.Supertypes)
	})
	// Where overriding is checked, a call goes by the inherited signature.
	isChecked := j.File.Rules.KeepsTypes && !j.File.Rules.Structural
	isOnlyImplementation := len(inherited) > 0 && !inherited[0].Body.Exists() && j.Body.Exists() && len(j.Supertypes) == 0
	switch {
	case (!j.Overrides && len(inherited) == 0) || (isOnlyImplementation && !isChecked):
		return ruledOut
	case !hasSupertypesStill && (len(inherited) == 0 || !inherited[0].Body.Exists()):
		return probable
	case len(j.selves) > 0 && (!isChecked || isOnlyImplementation || j.selves[0].Arity == j.Arity):
		return sure
	}
	return direct
}

func (j *judge) withoutReceiver(m usage.Mention) likelihood {
	rules := m.File.Rules
	types := j.typesAround(m.File, m.At)
	if rules.ExplicitSelf {
		// The body of a Python class sees its own members, as in "a = property(b)".
		around := m.File.Around(m.At)
		for around != nil && around.IsData() {
			around = around.Parent
		}
		if around == nil || !around.IsType() || !around.Body.Holds(m.At) || rules.KeepsTypes || rules.Structural {
			types = nil
		}
	}
	for _, around := range types {
		around.isSelf = false
		if verdict := j.onReceiver(m, around); verdict > ruledOut || len(j.membersOf(around, m.Name)) > 0 {
			return verdict
		}
	}
	for _, imported := range slices.Concat(m.File.Imports(m.Name), m.File.Imports(usage.All)) {
		if j.hierarchy.has(path.Base(imported.From)) {
			return j.amongOverloads(m, value{typeName: j.Owner})
		}
	}
	mayBeBorrowed := rules.ImplicitReceivers || (rules.Reach == usage.Everywhere && !rules.ExplicitSelf && j.isNamedIn(m.File))
	if !mayBeBorrowed || j.lookUp(m.File, m.At, m.Name).isBound {
		return ruledOut
	}
	return min(j.onUnknown(m), possible)
}

func (j *judge) onReceiver(m usage.Mention, receiver value) likelihood {
	rules := m.File.Rules
	switch {
	case j.Extends:
		return max(j.onUnknown(m), when(receiver.typeName == j.Owner, sure))
	case receiver.isModule || (receiver.isForeign && receiver.typeName == ""):
		return ruledOut
	case receiver.typeName == "" || j.Owner == usage.Anonymous:
		return when(receiver.typeName == "" || (!receiver.isForeign && !receiver.isSelf), j.onUnknown(m))
	case slices.Contains(j.owners, receiver.typeName):
		isOurs := receiver.typeName != j.Owner || mayBelongTo(j.Declaration, receiver) || slices.ContainsFunc(receiver.declarations, j.isMovedOwner)
		if !isOurs && slices.ContainsFunc(receiver.declarations, func(d *usage.Declaration) bool { return slices.Contains(d.Supertypes, j.Owner) }) {
			return j.amongOverloads(m, receiver) // class A(other.A)
		}
		return when(isOurs && !receiver.isSuper, j.amongOverloads(m, receiver))
	case j.hierarchy.has(receiver.typeName):
		return j.amongOverloads(m, receiver)
	}
	mayPassOn := len(rules.Containers) > 0 && !slices.Contains(rules.Containers, receiver.typeName) && // MutexGuard<A>
		slices.ContainsFunc(j.hierarchy.names, func(name string) bool { return words.Has(receiver.written.TypeArguments, name) })
	isBlanketed := j.hierarchy.isOpen && j.Parent != nil && j.Parent.Kind == "trait"
	switch {
	case len(j.membersOf(receiver, m.Name)) > 0:
		return ruledOut
	case mayPassOn || isBlanketed:
		return j.onUnknown(m)
	case receiver.isForeign || receiver.isBuiltin:
		return ruledOut
	case j.hierarchy.isOpen && j.lacksAncestors(receiver):
		return min(j.onUnknown(m), possible)
	}
	// After a type test, or in a mixin, a value has the members of a subtype.
	mayBeSubtype := !rules.KeepsTypes && (receiver.isSelf && !rules.Structural || slices.Contains(j.ancestorsOf(value{typeName: j.Owner}), receiver.typeName))
	return when(mayBeSubtype, min(j.onUnknown(m), possible))
}

// lacksAncestors reports a type of which not every supertype is known, and asks for them.
func (j *judge) lacksAncestors(v value) (lacks bool) {
	for _, name := range j.ancestorsOf(v) {
		isParsed := slices.ContainsFunc(j.named[name], func(d *usage.Declaration) bool { return d.IsType() && d.IsNamed() })
		if !isParsed && (!j.wasSearched(name) || len(j.unparsedDeclarers(name, j.target)) > 0) {
			j.missing[name], lacks = true, true
		}
	}
	// Rust gives a type its traits anywhere.
	return lacks || j.isOfTrait()
}

func (j *judge) isMovedOwner(d *usage.Declaration) bool {
	return d.File.Path == j.path || (len(j.owners) > 1 && j.changed[d.File.Path] != nil)
}

// amongOverloads judges a use on a type that had the target, and may have other members of its name.
func (j *judge) amongOverloads(m usage.Mention, receiver value) likelihood {
	members := j.membersOf(receiver, m.Name)
	others := slices.DeleteFunc(slices.Clone(members), func(d *usage.Declaration) bool {
		// Rust's "impl A for B" gives B no method of its own.
		isTraits := len(d.Supertypes) > 0 && j.hierarchy.has(d.Supertypes[0])
		isOtherSort := m.File.Rules.SeparateCalls && d.IsCallable() != j.IsCallable()
		isOnlyPromised := d.Owner != j.Owner && !j.hierarchy.has(d.Owner) && !d.Body.Exists() && j.Body.Exists() && j.IsCallable()
		return j.is(d) || d.IsImplied || isOnlyPromised || isTraits || isOtherSort || !takes(d, m) || j.isChanged(d.File.Path, d.Line())
	})
	switch {
	case m.File.Rules.Overloads && !j.takes(m):
		return ruledOut
	case len(others) == 0 && receiver.isSuper:
		return direct
	case len(others) == 0:
		return sure
	case m.File.Rules.Overloads && slices.ContainsFunc(others, func(d *usage.Declaration) bool { return j.exactArguments(d, m) > j.exactArguments(j.Declaration, m) }):
		return ruledOut
	case others[0].Owner != j.Owner && j.hierarchy.has(others[0].Owner) && others[0].Arity == j.Arity:
		return ruledOut // It calls an override, which is listed itself.
	}
	mayBeANamesakes := len(receiver.declarations) == 0 && others[0].Owner == j.Owner && others[0].File.Path != j.path
	return when(m.File.Rules.Overloads || mayBeANamesakes || slices.ContainsFunc(members, j.is) || !others[0].Body.Exists(), possible)
}

// exactArguments counts the arguments that are known to have just the types of their parameters.
func (c *corpus) exactArguments(d *usage.Declaration, m usage.Mention) (count int) {
	parameters := d.ParameterTypes()
	for i, argument := range m.ArgumentTypes() {
		if i < len(parameters) && len(parameters[i]) > 0 && parameters[i][len(parameters[i])-1].Name == c.evaluate(m.File, argument, 0).typeName {
			count++
		}
	}
	return count
}

// onUnknown judges a use on a receiver that may be anything.
func (j *judge) onUnknown(m usage.Mention) likelihood {
	chain := m.Receiver()
	isOnlyRead := j.Arity.Known && j.IsCallable() && !m.Arguments.Exists()
	switch {
	case len(chain) > 0 && j.hierarchy.has(chain[len(chain)-1].Name):
		return probable
	case !j.takes(m) || (j.IsStatic && m.Separator == "."):
		return ruledOut
	case isOnlyRead && (slices.ContainsFunc(j.named[m.Name], (*usage.Declaration).IsData) || (j.keepsName && m.Separator == ".")):
		return ruledOut // A field has the name too, or it is a test such as isFunction(a.b), which still holds.
	case j.isNamedIn(m.File):
		return probable
	}
	// Any object may have a field such as "label".
	isField := j.IsData() || m.Role == usage.Key || m.Role == usage.Shorthand
	return when(!isField || !j.isCommon(), possible)
}

// isCommon reports a name that many files have.
func (j *judge) isCommon() bool {
	const manyFiles = 12
	return len(j.hits[j.Name]) >= manyFiles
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

func (j *judge) isOfInterface() bool {
	return j.Parent != nil && (j.Parent.Kind == "interface" || (j.Parent.Kind == "type" && !j.Body.Exists() && j.IsCallable()))
}

// ofImplementation judges another declaration of the target's name.
func (j *judge) ofImplementation(d *usage.Declaration) likelihood {
	rules := j.File.Rules
	switch isOtherHalf := d.Owner == j.Owner && d.Body.Exists() != j.Body.Exists() && rules.Family == "c"; {
	case j.is(d) || d.Owner == "" || j.IsType():
		return ruledOut
	case isOtherHalf:
		return probable
	case j.isGone && !d.Overrides && (d.Owner != usage.Anonymous || len(d.Supertypes) == 0): // It is then a method like any other.
		return ruledOut
	case j.IsStatic && !j.isOfTrait(), j.Visibility == usage.FileOnly, rules.Overloads && d.Arity != j.Arity, rules.SeparateCalls && d.IsCallable() != j.IsCallable():
		return ruledOut
	case j.isOfTrait():
		return when(slices.Contains(d.Supertypes, j.Owner) || (d.Owner != j.Owner && len(d.Supertypes) == 0 && !rules.KeepsTypes && j.hierarchy.has(d.Owner)), sure)
	}
	// class A implements other.A
	inheritsItsName := d.Parent != nil && j.Parent != nil && slices.Contains(d.Parent.Supertypes, j.Owner) && !slices.Contains(j.Parent.Supertypes, j.Owner)
	isHeir := (d.Owner != j.Owner && j.hierarchy.has(d.Owner)) || inheritsItsName || slices.ContainsFunc(d.Supertypes, j.hierarchy.has)
	onlyEmbeds := rules.Structural && rules.KeepsTypes && !j.isOfInterface() // Go has no overriding.
	switch {
	case onlyEmbeds:
		return ruledOut
	case isHeir:
		return when(!j.mayIgnoreChange(d), sure)
	case rules.Structural && j.isOfInterface() && j.IsCallable():
		return j.ofLookalike(d)
	case j.hierarchy.isOpen && d.Owner != j.Owner && d.Parent != nil && j.lacksAncestors(value{typeName: d.Owner, declarations: []*usage.Declaration{d.Parent}}):
		return possible
	}
	return ruledOut
}

// mayIgnoreChange reports the override of an implementation, where the language lets it leave out a new parameter.
// The implementation itself is listed.
func (j *judge) mayIgnoreChange(d *usage.Declaration) bool {
	gainedParameters := len(j.selves) > 0 && j.selves[0].Arity.Most > j.Arity.Most
	if !gainedParameters || !j.File.Rules.Structural || j.File.Rules.KeepsTypes {
		return false
	}
	inherited := j.membersOf(value{typeName: d.Owner, isSuper: true}, d.Name)
	return len(inherited) > 0 && inherited[0].Body.Exists() && !j.is(inherited[0])
}

func (j *judge) isOfTrait() bool { return j.Parent != nil && j.Parent.Kind == "trait" }

// ofLookalike judges a method of a type that need not name the interfaces that it implements.
func (j *judge) ofLookalike(d *usage.Declaration) likelihood {
	switch {
	case !d.Body.Exists() || !d.IsCallable():
		return ruledOut
	case !j.File.Rules.KeepsTypes: // TypeScript lets it take fewer parameters.
		return when(d.Arity.Least <= j.Arity.Most && j.isNamedIn(d.File), possible)
	}
	return when(d.Arity == j.Arity && d.Type.LastToken().Text() == j.Type.LastToken().Text() || (d.Arity == j.Arity && j.Parent.Node.Child("type_parameters").Exists()), probable)
}
