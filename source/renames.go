package source

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"hash/fnv"
	"maps"
	"path"
	"slices"

	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/model"
)

// A fingerprint is what rename detection keeps of an added or deleted file.
type fingerprint struct {
	name string
	// identity is zero for a file that was not read.
	identity identity
	size     int
	chunks   []chunk // sorted by hash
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

// fingerprints reads the named files only if they could be renames of rivals.
func fingerprints(ctx context.Context, files listing, names, rivals []string, opts Options) []fingerprint {
	prints := make([]fingerprint, len(names))
	bySimilarity := opts.renames() < 100 && len(names)*len(rivals) <= git.RenameLimit*git.RenameLimit
	for i, name := range names {
		prints[i].name = name
		if opts.NoRenames || len(rivals) == 0 || ctx.Err() != nil {
			continue
		}
		data, err := files[name].read(ctx, opts.fileLimit())
		if err != nil {
			continue // Loading the pair reports it.
		}
		symlink := files[name].mode == model.ModeSymlink
		prints[i].identity, prints[i].size = identity{sha256.Sum256(data), symlink}, len(data)
		if bySimilarity && !symlink {
			prints[i].chunks = chunksOf(data)
		}
	}
	return prints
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
func similarity(a, b *fingerprint, threshold int) int {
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

// pairUp makes renames of equal files, then of the most similar ones, and
// leaves the rest deleted or added. A file that kept its base name wins a tie.
func pairUp(deleted, added []fingerprint, threshold int) []model.Pair {
	var pairs []model.Pair
	rename := func(from, to *fingerprint, score int) {
		if !from.paired && !to.paired {
			from.paired, to.paired = true, true
			pairs = append(pairs, model.Pair{OldPath: from.name, NewPath: to.name, Status: model.StatusRenamed, Similarity: score})
		}
	}
	matchEqual(deleted, added, path.Base, rename)
	matchEqual(deleted, added, func(string) string { return "" }, rename)
	matchSimilar(deleted, added, threshold, rename)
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

type renameFunc func(from, to *fingerprint, score int)

// matchEqual renames equal files whose names are in the same group.
func matchEqual(deleted, added []fingerprint, group func(name string) string, rename renameFunc) {
	type key struct {
		identity
		group string
	}
	waiting := map[key][]*fingerprint{}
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

func matchSimilar(deleted, added []fingerprint, threshold int, rename renameFunc) {
	type candidate struct {
		from, to    *fingerprint
		score, rank int
	}
	var candidates []candidate
	for i := range added {
		to := &added[i]
		for j := 0; j < len(deleted) && !to.paired && len(to.chunks) > 0; j++ {
			from := &deleted[j]
			if from.paired {
				continue
			}
			if score := similarity(from, to, threshold); score >= threshold {
				rank := 2 * score
				if path.Base(from.name) == path.Base(to.name) {
					rank++
				}
				candidates = append(candidates, candidate{from, to, score, rank})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.rank, a.rank) })
	for _, c := range candidates {
		rename(c.from, c.to, c.score)
	}
}
