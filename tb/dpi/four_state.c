/* Stands in for a simulator that has X and Z, with the model as its CPU. Every pin is X for a
 * while, and so is the bus during reset; `nmi` and `rdy` float.
 *
 *   four_state X_AT FILL [unclosed]    `addr` is X in that cycle; memory is full of that byte */
#include "bridges/dpi/checker.h"
#include "goldpin/cpu.h"

#include <stdlib.h>

enum { DIN = 0, DOUT = 8, ADDR = 16, WE = 1 << 0, RST = 1 << 1, FLOATING = 3 << 2, CYCLES = 200 };

static int give(void *checker, svLogicVecVal bus, svLogicVecVal control) {
    return goldpin_clock(checker,
                         (svLogicVecVal[PIN_WORDS]){bus, {control.aval, control.bval | FLOATING}});
}

int main(int argc, char **argv) {
    if (argc < 3)
        return EXIT_FAILURE;
    uint32_t x_at = (uint32_t)strtoul(argv[1], NULL, 0);
    uint8_t fill = (uint8_t)strtoul(argv[2], NULL, 0);
    const svLogicVecVal unknown = {UINT32_MAX, UINT32_MAX};
    void *checker = goldpin_open("bench", "cpu6502", "", "nmi? rdy? rst? we addr dout din", "");
    int code = 0;
    for (uint32_t i = 0; i < CYCLES; i++)
        code |= give(checker, unknown, (svLogicVecVal){WE | RST, i < CYCLES / 2 ? WE | RST : WE});
    gp_cpu cpu;
    gp_cpu_start_at(&cpu, (gp_cpu_registers){.pc = 0x8000});
    for (uint32_t i = 0; i < CYCLES; i++) {
        uint32_t hidden = (i == x_at) << ADDR | (cpu.bus.we ? 0 : UINT8_MAX << DOUT);
        uint32_t bus = (uint32_t)cpu.bus.addr << ADDR | cpu.bus.dout << DOUT | fill << DIN;
        code |=
            give(checker, (svLogicVecVal){bus | hidden, hidden}, (svLogicVecVal){cpu.bus.we, 0});
        gp_cpu_tick(&cpu, (gp_cpu_inputs){.din = fill, .rdy = true});
    }
    return argc > 3 ? code : code | goldpin_close(checker);
}
