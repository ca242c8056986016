#include "diff/journal.h"

#include <string.h>

enum { PAGE_BYTES = 4 << 20 };

/* The value follows it, terminated. */
typedef struct {
    instant time;
    uint32_t lane, row;
    size_t length;
} header;

void journal_clear(journal *j) {
    g_free(j->old.bytes);
    g_free(j->new.bytes);
}

void journal_add(journal *j, const journal_entry *entry, size_t length) {
    struct journal_page *page = &j->new;
    size_t size = sizeof(header) + length + 1;
    if (page->used + size > page->capacity) {
        page->capacity = 2 * (page->used + size);
        page->bytes = g_realloc(page->bytes, page->capacity);
    }
    header head = {entry->time, entry->lane, entry->row, length};
    memcpy(page->bytes + page->used, &head, sizeof head);
    memcpy(page->bytes + page->used + sizeof head, entry->value, length + 1);
    page->used += size;
}

/* With very many signals a page grows, or else openings would take all the time. */
bool journal_page_is_full(const journal *j) {
    return j->new.used - j->new.opening > MAX(PAGE_BYTES, j->new.opening);
}

void journal_turn_page(journal *j, instant time) {
    struct journal_page reused = {j->old.bytes, .capacity = j->old.capacity, .start = time};
    j->old = j->new;
    j->new = reused;
}

void journal_end_opening(journal *j) {
    j->new.opening = j->new.used;
}

instant journal_start(const journal *j) {
    return j->old.used ? j->old.start : j->new.start;
}

bool journal_next(const journal *j, size_t *place, journal_entry *entry) {
    if (*place >= j->old.used + j->new.used)
        return false;
    const char *at =
        *place < j->old.used ? j->old.bytes + *place : j->new.bytes + (*place - j->old.used);
    header head;
    memcpy(&head, at, sizeof head);
    *entry = (journal_entry){head.time, head.lane, head.row, at + sizeof head};
    *place += sizeof head + head.length + 1;
    return true;
}
