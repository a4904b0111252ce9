package references

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	_ "github.com/siftdiff/siftdiff/internal/lang/all" // fills the registry
	"github.com/siftdiff/siftdiff/internal/textenc"
	"github.com/siftdiff/siftdiff/internal/usage"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/source"
)

// Trees are kept until the end, so what may be parsed bounds memory as well as time.
const (
	changedFilesBudget = 2 << 20
	// Past firstBudget, files are parsed only for symbols that have too few uses to fill their lists.
	firstBudget       = 512 << 10
	usesBudget        = 3 << 20
	definitionsBudget = 1 << 20
	// costOfAFile stands for reading one and starting a parser.
	costOfAFile   = 2 << 10
	maxParseBytes = 1 << 20
)

// judgingBudget bounds the work on parsed files, which many namesakes or a long line make quadratic.
// Its unit is about a microsecond.
const judgingBudget = 3_000_000

// A corpus is what has been learnt of the new tree, as seen from one family of languages.
type corpus struct {
	*shared
	// index is nil until [corpus.seenFrom] has chosen the family.
	*index
}

// shared is what does not depend on the family.
type shared struct {
	ctx  context.Context
	tree source.Tree
	// changed has the diff's files by their new paths.
	changed map[string]*model.File
	// added has the symbols that the diff adds, by the last part of their names.
	added map[string][]model.SymbolLink
	// hits has an entry for each word that was searched for.
	hits map[string][]*hit
	// files holds nil for one that could not be parsed.
	files     map[string]*usage.File
	manifests map[string]*string
	indexes   map[string]*index
	// parsed and judged are what has been spent of the budgets.
	parsed, judged int
	// gaps say why the result is incomplete.
	gaps []string
}

// An index covers the parsed files of one family.
type index struct {
	// named has the declarations by name, and heirs by each of their supertypes.
	named, heirs map[string][]*usage.Declaration
	// importers has the files by the names that they import.
	importers map[string][]*usage.File
}

func (c *corpus) seenFrom(file *usage.File) *corpus {
	family := file.Rules.Family
	if c.indexes[family] == nil {
		c.indexes[family] = &index{map[string][]*usage.Declaration{}, map[string][]*usage.Declaration{}, map[string][]*usage.File{}}
	}
	return &corpus{c.shared, c.indexes[family]}
}

func newCorpus(ctx context.Context, tree source.Tree, diff *model.Diff) *corpus {
	c := &corpus{shared: &shared{
		ctx: ctx, tree: tree, changed: map[string]*model.File{}, added: map[string][]model.SymbolLink{}, hits: map[string][]*hit{},
		files: map[string]*usage.File{}, manifests: map[string]*string{}, indexes: map[string]*index{},
	}}
	for i := range diff.Files {
		file := &diff.Files[i]
		c.changed[file.NewPath] = file
		for _, symbol := range file.Symbols {
			if name := lastName(symbol.Name); symbol.Change == model.SymbolAdded && hasCode(file) {
				c.added[name] = append(c.added[name], model.SymbolLink{Path: file.NewPath, Name: symbol.Name})
			}
		}
	}
	return c
}

// report says once why the result is incomplete.
func (c *corpus) report(gap string) {
	const maxGaps = 4
	if len(c.gaps) < maxGaps && !slices.Contains(c.gaps, gap) {
		c.gaps = append(c.gaps, gap)
	}
}

// affords charges for judging a mention, and is false once the budget is spent.
func (c *corpus) affords(m usage.Mention) bool {
	line := m.File.Text.Line(m.File.Text.LineOf(m.Offset))
	c.judged += 10 + len(c.named[m.Name])/4 + len(c.importers[m.Name])/4 + len(line)/100
	return !c.isSpent()
}

func (c *corpus) isSpent() bool { return c.judged > judgingBudget || c.ctx.Err() != nil }

// read gives a file's lines with their endings.
func (c *corpus) read(path string) (lines []string, found bool) {
	data, err := c.tree.Read(c.ctx, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.report(path + " could not be read: " + err.Error())
	}
	return linediff.Split(textenc.Decode(data).Content), err == nil
}

func (c *corpus) manifest(path string) (content string, found bool) {
	known, asked := c.manifests[path]
	if !asked {
		if data, err := c.tree.Read(c.ctx, path); err == nil {
			known = new(string(data))
		}
		c.manifests[path] = known
	}
	if known == nil {
		return "", false
	}
	return *known, true
}

// file parses a file of the new tree, once. It is nil if that cannot be done.
func (c *corpus) file(path string) *usage.File {
	file, tried := c.files[path]
	if tried {
		return file
	}
	if lines, found := c.read(path); found {
		file = c.parse(path, lines)
	}
	if c.files[path] = file; file == nil {
		return nil
	}
	c = c.seenFrom(file)
	for _, d := range file.Declarations {
		c.named[d.Name] = append(c.named[d.Name], d)
		if d.IsDefault {
			c.named[usage.Default] = append(c.named[usage.Default], d)
		}
		for _, supertype := range d.Supertypes {
			c.heirs[supertype] = append(c.heirs[supertype], d)
		}
	}
	for _, name := range file.ImportedNames() {
		c.importers[name] = append(c.importers[name], file)
	}
	return file
}

func (c *corpus) parse(path string, lines []string) *usage.File {
	c.parsed += costOfAFile
	name := lang.Detect(path, strings.Join(lines[:min(1, len(lines))], ""))
	if changed := c.changed[path]; changed != nil && changed.Language != "" {
		name = changed.Language
	}
	language, rules := lang.Named(name), lang.UsesOf(name)
	if language == nil || rules.IsData {
		return nil
	}
	file := &usage.File{Path: path, Rules: rules, Text: language.Prepare(lines), Project: c.manifest}
	c.parsed += min(len(file.Text.Source), maxParseBytes)
	if language.Inspect(c.ctx, path, file.Text.Source, model.Limits{MaxParseBytes: maxParseBytes}.WithDefaults(), file.Index) != nil {
		return nil
	}
	return file
}

// oldFile parses the old side of a changed file, which it gets by undoing the hunks.
func (c *corpus) oldFile(changed *model.File) *usage.File {
	var newLines, lines []string
	if changed.NewPath != "" {
		newLines, _ = c.read(changed.NewPath)
	}
	next := 0
	for _, hunk := range changed.Hunks {
		start := hunk.NewStart - min(hunk.NewLines, 1)
		if start < next || start+hunk.NewLines > len(newLines) {
			return nil // The file is no longer what was compared.
		}
		lines, next = append(lines, newLines[next:start]...), start+hunk.NewLines
		for i := range hunk.Lines {
			if line := &hunk.Lines[i]; line.Type != model.LineAdded {
				lines = append(lines, line.Text+"\n")
			}
		}
	}
	return c.parse(changed.OldPath, append(lines, newLines[next:]...))
}

// isChanged reports a line of the new tree that the diff shows as a significant one.
func (c *corpus) isChanged(path string, line int) bool {
	file := c.changed[path]
	if file == nil {
		return false
	}
	at, _ := slices.BinarySearchFunc(file.Ranges, line, func(r model.Range, line int) int { return r.End - line })
	return at < len(file.Ranges) && file.Ranges[at].Start <= line
}
