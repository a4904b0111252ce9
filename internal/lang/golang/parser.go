//go:build !siftdiff_no_go && (!siftdiff_only || siftdiff_go)

package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// parse also takes a text without a package clause. A position less base is an offset into the source.
func parse(source string, hasPackage bool) (file *ast.File, base int, faults scanner.ErrorList) {
	const clause = "package p;"
	if !hasPackage {
		source, base = clause+source, len(clause)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution|parser.AllErrors)
	errors.As(err, &faults)
	return file, base + 1, faults
}

// secondOpinion lists the offsets of the errors that Go's own parser finds.
func secondOpinion(root syntax.Raw) (offsets []int) {
	source := root.Source()
	_, base, faults := parse(source, root.First().Is("package_clause"))
	for _, fault := range faults {
		// The parser complains at the token after the fault, which may be in the next declaration.
		at := min(max(fault.Pos.Offset+1-base, 0), len(source))
		offsets = append(offsets, at, len(strings.TrimRight(source[:at], " \t\n"))-1)
	}
	return offsets
}

// mend rewrites the valid code that the grammar rejects.
func mend(source string) string {
	file, base, faults := parse(source, true)
	if len(faults) > 0 {
		file, base, faults = parse(source, false)
	}
	if len(faults) > 0 {
		return source
	}
	mended := []byte(source)
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.CallExpr:
			name, isName := n.Fun.(*ast.Ident)
			callsNew := isName && name.Name == "new" && len(n.Args) == 1
			if callsNew && !mayBeType(n.Args[0]) { // new(1) becomes New(1).
				mended[int(name.Pos())-base] = 'N'
			}
		case *ast.TypeSpec:
			if n.TypeParams != nil && n.Assign.IsValid() { // "type A[T any] = B[T]" loses its "=".
				mended[int(n.Assign)-base] = ' '
			}
		case *ast.GenDecl:
			closesOnLastLine := len(n.Specs) > 0 && n.Rparen == n.Specs[len(n.Specs)-1].End()+1
			beforeCloser := int(n.Rparen) - base - 1
			if closesOnLastLine && source[beforeCloser] == ' ' { // const ( a = 1 )
				mended[beforeCloser] = '\n'
			}
		}
	}
	return string(mended)
}

func mayBeType(expr ast.Expr) bool {
	switch e := ast.Unparen(expr).(type) {
	case *ast.StarExpr:
		return mayBeType(e.X)
	case *ast.IndexExpr:
		return mayBeType(e.X) && mayBeType(e.Index)
	case *ast.SelectorExpr:
		_, isPackage := e.X.(*ast.Ident)
		return isPackage
	case *ast.BasicLit, *ast.BinaryExpr, *ast.UnaryExpr, *ast.CallExpr, *ast.CompositeLit, *ast.FuncLit, *ast.SliceExpr, *ast.TypeAssertExpr:
		return false
	}
	return true
}
