/* Plumbing that the parts of the VHDL route share. */
#ifndef CORES_VHDL_TOOLS_H
#define CORES_VHDL_TOOLS_H

#include "base/child.h"
#include "base/system.h"

#define PUT g_string_append_printf

/* Patterns work on bytes, because sources need not be UTF-8. */
GRegex *pattern_new(const char *pattern);
bool matches(const char *pattern, const char *text);
char *replace_all(const char *pattern, const char *text, const char *replacement);

/* Each match as a GStrv of its groups. Groups after the last one that took part are absent. */
GPtrArray *find_all(const char *pattern, const char *text);

/* Names are interned, so nothing owns them. */
const char *intern_span(const char *start, const char *end);
const char *intern_lower(const char *name);

bool save_in(const char *work, const char *name, const char *text, GError **error);
char *load_from(const char *work, const char *name);

/* A simulation of someone else's design may never end. */
GPtrArray *limited_command(const char *program);

#endif
