package follow_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
	"github.com/siftdiff/siftdiff/follow"
	"github.com/siftdiff/siftdiff/internal/dev/snapshots"
)

func describe(r follow.Result) string {
	switch {
	case r.Path == "":
		return fmt.Sprintf("%s: %s", r.Status, r.Reason)
	case r.Reformatted:
		return fmt.Sprintf("%s %s:%d-%d reformatted", r.Status, r.Path, r.Start, r.End)
	default:
		return fmt.Sprintf("%s %s:%d-%d", r.Status, r.Path, r.Start, r.End)
	}
}

// pair takes lines that are separated by "|".
func pair(path, before, after string) siftdiff.Pair {
	content := func(text string) []byte { return []byte(strings.ReplaceAll(text, "|", "\n") + "\n") }
	return siftdiff.Pair{NewPath: path, Old: content(before), New: content(after)}
}

type followCase struct {
	pairs      []siftdiff.Pair
	start, end int
	want       string
}

func one(path, before, after string) []siftdiff.Pair {
	return []siftdiff.Pair{pair(path, before, after)}
}

// check follows a comment on the first pair.
func check(t *testing.T, cases map[string]followCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			results, err := follow.Through(t.Context(), c.pairs, []follow.Comment{{Path: c.pairs[0].Path(), Start: c.start, End: c.end}}, siftdiff.Options{})
			require.NoError(t, err)
			assert.Equal(t, c.want, describe(results[0]))
		})
	}
}

func TestThroughText(t *testing.T) {
	const long = "the quick brown fox jumps|over the lazy dog every single morning"
	check(t, map[string]followCase{
		"untouched":           {one("a", "x|y", "x|y"), 2, 0, "same a:2-2"},
		"edit below":          {one("a", "x|y|z", "x|y|Z"), 1, 2, "same a:1-2"},
		"insertion above":     {one("a", "x|y", "new|x|y"), 2, 0, "moved a:3-3"},
		"deletion above":      {one("a", "x|y|z", "y|z"), 2, 3, "moved a:1-2"},
		"insertion inside":    {one("a", "x|y", "x|new|y"), 1, 2, "changed a:1-3"},
		"end deleted":         {one("a", "x|y|z", "x|z"), 1, 2, "changed a:1-1"},
		"edited":              {one("a", "x|set limit to 10|z", "x|one|set limit to 20|two|z"), 2, 0, "changed a:3-3"},
		"replaced in place":   {one("a", "x|old|z", "x|new|z"), 2, 0, "changed a:2-2"},
		"indented":            {one("a", "x|call|z", "x|  call|z"), 2, 0, "changed a:2-2"},
		"deleted":             {one("a", "x|y|z", "x|z"), 2, 0, "orphaned: the lines were deleted"},
		"lost in a rewrite":   {one("a", "x|p|q|r|z", "x|other|z"), 3, 0, "orphaned: the lines were deleted"},
		"only a brace stays":  {one("a", "x|body|}|z", "x|}|z"), 2, 3, "orphaned: the lines were deleted"},
		"hops down":           {one("a", "lock|p|q|r", "p|q|r|lock"), 1, 0, "moved a:4-4"},
		"to another file":     {append(one("a", "x|"+long, "x"), pair("b", "y|z", "y|z|"+long)), 3, 0, "moved b:4-4"},
		"to two files":        {append(one("a", "x|"+long, "x"), pair("b", "y", "y|"+long), pair("c", "y", "y|"+long)), 3, 0, "orphaned: the lines were deleted"},
		"chance is not moved": {append(one("a", "x|return err", "x"), pair("b", "y", "y|return err")), 2, 0, "orphaned: the lines were deleted"},
		"binary":              {one("a", "\x00a", "\x00b"), 1, 0, "unknown: binary file"},
		"invalid":             {one("a", "x", "y"), 0, 0, `unknown: "start" is missing or less than 1`},
		"unreadable": {
			[]siftdiff.Pair{{NewPath: "a", Load: func(context.Context, *siftdiff.Pair) error { return errors.New("no access") }}}, 1, 0, "unknown: no access"},
		"only hunks": {
			[]siftdiff.Pair{{NewPath: "a", Hunks: []siftdiff.Hunk{siftdiff.NewHunk(3, 3, []siftdiff.Line{{Type: siftdiff.LineAdded, Text: "x"}})}}}, 3, 0, "moved a:4-4"},
	})
}

