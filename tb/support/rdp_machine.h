/* The RDP's model with memory of its own, driven through its registers. */
#ifndef SUPPORT_RDP_MACHINE_H
#define SUPPORT_RDP_MACHINE_H

#include "verify/rdp/painter.h"

enum { MACHINE_RDRAM = 8 << 20, MACHINE_DMEM = 0x1000, LIST = RDP_PROGRAM_FREE };
enum { COLOR_AT = 0x100000, Z_AT = 0x200000, TEXTURE_AT = 0x300000, IMAGE_WIDTH = 320 };

typedef struct {
    gp_rdp rdp;
    gp_rdram_port port;
    gp_rdram memory;
    uint8_t dmem[MACHINE_DMEM];
} rdp_machine;

rdp_machine *machine_new(void);
void machine_free(rdp_machine *m);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rdp_machine, machine_free)

/* Leaves memory as it is. */
void machine_power(rdp_machine *m, uint32_t stall_seed);

void put_words(uint8_t *memory, const uint64_t *words, size_t count);

/* Writes START and END. */
void machine_begin(rdp_machine *m, uint32_t start, size_t words);

/* Lays a program's staged bytes over memory, and begins all its commands as one list. */
void machine_begin_program(rdp_machine *m, const rdp_program *program);

gp_rdp_pins machine_tick(rdp_machine *m);

/* Until it is at rest, has hung, or reaches that cycle. */
gp_rdp_stop machine_run_to(rdp_machine *m, uint64_t cycle);

/* Each runs commands from DMEM to their end, which leaves RDRAM's rows as they were. */
gp_rdp_stop machine_send(rdp_machine *m, const uint64_t *words, size_t count);
void machine_set(rdp_machine *m, const gp_rdp_settings *settings);
/* This one clears the command counter before the shape. */
gp_rdp_stop machine_draw(rdp_machine *m, const gp_rdp_settings *settings, const rdp_shape *shape);

#define WORDS(...) (const uint64_t[]){__VA_ARGS__}, G_N_ELEMENTS(((const uint64_t[]){__VA_ARGS__}))

/* Primitive colour in 1-cycle mode, on 320 by 240 pixels of that size. */
gp_rdp_settings plain_settings(uint8_t size);

/* From the image's corner. It steps over no pixel more, whatever the mode. */
rdp_shape rectangle_of(int32_t width, int32_t height);

#endif
