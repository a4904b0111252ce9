package refaudit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// goCompiler uses go/types, which unlike go build goes on after a package with errors.
type goCompiler struct {
	tree     *workTree
	fileSet  *token.FileSet
	packages map[string]goPackage
	// own are the import paths of the project's packages.
	own      []string
	imported map[string]*types.Package
	parsed   map[string]goFile
}

// A goPackage is a part of what go list prints.
type goPackage struct {
	ImportPath, Dir, ForTest           string
	GoFiles, TestGoFiles, XTestGoFiles []string
	ImportMap                          map[string]string
	DepOnly                            bool
}

type goFile struct {
	text   string
	syntax *ast.File
}

func startGo(ctx context.Context, _ string, tree *workTree) (compiler, error) {
	list := tree.command(ctx, "go", "list", "-deps", "-test", "-json=ImportPath,Dir,ForTest,GoFiles,TestGoFiles,XTestGoFiles,ImportMap,DepOnly", "./...")
	list.Env = append(list.Env, "CGO_ENABLED=0", "GOWORK=off")
	listing, err := output(list)
	if err != nil {
		return nil, err
	}
	c := &goCompiler{tree: tree, fileSet: token.NewFileSet(), packages: map[string]goPackage{},
		imported: map[string]*types.Package{"unsafe": types.Unsafe}, parsed: map[string]goFile{}}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if p.ForTest != "" || strings.HasSuffix(p.ImportPath, ".test") {
			continue
		}
		c.packages[p.ImportPath] = p
		if !p.DepOnly {
			c.own = append(c.own, p.ImportPath)
		}
	}
	return c, nil
}

func (c *goCompiler) close() {}

func (c *goCompiler) parse(p goPackage, names ...[]string) ([]*ast.File, error) {
	var files []*ast.File
	for _, name := range slices.Concat(names...) {
		absolute := filepath.Join(p.Dir, name)
		path, isOwn := c.tree.relative(absolute)
		file := c.parsed[path]
		var err error
		if !isOwn {
			file.syntax, err = parser.ParseFile(c.fileSet, absolute, nil, parser.SkipObjectResolution)
		} else if text := c.tree.current(path); text != file.text {
			file.text = text
			file.syntax, err = parser.ParseFile(c.fileSet, absolute, text, parser.ParseComments|parser.SkipObjectResolution)
			c.parsed[path] = file
		}
		if err != nil {
			return nil, err
		}
		files = append(files, file.syntax)
	}
	return files, nil
}

func (c *goCompiler) position(pos token.Pos) position {
	at := c.fileSet.PositionFor(pos, false)
	path, _ := c.tree.relative(at.Filename)
	return position{path, at.Offset}
}

func (c *goCompiler) survey() (survey, error) {
	var result survey
	for _, importPath := range c.own {
		p := c.packages[importPath]
		files, err := c.parse(p, p.GoFiles, p.TestGoFiles, p.XTestGoFiles)
		if err != nil {
			return result, err
		}
		for _, file := range files {
			result.Files = append(result.Files, c.position(file.Pos()).Path)
			result.Declarations = append(result.Declarations, c.declarations(file)...)
		}
	}
	return result, nil
}

func (c *goCompiler) declarations(file *ast.File) []declaration {
	var found []declaration
	add := func(node ast.Node, doc *ast.CommentGroup, name *ast.Ident, signature *ast.FuncType, method, abstract bool) {
		start := c.position(node.Pos())
		if doc != nil {
			start = c.position(doc.Pos())
		}
		parameter := "auditExtra chan complex64"
		if others := signature.Params.List; len(others) > 0 && len(others[0].Names) == 0 {
			parameter = "chan complex64, "
		} else if len(others) > 0 {
			parameter += ", "
		}
		inside := c.position(signature.Params.Opening).Offset + 1
		found = append(found, declaration{Path: start.Path, Name: name.Name, Method: method, Abstract: abstract, Start: start.Offset,
			End: c.position(node.End()).Offset, Names: []int{c.position(name.Pos()).Offset}, Parameters: edits{{inside, inside, parameter}}})
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv != nil || !slices.Contains([]string{"main", "init", "_"}, node.Name.Name) {
				add(node, node.Doc, node.Name, node.Type, node.Recv != nil, false)
			}
			return false
		case *ast.InterfaceType:
			for _, field := range node.Methods.List {
				if signature, isMethod := field.Type.(*ast.FuncType); isMethod && len(field.Names) == 1 {
					add(field, field.Doc, field.Names[0], signature, true, true)
				}
			}
		}
		return true
	})
	return found
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// importer gives packages without their tests, and checks no function bodies.
func (c *goCompiler) importer(from goPackage) importerFunc {
	return func(path string) (*types.Package, error) {
		if vendored, ok := from.ImportMap[path]; ok && c.packages[vendored].Dir != "" {
			path = vendored
		}
		if done := c.imported[path]; done != nil {
			return done, nil
		}
		p, listed := c.packages[path]
		if !listed {
			return nil, fmt.Errorf("go list did not name %s", path)
		}
		files, err := c.parse(p, p.GoFiles)
		if err != nil {
			return nil, err
		}
		config := types.Config{Importer: c.importer(p), IgnoreFuncBodies: true, Error: func(error) {}}
		c.imported[path], _ = config.Check(path, c.fileSet, files, nil)
		return c.imported[path], nil
	}
}

