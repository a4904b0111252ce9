// A guard stands between tree-sitter and a grammar's lexers. It counts the work of a
// parse, stops the parse from within a lexer, and keeps scanners inside their memory.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TSLanguage TSLanguage;
typedef struct TSTree TSTree;

// Why a parse gave no tree.
typedef enum { GUARD_FINISHED, GUARD_CANCELLED, GUARD_OUT_OF_STEPS, GUARD_OUT_OF_TIME, GUARD_STATE_OVERFLOW, GUARD_STUCK } guard_outcome;

typedef struct {
	TSTree *tree;
	int64_t steps_left;
	guard_outcome outcome;
} guard_result;

// Makes tree-sitter's allocations count as work. Call it once, before any parse.
void siftdiff_count_allocations(void);

// Returns a guarded copy of a grammar, which is never freed. Unless scanner_bytes
// is 0, a zeroed block of that size replaces the one that the scanner would allocate.
const TSLanguage *siftdiff_guard(const TSLanguage *language, size_t scanner_bytes);

// Parses within so many steps, and so many nanoseconds of this thread's CPU time.
// Another thread may set *cancelled.
guard_result siftdiff_parse(const TSLanguage *guarded, const char *source, uint32_t length, int64_t steps, int64_t nanoseconds, size_t *cancelled);
