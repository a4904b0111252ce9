package references

import (
	"cmp"
	"maps"
	"slices"

	"github.com/siftdiff/siftdiff/internal/usage"
	"github.com/siftdiff/siftdiff/model"
)

// A use is a line, with how likely it is to be one.
type use struct {
	file       *usage.File
	offset     int
	line       int
	likelihood likelihood
	// misfits says that it is a call whose arguments no longer fit.
	misfits bool
	// order is the place of its file among the candidates.
	order int
}

// An inquiry is the search for the uses of one change.
type inquiry struct {
	*change
	uses []use
	// isJudged has the paths of the files that uses covers.
	isJudged map[string]bool
	// missing names the types that would settle its doubts.
	missing []string
}

// wordsOf lists what to search for. A declaration that only its own file sees needs no search.
func wordsOf(changes []*change) (wanted []string) {
	for _, next := range changes {
		if next.Visibility != usage.FileOnly {
			wanted = append(wanted, next.words()...)
			wanted = append(wanted, slices.DeleteFunc(slices.Clone(next.owners), func(owner string) bool { return owner == "" || owner == usage.Anonymous })...)
		}
	}
	return wanted
}

// words are those of which a file must have one to use the target. A default export is imported under any name.
func (t *target) words() []string {
	if t.IsDefault {
		return []string{t.Name, moduleName(t.File)}
	}
	return []string{t.Name}
}

func (c *corpus) references(changes []*change) []model.Reference {
	inquiries := make([]*inquiry, len(changes))
	for i, next := range changes {
		inquiries[i] = &inquiry{change: next}
	}
	start := c.parsed
	c.advance(inquiries, start+firstBudget)
	open := slices.DeleteFunc(slices.Clone(inquiries), func(q *inquiry) bool { return len(q.uses) >= model.MaxUses })
	c.advance(open, start+usesBudget)
	c.widen(open, start+usesBudget)

	slices.SortStableFunc(inquiries, func(a, b *inquiry) int { return cmp.Or(falseFirst(a.isInTest, b.isInTest), b.weight()-a.weight()) })
	found := []model.Reference{}
	for _, q := range inquiries {
		if reference := c.conclude(q); len(reference.Uses) > 0 {
			found = append(found, reference)
		}
	}
	return found
}

// advance parses the files that the inquiries need, one for each in turn, and judges them.
func (c *corpus) advance(inquiries []*inquiry, limit int) {
	queues := make([][]string, len(inquiries))
	for i, q := range inquiries {
		candidates, namesOwner := c.candidatesOf(&q.target), c.filesThatNameOwner(&q.target)
		// Where a member has a name such as "get", a file that does not name its owner is not worth its parse.
		isCommon := q.Owner != "" && len(candidates) > maxFilesOfAMember
		for turn, hit := range candidates {
			if !hit.isTemplateOf(q.File.Rules) && (!isCommon || turn == 0 || namesOwner[hit.path]) {
				queues[i] = append(queues[i], hit.path)
			}
		}
		// Subtypes matter only to a member that another file may use.
		if q.Owner != "" && len(queues[i]) > 1 {
			for _, name := range c.hierarchyOf(&q.target).names {
				queues[i] = append(queues[i], c.unparsedHeirs(name, &q.target)...)
			}
		}
		for _, name := range q.missing {
			queues[i] = append(queues[i], c.unparsedDeclarers(name, &q.target)...)
		}
	}
	before := len(c.files)
	for turn, hasMore := 0, true; hasMore; turn++ {
		hasMore = false
		for _, queue := range queues {
			if turn < len(queue) && c.parsed < limit && c.ctx.Err() == nil {
				c.file(queue[turn])
				hasMore = true
			}
		}
	}
	for _, q := range inquiries {
		if isStale := len(c.files) > before || len(q.missing) > 0; q.isJudged == nil || (isStale && !c.isSpent()) {
			c.judgeAll(q)
		}
	}
}

// widen searches once more, down from the owner and up from the types in doubt, where a verdict hangs on that.
func (c *corpus) widen(inquiries []*inquiry, limit int) {
	var names []string
	inquiries = slices.DeleteFunc(slices.Clone(inquiries), func(q *inquiry) bool { return len(q.missing) == 0 })
	for _, q := range inquiries {
		names = slices.Concat(names, c.hierarchyOf(q.changedPart()).names, q.missing)
	}
	if len(names) == 0 || c.parsed >= limit {
		return
	}
	if err := c.search(names[:min(len(names), maxChanges)]); err != nil {
		c.report("the search failed in part: " + err.Error())
	}
	c.advance(inquiries, limit)
}

