package model

import (
	"cmp"
	"slices"
)

// NewDiff gathers compared files and counts them. Where files of separate
// comparisons use the same IDs for their repeats, the later ones get new IDs.
func NewDiff(files []File) *Diff {
	diff := &Diff{Version: FormatVersion, Files: append([]File{}, files...)}
	ids := renumbering{linesSeen: map[int]int{}}
	for i := range diff.Files {
		ids.keepApart(&diff.Files[i], diff.Repeats)
		diff.Count(&diff.Files[i])
	}
	return diff
}

// Count adds a file to Stats, Truncated and Repeats without keeping it, for callers that stream.
func (d *Diff) Count(file *File) {
	own := file.Stats()
	d.Stats.FilesChanged += own.FilesChanged
	d.Stats.Insertions += own.Insertions
	d.Stats.Deletions += own.Deletions
	d.Stats.SignificantInsertions += own.SignificantInsertions
	d.Stats.SignificantDeletions += own.SignificantDeletions
	d.Truncated = d.Truncated || file.Error != ""
	for _, repeat := range file.Repeats {
		d.Repeats = withRepeat(d.Repeats, repeat)
	}
}

// Significant reports whether any file is significant.
func (d *Diff) Significant() bool {
	return slices.ContainsFunc(d.Files, func(f File) bool { return f.Significant })
}

// Path is the file's new path or, if it was deleted, its old one.
func (f *File) Path() string { return cmp.Or(f.NewPath, f.OldPath) }

// Changed reports whether anything differs, noise included.
func (f *File) Changed() bool { return f.Significant || len(f.Hunks) > 0 }

// Stats counts the file's changed lines.
func (f *File) Stats() Stats {
	stats := Stats{FilesChanged: 1}
	for _, hunk := range f.Hunks {
		for i := range hunk.Lines {
			switch hunk.Lines[i].Type {
			case LineAdded:
				stats.Insertions++
			case LineRemoved:
				stats.Deletions++
			}
		}
	}
	stats.SignificantInsertions, stats.SignificantDeletions = countLines(f.Ranges), countLines(f.OldRanges)
	return stats
}

func countLines(ranges []Range) (n int) {
	for _, r := range ranges {
		n += r.End - r.Start + 1
	}
	return n
}

// Significant reports whether any of the hunk's lines is significant.
func (h *Hunk) Significant() bool {
	for i := range h.Lines {
		if h.Lines[i].Significant {
			return true
		}
	}
	return false
}

// Bytes returns the line ending as it stands in a file.
func (e EOL) Bytes() string {
	switch e {
	case EOLCRLF:
		return "\r\n"
	case EOLNone:
		return ""
	default:
		return "\n"
	}
}

// Impact ranks a significant line of this kind.
func (k Kind) Impact() Impact {
	switch k {
	case KindFormat, KindStyle, KindComment:
		return ImpactReadability
	case KindMoved:
		return ImpactStructure
	default:
		return ImpactFunctionality
	}
}
