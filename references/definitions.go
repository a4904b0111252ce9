package references

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/usage"
	"github.com/siftdiff/siftdiff/internal/words"
	"github.com/siftdiff/siftdiff/model"
)

const (
	maxCalledNames = 300
	// maxFilesOfAName bounds the files that are parsed to find one function.
	maxFilesOfAName = 4
	// maxCallsOfAName bounds the calls in one file that are resolved.
	maxCallsOfAName = 4

	tooMuchAdded = "too much was added to look up every function that it calls"
)

// newCalls lists the calls on added lines of what no removed line of that file has, unless it is known to be a library's.
func (c *corpus) newCalls(diff *model.Diff) (calls []usage.Mention) {
	limit, names := c.parsed+definitionsBudget, map[string]bool{}
	for _, changed := range testsLast(diff) {
		if !hasCode(changed) || changed.Label != "" || !addsACall(changed) {
			continue
		}
		if c.parsed > limit || len(names) >= maxCalledNames {
			c.report(tooMuchAdded)
			break
		}
		for _, call := range c.newCallsOf(changed) {
			calls, names[call.Name] = append(calls, call), true
		}
	}
	return calls
}

func addsACall(file *model.File) bool {
	return slices.ContainsFunc(file.Hunks, func(hunk model.Hunk) bool {
		return slices.ContainsFunc(hunk.Lines, func(line model.Line) bool { return isNewCode(&line) && strings.Contains(line.Text, "(") })
	})
}

func isNewCode(line *model.Line) bool {
	return line.Type == model.LineAdded && line.Significant && line.Kind != model.KindMoved
}

func (c *corpus) newCallsOf(changed *model.File) (calls []usage.Mention) {
	file := c.file(changed.NewPath)
	if file == nil {
		return nil
	}
	var added []int
	seen := map[string]int{}
	for _, hunk := range changed.Hunks {
		for i := range hunk.Lines {
			switch line := &hunk.Lines[i]; {
			case isNewCode(line) && line.NewNo <= int(file.Text.Lines()):
				added = append(added, line.NewNo)
			case line.Type == model.LineRemoved:
				for before := range strings.SplitSeq(line.Text, "(") {
					seen[lastWord(before)] = maxCallsOfAName
				}
			}
		}
	}
	for _, number := range added {
		line := lineno.Parsed(number - 1)
		for call := range file.Calls(file.Text.LineStart(line), file.Text.LineStart(line+1)) {
			if seen[call.Name] < maxCallsOfAName && c.seenFrom(file).mayBeOurs(call) {
				calls = append(calls, call)
				seen[call.Name]++
			}
		}
	}
	return calls
}

func (c *corpus) mayBeOurs(call usage.Mention) bool {
	if call.Role == usage.Member {
		return !c.evaluate(call.File, call.Receiver(), 0).isStandard()
	}
	found := c.lookUp(call.File, call.At, call.Name)
	isBuiltin := slices.Contains(call.File.Rules.Builtins, call.Name) || (call.File.Rules.Reach == usage.ByImport && len(found.leads) == 0)
	return found.isBound || !isBuiltin
}

// isStandard reports a value that is foreign beyond doubt. A module that only seems so may be another package of the repository.
func (v value) isStandard() bool {
	return v.isForeign && (len(v.modules) == 0 || slices.ContainsFunc(v.modules, isStandard))
}

// namesOf lists what to search for: the names that the calling files do not declare themselves.
func namesOf(calls []usage.Mention) (names []string) {
	for _, call := range calls {
		if call.Role == usage.Member || len(call.File.Named(call.Name)) == 0 {
			names = append(names, declaredName(call))
		}
	}
	return names
}

// declaredName looks through "import a as b".
func declaredName(call usage.Mention) string {
	if imports := call.File.Imports(call.Name); call.Role == usage.Bare && len(imports) > 0 && imports[0].Name != usage.Default {
		return cmp.Or(imports[0].Name, call.Name)
	}
	return call.Name
}

func (c *corpus) definitions(calls []usage.Mention) []model.Definition {
	limit := c.parsed + definitionsBudget
	for _, call := range calls {
		for _, file := range c.filesThatMayDeclare(call) {
			if _, tried := c.files[file]; !tried && c.parsed > limit {
				c.report(tooMuchAdded)
				break
			}
			c.file(file)
		}
	}
	var found []*usage.Declaration
	for _, call := range calls {
		for _, d := range c.seenFrom(call.File).calledBy(call) {
			// The diff shows a new signature itself.
			if !slices.Contains(found, d) && !c.isChanged(d.File.Path, d.Line()) {
				found = append(found, d)
			}
		}
	}
	// A signature without parameters tells least.
	slices.SortStableFunc(found, func(a, b *usage.Declaration) int {
		return falseFirst(a.Parameters.Text() == "()", b.Parameters.Text() == "()")
	})
	definitions := []model.Definition{}
	for _, d := range found {
		definitions = append(definitions, definitionOf(d))
	}
	return definitions
}

