package references

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/usage"
)

// ofImplementation judges another declaration of the target's name.
func (j *judge) ofImplementation(d *usage.Declaration) likelihood {
	switch {
	case j.isOtherHalf(d):
		return probable
	case !j.mayBeImplementedBy(d):
		return ruledOut
	case j.isOfTrait():
		return when(slices.Contains(d.Supertypes, j.Owner), sure)
	case j.isOfHeir(d):
		return when(!j.mayIgnoreChange(d), sure)
	case j.File.Rules.Structural && j.isOfInterface() && j.IsCallable():
		return j.ofLookalike(d)
	case !j.hierarchy.isOpen || d.Owner == j.Owner || d.Parent == nil:
		return ruledOut
	}
	return when(j.lacksAncestors(value{typeName: d.Owner, declarations: []*usage.Declaration{d.Parent}}), possible)
}

// isOtherHalf reports the prototype of a definition, or the other way round. The two must agree.
func (j *judge) isOtherHalf(d *usage.Declaration) bool {
	return j.File.Rules.Prototypes && !j.is(d) && d.Owner == j.Owner && d.Body.Exists() != j.Body.Exists() && !j.IsType()
}

func (j *judge) mayBeImplementedBy(d *usage.Declaration) bool {
	rules := j.File.Rules
	isFinal := j.IsType() || j.Visibility == usage.FileOnly || (j.IsStatic && !j.isOfTrait()) || (rules.OnlyEmbeds && !j.isOfInterface())
	isOtherMember := (rules.Overloads && d.Arity != j.Arity) || (rules.SeparateCalls && d.IsCallable() != j.IsCallable())
	// Once the target is gone, its implementation is a method like any other, unless it says what it implements.
	isBoundToIt := d.Overrides || (d.Owner == usage.Anonymous && j.isOfInterface())
	return !j.is(d) && d.Owner != "" && !isFinal && !isOtherMember && (!j.isGone || isBoundToIt)
}

// isOfHeir reports a member of one of the owner's subtypes.
func (j *judge) isOfHeir(d *usage.Declaration) bool {
	if d.Owner == j.Owner && d.Parent != nil && j.Parent != nil { // class A implements other.A
		return slices.Contains(d.Parent.Supertypes, j.Owner) && !slices.Contains(j.Parent.Supertypes, j.Owner)
	}
	return (d.Owner != j.Owner && j.hierarchy.has(d.Owner)) || slices.ContainsFunc(d.Supertypes, j.hierarchy.has)
}

// mayIgnoreChange reports the override of an implementation, where the language lets it leave out a new parameter.
// The implementation itself is listed.
func (j *judge) mayIgnoreChange(d *usage.Declaration) bool {
	gainedParameters := len(j.selves) > 0 && j.selves[0].Arity.Most > j.Arity.Most
	if !gainedParameters || !j.File.Rules.ObjectLiterals {
		return false
	}
	inherited := j.membersOf(value{typeName: d.Owner, isSuper: true}, d.Name)
	return len(inherited) > 0 && inherited[0].Body.Exists() && !j.is(inherited[0])
}

// ofLookalike judges a method of a type that need not name the interfaces that it implements.
func (j *judge) ofLookalike(d *usage.Declaration) likelihood {
	switch {
	case !d.Body.Exists() || !d.IsCallable():
		return ruledOut
	case j.File.Rules.ObjectLiterals:
		return when(d.Arity.Least <= j.Arity.Most && j.isNamedIn(d.File), possible)
	}
	isGeneric := j.Parent.Node.Child("type_parameters").Exists()
	hasSameResult := d.Type.LastToken().Text() == j.Type.LastToken().Text()
	return when(d.Arity == j.Arity && (hasSameResult || isGeneric), probable)
}

func (j *judge) isOfInterface() bool {
	if j.Parent == nil {
		return false
	}
	isInObjectType := j.Parent.Kind == "type" && j.IsCallable() && !j.Body.Exists() // type A = { f(): void }
	return j.Parent.Kind == "interface" || isInObjectType
}

func (j *judge) isOfTrait() bool {
	return j.File.Rules.ImplementsApart && j.Parent != nil && j.Parent.Kind == "trait"
}

// leastForOverride is the lowest verdict that counts for a member that its type inherits as well,
// and which most uses therefore know by a declaration that has not changed.
func (j *judge) leastForOverride() likelihood {
	rules := j.File.Rules
	owner := value{typeName: j.Owner, isSuper: true}
	if j.Parent != nil && j.Parent.IsNamed() {
		owner.declarations = []*usage.Declaration{j.typeNow(j.Parent, j.path)}
	}
	inherited := slices.DeleteFunc(j.membersOf(owner, j.Name), func(d *usage.Declaration) bool {
		isOfSubtype := j.hierarchy.has(d.Owner) && d.Owner != j.Owner // Names alone can lead in a circle.
		return d.IsImplied || isOfSubtype || d.Visibility == usage.FileOnly || (rules.Overloads && d.Arity != j.Arity)
	})
	hasSupertypesStill := j.Parent != nil && slices.ContainsFunc(j.named[j.Owner], func(d *usage.Declaration) bool {
		return d.File.Path == j.path && slices.Equal(d.Supertypes, j.Parent.Supertypes)
	})
	isUniversal := slices.Contains(rules.UniversalMethods, j.Name) && !j.IsStatic
	inheritsABody := isUniversal || (len(inherited) > 0 && inherited[0].Body.Exists())
	// Of a library's supertype, it is not known whether it gives a body.
	isOnlyImplementation := !inheritsABody && j.Body.Exists() && !rules.ImplementsApart
	// Where the compiler checks overriding, a call goes by the inherited signature.
	isChecked := rules.KeepsTypes && !rules.OnlyEmbeds
	switch {
	case !j.Overrides && !isUniversal && len(inherited) == 0, isOnlyImplementation && !isChecked && len(inherited) > 0:
		return ruledOut
	case !hasSupertypesStill && !inheritsABody:
		return probable
	case isOnlyImplementation, len(j.selves) > 0 && (!isChecked || j.selves[0].Arity == j.Arity):
		return sure
	}
	return direct
}
