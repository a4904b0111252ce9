package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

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
	module, err := checkStubs(archive, modulePath)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return module, nil
}

var errCycle = errors.New("import cycle")

func checkStubs(archive *txtar.Archive, modulePath string) (*apidiff.Module, error) {
	stubs := stubImporter{standard: importer.Default(), sources: map[string][]byte{}, checked: map[string]*types.Package{}}
	for _, file := range archive.Files {
		stubs.sources[file.Name] = file.Data
	}
	module := &apidiff.Module{Path: modulePath}
	for _, file := range archive.Files {
		pkg, err := stubs.Import(file.Name)
		if err != nil {
			return nil, cmp.Or(stubs.cycle, err)
		}
		module.Packages = append(module.Packages, pkg)
	}
	return module, nil
}

// A stubImporter type-checks the baseline's packages against each other and the standard library.
type stubImporter struct {
	standard types.Importer
	sources  map[string][]byte
	checked  map[string]*types.Package
	// open holds the packages that are being checked, each imported by the one before.
	open []string
	// cycle is kept here because go/types passes on only the text of an importer's error.
	cycle error
}

func (s *stubImporter) Import(path string) (*types.Package, error) {
	if pkg := s.checked[path]; pkg != nil {
		return pkg, nil
	}
	source, found := s.sources[path]
	if !found {
		return s.standard.Import(path)
	}
	if slices.Contains(s.open, path) {
		s.cycle = fmt.Errorf("%w of %v", errCycle, s.open)
		return nil, s.cycle
	}
	s.open = append(s.open, path)
	defer func() { s.open = s.open[:len(s.open)-1] }()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	s.checked[path], err = (&types.Config{Importer: s, IgnoreFuncBodies: true}).Check(path, files, []*ast.File{file}, nil)
	return s.checked[path], err
}