// changedPart is the constructor of a type of which that changed, and else the target itself.
func (t *target) changedPart() *target { return cmp.Or(t.constructor, t) }

// candidatesOf lists the files that may use a target, its own first, then those that name its owner, then the nearest.
func (c *corpus) candidatesOf(t *target) []*hit {
	// Its own file is not always searched, so it is taken to have the name.
	own := &hit{candidate: newCandidate(t.path)}
	if c.files[t.path] != nil {
		own.lines = 1
	}
	found, seen := []*hit{own}, map[string]bool{t.path: true}
	wanted := t.words()
	for _, heir := range c.heirsOfConstructor(t) {
		wanted = append(wanted, heir.Name)
	}
	for _, word := range wanted {
		for _, hit := range c.hits[word] {
			if !seen[hit.path] && hit.mayUse(t.Declaration) {
				found, seen[hit.path] = append(found, hit), true
			}
		}
	}
	namesOwner := c.filesThatNameOwner(t)
	// A static member is reached through its type's name, or an alias.
	hasOneName := t.Owner != "" && t.Parent != nil && t.Parent.Kind != "trait" && !t.Parent.IsDefault && !c.hierarchyOf(t).isOpen
	if t.IsStatic && hasOneName {
		found = slices.DeleteFunc(found, func(h *hit) bool { return h != own && !namesOwner[h.path] })
	}
	return append(found[:1], nearestFirst(found[1:], t.path, namesOwner)...)
}

const maxFilesOfAMember = 500

func (c *corpus) filesThatNameOwner(t *target) map[string]bool {
	paths := map[string]bool{}
	if t.Owner != "" {
		for _, name := range c.hierarchyOf(t).names {
			for _, hit := range c.hits[name] {
				paths[hit.path] = true
			}
		}
	}
	return paths
}

func (c *corpus) judgeAll(q *inquiry) {
	judges := []*judge{c.newJudge(&q.target)}
	for _, heir := range c.heirsOfConstructor(&q.target) {
		inherited := newTarget(heir, heir.File.Path, heir)
		inherited.constructor = q.constructor
		judges = append(judges, c.newJudge(&inherited))
		if !c.wasSearched(heir.Name) {
			judges[0].missing[heir.Name] = true
		}
	}
	q.uses, q.isJudged = nil, map[string]bool{}
	for order, hit := range c.candidatesOf(&q.target) {
		file := c.files[hit.path]
		if file == nil || c.isSpent() {
			continue
		}
		best := map[int]use{}
		for _, j := range judges {
			j.forEachUse(file, func(m usage.Mention, verdict likelihood) {
				if line := file.LineOf(m.Offset); verdict > best[line].likelihood && !c.isChanged(file.Path, line) && !j.wasUpdated(m) {
					best[line] = use{file: file, offset: m.Offset, line: line, likelihood: verdict, misfits: j.misfits(m), order: order}
				}
			})
		}
		if q.isJudged[hit.path] = !c.isSpent(); q.isJudged[hit.path] {
			q.uses = slices.AppendSeq(q.uses, maps.Values(best))
		}
	}
	q.missing = slices.Sorted(maps.Keys(judges[0].missing))
}

func (j *judge) forEachUse(file *usage.File, visit func(usage.Mention, likelihood)) {
	for m := range file.Mentions(j.Name) {
		if !j.affords(m) {
			return
		}
		visit(m, j.likelihoodOf(m))
	}
	for _, alias := range file.Aliases(j.Name, usage.Default) {
		if alias.As == j.Name || (alias.Name == usage.Default && !j.IsDefault) {
			continue
		}
		for m := range file.Mentions(alias.As) {
			if !j.affords(m) {
				return
			}
			// Once the name is gone, it is the import that breaks.
			if m.Role == usage.Imported || (j.keepsName && (m.Role == usage.Bare || m.Role == usage.Shorthand)) {
				visit(m, j.likelihoodOf(m))
			}
		}
	}
	if j.constructor != nil {
		j.forEachDelegation(file, visit)
	}
}

func (j *judge) misfits(m usage.Mention) bool {
	changed := j.changedPart()
	return len(changed.selves) > 0 && !changed.selves[0].Arity.Takes(m)
}

// wasUpdated reports a call over several lines whose arguments were changed to fit.
func (j *judge) wasUpdated(m usage.Mention) bool {
	changed := j.changedPart()
	if len(changed.selves) == 0 || changed.Arity.Takes(m) || j.misfits(m) {
		return false
	}
	return j.changed[m.File.Path] != nil
}
