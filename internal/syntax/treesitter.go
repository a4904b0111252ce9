package syntax

/*
#include "guard.h"

// tree-sitter's runtime is compiled into smacker's package, whose headers a
// vendored build cannot reach. These declarations link against it.
typedef struct { uint32_t context[4]; const void *id; const TSTree *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;

void ts_tree_delete(TSTree *);
TSNode ts_tree_root_node(const TSTree *);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
bool ts_node_has_error(TSNode);
bool ts_node_is_missing(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

// Mirrors rawNode.
typedef struct {
	uint32_t start, end;
	int32_t next, parent, previous;
	uint16_t symbol, field;
	bool hasError, missing;
} flat_node;

static guard_result parse(const TSLanguage *language, _GoString_ source, int64_t steps, int64_t nanoseconds, size_t *cancelled) {
	return siftdiff_parse(language, _GoStringPtr(source), _GoStringLen(source), steps, nanoseconds, cancelled);
}

static uint32_t count_nodes(const TSTree *tree) { return ts_node_descendant_count(ts_tree_root_node(tree)); }

// Writes the tree in preorder. Returns the number of nodes, or -1 past either limit.
static int32_t flatten(const TSTree *tree, flat_node *out, int32_t capacity, int32_t max_depth) {
	TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
	int32_t count = 0, parent = -1, previous = -1, depth = 0;
	for (;;) {
		if (count == capacity || depth > max_depth) {
			count = -1;
			break;
		}
		TSNode node = ts_tree_cursor_current_node(&cursor);
		int32_t at = count++;
		bool has_error = ts_node_has_error(node);
		out[at] = (flat_node){
			ts_node_start_byte(node), ts_node_end_byte(node), count, parent, previous,
			ts_node_symbol(node), ts_tree_cursor_current_field_id(&cursor),
			has_error, has_error && ts_node_is_missing(node),
		};
		if (ts_tree_cursor_goto_first_child(&cursor)) {
			parent = at, previous = -1, depth++;
			continue;
		}
		while (at > 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
			ts_tree_cursor_goto_parent(&cursor);
			at = out[at].parent, depth--;
			out[at].next = count;
		}
		if (at == 0) break;
		parent = out[at].parent, previous = at;
	}
	ts_tree_cursor_delete(&cursor);
	return count;
}

const char *ts_language_field_name_for_id(const TSLanguage *, uint16_t);
uint32_t ts_language_field_count(const TSLanguage *);
*/
import "C"

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/model"
)

// The build fails here if the two declarations of a node drift apart.
var _ [unsafe.Sizeof(rawNode{})]byte = [unsafe.Sizeof(C.flat_node{})]byte{}

// No parse may be running when the allocator is replaced, so this cannot wait for the first.
func init() { C.siftdiff_count_allocations() }

// loadGrammar reads a grammar's symbol and field names.
func loadGrammar(language *sitter.Language, scannerBytes int) *grammar {
	handle := C.siftdiff_guard((*C.TSLanguage)(reflect.ValueOf(language).Elem().Field(0).UnsafePointer()), C.size_t(scannerBytes))
	g := &grammar{treeSitter: unsafe.Pointer(handle)}
	g.symbols = make([]symbol, language.SymbolCount(), language.SymbolCount()+1)
	for id := range g.symbols {
		s := sitter.Symbol(id)
		g.symbols[id] = symbol{name: language.SymbolName(s), named: language.SymbolType(s) == sitter.SymbolTypeRegular}
	}
	g.fields = make([]string, C.ts_language_field_count(handle)+1)
	for id := 1; id < len(g.fields); id++ {
		g.fields[id] = C.GoString(C.ts_language_field_name_for_id(handle, C.uint16_t(id)))
	}
	return g
}

// parseWithTreeSitter parses and flattens in C: a walk from Go costs more than the parse.
func (r *rawTree) parseWithTreeSitter(ctx context.Context, source string, opts Options) error {
	cancelled := new(uintptr)
	defer context.AfterFunc(ctx, func() { atomic.StoreUintptr(cancelled, 1) })()
	result := C.parse((*C.TSLanguage)(r.grammar.treeSitter), source, C.int64_t(r.budget.steps), C.int64_t(r.budget.cpuLimit()), (*C.size_t)(unsafe.Pointer(cancelled)))
	tree := result.tree
	defer C.ts_tree_delete(tree)
	r.budget.steps = int64(result.steps_left)
	switch result.outcome {
	case C.GUARD_CANCELLED:
		return ctx.Err()
	case C.GUARD_OUT_OF_STEPS:
		return r.budget.exceeded()
	case C.GUARD_OUT_OF_TIME:
		return r.budget.timedOut()
	case C.GUARD_STATE_OVERFLOW:
		return fallback.New(model.FallbackTooDeep, "too much is open at once for the grammar's scanner")
	case C.GUARD_STUCK:
		return fallback.New(model.FallbackParseError, "could not parse: the grammar's scanner did not stop at the end of the text")
	}

	// tree-sitter's own count can fall short where a hidden node has an alias.
	capacity := int(C.count_nodes(tree))
	capacity += capacity/4 + 16
	r.nodes = slices.Grow(r.nodes[:0], capacity)[:capacity]
	count := C.flatten(tree, (*C.flat_node)(unsafe.Pointer(&r.nodes[0])), C.int32_t(capacity), C.int32_t(opts.MaxDepth))
	if count < 0 {
		return tooDeep(opts.MaxDepth)
	}
	r.nodes = r.nodes[:count]
	for i := range r.nodes {
		r.nodes[i].symbol = min(r.nodes[i].symbol, r.grammar.errorSymbol())
	}
	return nil
}

func tooDeep(limit int) error {
	return fallback.New(model.FallbackTooDeep, fmt.Sprintf("syntax is nested more than %d levels deep", limit))
}
