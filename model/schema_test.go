package model_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/model"
)

// A schema has the keywords of docs/diff.schema.json that mirror Go. Its definitions are named after the Go types.
type schema struct {
	Ref            string            `json:"$ref"`
	Defs           map[string]schema `json:"$defs"`
	Type           string
	Const          *int
	Enum, Required []string
	Examples       []string // of a set that may grow
	Items          *schema
	Properties     map[string]schema
}

func TestSchemaMirrorsTheGoTypes(t *testing.T) {
	data, err := os.ReadFile("../docs/diff.schema.json")
	require.NoError(t, err)
	var root schema
	require.NoError(t, json.Unmarshal(data, &root))
	constants, unused := stringConstants(t), maps.Clone(root.Defs)

	var mirror func(place string, goType reflect.Type, s schema)
	mirror = func(place string, goType reflect.Type, s schema) {
		if goType.Kind() == reflect.Pointer {
			goType = goType.Elem()
		}
		if name, isRef := strings.CutPrefix(s.Ref, "#/$defs/"); isRef {
			assert.Equal(t, goType.Name(), name, place)
			s = root.Defs[name]
			delete(unused, name)
		}
		switch {
		case s.Const != nil:
			assert.Equal(t, model.FormatVersion, *s.Const, place)
		case s.Enum != nil || constants[goType.Name()] != nil:
			assert.ElementsMatch(t, constants[goType.Name()], slices.Concat(s.Enum, s.Examples), "the constants of %s, and the schema's", goType)
		case goType.Kind() == reflect.Slice:
			require.NotNil(t, s.Items, place)
			mirror(place, goType.Elem(), *s.Items)
		case goType.Kind() == reflect.Struct:
			fields, required := jsonFields(goType)
			require.ElementsMatch(t, slices.Collect(maps.Keys(fields)), slices.Collect(maps.Keys(s.Properties)), "the fields of %s, and the schema's", goType)
			assert.ElementsMatch(t, required, s.Required, "the required fields of %s, and the schema's", goType)
			for name, field := range fields {
				mirror(place+"."+name, field, s.Properties[name])
			}
		default:
			assert.Equal(t, map[reflect.Kind]string{reflect.String: "string", reflect.Int: "integer", reflect.Bool: "boolean"}[goType.Kind()], s.Type, place)
		}
	}
	mirror("diff", reflect.TypeFor[model.Diff](), root)
	assert.Empty(t, unused)
}

func jsonFields(goType reflect.Type) (fields map[string]reflect.Type, required []string) {
	fields = map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(goType) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || !field.IsExported() || name == "-" {
			continue
		}
		fields[name] = field.Type
		if contextLacksIt := goType == reflect.TypeFor[model.Line]() && name == "significant"; options == "" && !contextLacksIt {
			required = append(required, name)
		}
	}
	return fields, required
}

// stringConstants reads this package's source for each type's constants. An empty one is never written.
func stringConstants(t *testing.T) map[string][]string {
	names, err := filepath.Glob("*.go")
	require.NoError(t, err)
	constants := map[string][]string{}
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 || !spec.Names[0].IsExported() {
				continue
			}
			typeName, named := spec.Type.(*ast.Ident)
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok && named {
				if value, _ := strconv.Unquote(literal.Value); value != "" {
					constants[typeName.Name] = append(constants[typeName.Name], value)
				}
			}
		}
	}
	return constants
}

// Users keep diffs for months, so this fixture must never be edited to make the test pass.
func TestStoredVersion1DiffOpensWhole(t *testing.T) {
	stored, err := os.ReadFile("../testdata/stored/version1.json")
	require.NoError(t, err)
	diff, err := model.ReadDiff(bytes.NewReader(stored))
	require.NoError(t, err)
	again, err := json.Marshal(diff)
	require.NoError(t, err)
	assert.JSONEq(t, string(stored), string(again))
}
