#include "sockets/nes/probes.h"

#include <glib.h>
#include <inttypes.h>

#include "goldpin/opcodes.h"

_Static_assert((int)W_END <= (int)SAMPLE_WORDS, "the NES probes must fit a sample");

enum { CYCLES_IN_VIEW = 7 };

/* clang-format off */
#define COMPARED(name, word, bits) {name, word, bits, 1, true, false}
#define SHOWN(name, word, bits)    {name, word, bits, 1, false, false}
#define EACH_DOT(name, word, bits) {name, word, bits, GP_MOST_DOTS_PER_CYCLE, true, false}

#define CPU_OUTPUTS \
    COMPARED("addr", W_ADDR, 16), COMPARED("we", W_WE, 1), COMPARED("dout", W_DOUT, 8), \
    COMPARED("sync", W_SYNC, 1)

#define REGISTERS \
    COMPARED("a", W_A, 8), COMPARED("x", W_X, 8), COMPARED("y", W_Y, 8), COMPARED("s", W_S, 8), \
    COMPARED("p", W_P, 8), COMPARED("pc", W_PC, 16)

#define PPU_OUTPUTS \
    EACH_DOT("vram_rd", W_VRAM_RD, 1), EACH_DOT("vram_wr", W_VRAM_WR, 1), \
    EACH_DOT("vram_addr", W_VRAM_ADDR, 14), EACH_DOT("vram_dout", W_VRAM_DOUT, 8), \
    EACH_DOT("color", W_COLOR, 6), EACH_DOT("emphasis", W_EMPHASIS, 3)

#define LEVELS \
    COMPARED("pulse1", W_PULSE1, 4), COMPARED("pulse2", W_PULSE2, 4), \
    COMPARED("triangle", W_TRIANGLE, 4), COMPARED("noise", W_NOISE, 4), COMPARED("dmc", W_DMC, 7)

#define BEAM \
    {"line", W_LINE, 9, GP_MOST_DOTS_PER_CYCLE, false, true}, \
    {"dot", W_DOT, 9, GP_MOST_DOTS_PER_CYCLE, false, true}

static const probe cpu6502[] = {
    CPU_OUTPUTS, SHOWN("din", W_DIN, 8), SHOWN("nmi", W_NMI, 1), SHOWN("irq", W_IRQ, 1),
    SHOWN("rdy", W_RDY, 1), REGISTERS, BEAM,
};

/* The CPU is the model's on both sides, so its bus is what the PPU's answers lead to. */
static const probe ppu2c02[] = {
    CPU_OUTPUTS, COMPARED("din", W_DIN, 8), COMPARED("nmi", W_NMI, 1), COMPARED("irq", W_IRQ, 1),
    BEAM, PPU_OUTPUTS,
};

static const probe nes[] = {
    CPU_OUTPUTS, COMPARED("din", W_DIN, 8), COMPARED("nmi", W_NMI, 1), COMPARED("irq", W_IRQ, 1),
    BEAM, COMPARED("dots", W_DOTS, 8), PPU_OUTPUTS, REGISTERS, LEVELS,
};
/* clang-format on */

const char *step_text(uint32_t step) {
    if (is_dma_step(step))
        return step == STEP_OAM_DMA ? "OAM DMA" : "DMC DMA";
    return step < GP_STEP_COUNT ? gp_cpu_step_text(step) : "";
}

void code_as_text(uint16_t pc, uint32_t code, char text[PROBE_TEXT_SIZE]) {
    uint8_t bytes[] = {(uint8_t)code, (uint8_t)(code >> 8), (uint8_t)(code >> 16)};
    char assembly[GP_DISASSEMBLY_SIZE];
    gp_disassemble(assembly, pc, bytes);
    g_snprintf(text, PROBE_TEXT_SIZE, "$%04X %s", pc,
               code == CODE_INTERRUPT ? "interrupt" : assembly);
}

static void describe_instruction(const sample *model, char text[PROBE_TEXT_SIZE]) {
    if (model->valid & WORD_BIT(W_ADDR) && model->words[W_STEP] == GP_STEP_FETCH)
        code_as_text((uint16_t)model->words[W_ADDR], model->words[W_CODE], text);
}

static void describe_step(const sample *model, char text[PROBE_TEXT_SIZE]) {
    g_strlcpy(text, model->valid & WORD_BIT(W_ADDR) ? step_text(model->words[W_STEP]) : "",
              PROBE_TEXT_SIZE);
}

static void describe_beam(const sample *model, char text[PROBE_TEXT_SIZE]) {
    *text = 0;
    if (model->valid & WORD_BIT(W_LINE))
        g_snprintf(text, PROBE_TEXT_SIZE, "line %" PRIu32 " dot %" PRIu32, model->words[W_LINE],
                   model->words[W_DOT]);
}

static const text_probe texts[] = {
    {"instruction", describe_instruction}, {"step", describe_step}, {"beam", describe_beam}, {0}};

const probe_table cpu6502_probes = {cpu6502, G_N_ELEMENTS(cpu6502), CPU_CYCLE_PS, W_DOTS,
                                    texts,   CYCLES_IN_VIEW};
const probe_table ppu2c02_probes = {ppu2c02, G_N_ELEMENTS(ppu2c02), CPU_CYCLE_PS, W_DOTS,
                                    texts,   CYCLES_IN_VIEW};
const probe_table nes_probes = {nes,   G_N_ELEMENTS(nes), CPU_CYCLE_PS, W_DOTS,
                                texts, CYCLES_IN_VIEW};
