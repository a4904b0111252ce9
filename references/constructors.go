package references

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/usage"
)

// heirsOfConstructor lists the subtypes that are made with a changed constructor, since they have none of their own.
func (c *corpus) heirsOfConstructor(t *target) (heirs []*usage.Declaration) {
	if t.constructor == nil || t.File.Rules.Overloads {
		return nil
	}
	c = c.seenFrom(t.File)
	for _, heir := range c.heirs[t.Name] {
		hasOwn := slices.ContainsFunc(heir.File.Named(t.constructor.Name), func(d *usage.Declaration) bool { return d.Parent == heir })
		if heir.Kind == "class" && heir.Name != t.Name && !hasOwn && c.inherits(heir, t) {
			heirs = append(heirs, heir)
		}
	}
	return heirs
}

// inherits reports whether a type names the target as a supertype, and not just a namesake.
func (c *corpus) inherits(heir *usage.Declaration, t *target) bool {
	found := c.lookUp(heir.File, heir.Node, t.Name)
	isAnother := found.isForeign() || (len(found.declarations) > 0 && !slices.ContainsFunc(found.declarations, t.is))
	return slices.Contains(heir.Supertypes, t.Name) && !isAnother
}

// forEachDelegation finds "super(a)", "super().__init__(a)" and "this(a)", which call a constructor without its type's name.
func (j *judge) forEachDelegation(file *usage.File, visit func(usage.Mention, likelihood)) {
	names := []string{"super", "base", "this"}
	if j.constructor.Name != j.Name {
		names = append(names, j.constructor.Name)
	}
	for _, name := range names {
		for m := range file.Mentions(name) {
			around := file.Around(m.At)
			if around == nil || around.Kind != "constructor" || around.Parent == nil || !m.Arguments.Exists() {
				continue
			}
			isReceiver := m.Arguments.TokenAfter().Text() == "." // super().f()
			isOurs := j.inherits(around.Parent, j.target)
			if name == "this" {
				isOurs = j.is(around.Parent)
			}
			visit(m, when(isOurs && !isReceiver && (!file.Rules.Overloads || j.constructor.takes(m)), sure))
		}
	}
}
