package model

// Summarize derives Ranges, OldRanges, Significant and Impact from the file's
// other fields. A comparison does this itself; call it after building or editing
// a File by hand.
func (f *File) Summarize() {
	f.Ranges, f.OldRanges = []Range{}, []Range{}
	if f.Hunks == nil {
		f.Hunks = []Hunk{}
	}
	f.Impact = f.impactAsAWhole()
	f.Significant = f.Impact != ""
	for _, hunk := range f.Hunks {
		for i := range hunk.Lines {
			line := &hunk.Lines[i]
			if !line.Significant {
				f.Impact = higherImpact(f.Impact, ImpactReadability)
				continue
			}
			f.Significant = true
			f.Impact = higherImpact(f.Impact, line.Kind.Impact())
			if line.Type == LineAdded {
				f.Ranges = extendRanges(f.Ranges, line.NewNo)
			} else {
				f.OldRanges = extendRanges(f.OldRanges, line.OldNo)
			}
		}
	}
}

// impactAsAWhole is the impact that the file has whatever its lines say, if any.
func (f *File) impactAsAWhole() Impact {
	modeChanged := f.OldMode != "" && f.NewMode != "" && f.OldMode != f.NewMode
	binaryChanged := f.Binary && f.Similarity != 100
	switch {
	case f.Error != "" || modeChanged || f.OldEncoding != "" || binaryChanged:
		return ImpactFunctionality
	case f.Status != StatusModified:
		return ImpactStructure
	default:
		return ""
	}
}

func higherImpact(a, b Impact) Impact {
	if a == "" || a == ImpactReadability || b == ImpactFunctionality {
		return b
	}
	return a
}

func extendRanges(ranges []Range, line int) []Range {
	if last := len(ranges) - 1; last >= 0 && ranges[last].End == line-1 {
		ranges[last].End = line
		return ranges
	}
	return append(ranges, Range{line, line})
}
