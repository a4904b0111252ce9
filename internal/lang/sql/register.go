//go:build !siftdiff_no_sql && (!siftdiff_only || siftdiff_sql)

package sql

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("sql", rules) }
