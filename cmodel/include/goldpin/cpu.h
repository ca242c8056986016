/* The NMOS 6502 inside the 2A03, one bus cycle per tick.
 *
 *            +-------+
 *   din  --> |       | --> addr
 *   nmi  --> |  cpu  | --> dout      All pins are active high.
 *   irq  --> |       | --> we
 *   rdy  --> |       | --> sync
 *            +-------+
 *
 *   gp_cpu cpu;
 *   gp_cpu_power(&cpu);
 *   for (;;) {
 *       if (cpu.bus.we)
 *           memory[cpu.bus.addr] = cpu.bus.dout;
 *       gp_cpu_tick(&cpu, (gp_cpu_inputs){.din = memory[cpu.bus.addr], .rdy = true});
 *   }
 */
#ifndef GOLDPIN_CPU_H
#define GOLDPIN_CPU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GP_FLAG_C = 0x01,
    GP_FLAG_Z = 0x02,
    GP_FLAG_I = 0x04,
    GP_FLAG_D = 0x08,
    GP_FLAG_B = 0x10, /* exists only in a pushed copy of P */
    GP_FLAG_ONE = 0x20,
    GP_FLAG_V = 0x40,
    GP_FLAG_N = 0x80,
};

enum {
    GP_STACK_PAGE = 0x0100,
    GP_VECTOR_NMI = 0xFFFA,
    GP_VECTOR_RESET = 0xFFFC,
    GP_VECTOR_IRQ = 0xFFFE,
    GP_CPU_RESET_CYCLES = 7,
};

/* What a bus cycle is for. */
typedef enum {
    GP_STEP_FETCH,
    GP_STEP_IDLE, /* the second cycle of a one-byte instruction or an interrupt */
    GP_STEP_IMMEDIATE,
    GP_STEP_ZERO_PAGE,
    GP_STEP_ZERO_PAGE_INDEX,
    GP_STEP_ADDRESS_LOW,
    GP_STEP_ADDRESS_HIGH,
    GP_STEP_POINTER_LOW,
    GP_STEP_POINTER_HIGH,
    GP_STEP_INDEX_CARRY,
    GP_STEP_READ,
    GP_STEP_WRITE,
    GP_STEP_MODIFY_READ,
    GP_STEP_MODIFY_REWRITE,
    GP_STEP_BRANCH_OFFSET,
    GP_STEP_BRANCH_ADD,
    GP_STEP_BRANCH_CARRY,
    GP_STEP_STACK_IDLE,
    GP_STEP_PUSH,
    GP_STEP_PULL,
    GP_STEP_PUSH_PCH,
    GP_STEP_PUSH_PCL,
    GP_STEP_PUSH_P,
    GP_STEP_PULL_P,
    GP_STEP_PULL_PCL,
    GP_STEP_PULL_PCH,
    GP_STEP_RETURN_INCREMENT,
    GP_STEP_VECTOR_LOW,
    GP_STEP_VECTOR_HIGH,
    GP_STEP_JAMMED,
    GP_STEP_COUNT
} gp_cpu_step;

typedef struct {
    uint16_t addr;
    uint8_t dout;
    bool we;
    bool sync;
} gp_cpu_bus;

typedef struct {
    uint8_t din;
    bool nmi;
    bool irq;
    bool rdy;
} gp_cpu_inputs;

typedef struct {
    uint16_t pc;
    uint8_t a, x, y, s, p;
    bool has_decimal; /* a stock 6502: the 2A03 keeps the D flag but ignores it */
} gp_cpu_registers;

/* The lines are sampled as a cycle ends and acted on in the next, so an instruction's last cycle
 * decides on what its last but one saw. */
typedef struct {
    bool nmi_sample;
    bool irq_sample;
    bool nmi_edge_used; /* this assertion of NMI has made its request */
    bool nmi_pending;
    bool taken; /* from the decision until the vector is read */
    bool resetting;
} gp_cpu_interrupts;

typedef struct {
    gp_cpu_bus bus; /* the cycle in progress */
    gp_cpu_registers reg;
    gp_cpu_interrupts interrupts;
    /* The instruction in progress; all zero during an opcode fetch. */
    uint16_t address;
    uint8_t step; /* gp_cpu_step */
    uint8_t opcode;
    uint8_t data;
    bool stalled; /* this cycle repeats the one before */
} gp_cpu;

/* After either, GP_CPU_RESET_CYCLES ticks lead to the first opcode fetch. */
void gp_cpu_power(gp_cpu *cpu);
void gp_cpu_reset(gp_cpu *cpu);

/* Puts the CPU at the opcode fetch at reg.pc, with no interrupt pending. */
void gp_cpu_start_at(gp_cpu *cpu, gp_cpu_registers reg);

/* Ends the cycle on cpu->bus and starts the next. */
void gp_cpu_tick(gp_cpu *cpu, gp_cpu_inputs in);

#ifdef __cplusplus
}
#endif

#endif
