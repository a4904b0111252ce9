package main

import (
	"fmt"
	"strings"

	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"
)

// readProtobuf checks all that can be checked without the file's imports.
func readProtobuf(text string) (string, error) {
	// Unlike protoc, this parser refuses a file in which only an empty statement follows the syntax line.
	text += "\nmessage EndOfText {}\n"
	problems := reporter.NewHandler(nil)
	file, err := parser.Parse("a.proto", strings.NewReader(text), problems)
	if err != nil {
		return "", err
	}
	if _, err := parser.ResultFromAST(file, true, problems); err != nil {
		return "", err
	}
	var form strings.Builder
	writeProtobuf(&form, file)
	return form.String(), nil
}

// writeProtobuf spells a tree with the values of its literals, and without separators.
func writeProtobuf(form *strings.Builder, node ast.Node) {
	switch n := node.(type) {
	case *ast.EmptyDeclNode:
	case *ast.RuneNode:
		if n.Rune != ';' && n.Rune != ',' {
			form.WriteRune(n.Rune)
		}
	case *ast.KeywordNode:
		form.WriteString(n.Val + " ")
	case ast.StringValueNode:
		fmt.Fprintf(form, "%q", n.AsString())
	case ast.CompositeNode:
		fmt.Fprintf(form, "(%T ", n)
		for _, child := range n.Children() {
			writeProtobuf(form, child)
		}
		form.WriteByte(')')
	case ast.ValueNode:
		fmt.Fprintf(form, "%T %v ", n, n.Value())
	}
}
