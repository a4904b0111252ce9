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
		text, err := formatBaseline(present)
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
	report := apidiff.ModuleChanges(baseline, present)
	if err := report.Text(out); err != nil {
		return err
	}
	if slices.ContainsFunc(report.Changes, func(change apidiff.Change) bool { return !change.Compatible }) {
		return errors.New("the exported API changed incompatibly; if that is meant, run make api-baseline")
	}
	return nil
}

// loadModule returns the packages that other modules can import.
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
		if isPublic(pkg.Types) {
			module.Packages = append(module.Packages, pkg.Types)
		}
	}
	return module, nil
}

func isPublic(pkg *types.Package) bool {
	return pkg.Name() != "main" && !slices.Contains(strings.Split(pkg.Path(), "/"), "internal")
}
