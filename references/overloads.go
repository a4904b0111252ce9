package references

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/usage"
)

// amongOverloads judges a use on a type that had the target, and may have other members of its name.
func (j *judge) amongOverloads(m usage.Mention, receiver value) likelihood {
	overloads, members := m.File.Rules.Overloads, j.membersOf(receiver, m.Name)
	rivals := slices.DeleteFunc(slices.Clone(members), func(d *usage.Declaration) bool { return !j.isRival(d, m) })
	fitsBetter := func(d *usage.Declaration) bool { return j.exactArguments(d, m) > j.exactArguments(j.Declaration, m) }
	switch {
	case overloads && (!j.takes(m) || slices.ContainsFunc(rivals, fitsBetter)):
		return ruledOut
	case len(rivals) == 0 && receiver.isSuper:
		return direct
	case len(rivals) == 0:
		return sure
	}
	rival := rivals[0]
	if isOverride := rival.Owner != j.Owner && j.hierarchy.has(rival.Owner) && rival.Arity == j.Arity; isOverride {
		return ruledOut // That is listed itself.
	}
	mayBeOfANamesake := len(receiver.declarations) == 0 && rival.Owner == j.Owner && rival.File.Path != j.path
	return when(overloads || mayBeOfANamesake || slices.ContainsFunc(members, j.is) || !rival.Body.Exists(), possible)
}

// isRival reports an unchanged member that a mention may name in place of the target.
func (j *judge) isRival(d *usage.Declaration, m usage.Mention) bool {
	isTraits := len(d.Supertypes) > 0 && j.hierarchy.has(d.Supertypes[0]) // "impl A for B" gives B no method of its own.
	isOtherSort := m.File.Rules.SeparateCalls && d.IsCallable() != j.IsCallable()
	isOnlyPromised := !j.hierarchy.has(d.Owner) && !d.Body.Exists() && j.Body.Exists() && j.IsCallable() // by an interface of the owner
	if j.is(d) || d.IsImplied || isTraits || isOtherSort || isOnlyPromised {
		return false
	}
	return takes(d, m) && !j.isChanged(d.File.Path, d.Line())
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
