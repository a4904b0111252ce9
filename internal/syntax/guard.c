#include "guard.h"

#include <stdlib.h>
#include <string.h>

typedef unsigned (*serializer)(void *scanner, char *buffer);

// A grammar of ABI 13 or 14, with only the fields that matter here named.
struct TSLanguage {
	uint32_t version, counts[8];
	uint16_t max_alias_sequence_length;
	const void *tables_and_lexers[15];
	uint16_t keyword_capture_token;
	const void *scanner_head[5];
	serializer serialize;
	const void *deserialize;
	const void *primary_state_ids; // since ABI 14
};

typedef struct {
	TSLanguage language;
	serializer original;
} guarded_language;

enum { STATE_CAPACITY = 1024 };

static _Thread_local struct {
	serializer original;
	char *scratch;
	size_t *cancelled;
	bool overflowed;
} current;

static unsigned serialize_if_it_fits(void *scanner, char *buffer) {
	unsigned length = current.overflowed ? 0 : current.original(scanner, current.scratch);
	if (length > STATE_CAPACITY) {
		current.overflowed = true;
		__atomic_store_n(current.cancelled, 1, __ATOMIC_SEQ_CST);
		return 0;
	}
	memcpy(buffer, current.scratch, length);
	return length;
}

const TSLanguage *siftdiff_guard(const TSLanguage *language) {
	guarded_language *copy = calloc(1, sizeof *copy);
	if (!copy) abort();
	memcpy(copy, language, language->version < 14 ? offsetof(TSLanguage, primary_state_ids) : sizeof *language);
	copy->original = language->serialize;
	copy->language.serialize = serialize_if_it_fits;
	return &copy->language;
}

void siftdiff_begin_guard(const TSLanguage *guarded, size_t source_length, size_t *cancelled) {
	current.original = ((const guarded_language *)guarded)->original;
	// The state fitted before the latest token, and that is no longer than the source.
	current.scratch = malloc(2 * STATE_CAPACITY + 4 * source_length);
	if (!current.scratch) abort();
	current.cancelled = cancelled;
	current.overflowed = false;
}

bool siftdiff_end_guard(void) {
	free(current.scratch);
	current.scratch = NULL, current.cancelled = NULL;
	return current.overflowed;
}