// filesThatMayDeclare puts first the files whose names the caller's has, as in an import.
func (c *corpus) filesThatMayDeclare(call usage.Mention) (paths []string) {
	hits := slices.DeleteFunc(slices.Clone(c.hits[declaredName(call)]), func(h *hit) bool {
		return !h.mayDeclare || h.isVendored || h.family != call.File.Rules.Family
	})
	hits = nearestFirst(hits, call.File.Path, nil)
	const maxFilesWeighed = 200
	var named, others []string
	for _, h := range hits[:min(len(hits), maxFilesWeighed)] {
		if words.Has(call.File.Text.Source, stemOf(h.path)) {
			named = append(named, h.path)
		} else {
			others = append(others, h.path)
		}
	}
	paths = slices.Concat(named, others)
	return paths[:min(len(paths), maxFilesOfAName)]
}

func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem
}

// calledBy lists the functions that a call surely names or, for a name as telling as "parseInvoice", the only one that it can.
func (c *corpus) calledBy(call usage.Mention) (found []*usage.Declaration) {
	name := declaredName(call)
	best := possible
	for _, d := range c.named[name] {
		if !c.affords(call) {
			c.report(tooMuchAdded)
			return nil
		}
		if !d.IsNamed() || d.IsData() || d.Kind == "constructor" || d.IsLocal || (d.IsGlobal && d.Kind == "macro" && d.File != call.File) {
			continue
		}
		t := newTarget(d, d.File.Path, d)
		switch verdict := c.newJudge(&t).likelihoodOf(call); {
		case verdict > best:
			best, found = verdict, []*usage.Declaration{d}
		case verdict == best:
			found = append(found, d)
		}
	}
	if best < sure && !c.isTelling(call, found, best) {
		return nil
	}
	var functions []*usage.Declaration
	for _, d := range found {
		functions = append(functions, functionsOf(d, call)...)
	}
	return functions[:min(len(functions), maxFilesOfAName)]
}

func (c *corpus) isTelling(call usage.Mention, found []*usage.Declaration, verdict likelihood) bool {
	if len(found) != 1 || found[0].Overrides || (newCandidate(found[0].File.Path).isTest && found[0].File != call.File) {
		return false
	}
	if found[0].Owner == "" {
		// Lua's pay.refund() is in pay.lua.
		receiver := call.Receiver()
		return verdict == probable || (len(receiver) == 1 && strings.EqualFold(receiver[0].Name, stemOf(found[0].File.Path)))
	}
	isOnlyOne := !slices.ContainsFunc(c.hits[call.Name], func(h *hit) bool { return h.mayDeclare && h.family != "" && c.files[h.path] == nil })
	return hasSeveralWords(call.Name) && isOnlyOne && c.evaluate(call.File, call.Receiver(), 0).typeName == ""
}

// functionsOf gives a function itself, and for a type the constructors that fit a call.
func functionsOf(d *usage.Declaration, call usage.Mention) (functions []*usage.Declaration) {
	if d.IsCallable() || d.Parameters.Exists() {
		return []*usage.Declaration{d}
	}
	for _, member := range d.File.Declarations {
		if member.Parent == d && member.Kind == "constructor" && (!d.File.Rules.Overloads || takes(member, call)) {
			functions = append(functions, member)
		}
	}
	return functions
}

// definitionOf gives the line of the name as it is, and joins to it the further lines of the signature.
func definitionOf(d *usage.Declaration) model.Definition {
	definition := model.Definition{Symbol: d.Name, Path: d.File.Path, Line: d.Line()}
	if d.Owner != "" && d.Owner != usage.Anonymous {
		definition.Symbol = d.Owner + "." + d.Name
	}
	text, tokens := &d.File.Text, d.Signature()
	first := text.LineOf(d.NameAt.Start())
	if len(tokens) == 0 || text.LineOf(tokens[len(tokens)-1].Start()) == first {
		definition.Text = clipAround(text.Line(first), 0)
		return definition
	}
	signature := text.Source[text.LineStart(first):d.NameAt.End()]
	for i, token := range tokens {
		if token.Start() <= d.NameAt.Start() || isLastComma(token) || len(signature) > maxTextBytes {
			continue
		}
		if previous := tokens[i-1]; previous.End() < token.Start() && previous.Text() != "(" && token.Text() != ")" {
			signature += " "
		}
		signature += strings.Join(strings.Fields(token.Text()), " ")
	}
	definition.Text = clipAround(signature, maxTextBytes/4)
	return definition
}
