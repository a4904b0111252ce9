package kit

import "github.com/siftdiff/siftdiff/internal/syntax"

// FileShows is a [syntax.Raw.Fact] that is true or false, such as whether the file is in some dialect.
func FileShows(n syntax.Raw, key string, test func(file string) bool) bool {
	return len(n.Fact(key, func(file string) []string {
		if test(file) {
			return []string{key}
		}
		return nil
	})) > 0
}
