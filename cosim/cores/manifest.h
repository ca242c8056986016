/* What a core is made of, and how it attaches. docs/manifest.md describes the file. */
#ifndef CORES_MANIFEST_H
#define CORES_MANIFEST_H

#include "wave/signal_map.h"

typedef struct {
    bool given;
    int32_t value;
    uint32_t line; /* in the manifest */
} setting;

/* Either the name of a known cause, or a rule of the user's own: a name and at least one range. */
typedef struct {
    char *name;
    uint32_t line;
    bool is_rule;
    bool opcodes[256]; /* all true if the rule names none */
    uint32_t first_cycle, last_cycle;
    uint32_t first_address, last_address;
} manifest_waiver;

typedef struct {
    char *path;   /* NULL for a core named on the command line */
    char *folder; /* the manifest's, absolute; NULL likewise */
    char *socket;
    uint32_t socket_line;
    char *top;
    char *level; /* or NULL */
    uint32_t level_line;
    /* Strings. Paths are absolute, and file lists have been expanded. */
    GPtrArray *sources; /* Verilog, SystemVerilog and Verilator's .vlt, in order */
    GPtrArray *vhdl_sources;
    GPtrArray *includes;
    GPtrArray *defines;    /* NAME or NAME=VALUE */
    GPtrArray *parameters; /* NAME=VALUE, of the top module */
    GPtrArray *verilator_flags;
    GPtrArray *data_files; /* or folders of them */
    uint32_t list_entries; /* read so far, from file lists and flags */
    uint64_t list_bytes;

    setting reset_clocks;
    setting decimal;
    struct {
        setting a, x, y, s, p;
    } registers;
    struct {
        setting read, pixel, vram;
    } latency;
    struct {
        setting alignment, line, dot, odd_frame, dma_put;
    } power_on;
    GArray *waivers; /* of manifest_waiver */
    GArray *signals; /* of signal_mapping */
} manifest;

manifest *manifest_load(const char *path, GError **error);

/* For a recorded trace, which needs no `top` or `sources`; any that it has are not looked for. */
manifest *manifest_load_for_trace(const char *path, GError **error);

/* Adds NAME=SOURCE; or, given a path, the `signals` of that manifest. */
bool signal_map_add(GArray *map, const char *text, GError **error);

/* The same for `--socket --top --rtl`: `files` are as `sources` would list them. */
manifest *manifest_from_files(const char *socket, const char *top, const GPtrArray *files,
                              GError **error);

/* One that says nothing else, for a trace. */
manifest *manifest_for_socket(const char *socket);

void manifest_free(manifest *m);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(manifest, manifest_free)

#endif
