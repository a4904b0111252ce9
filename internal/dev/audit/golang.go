package audit

import (
	"context"
	"fmt"
	"go/ast"
	"go/constant"
	"go/format"
	"go/parser"
	gotoken "go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

func init() {
	register(language{
		name: "go",
		corpus: func(ctx context.Context, tools Tools) ([]string, error) {
			root, err := tools.output(ctx, "", "go", "env", "GOROOT")
			return []string{filepath.Join(strings.TrimSpace(root), "src")}, err
		},
		start:   func(context.Context, Tools) (judge, error) { return goJudge{}, nil },
		markers: []string{"//", "/*", "*/"},
		quotes:  "\"'`",
		extras:  []string{"...", "<-", "*", "_", "()", "{}"},
	})
}

// goJudge is go/parser.
type goJudge struct{}

func (goJudge) close() error { return nil }

func (goJudge) read(_ context.Context, _, text string) (program, error) {
	files := gotoken.NewFileSet()
	file, err := parser.ParseFile(files, "", text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return program{}, nil
	}
	var form goForm
	form.write(reflect.ValueOf(file.Name))
	form.write(reflect.ValueOf(file.Decls))
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "//go:") {
				next := slices.IndexFunc(file.Decls, func(d ast.Decl) bool { return d.End() > comment.Pos() })
				fmt.Fprintln(&form, strings.TrimSpace(comment.Text), comment.Pos() < file.Package, next)
			}
		}
	}
	return program{true, form.String()}, nil
}

// A goForm spells a syntax tree without positions, comments, parentheses and empty statements.
type goForm struct{ strings.Builder }

func (f *goForm) write(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		f.write(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			f.write(v.Index(i))
		}
	case reflect.Pointer:
		if node, isNode := v.Interface().(ast.Node); isNode && !v.IsNil() {
			f.writeNode(node)
		}
	case reflect.String, reflect.Int, reflect.Bool:
		if _, isPosition := v.Interface().(gotoken.Pos); !isPosition {
			fmt.Fprint(f, v.Interface())
		}
	}
}

func (f *goForm) writeNode(node ast.Node) {
	// Parentheses around some names parse, and only the type checker refuses them.
	refuse := func(exprs ...ast.Expr) {
		for _, expr := range exprs {
			_, isName := ast.Unparen(expr).(*ast.Ident)
			fmt.Fprint(f, isName && ast.Unparen(expr) != expr)
		}
	}
	switch n := node.(type) {
	case *ast.CommentGroup, *ast.EmptyStmt:
		return
	case *ast.ParenExpr:
		f.writeNode(n.X)
		return
	case *ast.BasicLit:
		fmt.Fprint(f, n.Kind, constant.MakeFromLiteral(n.Value, n.Kind, 0).ExactString())
		return
	case *ast.CallExpr:
		fmt.Fprint(f, n.Ellipsis.IsValid())
	case *ast.TypeSpec:
		fmt.Fprint(f, n.Assign.IsValid())
	case *ast.FuncType:
		if n.Results.NumFields() == 0 {
			n.Results = nil
		}
	case *ast.AssignStmt:
		if n.Tok == gotoken.DEFINE {
			refuse(n.Lhs...)
		}
	case *ast.KeyValueExpr:
		refuse(n.Key)
	case *ast.SelectorExpr:
		refuse(n.X)
	case *ast.IndexExpr:
		refuse(n.X)
	case *ast.GenDecl:
		if n.Tok == gotoken.IMPORT {
			f.writeImports(n)
			return
		}
	}
	fields := reflect.ValueOf(node).Elem()
	f.WriteString("(" + fields.Type().Name())
	for i := range fields.NumField() {
		f.WriteByte(' ')
		f.write(fields.Field(i))
	}
	f.WriteByte(')')
}

// writeImports sorts them, as the order of initialisation does. cgo reads the comment above "C".
func (f *goForm) writeImports(declaration *ast.GenDecl) {
	var imports []string
	for _, spec := range declaration.Specs {
		var one goForm
		one.writeNode(spec)
		if spec, ok := spec.(*ast.ImportSpec); ok && spec.Path.Value == `"C"` {
			one.WriteString(spec.Doc.Text() + declaration.Doc.Text())
		}
		imports = append(imports, one.String())
	}
	slices.Sort(imports)
	fmt.Fprint(f, imports)
}

// format runs gofmt. That knows no width, and real Go is already formatted, so
// the text is first wrapped or joined as a person would have.
func (j goJudge) format(ctx context.Context, path, text string, width int) (string, error) {
	original, _ := j.read(ctx, path, text)
	lines, inComment := strings.SplitAfter(text, "\n"), false
	for i, line := range lines {
		next := strings.TrimLeft(strings.Join(lines[i+1:min(i+2, len(lines))], ""), "\t")
		open, end := strings.IndexAny(line, "({"), strings.LastIndexAny(line, ")}")
		switch {
		case inComment || strings.Contains(line, "/*"):
			inComment = !strings.Contains(line, "*/")
		case strings.Contains(line, "//"):
		case len(line) > width && 0 <= open && open+1 < end:
			lines[i] = line[:open+1] + "\n" + strings.ReplaceAll(line[open+1:end], ", ", ",\n") + ",\n" + line[end:]
		case len(line)+len(next) < width-60 && (strings.HasSuffix(line, ",\n") || strings.HasSuffix(line, "(\n")):
			lines[i] = strings.TrimSuffix(line, "\n")
		}
		if lines[i] == line {
			continue
		}
		if changed, _ := j.read(ctx, path, strings.Join(lines, "")); changed != original {
			lines[i] = line
		}
	}
	formatted, _ := format.Source([]byte(strings.Join(lines, "")))
	return string(formatted), nil
}
