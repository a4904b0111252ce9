package history

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
)

// Merges is the number of merges in the made history. Each is clean, and its two sides edit the same files.
const Merges = 6

const (
	commitsPerSide = 2
	filesPerCommit = 4
	// With as many functions a file is long enough to be parsed in excerpts.
	functionsPerFile = 12
)

// Make writes a bare repository with a seeded history into dir. Its commits edit, reformat,
// comment, add, delete and rename files in several languages, and change modes and a binary.
//
// Comments hold no digit and every change to code changes a number, so two versions of a
// file are the same program exactly if they have the same digits.
func Make(ctx context.Context, dir string) error {
	m := maker{random: rand.New(rand.NewPCG(1, 2))}
	m.writeHistory()
	create := exec.CommandContext(ctx, "git", "init", "--quiet", "--bare", "--template=", "--initial-branch=main", dir)
	fill := exec.CommandContext(ctx, "git", "-C", dir, "fast-import", "--quiet")
	fill.Stdin = &m.stream
	for _, command := range []*exec.Cmd{create, fill} {
		if out, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w: %s", command, err, out)
		}
	}
	return nil
}

// A maker writes the input of git fast-import.
type maker struct {
	stream bytes.Buffer
	random *rand.Rand
	// serial is the last number that was given to a commit, file, function, statement or value.
	serial int
}

// A tip is the latest commit of a branch.
type tip struct {
	branch string
	mark   int
	files  tree
}

// A change can be made on any branch, which is how a merge gets its tree.
type change func(tree) tree

func (m *maker) next() int {
	m.serial++
	return m.serial
}

func (m *maker) writeHistory() {
	files := tree{}
	var sources []int
	for i := range dialects {
		number := m.next()
		files[number], sources = m.newFile(&dialects[i], functionsPerFile), append(sources, number)
	}
	files = files.with(sources[2], func(f *file) { f.crlf = true })
	picture, draft := m.next(), m.next()
	files[picture], files[draft] = file{path: "logo.png", binary: "\x89PNG\x00"}, m.newFile(&dialects[0], 2)
	trunk := m.commit(tip{branch: "main"}, []change{func(tree) tree { return files }})

	for round := range Merges {
		m.random.Shuffle(len(sources), func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
		topic := tip{branch: fmt.Sprint("topic-", round), mark: trunk.mark, files: trunk.files}
		var topicChanges []change
		for i := range commitsPerSide {
			edited := sources[i*filesPerCommit:][:filesPerCommit]
			onTrunk, onTopic := m.edits(edited, upperHalf), m.edits(edited, lowerHalf)
			if i == 0 {
				onTrunk = append(onTrunk, m.rename(sources[round%len(sources)]), m.repaint(picture))
			} else {
				nextDraft := m.next()
				onTopic = append(onTopic, flipMode(sources[len(sources)-1]), remove(draft), add(nextDraft, m.newFile(&dialects[round+1], 2)))
				draft = nextDraft
			}
			trunk, topic = m.commit(trunk, onTrunk), m.commit(topic, onTopic)
			topicChanges = append(topicChanges, onTopic...)
		}
		trunk = m.commit(trunk, topicChanges, topic)
	}
}

func (m *maker) commit(parent tip, changes []change, merged ...tip) tip {
	child := tip{branch: parent.branch, mark: m.next(), files: parent.files}
	for _, apply := range changes {
		child.files = apply(child.files)
	}
	fmt.Fprintf(&m.stream, "commit refs/heads/%s\nmark :%d\ncommitter Test <test@example.com> %d +0000\ndata 0\n", child.branch, child.mark, 1_700_000_000+child.mark)
	if parent.mark != 0 {
		fmt.Fprintf(&m.stream, "from :%d\n", parent.mark)
	}
	for _, other := range merged {
		fmt.Fprintf(&m.stream, "merge :%d\n", other.mark)
	}
	m.stream.WriteString("deleteall\n")
	for _, number := range slices.Sorted(maps.Keys(child.files)) {
		f := child.files[number]
		content := f.content()
		fmt.Fprintf(&m.stream, "M %s inline %s\ndata %d\n%s\n", f.mode(), f.path, len(content), content)
	}
	return child
}

func (m *maker) newFile(d *dialect, functions int) file {
	f := file{path: fmt.Sprint("src/file", m.next(), d.extension), dialect: d}
	for range functions {
		f.functions = append(f.functions, m.newFunction())
	}
	return f
}

func (m *maker) newFunction() function {
	f := function{number: m.next(), comment: m.newComment()}
	for range 3 + m.random.IntN(3) {
		f.statements = append(f.statements, statement{m.next(), m.next()})
	}
	return f
}

func (m *maker) newComment() string {
	word := make([]byte, 8)
	for i := range word {
		word[i] = byte('a' + m.random.IntN(26))
	}
	return "Takes care of the " + string(word) + "."
}

// A half finds the nth function from one end of a file. The two sides of a merge keep to
// one half each, and so never conflict.
type half func(f *file, nth int) (index int)

func upperHalf(_ *file, nth int) int { return nth }
func lowerHalf(f *file, nth int) int { return len(f.functions) - 1 - nth }

// edits makes one or two edits in each of the files.
func (m *maker) edits(files []int, where half) (changes []change) {
	for _, number := range files {
		for range 1 + m.random.IntN(2) {
			edit, nth := m.edit(), m.random.IntN(functionsPerFile/2-1)
			changes = append(changes, func(t tree) tree {
				return t.with(number, func(f *file) { edit(f, where(f, nth)) })
			})
		}
	}
	return changes
}

// edit picks an edit to the function at an index.
func (m *maker) edit() func(f *file, index int) {
	fresh := m.newFunction()
	edits := []func(f *file, index int){
		func(f *file, i int) { f.functions[i].spread = !f.functions[i].spread },
		func(f *file, i int) { f.functions[i].comment = fresh.comment },
		func(f *file, i int) {
			f.functions[i].comment, f.functions[i].spread = fresh.comment, !f.functions[i].spread
		},
		func(f *file, i int) { f.functions = slices.Insert(f.functions, i, fresh) },
		func(f *file, i int) { // The first statement gets another value, and the whole function another layout.
			edited := &f.functions[i]
			first := statement{edited.statements[0].number, fresh.number}
			edited.statements, edited.spread = append([]statement{first}, edited.statements[1:]...), !edited.spread
		},
		func(f *file, i int) { // The first statement goes, and two come at the end.
			f.functions[i].statements = slices.Concat(f.functions[i].statements[1:], fresh.statements[:2])
		},
	}
	return edits[m.random.IntN(len(edits))]
}

func (m *maker) rename(number int) change {
	name := fmt.Sprint("moved here/fïle", m.next())
	return func(t tree) tree { return t.with(number, func(f *file) { f.path = name + f.dialect.extension }) }
}

func (m *maker) repaint(number int) change {
	pixels := fmt.Sprint("\x00", m.next())
	return func(t tree) tree { return t.with(number, func(f *file) { f.binary += pixels }) }
}

func flipMode(number int) change {
	return func(t tree) tree { return t.with(number, func(f *file) { f.executable = !f.executable }) }
}

func add(number int, added file) change {
	return func(t tree) tree { return t.with(number, func(f *file) { *f = added }) }
}

func remove(number int) change {
	return func(t tree) tree {
		t = maps.Clone(t)
		delete(t, number)
		return t
	}
}
