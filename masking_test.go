package siftdiff_test

import (
	"flag"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/linediff"
)

var maskingRounds = flag.Int("masking-rounds", 1, "how often TestOneChangeMasksNoOther edits each case")

var rewrites = [][2]string{
	{`[a-z]\w*`, "zz"}, {`\d+`, "77"}, {`[;,]`, ""}, {`$`, ";"}, {`$`, ","}, {` `, "\n"}, {` `, ""}, {`\b`, " "}, {`\b`, "\n"},
	{`^`, "    "}, {`^`, "  "}, {`^(  |    |\t)`, ""}, {`\(([^()]*)\)`, "$1"}, {`\w+ [-+*] \w+`, "($0)"}, {`[-+*]`, "/"},
	{`^`, "// "}, {`^`, "# "}, {`$`, " // x"}, {`"`, "'"},
}

func rewriteLine(rng *rand.Rand, patterns []*regexp.Regexp, line string) string {
	body := strings.TrimSuffix(line, "\n")
	for {
		n := rng.IntN(len(rewrites))
		if matches := patterns[n].FindAllStringSubmatchIndex(body, -1); matches != nil {
			at := matches[rng.IntN(len(matches))]
			return body[:at[0]] + string(patterns[n].ExpandString(nil, rewrites[n][1], body, at)) + line[at[1]:]
		}
	}
}

// An edit that matters both alone and on top of another must be flagged on its own line when both are made.
// More rounds also turn up pairs that cancel out, as when a whole heredoc is indented.
func TestOneChangeMasksNoOther(t *testing.T) {
	var patterns []*regexp.Regexp
	for _, rewrite := range rewrites {
		patterns = append(patterns, regexp.MustCompile(rewrite[0]))
	}
	checked := 0
	cases := verdictCases(t)
	for n, c := range slices.Repeat(cases, *maskingRounds) {
		// Each case has its own seed, so that a new case changes no other's edits.
		rng := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(c.ID))), uint64(n/len(cases))))
		lines := linediff.Split([]string{c.Old, c.New}[rng.IntN(2)])
		if len(lines) < 2 {
			continue
		}
		own := rng.IntN(len(lines))
		other := (own + 1 + rng.IntN(len(lines)-1)) % len(lines)
		ownEdit, otherEdit := rewriteLine(rng, patterns, lines[own]), rewriteLine(rng, patterns, lines[other])
		with := func(ownLine, otherLine string) string {
			edited := slices.Clone(lines)
			edited[own], edited[other] = ownLine, otherLine
			return strings.Join(edited, "")
		}
		matters := func(otherLine string) bool {
			file := compare(t, c.Path, with(lines[own], otherLine), with(ownEdit, otherLine), siftdiff.Options{})
			return file.Significant && file.Fallback == ""
		}
		if strings.TrimSpace(lines[own]) == "" || !matters(lines[other]) || !matters(otherEdit) {
			continue
		}
		checked++
		file := compare(t, c.Path, with(lines[own], lines[other]), with(ownEdit, otherEdit), siftdiff.Options{})
		first := own + 1
		if other < own {
			first += strings.Count(otherEdit, "\n") - 1
		}
		shown, flagged := false, false
		for _, row := range changedRows(file) {
			if row.OldNo == own+1 || row.NewNo >= first && row.NewNo < first+len(linediff.Split(ownEdit)) {
				shown, flagged = true, flagged || row.Significant
			}
		}
		assert.Equal(t, shown, flagged, "%s: line %d of %q\n%s", c.Path, own+1, with(lines[own], lines[other]), describe(file))
	}
	assert.Greater(t, checked, 100)
}
