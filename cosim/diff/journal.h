/* The changes around the first difference, in bounded memory, so that one pass is enough. */
#ifndef DIFF_JOURNAL_H
#define DIFF_JOURNAL_H

#include "diff/instant.h"
#include "diff/scopes.h"

/* A lane has a value on each side, and this third one. */
enum { MISMATCH_ROW = BOTH_SIDES, LANE_ROWS };

typedef struct {
    instant time;
    uint32_t lane, row;
    const char *value;
} journal_entry;

/* It has two pages, each of which opens with every lane's values. */
typedef struct {
    struct journal_page {
        char *bytes;
        size_t used, capacity, opening;
        instant start;
    } old, new;
} journal;

void journal_clear(journal *j);

/* `length` does not count the terminator. */
void journal_add(journal *j, const journal_entry *entry, size_t length);

bool journal_page_is_full(const journal *j);

/* Drops the older page. The caller then adds every lane's values, and calls the second. */
void journal_turn_page(journal *j, instant time);
void journal_end_opening(journal *j);

instant journal_start(const journal *j);

/* `place` is 0 at first. In an opening, an entry has the time since which its value holds. */
bool journal_next(const journal *j, size_t *place, journal_entry *entry);

#endif
