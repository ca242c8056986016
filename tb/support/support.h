/* What tests share: scratch files, the goldpin program, cores and small consoles. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include "base/system.h"
#include "shim/test.h"
#include "sockets/nes/assembler.h"
#include "sockets/nes/board.h"
#include "sockets/socket.h"

#include <jansson.h>
#include <string.h>

/* Paths that last for the whole run. Programs run in the scratch folder, whose name is awkward on
 * purpose. */
const char *scratch(const char *name);
const char *project(const char *relative);
#define DEMO_ROM project("build/sw/nes/bounce.nes")
/* The manifest of a copy of the RTL that a script in tb/faults has spoiled. */
#define FAULT(name, socket) project("build/faults/" name "/cores/" socket ".yaml")

const char *save_bytes(const char *name, const void *bytes, size_t size);
const char *save_text(const char *name, const char *text);
const char *save_rom(const char *name, const assembler *as);
/* `body` is the assembly of `main`, for sw/n64/rom.inc. */
const char *save_n64_rom(const char *name, const char *body);
/* With a readme, and the file that macOS adds. */
const char *save_zip(const char *name, const GByteArray *rom, uint32_t copies);
GBytes *load(const char *path);
bool same_content(const char *path, const char *other_path);

/* Valid until the next program runs. */
typedef struct {
    int code;
    char *out, *err;
    json_t *json; /* NULL unless `out` is one JSON value */
} outcome;

const outcome *run_program(const char *const *argv);
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
#define GOLDPIN(...) RUN(project("build/goldpin"), __VA_ARGS__)

/* By a dotted path, such as "first.cycle"; -1 or "" if there is none. */
json_t *json_at(json_t *json, const char *path);
int64_t json_number_at(const outcome *o, const char *path);
const char *json_text_at(const outcome *o, const char *path);

/* Checks for exit code 2 and one line on standard error that has `cause`. */
void check_refused(const outcome *o, const char *cause);

const core_abi *bundled_core(const socket_type *socket);

/* Runs the bench on the model and the bundled core, and checks that they agree. */
void check_lockstep(const socket_type *socket, const bench *b, uint32_t frames);
void check_lockstep_as(comparison how, const socket_type *socket, const bench *b, uint32_t frames);

/* A copy of one of the project's manifests, with more lines at its top. */
const char *manifest_plus(const char *path, const char *lines);

/* The model alone, on the assembler's program. */
typedef struct {
    gp_rom rom;
    gp_nes nes;
    gp_video video;
} console;

console *console_new(const assembler *as, uint8_t alignment);
gp_nes_pins console_tick(console *c);
void console_run(console *c, uint32_t frames);

enum {
    FRAME_DOTS = GP_DOTS_PER_LINE * GP_LINES_PER_FRAME,
    WARM_UP_CYCLES = 29700,
};

void emit_halt(assembler *as);

/* A cartridge that abuses the PPU, APU, DMA, controllers and mapper at random moments. */
typedef struct {
    gp_rom rom;
    uint8_t prg[0x80000], chr[0x40000];
} random_cart;

random_cart *random_cart_new(uint32_t seed);

/* The same board and data, with a program of waits and raster effects. */
random_cart *paced_cart_new(uint32_t seed);

#endif
