package references

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/usage"
)

// maxRelatives bounds a walk up or down a hierarchy.
const maxRelatives = 256

// A hierarchy is the types that have the members of one, by name.
type hierarchy struct {
	// names start with its own.
	names []string
	// isOpen says that there may be more.
	isOpen bool
}

func (h hierarchy) has(name string) bool { return slices.Contains(h.names, name) }

func (c *corpus) hierarchyOf(t *target) hierarchy {
	c = c.seenFrom(t.File)
	h := hierarchy{names: slices.Clone(t.owners)}
	if t.Visibility == usage.FileOnly || t.Owner == usage.Anonymous {
		return h
	}
	for i := 0; i < len(h.names) && i < maxRelatives; i++ {
		h.isOpen = h.isOpen || !c.wasSearched(h.names[i]) || len(c.unparsedHeirs(h.names[i], t)) > 0
		for _, heir := range c.heirs[h.names[i]] {
			isType := heir.IsType() || heir.IsData()
			if isType && !h.has(heir.Name) && !c.inheritsANamesake(heir, h.names[i]) {
				h.names, h.isOpen = append(h.names, heir.Name), h.isOpen || heir.IsBlanket
			}
		}
	}
	h.isOpen = h.isOpen || len(h.names) > maxRelatives
	return h
}

// inheritsANamesake reports a type that imports its supertype from outside the repository.
func (c *corpus) inheritsANamesake(heir *usage.Declaration, supertype string) bool {
	return c.lookUp(heir.File, heir.Node, supertype).isForeign()
}

// unparsedHeirs lists the files that seem to declare a subtype.
func (c *corpus) unparsedHeirs(name string, t *target) []string {
	return c.unparsed(name, t, func(h *hit) bool { return h.mayInherit })
}

// unparsedDeclarers lists the files that seem to declare a type.
func (c *corpus) unparsedDeclarers(name string, t *target) []string {
	return c.unparsed(name, t, func(h *hit) bool { return h.mayDeclareType })
}

func (c *corpus) unparsed(name string, t *target, isWanted func(*hit) bool) (paths []string) {
	for _, hit := range c.hits[name] {
		if _, tried := c.files[hit.path]; !tried && isWanted(hit) && hit.family == t.File.Rules.Family && !hit.isVendored {
			paths = append(paths, hit.path)
		}
	}
	return paths
}

// ancestorsOf lists a type's name and those of its known supertypes, nearest first.
func (c *corpus) ancestorsOf(v value) []string {
	names := []string{v.typeName}
	for i := 0; i < len(names) && i < maxRelatives; i++ {
		for _, d := range c.named[names[i]] {
			isNamesake := i == 0 && d.IsNamed() && len(v.declarations) > 0 && !slices.Contains(v.declarations, d)
			if !d.IsType() || isNamesake || d.Redefines {
				continue
			}
			for _, supertype := range d.Supertypes {
				if !slices.Contains(names, supertype) {
					names = append(names, supertype)
				}
			}
		}
	}
	return names
}

// membersOf finds the members of a name in a type or, failing that, in the nearest supertype that has any.
func (c *corpus) membersOf(v value, name string) (members []*usage.Declaration) {
	if v.isForeign || len(c.named[name]) == 0 {
		return nil
	}
	for i, owner := range c.ancestorsOf(v) {
		for _, d := range c.named[name] {
			if d.Owner == owner && (i > 0 || (!v.isSuper && mayBelongTo(d, v))) {
				members = append(members, d)
			}
		}
		if len(members) > 0 {
			break
		}
	}
	return members
}

// mayBelongTo is false where a value's type has the name of a member's owner, but is known to be another.
func mayBelongTo(member *usage.Declaration, v value) bool {
	if len(v.declarations) == 0 {
		isAtHome := func(m usage.Module) bool {
			return m.Is(member.File) || m.Covers(member.File) || (!m.Foreign && member.File.Rules.Reach != usage.InPackage)
		}
		return (len(v.modules) == 0 && !v.isForeign) || slices.ContainsFunc(v.modules, isAtHome)
	}
	return slices.ContainsFunc(v.declarations, func(d *usage.Declaration) bool {
		// C#'s partial classes, Ruby's reopened ones and Rust's "impl" may stand in any file.
		declaresOwner := slices.ContainsFunc(member.File.Named(member.Owner), func(owner *usage.Declaration) bool { return owner.IsType() && owner.IsNamed() })
		switch reach := member.File.Rules.Reach; {
		case d.File.Path == member.File.Path:
			return member.Parent == nil || !member.Parent.IsNamed() || member.Parent.Owner == d.Owner
		case reach == usage.Everywhere:
			return true
		case reach == usage.InPackage:
			return !declaresOwner && d.File.SharesHome(member.File)
		}
		return !declaresOwner
	})
}
