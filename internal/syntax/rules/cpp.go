//go:build !siftdiff_no_cpp && (!siftdiff_only || siftdiff_cpp)

package rules

func init() { register("cpp", cRules) }
