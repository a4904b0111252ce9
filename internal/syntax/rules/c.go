//go:build !siftdiff_no_c && (!siftdiff_only || siftdiff_c)

package rules

func init() { register("c", cRules) }
