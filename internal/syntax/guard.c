#include "guard.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// tree-sitter's runtime is compiled into smacker's package, whose headers a
// vendored build cannot reach. These declarations link against it.
typedef struct TSParser TSParser;
TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_parser_set_cancellation_flag(TSParser *, const size_t *);
TSTree *ts_parser_parse_string(TSParser *, const TSTree *, const char *, uint32_t);
extern void *(*ts_current_malloc)(size_t);
extern void *(*ts_current_calloc)(size_t, size_t);
extern void *(*ts_current_realloc)(void *, size_t);

// The start of the runtime's lexer: what scanners see, and then its position.
typedef struct lexer {
	int32_t lookahead;
	uint16_t result_symbol;
	void (*advance)(struct lexer *, bool skip);
	const void *mark_end;
	uint32_t (*get_column)(struct lexer *);
	const void *is_at_included_range_start, *eof;
	uint32_t offset, row, column;
} lexer;

// A grammar of ABI 13 or 14, with only the fields that matter here named.
struct TSLanguage {
	uint32_t version, counts[8];
	uint16_t max_alias_sequence_length;
	const void *tables[13];
	bool (*lex)(lexer *, uint16_t state);
	const void *lex_keyword;
	uint16_t keyword_capture_token;
	const void *scanner_tables[2];
	void *(*create)(void);
	void (*destroy)(void *scanner);
	bool (*scan)(void *scanner, lexer *, const bool *valid);
	unsigned (*serialize)(void *scanner, char *buffer);
	void (*deserialize)(void *scanner, const char *buffer, unsigned length);
	const void *primary_state_ids; // since ABI 14
};

typedef struct {
	TSLanguage language;
	const TSLanguage *original;
	size_t scanner_bytes;
} guarded_language;

// What work costs. A step takes about a nanosecond. Allocation stands for the
// parser's own work, since it copies whatever it takes off its stack.
enum { STEPS_PER_LEXER_CALL = 250, STEPS_PER_CHARACTER = 15, STEPS_PER_ALLOCATED_BYTE = 4, STEPS_PER_STATE_BYTE = 8 };

enum {
	STATE_CAPACITY = 1024, // what tree-sitter has room for
	READS_PAST_THE_END = 1024,
	CALLS_PER_CLOCK_READING = 1024,
};

// The parse that runs on this thread.
static _Thread_local struct {
	const guarded_language *grammar;
	int64_t steps_left, nanoseconds, started;
	uint32_t source_length, lexer_calls;
	int64_t reads_left; // in this call of the scanner
	void (*advance)(lexer *, bool skip);
	char *scratch;
	size_t *cancelled;
	guard_outcome outcome;
	jmp_buf exit;
} current;

// While a lexer runs, all of the parse's memory hangs on the parser, so leaving loses none.
static _Noreturn void stop(guard_outcome outcome) {
	current.outcome = outcome;
	longjmp(current.exit, 1);
}

static int64_t cpu_nanoseconds(void) {
#ifdef _WIN32
	return (int64_t)clock() * (1000000000 / CLOCKS_PER_SEC); // There, this is the wall clock.
#else
	struct timespec now = {0};
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
#endif
}

// No call of a lexer can go back in the text, so it is enough to check between calls.
static void check_limits(void) {
	current.steps_left -= STEPS_PER_LEXER_CALL;
	if (current.steps_left < 0) stop(GUARD_OUT_OF_STEPS);
	if (__atomic_load_n(current.cancelled, __ATOMIC_RELAXED)) stop(GUARD_CANCELLED);
	if (++current.lexer_calls % CALLS_PER_CLOCK_READING != 0) return;
	int64_t now = cpu_nanoseconds();
	if (current.lexer_calls == CALLS_PER_CLOCK_READING) current.started = now;
	if (now - current.started > current.nanoseconds) stop(GUARD_OUT_OF_TIME);
}

static void count_characters(const lexer *self, uint32_t from) {
	current.steps_left -= STEPS_PER_CHARACTER * (int64_t)(self->offset - from);
}

static bool lex(lexer *self, uint16_t state) {
	check_limits();
	uint32_t from = self->offset;
	bool found = current.grammar->original->lex(self, state);
	count_characters(self, from);
	return found;
}

// A scanner that waits for a closing mark may not notice that the text has ended.
static void advance_unless_stuck(lexer *self, bool skip) {
	if (--current.reads_left < 0) stop(GUARD_STUCK);
	current.advance(self, skip);
}

