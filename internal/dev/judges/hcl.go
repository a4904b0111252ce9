package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func readHCL(text string) (string, error) {
	file, problems := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	if problems.HasErrors() {
		return "", problems
	}
	var form strings.Builder
	writeHCL(&form, reflect.ValueOf(file.Body))
	return form.String(), nil
}

// writeHCL spells a tree without positions and parentheses.
func writeHCL(form *strings.Builder, v reflect.Value) {
	switch node := v.Interface().(type) {
	case nil, hcl.Range, []hcl.Range:
		return
	case cty.Value:
		form.WriteString(node.GoString())
		return
	case *hclsyntax.Operation: // One of a fixed set.
		fmt.Fprintf(form, "%p", node)
		return
	case *hclsyntax.ParenthesesExpr:
		v = reflect.ValueOf(&node.Expression)
	case hclsyntax.Attributes:
		inOrder := func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte }
		v = reflect.ValueOf(slices.SortedFunc(maps.Values(node), inOrder))
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			writeHCL(form, v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			writeHCL(form, v.Index(i))
		}
	case reflect.Struct:
		form.WriteString("(" + v.Type().Name())
		for field, value := range v.Fields() {
			if field.IsExported() {
				form.WriteByte(' ')
				writeHCL(form, value)
			}
		}
		form.WriteByte(')')
	default:
		fmt.Fprintf(form, "%#v", v)
	}
}
