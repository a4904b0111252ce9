// Command refaudit has compilers judge the search for references. It exits
// with 1 if a target was missed or too little was checked, and with 2 if the audit could not be done.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/dev/refaudit"
)

func main() {
	config := refaudit.Config{Search: refaudit.Siftdiff, Progress: os.Stderr}
	all := strings.Join(refaudit.Languages(), ",")
	languages := flag.String("languages", all, "the languages whose installed projects to mutate, separated by commas")
	tools := flag.String("tools", ".cache/audit", "the `directory` that install.sh filled")
	verbose := flag.Bool("v", false, "print each miss, each extra and all that is counted apart")
	flag.StringVar(&config.Cache, "cache", "", "a `directory` that keeps the compilers' answers")
	flag.Uint64Var(&config.Seed, "seed", 1, "the same seed and projects give the same mutations")
	flag.IntVar(&config.Mutations, "mutations", 30, "mutations for each project; Rust gets half")
	flag.Func("project", "`language=directory` of a project to mutate instead of the installed ones; repeatable", func(value string) error {
		language, dir, _ := strings.Cut(value, "=")
		if !slices.Contains(refaudit.Languages(), language) || dir == "" {
			return errors.New("want language=directory, with one of " + all)
		}
		config.Projects = append(config.Projects, refaudit.Project{Language: language, Dir: dir})
		return nil
	})
	flag.Parse()
	var err error
	config.Tools, err = filepath.Abs(*tools)
	exitOn(err)
	if len(config.Projects) == 0 {
		for language := range strings.SplitSeq(*languages, ",") {
			projects, err := refaudit.Installed(config.Tools, language)
			exitOn(err)
			config.Projects = append(config.Projects, projects...)
		}
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	report, err := refaudit.Run(ctx, config)
	stop()
	if *verbose {
		for _, detail := range report.Details() {
			fmt.Println(detail)
		}
	}
	fmt.Print(report)
	exitOn(err)
	if failures := report.Failures(); len(failures) > 0 {
		fmt.Fprintln(os.Stderr, strings.Join(failures, "\n"))
		os.Exit(1)
	}
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "refaudit:", err)
		os.Exit(2)
	}
}
