/* The cases that `verify` runs. They come in groups, which run side by side. */
#ifndef VERIFY_BATTERY_H
#define VERIFY_BATTERY_H

#include "engine/lockstep.h"
#include "sockets/bench.h"
#include "sockets/nes/assembler.h"
#include "verify/rcp_programs.h"

enum { CASE_NAME_SIZE = 96, CASE_PIN_LIMIT = 48, OPCODE_GROUPS = 256 };

typedef struct {
    char name[CASE_NAME_SIZE];
    const gp_rom *rom; /* or else the program below, on flat memory */
    uint8_t alignment, region;
    uint64_t cycles;
    uint64_t ignored_words;
    bool has_result; /* that does not hang on a single cycle's timing */
    int32_t opcode;  /* under test, or -1 */
    uint8_t pins[CASE_PIN_LIMIT];
    pin_pulses pulses; /* in place of those, with a ROM */
    flat_program flat;
    rsp_program rsp;  /* in place of either, in the rsp socket */
    rdp_program *rdp; /* likewise; the case holds a share of it */
    rdp_conditions rdp_conditions;
    GBytes *n64; /* likewise, in the rcp socket */
    rcp_recipe n64_recipe;
    bool only_on_bus;  /* a right core with other timing may do something else */
    const kind *doubt; /* if a right core may differ: what any difference is put down to */
} test_case;

static inline bool case_is_flat(const test_case *c) {
    return !c->rom && !c->n64;
}

/* rig.c */
test_case *test_case_copy(const test_case *c);
void test_case_free(test_case *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(test_case, test_case_free)

/* battery_rdp.c: takes over the program. `variety` picks the stalls and the list's place. */
void rdp_case_fill(test_case *c, rdp_program *program, uint64_t variety);

/* battery_rcp.c */
void rcp_case_fill(test_case *c, rcp_recipe recipe);

/* Runs a case, and returns whether the core stayed on track. */
typedef bool case_runner(void *context, const test_case *c);

typedef struct {
    case_runner *run;
    void *context;
    uint64_t skipped; /* cases not run because a simpler form of them had already failed */
} case_sink;

/* battery_cpu.c. A group is one opcode, or one family of cases in which interrupts meet. */
enum { CPU_GROUPS = OPCODE_GROUPS + 2 };
char *cpu_group_name(uint32_t group);
void cpu_group_run(uint32_t group, case_sink *sink);

/* Every case loads and stores registers with a few instructions. This tries just those. */
bool cpu_harness_works(case_sink *sink);

/* battery_ppu.c. Each program is a group of one case. */
typedef struct {
    char name[CASE_NAME_SIZE];
    assembler *as;
    GBytes *file; /* or else `as` holds the ROM */
    gp_rom rom;
    uint8_t alignment, region;
    uint64_t cycles;
    uint64_t ignored_words;
    bool has_result, only_on_bus;
    const kind *doubt;
} rom_program;

void rom_program_free(void *program);

/* Appends to an array of rom_program, for one region and alignment. */
void ppu_programs_add(GPtrArray *programs, gp_nes_config config);

/* Some that `doctor` shares. The first leaves two reads of $2002 for each dot at SWEEP_LOG. */
enum { SWEEP_LOG = 0x0300, FLAG_SWEEP_REACH = 6, FLAG_SWEEP_SIZE = 2 * (2 * FLAG_SWEEP_REACH + 1) };
rom_program *program_flag_sweep(gp_nes_config config);
rom_program *program_nmi_sweep(gp_nes_config config);
rom_program *program_picture(gp_nes_config config);

#endif
