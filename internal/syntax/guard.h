// Some grammars' scanners write more state than tree-sitter has room for, which
// corrupts the parser. A guarded grammar writes it elsewhere first, and stops the
// parse if it does not fit.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TSLanguage TSLanguage;

// Returns a guarded copy of a grammar, which is never freed.
const TSLanguage *siftdiff_guard(const TSLanguage *language);

// These enclose one parse on one thread. An overflow sets *cancelled, and makes the second return true.
void siftdiff_begin_guard(const TSLanguage *guarded, size_t source_length, size_t *cancelled);
bool siftdiff_end_guard(void);