// tree-sitter would read the line again to count its characters, and Scala's scanner asks
// at every token. Scanners want the column of an indentation, which is the same in bytes.
static uint32_t column_in_bytes(lexer *self) { return self->column; }

static bool scan(void *scanner, lexer *self, const bool *valid) {
	check_limits();
	uint32_t from = self->offset;
	current.reads_left = (int64_t)current.source_length - from + READS_PAST_THE_END;
	current.advance = self->advance;
	self->advance = advance_unless_stuck, self->get_column = column_in_bytes;
	bool found = current.grammar->original->scan(scanner, self, valid);
	self->advance = current.advance;
	count_characters(self, from);
	return found;
}

// Some scanners write more state than there is room for, so they write it elsewhere first.
static unsigned serialize_if_it_fits(void *scanner, char *buffer) {
	unsigned length = current.grammar->original->serialize(scanner, current.scratch);
	if (length > STATE_CAPACITY) stop(GUARD_STATE_OVERFLOW);
	memcpy(buffer, current.scratch, length);
	return length;
}

static void deserialize(void *scanner, const char *buffer, unsigned length) {
	current.steps_left -= STEPS_PER_STATE_BYTE * length;
	current.grammar->original->deserialize(scanner, buffer, length);
}

static void *allocate_or_abort(size_t size) {
	void *block = calloc(1, size);
	if (!block) abort();
	return block;
}

static void *create_scanner(void) { return allocate_or_abort(current.grammar->scanner_bytes); }

const TSLanguage *siftdiff_guard(const TSLanguage *language, size_t scanner_bytes) {
	guarded_language *guarded = allocate_or_abort(sizeof *guarded);
	TSLanguage *copy = &guarded->language;
	memcpy(copy, language, language->version < 14 ? offsetof(TSLanguage, primary_state_ids) : sizeof *language);
	guarded->original = language, guarded->scanner_bytes = scanner_bytes;
	copy->lex = lex, copy->scan = scan;
	copy->serialize = serialize_if_it_fits, copy->deserialize = deserialize;
	if (scanner_bytes > 0) copy->create = create_scanner, copy->destroy = free;
	return copy;
}

// These only count and pass on, so other users of tree-sitter in the process see no difference.
static void *(*next_malloc)(size_t);
static void *(*next_calloc)(size_t, size_t);
static void *(*next_realloc)(void *, size_t);

static void count_bytes(size_t size) { current.steps_left -= STEPS_PER_ALLOCATED_BYTE * (int64_t)size; }
static void *counted_malloc(size_t size) { return count_bytes(size), next_malloc(size); }
static void *counted_calloc(size_t count, size_t size) { return count_bytes(count * size), next_calloc(count, size); }
static void *counted_realloc(void *block, size_t size) { return count_bytes(size), next_realloc(block, size); }

void siftdiff_count_allocations(void) {
	next_malloc = ts_current_malloc, ts_current_malloc = counted_malloc;
	next_calloc = ts_current_calloc, ts_current_calloc = counted_calloc;
	next_realloc = ts_current_realloc, ts_current_realloc = counted_realloc;
}

static TSTree *parse_until_stopped(TSParser *parser, const char *source) {
	if (setjmp(current.exit)) return NULL;
	TSTree *tree = ts_parser_parse_string(parser, NULL, source, current.source_length);
	current.outcome = tree ? GUARD_FINISHED : GUARD_CANCELLED;
	return tree;
}

guard_result siftdiff_parse(const TSLanguage *guarded, const char *source, uint32_t length, int64_t steps, int64_t nanoseconds, size_t *cancelled) {
	current.grammar = (const guarded_language *)guarded;
	current.steps_left = steps, current.nanoseconds = nanoseconds, current.cancelled = cancelled;
	current.source_length = length, current.lexer_calls = 0;
	// The state fitted before the latest token, and that is no longer than the source.
	current.scratch = malloc(2 * STATE_CAPACITY + 4 * (size_t)length);
	if (!current.scratch) abort();

	TSParser *parser = ts_parser_new();
	ts_parser_set_language(parser, guarded);
	ts_parser_set_cancellation_flag(parser, cancelled);
	TSTree *tree = parse_until_stopped(parser, source);
	ts_parser_delete(parser);
	free(current.scratch);
	current.scratch = NULL, current.cancelled = NULL;
	return (guard_result){tree, current.steps_left, current.outcome};
}
