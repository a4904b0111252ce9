package filter

import "github.com/siftdiff/siftdiff/comment"

// Remark is what to give [comment.Placer.Place]. A suggestion block stays
// applicable only if the lines are surely those that it replaces.
func (k Kept) Remark() comment.Remark {
	return comment.Remark{
		Path: k.Path, Old: k.Side == SideOld, Start: k.Start, End: k.End, Body: k.Suggestion.Body,
		PlainCode: k.Corrected || k.QuoteNotFound,
	}
}
