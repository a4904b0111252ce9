// Command api holds a module's exported API to a baseline, with apidiff as the
// judge. It is a module of its own, so that users do not inherit its dependencies.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

func main() {
	write := flag.Bool("write", false, "replace the baseline with the present API")
	flag.Parse()
	if flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: api [-write] MODULE_DIR BASELINE")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Arg(0), flag.Arg(1), *write); err != nil {
		fmt.Fprintln(os.Stderr, "api:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, dir, baselinePath string, write bool) error {
	present, err := loadModule(dir)
	if err != nil {
		return err
	}
	if write {
		text, err := formatBaseline(only(present, isPublic), nil)
		if err != nil {
			return err
		}
		if err := os.WriteFile(baselinePath, text, 0o666); err != nil {
			return err
		}
	}
	// A fresh baseline is checked too, which shows that it left nothing out.
	baseline, err := readBaseline(baselinePath, present.Path)
	if err != nil {
		return err
	}
	moved := findMoves(only(baseline, isPublic), present)
	if baseline, err = moved.replay(baseline); err != nil {
		return err
	}
	isJudged := func(pkg *types.Package) bool { return isPublic(pkg) || moved.isHome(pkg) }
	report := apidiff.ModuleChanges(only(baseline, isJudged), only(present, isJudged))
	report.Changes = slices.DeleteFunc(report.Changes, isNewEngineVersion)
	if err := report.Text(out); err != nil {
		return err
	}
	if slices.ContainsFunc(report.Changes, func(change apidiff.Change) bool { return !change.Compatible }) {
		return errors.New("the exported API changed incompatibly; if that is meant, run make api-baseline")
	}
	return nil
}

// EngineVersion is documented to change whenever verdicts do. Its name and type must still stay.
func isNewEngineVersion(change apidiff.Change) bool {
	return strings.HasPrefix(change.Message, "EngineVersion: value changed")
}

func loadModule(dir string) (*apidiff.Module, error) {
	loaded, err := packages.Load(&packages.Config{
		Dir:        dir,
		Mode:       packages.NeedName | packages.NeedTypes | packages.NeedModule,
		BuildFlags: []string{"-tags=siftdiff_only"}, // The API is the same without the grammars.
	}, "./...")
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 || len(loaded) == 0 {
		return nil, fmt.Errorf("%s does not build", dir)
	}
	module := &apidiff.Module{Path: loaded[0].Module.Path}
	for _, pkg := range loaded {
		module.Packages = append(module.Packages, pkg.Types)
	}
	return module, nil
}

// only is the module with some of its packages.
func only(module *apidiff.Module, keep func(*types.Package) bool) *apidiff.Module {
	kept := slices.DeleteFunc(slices.Clone(module.Packages), func(pkg *types.Package) bool { return !keep(pkg) })
	return &apidiff.Module{Path: module.Path, Packages: kept}
}

// isPublic reports whether other modules can import the package. A directory of tests alone loads as an empty one.
func isPublic(pkg *types.Package) bool {
	return pkg.Name() != "main" && pkg.Scope().Len() > 0 && !slices.Contains(strings.Split(pkg.Path(), "/"), "internal")
}
