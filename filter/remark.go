package filter

import "github.com/siftdiff/siftdiff/comment"

// Remark is what to give [comment.Placer.Place]. A suggestion block stays
// applicable only if the lines are surely those that it replaces.
func (k Kept) Remark() comment.Remark {
	return comment.Remark{Path: k.Path, Old: k.Side == SideOld, Start: k.Start, End: k.End, Body: k.Suggestion.Body, PlainCode: k.PlainCode}
}

// Remark offers a comment on the file, if only the suggestion's lines were at fault.
func (d Dropped) Remark() (remark comment.Remark, ok bool) {
	isOffLines := d.Reason == ReasonOutsideDiff || d.Reason == ReasonIncompleteFile || d.Reason == ReasonInvalid
	if !isOffLines || d.File == nil {
		return remark, false
	}
	s := d.Suggestion
	return comment.Remark{Path: d.File.Path(), Old: s.Side == SideOld, Start: s.Start, End: s.End, Body: s.Body, OffLines: string(d.Reason)}, true
}
