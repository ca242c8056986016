#include "sockets/rsp/load.h"

#define GIVE(field) loader_give(c, "rsp.", #field, chip->field)
#define GIVE_WORDS(field, type)                                                                    \
    loader_give_words(c, "rsp.", #field, &chip->field, sizeof chip->field, sizeof(type))

bool rsp_is_loadable(const gp_rsp *chip) {
    return !chip->dma.busy && !chip->in_bubble && !chip->filling;
}

void rsp_give_state(core *c, const gp_rsp *chip) {
    GIVE_WORDS(r, uint32_t);
    GIVE_WORDS(vu.v, uint16_t);
    GIVE_WORDS(vu.acc, uint16_t);
    loader_give(c, "rsp.", "vco", gp_rsp_flags(&chip->vu, GP_VCO));
    loader_give(c, "rsp.", "vcc", gp_rsp_flags(&chip->vu, GP_VCC));
    loader_give(c, "rsp.", "vce", gp_rsp_flags(&chip->vu, GP_VCE));
    GIVE(vu.divide_in);
    GIVE(vu.divide_out);
    GIVE(vu.divide_in_loaded);

    GIVE(pc);
    GIVE(target);
    GIVE(in_delay_slot);
    GIVE(jumps);
    GIVE(odd_target);
    GIVE_WORDS(written, gp_rsp_set);

    GIVE(status);
    GIVE(semaphore);
    GIVE(irq);
    GIVE(dma.running.mem_addr);
    GIVE(dma.running.dram_addr);
    GIVE(dma.running.length);
    GIVE(dma.running.skip);
    GIVE(dma.running.count);
    GIVE(dma.waiting.mem_addr);
    GIVE(dma.waiting.dram_addr);

    GIVE_WORDS(dmem, uint8_t);
    uint32_t imem[GP_RSP_WORDS];
    for (uint32_t i = 0; i < GP_RSP_WORDS; i++)
        imem[i] = chip->imem[i].word;
    loader_give_words(c, "rsp.", "imem", imem, sizeof imem, sizeof *imem);
}