func TestThroughCode(t *testing.T) {
	const (
		call   = "a = 1|total = add(first, second)|b = 2"
		broken = "a = 1|total = add(|    first,|    second,|)|b = 2"
		mover  = "def mover(items):|    result = compute(items, factor=2)|    return normalise(result)"
		spaced = "def mover( items ):|    result = compute(|        items, factor=2|    )|    return normalise(result)"
		long   = "def load(path):|    data = read(path, limit=10, mode='r')|    check(data)|    log('read', path)|    return data.strip()"
		stayer = "def stayer():|    first()|    second()|    third()|    fourth()|    fifth()"
	)
	check(t, map[string]followCase{
		"spaces":                {one("a.py", "x=f(a,b)", "x = f(a, b)"), 1, 0, "same a.py:1-1 reformatted"},
		"quotes":                {one("a.py", "y = 0|x = 'a'", `z = 1|y = 0|x = "a"`), 2, 0, "moved a.py:3-3 reformatted"},
		"broken into lines":     {one("a.py", call, broken), 2, 0, "same a.py:2-5 reformatted"},
		"joined":                {one("a.py", broken, call), 4, 0, "moved a.py:2-2 reformatted"},
		"joined range":          {one("a.py", broken, call), 2, 5, "same a.py:2-2 reformatted"},
		"argument edited":       {one("a.py", call, "a = 1|total = add(first, third)|b = 2"), 2, 0, "changed a.py:2-2"},
		"broken and edited":     {one("a.py", call, strings.Replace(broken, "second", "third", 1)), 2, 0, "changed a.py:2-5"},
		"dedented":              {one("a.py", "if ok:|    log()|    pay()", "if ok:|    log()|pay()"), 3, 0, "changed a.py:3-3"},
		"comment reworded":      {one("a.py", "# takes the lock|f()", "# takes no lock|f()"), 1, 0, "changed a.py:1-1"},
		"blank line deleted":    {one("a.py", "f()||g()", "f()|g()"), 2, 0, "orphaned: the lines were deleted"},
		"check deleted":         {one("a.py", "f()|check_auth()|g()", "f()|g()"), 2, 0, "orphaned: the lines were deleted"},
		"function moved":        {one("a.py", mover+"||"+stayer, stayer+"||"+mover), 1, 3, "moved a.py:8-10"},
		"moved and edited":      {one("a.py", long+"||"+stayer+"|"+stayer, stayer+"|"+stayer+"||"+strings.Replace(long, "check(data)", "verify(x)", 1)), 3, 0, "changed a.py:16-16"},
		"moved and reformatted": {one("a.py", mover+"||"+stayer, stayer+"||"+spaced), 2, 0, "moved a.py:9-11"},
		"moved to a file":       {append(one("a.py", mover+"||"+stayer, stayer), pair("b.py", "import os", "import os||"+spaced)), 3, 0, "moved b.py:7-7"},
	})
}

// Where the engine moves a function's other lines, the edited one goes with them.
func TestEditedLineFollowsItsNeighbours(t *testing.T) {
	const function = "def load(path):|    with open(path) as handle:|        data = handle.read(limit)|        check(data, path)|" +
		"        log.info('read %s', path)|        return data.strip()"
	var rest strings.Builder
	for i := range 9 {
		fmt.Fprintf(&rest, "def f%d():|    return g(%[1]d)||", i)
	}
	edited := func(line string) []siftdiff.Pair {
		return one("a.py", function+"||"+rest.String(), rest.String()+strings.Replace(function, "check(data, path)", line, 1))
	}
	check(t, map[string]followCase{
		"similar":   {edited("check(data, path, True)"), 4, 0, "changed a.py:31-31"},
		"rewritten": {edited("assert ok"), 4, 0, "changed a.py:31-31"},
	})
}

func TestGitThroughAForcePush(t *testing.T) {
	type files = map[string]string
	const body = "one\ntwo\nthree\nfour\nfive\nsix\n"
	dir := snapshots.Repository(t,
		snapshots.Commit{Branch: "base", Files: files{"a": body + "check\n", "kept": "k\n", "gone": "g\n"}},
		snapshots.Commit{Branch: "v1", Parent: "base", Files: files{"b": body + "mine\n", "kept": "k\n", "gone": "g\n"}},
		snapshots.Commit{Branch: "main", Parent: "base", Files: files{"a": "up\n" + body + "check\n", "kept": "k\n"}},
		snapshots.Commit{Branch: "v2", Parent: "main", Files: files{"dir/c": "up\n" + body + "mine\n", "kept": "k\n"}},
	)
	comments := []follow.Comment{
		{Path: "b", Start: 7}, {Path: "b", Start: 7, Side: filter.SideOld}, {Path: "kept", Start: 1}, {Path: "gone", Start: 1},
		{Path: "kept", Start: 2}, {Path: "nope", Start: 1}, {},
	}
	results, err := follow.Git(t.Context(), follow.Commits{Dir: dir, From: "main..v1", To: "main..v2"}, comments, siftdiff.Options{})
	require.NoError(t, err)
	for i, want := range []string{
		"moved dir/c:8-8", "moved dir/c:8-8", "same kept:1-1", "orphaned: the file was deleted",
		"unknown: kept has no line 2", "unknown: nope is not a file", `unknown: "path" is missing`,
	} {
		assert.Contains(t, describe(results[i]), want)
		assert.Equal(t, comments[i], results[i].Comment)
		assert.Len(t, results[i].Span.FromSHA, 40)
	}
	onHead, onBase := results[0], results[1]
	assert.Equal(t, []filter.Side{filter.SideNew, filter.SideOld}, []filter.Side{onHead.Side, onBase.Side})
	assert.Equal(t, siftdiff.BaselineExplicit, onHead.Span.BaselineKind)
	assert.Equal(t, siftdiff.BaselineMergeBase, onBase.Span.BaselineKind)
	assert.NotEqual(t, onHead.Span.ToSHA, onBase.Span.ToSHA)

	results, err = follow.Git(t.Context(), follow.Commits{Dir: dir, From: "v1", To: "v2"}, comments[:2], siftdiff.Options{})
	require.NoError(t, err)
	assert.Equal(t, onHead, results[0])
	assert.Contains(t, results[1].Reason, "ranges")

	_, err = follow.Git(t.Context(), follow.Commits{Dir: dir, From: strings.Repeat("1", 40), To: "v2"}, comments, siftdiff.Options{})
	assert.ErrorContains(t, err, "fetch it")
}
