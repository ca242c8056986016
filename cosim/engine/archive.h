/* All that a run holds, as named records. Each part has one function that both stores and loads it,
 * so the two cannot drift apart. docs/long-runs.md has the format. */
#ifndef ENGINE_ARCHIVE_H
#define ENGINE_ARCHIVE_H

#include "engine/side.h"
#include "goldpin/state_table.h"

struct archive {
    gp_state_stream stream;
    GByteArray *stored; /* NULL when loading */
    GString *scope;     /* the start of each name */
    bool declined;      /* set by a part that cannot be stored at this moment */
};

archive archive_for_storing(void);
/* The bytes must outlive it. */
archive archive_for_loading(GBytes *bytes);
void archive_clear(archive *a);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(archive, archive_clear)

static inline bool archive_loads(const archive *a) {
    return !a->stored;
}

/* Once a load has failed, the calls below do nothing. */
static inline bool archive_has_failed(const archive *a) {
    return *a->stream.error;
}

/* Between these, names start with "NAME.". */
void archive_enter(archive *a, const char *name);
void archive_leave(archive *a);

/* Fails a load unless it holds. */
void archive_require(archive *a, const char *name, bool holds);

void archive_structs(archive *a, const char *name, const gp_state_table *table, void *objects,
                     size_t count);
void archive_number(archive *a, const char *name, uint64_t *value);
/* Whole pages, of which those that are all 0 take no room. */
void archive_memory(archive *a, const char *name, void *bytes, size_t size);

/* These take the length that they had. A queue owns its structs. */
void archive_bytes(archive *a, const char *name, GByteArray *bytes);
void archive_text(archive *a, const char *name, GString *text);
void archive_array(archive *a, const char *name, const gp_state_table *table, GArray *structs);
void archive_queue(archive *a, const char *name, const gp_state_table *table, GQueue *structs);

/* Text that is never freed, or NULL. */
void archive_label(archive *a, const char *name, const char **label);

const gp_state_table *sample_table(void), *progress_table(void), *word_table(void);

#endif
