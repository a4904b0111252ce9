package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/siftdiff/siftdiff/internal/lang"
)

// release is set by the Makefile, through the linker.
var release string

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	if name == "" || name == "(devel)" {
		name = "devel"
	}
	return fmt.Sprintf("%s (%s, %s/%s, languages: %d)", name, runtime.Version(), runtime.GOOS, runtime.GOARCH, len(lang.Names()))
}
