package source

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/fnv"
	"maps"
	"path"
	"slices"

	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/model"
)

// A candidate is an added or deleted file that may be one end of a rename.
type candidate struct {
	name   string
	isLink bool
	read   func() ([]byte, error)

	// identity is zero for a file that could not be read. Loading its pair reports that.
	identity identity
	size     int
	chunks   []chunk // sorted by hash, and kept only while they are needed
	paired   bool
}

type identity struct {
	sum     [sha256.Size]byte
	symlink bool
}

// A chunk counts the bytes of a file that lie in pieces with one hash.
type chunk struct {
	hash  uint32
	bytes int32
}

func (c *candidate) identify() {
	if data, err := c.read(); err == nil {
		c.identity, c.size = identity{sha256.Sum256(data), c.isLink}, len(data)
	}
}

func (c *candidate) readChunks() {
	if data, err := c.read(); err == nil && !c.isLink {
		c.chunks = chunksOf(data)
	}
}

// chunksOf cuts data where git's similarity measure does: after each line, and
// every 64 bytes of a longer one. CRLF counts as LF.
func chunksOf(data []byte) []chunk {
	const maxPiece = 64
	counts, hash := map[uint32]int32{}, fnv.New32a()
	for line := range bytes.Lines(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) {
		for piece := range slices.Chunk(line, maxPiece) {
			hash.Reset()
			hash.Write(piece)
			counts[hash.Sum32()] += int32(len(piece))
		}
	}
	chunks := make([]chunk, 0, len(counts))
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		chunks = append(chunks, chunk{key, counts[key]})
	}
	return chunks
}

// similarity is the percentage of the larger file that both share, or 0 if their
// sizes alone keep it under threshold. Only equal files score 100.
func similarity(a, b *candidate, threshold int) int {
	larger := max(a.size, b.size, 1)
	if min(a.size, b.size)*100 < larger*threshold {
		return 0
	}
	shared := 0
	for left, right := a.chunks, b.chunks; len(left) > 0 && len(right) > 0; {
		switch {
		case left[0].hash < right[0].hash:
			left = left[1:]
		case left[0].hash > right[0].hash:
			right = right[1:]
		default:
			shared += int(min(left[0].bytes, right[0].bytes))
			left, right = left[1:], right[1:]
		}
	}
	return min(shared*100/larger, 99)
}

// pairUp makes renames of equal files, then of similar ones that kept their base name, then of the
// most similar ones. It leaves the rest deleted or added, as it does all for a threshold of 0.
func pairUp(deleted, added []candidate, threshold int) []model.Pair {
	var pairs []model.Pair
	rename := func(from, to *candidate, score int) {
		if !from.paired && !to.paired {
			from.paired, to.paired = true, true
			pairs = append(pairs, model.Pair{OldPath: from.name, NewPath: to.name, Status: model.StatusRenamed, Similarity: score})
		}
	}
	if threshold > 0 && len(deleted) > 0 && len(added) > 0 {
		for _, file := range slices.Concat(unpaired(deleted), unpaired(added)) {
			file.identify()
		}
		matchEqual(deleted, added, path.Base, rename)
		matchEqual(deleted, added, func(string) string { return "" }, rename)
		matchNamesakes(unpaired(deleted), unpaired(added), threshold, rename)
		matchSimilar(unpaired(deleted), unpaired(added), threshold, rename)
	}
	for i := range deleted {
		if !deleted[i].paired {
			pairs = append(pairs, model.Pair{OldPath: deleted[i].name, Status: model.StatusDeleted})
		}
	}
	for i := range added {
		if !added[i].paired {
			pairs = append(pairs, model.Pair{NewPath: added[i].name, Status: model.StatusAdded})
		}
	}
	return pairs
}

type renameFunc func(from, to *candidate, score int)

// matchEqual renames equal files whose names are in the same group.
func matchEqual(deleted, added []candidate, group func(name string) string, rename renameFunc) {
	type key struct {
		identity
		group string
	}
	waiting := map[key][]*candidate{}
	for i := range deleted {
		if from := &deleted[i]; !from.paired && from.identity != (identity{}) {
			k := key{from.identity, group(from.name)}
			waiting[k] = append(waiting[k], from)
		}
	}
	for i := range added {
		to := &added[i]
		if k := (key{to.identity, group(to.name)}); !to.paired && len(waiting[k]) > 0 {
			rename(waiting[k][0], to, 100)
			waiting[k] = waiting[k][1:]
		}
	}
}

func unpaired(files []candidate) (rest []*candidate) {
	for i := range files {
		if !files[i].paired {
			rest = append(rest, &files[i])
		}
	}
	return rest
}

// matchNamesakes compares the files whose base name occurs once on each side, which costs little however many they are.
// Since a better match may exist, git asks more of these: half the way from the threshold to 100.
func matchNamesakes(deleted, added []*candidate, threshold int, rename renameFunc) {
	byName := func(files []*candidate) map[string][]*candidate {
		groups := map[string][]*candidate{}
		for _, file := range files {
			groups[path.Base(file.name)] = append(groups[path.Base(file.name)], file)
		}
		return groups
	}
	sources, targets, least := byName(deleted), byName(added), (threshold+100)/2
	for _, to := range added {
		if name := path.Base(to.name); len(sources[name]) == 1 && len(targets[name]) == 1 {
			matchSimilar(sources[name], targets[name], least, rename)
		}
	}
}

func areTooManyToCompare(deleted, added int) bool {
	return deleted*added > git.RenameLimit*git.RenameLimit
}

// matchSimilar compares each with each. A file that kept its base name wins a tie.
func matchSimilar(deleted, added []*candidate, threshold int, rename renameFunc) {
	if len(deleted) == 0 || len(added) == 0 || areTooManyToCompare(len(deleted), len(added)) {
		return
	}
	for _, file := range slices.Concat(deleted, added) {
		file.readChunks()
		defer func() { file.chunks = nil }()
	}
	type match struct {
		from, to    *candidate
		score, rank int
	}
	var matches []match
	for _, to := range added {
		for _, from := range deleted {
			if score := similarity(from, to, threshold); score >= threshold {
				rank := 2 * score
				if path.Base(from.name) == path.Base(to.name) {
					rank++
				}
				matches = append(matches, match{from, to, score, rank})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.rank, a.rank) })
	for _, m := range matches {
		rename(m.from, m.to, m.score)
	}
}

// noticeOfSkippedRenames says so if too many files were left for git, or for [matchSimilar], to compare each with each.
func noticeOfSkippedRenames(pairs []model.Pair, opts Options) []string {
	count := map[model.Status]int{}
	for i := range pairs {
		count[pairs[i].Status]++
	}
	deleted, added := count[model.StatusDeleted], count[model.StatusAdded]
	if opts.NoRenames || !areTooManyToCompare(deleted, added) {
		return nil
	}
	return []string{fmt.Sprintf("%d deleted and %d added files are too many to search for renames, so some of them may be renamed files", deleted, added)}
}
