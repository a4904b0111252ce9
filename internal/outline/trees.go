package outline

// SeamAmongChildren is a seam that was found in a tree, between the children of the node with this index.
func SeamAmongChildren(parent int32, indent int, followsComma bool) Seam {
	return Seam{list: -1 - parent, indent: int16(indent), comma: followsComma} // A scan's lists are above 0.
}

// InPart keeps a seam of the embedded text at an offset apart from those of the rest of the file.
func (s Seam) InPart(offset int) Seam {
	s.part += int32(offset) + 1
	return s
}