func (c *goCompiler) check(q question) ([]complaint, error) {
	for _, path := range c.own {
		delete(c.imported, path)
	}
	var complaints []complaint
	compile := func(path string, files []*ast.File, importer importerFunc) *types.Package {
		var failures []types.Error
		config := types.Config{Importer: importer, Error: func(err error) {
			// A message that starts with a tab continues the one before.
			if failure, ok := errors.AsType[types.Error](err); ok && !strings.HasPrefix(failure.Msg, "\t") {
				failures = append(failures, failure)
			}
		}}
		checked, _ := config.Check(path, c.fileSet, files, nil)
		for _, failure := range failures {
			complaints = append(complaints, c.complaint(checked, failure, q.Mutated))
		}
		return checked
	}
	for _, path := range c.own {
		p := c.packages[path]
		files, err := c.parse(p, p.GoFiles, p.TestGoFiles)
		if err != nil {
			return nil, err
		}
		tests, err := c.parse(p, p.XTestGoFiles)
		if err != nil {
			return nil, err
		}
		withTests := compile(path, files, c.importer(p))
		compile(path+"_test", tests, func(wanted string) (*types.Package, error) {
			if wanted == path && slices.Contains(p.TestGoFiles, "export_test.go") {
				return withTests, nil
			}
			return c.importer(p)(wanted)
		})
	}
	return complaints, nil
}

// As in: *pkg.List[int] does not implement Sized (missing method Len)
var goUnimplemented = regexp.MustCompile(`(?:(\w+)"?\.)?(\w+)(?:\[.*\])?\)? (?:does not (?:implement|satisfy) .*)?\((?:missing|wrong type for) method \w+\)`)

func (c *goCompiler) complaint(checked *types.Package, failure types.Error, mutated declaration) complaint {
	result := complaint{position: c.position(failure.Pos), Message: failure.Msg}
	name := token.NoPos
	if match := goUnimplemented.FindStringSubmatch(failure.Msg); match == nil {
		name = goNameAround(c.parsed[result.Path].syntax, failure.Pos, mutated.Name)
	} else if mutated.Abstract {
		name = c.method(checked, match[1], match[2], mutated.Name)
		result.Implements = true
	}
	if name.IsValid() {
		result.Name = new(c.position(name))
	}
	return result
}

// method finds a method of the type that a message about the checked package calls qualifier.typeName.
func (c *goCompiler) method(checked *types.Package, qualifier, typeName, name string) token.Pos {
	candidates := []*types.Package{checked}
	if qualifier != "" {
		candidates = nil
		for _, path := range c.own {
			if p := c.imported[path]; p != nil && p.Name() == qualifier {
				candidates = append(candidates, p)
			}
		}
	}
	for _, p := range candidates {
		if named := p.Scope().Lookup(typeName); named != nil {
			if method, _, _ := types.LookupFieldOrMethod(named.Type(), true, p, name); method != nil {
				return method.Pos()
			}
		}
	}
	return token.NoPos
}

// goNameAround finds the innermost expression around pos that is name, x.name or a call of either.
func goNameAround(file *ast.File, pos token.Pos, name string) token.Pos {
	found := token.NoPos
	ast.Inspect(file, func(node ast.Node) bool {
		if node == nil || pos < node.Pos() || pos >= node.End() {
			return false
		}
		if _, isStatement := node.(ast.Stmt); isStatement {
			found = token.NoPos
		} else if head := goHead(node); head != nil && head.Name == name {
			found = head.Pos()
		}
		return true
	})
	return found
}

func goHead(node ast.Node) *ast.Ident {
	switch node := node.(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.CallExpr:
		return goHead(node.Fun)
	case *ast.IndexExpr:
		return goHead(node.X)
	case *ast.IndexListExpr:
		return goHead(node.X)
	}
	return nil
}
