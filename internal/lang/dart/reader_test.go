package dart

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

var language = sync.OnceValue(rules)

func parse(ctx context.Context, source string) (*syntax.Tree, error) {
	return language().Parse(ctx, language().Prepare(linediff.Split(source)), syntax.Options{MaxDepth: 5000, Timeout: 10 * time.Second})
}

// everyConstruct has one declaration on each line.
const everyConstruct = `@TestOn('vm') library a.b;
import 'a.dart' if (dart.library.io == 'true') 'b.dart' deferred as a show b, c hide d;
part 'c.dart';
typedef A<T extends Comparable<T>>= void Function(int, {required T b})? Function();
typedef int B(String a, [int b]);
abstract base class C<T> extends D<List<T>> with E, F implements G { static const a = 1, b = 2; late final (int, {bool c})? d; }
class H { H(this.a, {super.key}) : b = (c), assert(a > 0), super.d() {} const factory H.e() = I<int>.f; H.g() : this(1); }
class J { int get a => 1; set a(covariant int b) {} bool operator >=(J b) => true; void operator []=(a, b) {} @override (int, int) c() => (1, 2); }
mixin K on L {}
enum M with N { a(1), b<int>.c(2); const M(this.d); final int d; }
extension on String { Iterable<T> a<T>() sync* { yield* b; } }
extension type const O._(int a) implements int {}
void a() async { await for (final b in c) { continue; } for (var (d, e) = f; d < e; d++, e--) {} g: do { break g; } while (h); }
void b() { try { throw a; } on B catch (c, d) { rethrow; } on E {} finally {} int f(int g) => g; a? b = c; a ? b = c : d; }
void c() { switch (a) { case B(:var c, d: [1, ...final e]) when f: g: case > 1 && < 2 || null: h(); default: } if (a case {'b': int c?}) {} }
final d = switch (a) { (1, _) when (b) => c, .d || const E() => () => f, _ as G => -1 };
final e = <int>[...a, ...?b, ?c, if (d) e else f, for (final g in h) g], f = {a: ?b}, g = (a: 1, 2), h = (1,), i = #a.b, j = #>>>;
final k = a?[0]?.b!.c<int>(d: 1)..e = f..[g].h(), l = a is! B? && c is D ? [e] : f ?? g >>> 1_0 >= .5e-3, m = A<int>.new;
final n = 'a $b ${c['d']} \u{1F600} \x41' r'\$' """e""", o = <T>(T a) async => (a, b) = c; /* a /* b */ c */ // d
`

func requireOnlyKnownTokens(t *testing.T, tree *syntax.Tree) {
	for _, atom := range tree.Atoms {
		isLeftOver := tree.KindName(atom.Node) == "" && atom.Class == syntax.ClassCode && atom.Text != ""
		require.False(t, isLeftOver, "%q", atom.Text)
	}
}

func TestEveryConstructIsRead(t *testing.T) {
	for line := range strings.Lines(everyConstruct) {
		tree, err := parse(t.Context(), line)
		require.NoError(t, err, line)
		requireOnlyKnownTokens(t, tree)
	}
}

func TestSymbols(t *testing.T) {
	const source = `const a = 1, b = 2;
class C { final int d; C(this.d); C.e() : d = 1; int get f => d; bool operator ==(Object g) { final h = 1; } }
enum I { j(1) }
extension on String { void k() {} }
void main() { test("adds", () {}); }
`
	tree, err := parse(t.Context(), source)
	require.NoError(t, err)
	var found []string
	for _, symbol := range tree.Symbols {
		found = append(found, symbol.Kind+" "+symbol.Name+": "+strings.TrimSpace(source[symbol.Start:symbol.BodyStart]))
	}
	assert.Equal(t, []string{
		"constant a: const a", "constant b: b", "class C: class C", "field C.d: final int d;", "constructor C.C: C(this.d);",
		"constructor C.e: C.e()", "method C.f: int get f", "method C.==: bool operator ==(Object g)", "enum I: enum I", "constant I.j: j",
		"extension String: extension on String", "method String.k: void k()", "function main: void main()", `test main.adds: test("adds", ()`,
	}, found)
}

func TestErrorNamesItsLine(t *testing.T) {
	for _, line := range []string{"var a = b == c == d;", "var a = 'b;", "var a = '$';", `var a = '\x4';`, "var a = 1_;", "f({a},) {}", "var é;"} {
		_, err := parse(t.Context(), "var first;\n"+line+"\n")
		require.ErrorContains(t, err, "at line 2", line)
		assert.Equal(t, model.FallbackParseError, fallback.ReasonOf(err), line)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	const depth = 100_000
	for _, level := range [][2]string{
		{"(", ")"}, {"{", "}"}, {"'${", "}'"}, {"-", ""}, {"a = ", ""}, {"if (a) ", ""}, {"() => ", ""}, {"A<", ">"}, {"a ? b : ", ""}, {"a?[0] + ", ""},
	} {
		_, err := parse(t.Context(), "f() {"+strings.Repeat(level[0]+" ", depth)+"a"+strings.Repeat(level[1], depth)+";}")
		assert.Equal(t, model.FallbackTooDeep, fallback.ReasonOf(err), level)
	}
}

func TestLongChainsAreRead(t *testing.T) {
	for _, link := range []string{"if (a) b; else ", "a?[0] + ", "a < b || "} {
		_, err := parse(t.Context(), "f() {"+strings.Repeat(link, 200)+"c;}")
		assert.NoError(t, err, link)
	}
}

func FuzzReader(f *testing.F) {
	for line := range strings.Lines(everyConstruct) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if tree, err := parse(t.Context(), source); err == nil {
			requireOnlyKnownTokens(t, tree)
		}
	})
}
