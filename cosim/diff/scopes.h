/* Finds which scope of one trace is which of the other, from the names inside them. */
#ifndef DIFF_SCOPES_H
#define DIFF_SCOPES_H

#include "base/error.h"

enum { SIDE_A, SIDE_B, BOTH_SIDES };

typedef struct {
    const char *name;
    char *key; /* from name_key() */
    bool is_taken;
    bool is_included, is_excluded; /* by the user's patterns */
} listed_name;

typedef struct {
    listed_name *names;
    uint32_t count;
} name_list;

/* The start of some names, with its last dot; "" is the top. */
typedef struct {
    char *prefix[BOTH_SIDES];
} scope_match;

/* A name of the same length, without what differs between VHDL's tools and Verilog's. */
char *name_key(const char *name);

static inline bool is_selected(const listed_name *a, const listed_name *b) {
    return (a->is_included || b->is_included) && !a->is_excluded && !b->is_excluded;
}

/* The two scopes with most names in common, of which one holds all of its trace. If another two do
 * as well, there is no match, and `doubt` names them. The caller frees the prefixes. */
bool match_top_scopes(const name_list lists[BOTH_SIDES], scope_match *match, GString *doubt);

/* The same for scopes in which nothing is taken yet, and most names are common to both. */
bool match_renamed_scopes(const name_list lists[BOTH_SIDES], scope_match *match, GString *doubt);

/* As the user would write it. */
void append_scope(GString *text, const char *prefix);

#endif
