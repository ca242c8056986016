/* Everything that both sides of a socket are given. */
#ifndef SOCKETS_BENCH_H
#define SOCKETS_BENCH_H

#include "goldpin/nes.h"
#include "goldpin/rdp_team.h"
#include "sockets/nes/pulses.h"
#include "sockets/rdp/program.h"
#include "sockets/rsp/program.h"

enum { ADDRESS_SPACE = 0x10000 };

typedef struct {
    uint8_t buttons[2];
    bool reset;
} frame_input;

/* A CPU on 64 KiB of RAM, in place of a console. */
typedef struct {
    uint8_t memory[ADDRESS_SPACE];
    gp_cpu_registers start;
    const uint8_t *pins; /* one byte a cycle; the last holds from then on */
    size_t pin_count;
    uint16_t subject; /* the address of the instruction under test, or 0 */
} flat_program;

typedef struct {
    const gp_rom *rom; /* one of these five */
    const flat_program *flat;
    const rsp_program *rsp;
    const rdp_program *rdp;
    GBytes *n64; /* a big-endian ROM */
    rdp_conditions rdp_conditions;
    gp_rdp_team *rdp_team; /* NULL, unless one model runs a dump alone */
    const frame_input *inputs;
    size_t input_count;
    pin_pulses pulses; /* for a lone CPU on a ROM */
    gp_nes_config config;
    gp_cpu_registers registers; /* of a console at cycle 0, but for PC */
    bool filters_picture;       /* as the N64's VI does */
    bool forgets_printed;       /* all but the end of an N64's text, once that has been shown */
    /* The model in mid-run, in a form that its sockets know, or NULL. Powering on then leaves
     * either side there, and not at cycle 0. */
    const void *midpoint;
    /* The core's habits */
    uint32_t reset_clocks;
    bool read_latency;
    bool has_own_timing;                 /* on an N64 ROM */
    int32_t pixel_latency, vram_latency; /* in dots after the chip */
    /* Without `sync`, a core cannot tell when to press reset between instructions. */
    bool reset_mid_instruction;
    /* Nor can a lone CPU show PAL's DMA the opcode fetch that it waits for. */
    bool halts_on_any_read;
} bench;

#define BENCH_DEFAULTS                                                                             \
    ((bench){                                                                                      \
        .config = GP_NES_DEFAULT_CONFIG, .registers = {.s = 0xFD, .p = 0x24}, .reset_clocks = 96})

#endif
