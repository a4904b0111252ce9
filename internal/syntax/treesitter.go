package syntax

/*
#include "guard.h"

// tree-sitter's runtime is compiled into smacker's package, whose headers a
// vendored build cannot reach. These declarations link against it.
typedef struct TSParser TSParser;
typedef struct TSTree TSTree;
typedef struct { uint32_t context[4]; const void *id; const TSTree *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;

TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_parser_set_timeout_micros(TSParser *, uint64_t);
void ts_parser_set_cancellation_flag(TSParser *, const size_t *);
TSTree *ts_parser_parse_string(TSParser *, const TSTree *, const char *, uint32_t);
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

static TSTree *parse(const TSLanguage *language, _GoString_ source, uint64_t timeout, size_t *cancelled, bool *overflowed) {
	siftdiff_begin_guard(language, _GoStringLen(source), cancelled);
	TSParser *parser = ts_parser_new();
	ts_parser_set_language(parser, language);
	ts_parser_set_timeout_micros(parser, timeout);
	ts_parser_set_cancellation_flag(parser, cancelled);
	TSTree *tree = ts_parser_parse_string(parser, NULL, _GoStringPtr(source), _GoStringLen(source));
	ts_parser_delete(parser);
	*overflowed = siftdiff_end_guard();
	return tree;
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
	"cmp"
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

// loadGrammar reads a grammar's symbol and field names.
func loadGrammar(language *sitter.Language) *grammar {
	handle := C.siftdiff_guard((*C.TSLanguage)(reflect.ValueOf(language).Elem().Field(0).UnsafePointer()))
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
	timeout := C.uint64_t((opts.Timeout.Nanoseconds() + 999) / 1000)
	var overflowed C.bool
	tree := C.parse((*C.TSLanguage)(r.grammar.treeSitter), source, timeout, (*C.size_t)(unsafe.Pointer(cancelled)), &overflowed)
	defer C.ts_tree_delete(tree)
	switch {
	case bool(overflowed):
		return fallback.New(model.FallbackTooDeep, "too much is open at once for the grammar's scanner")
	case tree == nil:
		return cmp.Or(ctx.Err(), fallback.New(model.FallbackTimeout, fmt.Sprintf("parsing took longer than %v", opts.Timeout)))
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
