/* Adds the files that a manifest or a file list names, each by its kind. */
#ifndef CORES_SOURCES_H
#define CORES_SOURCES_H

#include "cores/manifest.h"
#include "cores/place.h"

/* The manifest, the command line or a file list, while it is being read. */
typedef struct listing {
    manifest *manifest;
    place at;
    const char *folder;
    const struct listing *outer; /* the one that named it */
} listing;

typedef bool list_reader(listing *list, const char *text, GError **error);

/* The absolute path of `name`, which must pass `test`. Tools differ in what a list's paths are
 * relative to, so after the list's own folder it tries those of the outer ones. */
char *find_listed(const listing *list, const char *name, GFileTest test, GError **error);

/* By its suffix: HDL, or a list of it. */
bool is_source(const char *name);

/* Any other file is checked for existence, and ignored. */
bool add_source(const listing *list, const char *name, GError **error);
bool add_list(const listing *list, const char *name, list_reader *read, GError **error);
bool add_include(const listing *list, const char *name, GError **error);

/* Counts a list's word or assignment against the limit, as lists can repeat each other. */
bool count_entry(const listing *list, GError **error);

/* Takes over `text`, and adds it unless it is there. */
void add_once(GPtrArray *strings, char *text);

#endif
