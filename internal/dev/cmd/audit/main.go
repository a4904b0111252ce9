// Command audit checks siftdiff against each language's own front end. It exits
// with 1 if a real change was hidden, and with 2 if an audit could not be done or checked too little.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/siftdiff/siftdiff/internal/dev/audit"
)

func main() {
	config := audit.Config{Log: os.Stdout}
	languages := flag.String("languages", strings.Join(audit.Languages(), ","), "the languages to judge, separated by commas")
	tools := flag.String("tools", ".cache/audit", "the `directory` that install.sh filled")
	corpus := flag.String("corpus", "", "`directories` of code to mutate and reformat, listed as in PATH (default: each language's own)")
	clones := flag.String("clones", os.Getenv("SIFTDIFF_REPOS"), "git `repositories` whose history to audit and whose latest files to mutate, listed as in PATH")
	flag.Uint64Var(&config.Seed, "seed", 1, "the same seed, corpus and counts give the same run")
	flag.IntVar(&config.Mutants, "mutants", 1000, "mutants for each language")
	flag.IntVar(&config.MaxBytes, "max-bytes", audit.DefaultMaxBytes, "size of the largest small file; a twelfth of the mutants are made in files of up to four times as much")
	flag.IntVar(&config.Reformats, "reformats", 20, "reformatted files for each language")
	flag.IntVar(&config.Commits, "commits", 100, "latest commits of each clone")
	flag.BoolVar(&config.Needless, "needless", false, "also print fallbacks, and flagged changes in which the judge sees none")
	flag.Parse()
	config.Languages = strings.FieldsFunc(*languages, func(r rune) bool { return r == ',' })
	config.Corpus, config.Clones = filepath.SplitList(*corpus), filepath.SplitList(*clones)
	dir, err := filepath.Abs(*tools)
	exitOn(err)
	config.Tools = audit.Tools(dir)

	// Little stays alive between mutants, so by default the collector would run all the time.
	debug.SetGCPercent(800)
	result, err := audit.Run(context.Background(), config)
	fmt.Print(result)
	exitOn(err)
	if failures := result.Failures(); failures > 0 {
		fmt.Fprintf(os.Stderr, "audit: %d real changes were hidden\n", failures)
		os.Exit(1)
	}
	if shortfalls := result.Shortfalls(); len(shortfalls) > 0 {
		exitOn(errors.New("too little was checked:\n" + strings.Join(shortfalls, "\n")))
	}
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "audit:", err)
		os.Exit(2)
	}
}
