// Command samebytes runs two siftdiff binaries over the latest commits of some clones, in every
// format that both have, and reports where their output or exit status differs. It exits with 1
// if any does, and with 2 if it could not compare them.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
)

func main() {
	c := comparison{log: os.Stdout}
	flag.IntVar(&c.commits, "commits", 100, "latest commits of each clone, merges aside")
	flag.StringVar(&c.saveDir, "save", "", "write both outputs of each difference into this `directory`")
	flag.Func("drop", "JSON `fields` to leave out before comparing, separated by commas", func(list string) error {
		c.dropped = append(c.dropped, strings.Split(list, ",")...)
		return nil
	})
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: samebytes [flags] OLD_BINARY NEW_BINARY CLONE...")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() < 3 {
		flag.Usage()
		os.Exit(2)
	}
	c.binaries = [2]string(flag.Args())
	if err := c.run(context.Background(), flag.Args()[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "samebytes:", err)
		os.Exit(2)
	}
	if c.differences > 0 {
		os.Exit(1)
	}
}
