//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/siftdiff/siftdiff/filter"
)

// workloads are the extremes that need more than one pair of files.
func workloads() []extreme {
	distinct := func(i, side int) string { return fmt.Sprintf("total%d = price(%d, rate%d)\n", i, i, side) }
	unrelated := func(i, side int) string { return fmt.Sprintf("a%d_%d = b%[1]dx%[2]d\n", i, side) }
	// Every second line is the same, and only its indentation changes.
	alike := func(i, side int) string {
		if i%2 == 0 {
			return unrelated(i, side)
		}
		return fmt.Sprintf("%*sreturn wrap(err)\n", side, "")
	}
	return []extreme{
		{name: "files", size: 1000, prepare: manyFiles},
		{name: "series", size: 1000, prepare: patchSeries},
		{name: "follow-edited", size: 2000, prepare: followEveryLine("a.py", distinct)},
		{name: "follow-replaced", size: 2000, prepare: followEveryLine("a.txt", unrelated)},
		{name: "follow-alike", size: 2000, prepare: followEveryLine("a.txt", alike)},
		{name: "filter-distinct", size: 5000, prepare: quoteEveryLine(distinct)},
		{name: "filter-alike", size: 5000, prepare: quoteEveryLine(alike)},
	}
}

func manyFiles(_ context.Context, _ settings, dir string, size int) (arguments []string, err error) {
	const function = "func f%d(a, b int) int {\n\tif a > b {\n\t\treturn a - %d\n\t}\n\treturn g(a, b)\n}\n\n"
	for i := 0; i < size && err == nil; i++ {
		arguments, err = writeSides(dir, fmt.Sprint(i, ".go"), func(side int) string {
			return "package p\n\n" + rows(30, func(n int) string { return fmt.Sprintf(function, i*30+n, every(3, n, side)) })
		})
	}
	return arguments, err
}

// patchSeries changes another line of one file in each mail.
func patchSeries(_ context.Context, _ settings, dir string, size int) ([]string, error) {
	const mail = "From %040d Mon Sep 17 00:00:00 2001\n\n---\ndiff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n" +
		"@@ -%[2]d,3 +%[2]d,3 @@\n above\n-old %[1]d\n+new %[1]d\n below\n"
	name := filepath.Join(dir, "series.patch")
	err := errors.Join(
		writeFile(name, []byte(rows(size, func(i int) string { return fmt.Sprintf(mail, i, 4*i+1) }))),
		writeFile(filepath.Join(dir, "a.txt"), []byte(rows(size, func(i int) string { return fmt.Sprintf("above\nold %d\nbelow\n\n", i) }))),
	)
	return []string{"patch", "-C", dir, "--format", "json", name}, err
}

// A lineMaker gives a line of one side of a file.
type lineMaker func(i, side int) string

func (line lineMaker) file(size, side int) string {
	return rows(size, func(i int) string { return line(i, side) })
}

// writeComments comments on every line, and quotes it as it is on the new side.
func writeComments(dir, path string, size int, line lineMaker) (name string, err error) {
	comments := make([]filter.Suggestion, size)
	for i := range comments {
		comments[i] = filter.Suggestion{Path: path, Start: i + 1, Quote: line(i, 1), Body: "Why?"}
	}
	data, err := json.Marshal(comments)
	name = filepath.Join(dir, "comments.json")
	return name, errors.Join(err, writeFile(name, data))
}

func followEveryLine(path string, line lineMaker) preparer {
	return func(ctx context.Context, _ settings, dir string, size int) ([]string, error) {
		var history commitStream
		for side := range 2 {
			history.commit(map[string][]string{path: {line.file(size, side)}})
		}
		comments, err := writeComments(dir, path, size, line)
		repository := filepath.Join(dir, "repository")
		return []string{"follow", "-C", repository, "--from", "main^", "--comments", comments}, errors.Join(err, history.load(ctx, repository))
	}
}

func quoteEveryLine(line lineMaker) preparer {
	return func(ctx context.Context, s settings, dir string, size int) ([]string, error) {
		compare, err := writeSides(dir, "a.txt", func(side int) string { return line.file(size, side) })
		if err != nil {
			return nil, err
		}
		diff, err := exec.CommandContext(ctx, s.binary, compare...).Output()
		if err != nil {
			return nil, err
		}
		diffName := filepath.Join(dir, "diff.json")
		comments, err := writeComments(dir, "a.txt", size, line)
		return []string{"filter", "--diff", diffName, comments}, errors.Join(err, writeFile(diffName, diff))
	}
}

// measureJobs compares sixteen re-indented Ruby files of 24,000 lines with one worker and with sixteen.
func measureJobs(ctx context.Context, s settings) (err error) {
	const method = "%[1]sdef m%[2]d(a, b)\n%[1]s%[1]sif a > b\n%[1]s%[1]s%[1]sg(a, b)\n%[1]s%[1]send\n%[1]send\n\n"
	dir := filepath.Join(s.scratch, "jobs")
	defer func() { _ = os.RemoveAll(dir) }()
	var arguments []string
	for file := 0; file < 16 && err == nil; file++ {
		arguments, err = writeSides(dir, fmt.Sprint(file, ".rb"), func(side int) string {
			indent := []string{"  ", "    "}[side]
			return "class A\n" + rows(4000, func(i int) string { return fmt.Sprintf(method, indent, file*4000+i) }) + "end\n"
		})
	}
	if err != nil {
		return err
	}
	one, oneErr := measureAlone(ctx, append([]string{s.binary, "-j", "1"}, arguments...))
	many, manyErr := measureAlone(ctx, append([]string{s.binary, "-j", "16"}, arguments...))
	if err := errors.Join(oneErr, manyErr); err != nil {
		return err
	}
	printGrowth("jobs", 1, one, 16, many)
	if one.checksum != many.checksum {
		return errors.New("the output depends on the number of jobs")
	}
	return nil
}
