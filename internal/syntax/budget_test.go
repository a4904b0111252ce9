package syntax

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/scala"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/linediff"
)

const overBudget = "longer than a text of this size should"

var withDefaultTimeout = Options{MaxDepth: 100, Timeout: 5 * time.Second}

func parseSource(ctx context.Context, l *Language, source string, opts Options) error {
	_, err := l.Parse(ctx, l.Prepare(linediff.Split(source)), opts)
	return err
}

func stepsToParse(t *testing.T, l *Language, source string) int64 {
	var raw rawTree
	assert.NoError(t, l.parseRaw(t.Context(), &raw, l.Prepare(linediff.Split(source)), Options{MaxDepth: 100}))
	return endless - raw.budget.steps
}

func TestStepsDoNotDependOnOtherParses(t *testing.T) {
	language, source := &Language{Grammar: javascript.GetLanguage}, strings.Repeat("a = f(`${b}`, [1 2])\n", 300)
	alone := stepsToParse(t, language, source)
	require.Greater(t, alone, int64(len(source)))
	var others sync.WaitGroup
	for range 8 {
		others.Go(func() { assert.Equal(t, alone, stepsToParse(t, language, source)) })
	}
	others.Wait()
}

func TestQuadraticWorkOfTreeSitterRunsOutOfSteps(t *testing.T) {
	language := &Language{Grammar: javascript.GetLanguage}
	for name, source := range map[string]string{
		"the scanner looks ahead": "a\n" + strings.Repeat("/**/", 3000) + "\n.b\n",
		"recovery copies errors":  "function f() {\n  a\n  " + strings.Repeat("<", 40000) + "\n  .b(1)\n}\n",
	} {
		assert.ErrorContains(t, parseSource(t.Context(), language, source, withDefaultTimeout), overBudget, name)
	}
}

func TestTimeoutScalesTheBudget(t *testing.T) {
	language, source := &Language{Grammar: javascript.GetLanguage}, "a\n"+strings.Repeat("/* comment */\n", 1000)+".b\n"
	parseWithin := func(timeout time.Duration) error {
		return parseSource(t.Context(), language, source, Options{MaxDepth: 100, Timeout: timeout})
	}
	assert.ErrorContains(t, parseWithin(time.Millisecond), "longer than 1ms")
	assert.ErrorContains(t, parseWithin(5*time.Second), overBudget)
	assert.NoError(t, parseWithin(time.Minute))
	assert.NoError(t, parseWithin(1<<63-1))
}

func TestCancellingStopsAScanner(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	takesHours := "a\n" + strings.Repeat("/**/", 1_000_000) + "\n.b\n"
	err := parseSource(ctx, &Language{Grammar: javascript.GetLanguage}, takesHours, Options{MaxDepth: 100})
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

// Scala's scanner asks for the column at every token. Counting it each time would take minutes.
func TestLongLineFitsTheBudget(t *testing.T) {
	line := "val a = List(" + strings.Repeat(`"`+strings.Repeat("a", 200)+`", `, 10_000) + "1)\n"
	assert.NoError(t, parseSource(t.Context(), &Language{Grammar: scala.GetLanguage}, line, withDefaultTimeout))
}

// bytesAsWords is a language in which each byte is a token, with a rule for it.
func bytesAsWords(rule Rule) *Language {
	return &Language{Nodes: map[string]Rule{"word": rule}, Reader: &Reader{
		Kinds: []string{"file", "word"},
		Read: func(_, source string, tree *Sketch) error {
			for at := range len(source) {
				tree.Leaf(1, at, at+1)
			}
			return nil
		},
	}}
}

func TestQuadraticRuleRunsOutOfSteps(t *testing.T) {
	language := bytesAsWords(When(func(n Raw) bool { return n.Parent().ChildOfKind("file").Exists() }, Drop))
	assert.NoError(t, parseSource(t.Context(), language, strings.Repeat("a", 100), withDefaultTimeout))
	assert.ErrorContains(t, parseSource(t.Context(), language, strings.Repeat("a", 10_000), withDefaultTimeout), overBudget)
}

func TestReaderKeepsToTheTimeoutAndTheContext(t *testing.T) {
	language, source := bytesAsWords(nil), strings.Repeat("a", 1000)
	assert.ErrorContains(t, parseSource(t.Context(), language, source, Options{MaxDepth: 100, Timeout: time.Microsecond}), "longer than 1µs")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, parseSource(ctx, language, source, withDefaultTimeout), context.Canceled)
}

func TestPanicOfARuleIsNoInterruption(t *testing.T) {
	language := bytesAsWords(func(Raw) Action { panic("boom") })
	assert.PanicsWithValue(t, "boom", func() { _ = parseSource(t.Context(), language, "a", withDefaultTimeout) })
}
