package attributes

import (
	"context"
	"errors"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff/model"
)

func TestIgnore(t *testing.T) {
	tree := New(func(_ context.Context, path string) ([]byte, error) {
		switch path {
		case ".gitattributes":
			return []byte("*.sql siftdiff-ignore=format,style\r\n*.py text siftdiff-ignore=format,docstring\n" +
				"*.c -siftdiff-ignore\n*.h siftdiff-ignore=none\n*.rb siftdiff-ignore\n*.rs siftdiff-ignore=Format\n"), nil
		case "plain/.gitattributes":
			return []byte("* !siftdiff-ignore\n"), nil
		case "locked/.gitattributes":
			return nil, errors.New("no access")
		}
		return nil, fs.ErrNotExist
	})
	for _, c := range []struct {
		from, to string
		ignore   []model.Kind
		problem  string
	}{
		{to: "a.go"},
		{to: "plain/a.sql"},
		{to: "db/a.sql", ignore: []model.Kind{model.KindFormat, model.KindStyle}},
		{to: "a.py", ignore: []model.Kind{model.KindFormat, model.KindDocstring}},
		{to: "a.c", ignore: []model.Kind{}},
		{to: "a.h", ignore: []model.Kind{}},
		{from: "a.sql", to: "plain/a.sql", ignore: []model.Kind{model.KindFormat, model.KindStyle}},
		{from: "plain/a.py", to: "a.py", ignore: []model.Kind{model.KindFormat}},
		{to: "a.rb", problem: `cannot ignore ""`},
		{from: "a.rs", to: "plain/a.rs", problem: `cannot ignore "Format"`},
		{to: "locked/deep/a.go", problem: "locked/.gitattributes could not be read: no access"},
	} {
		pair := model.Pair{OldPath: c.from, NewPath: c.to}
		tree.Apply(t.Context(), &pair)
		assert.Equal(t, c.ignore, pair.Ignore, c)
		if c.problem == "" {
			assert.NoError(t, pair.IgnoreError, c)
		} else {
			assert.ErrorContains(t, pair.IgnoreError, c.problem, c)
		}
	}
}
