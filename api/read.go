package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/txtar"
)

func readBaseline(path, modulePath string) (*apidiff.Module, error) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		return nil, err
	}
	if len(archive.Files) == 0 {
		return nil, fmt.Errorf("%s holds no package", path)
	}
	stubs := stubImporter{standard: importer.Default(), sources: map[string][]byte{}, checked: map[string]*types.Package{}}
	for _, file := range archive.Files {
		stubs.sources[file.Name] = file.Data
	}
	module := &apidiff.Module{Path: modulePath}
	for _, file := range archive.Files {
		pkg, err := stubs.Import(file.Name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if isPublic(pkg) {
			module.Packages = append(module.Packages, pkg)
		}
	}
	return module, nil
}

// A stubImporter type-checks the baseline's packages against each other and the standard library.
type stubImporter struct {
	standard types.Importer
	sources  map[string][]byte
	checked  map[string]*types.Package
}

func (s stubImporter) Import(path string) (*types.Package, error) {
	if pkg := s.checked[path]; pkg != nil {
		return pkg, nil
	}
	source, found := s.sources[path]
	if !found {
		return s.standard.Import(path)
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	s.checked[path], err = (&types.Config{Importer: s, IgnoreFuncBodies: true}).Check(path, files, []*ast.File{file}, nil)
	return s.checked[path], err
}
