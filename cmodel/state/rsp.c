/* The RSP's fields, and the range of each that the model relies on. */
#include "goldpin/state_table.h"

enum { PC_BITS = 0xFFC, LENGTH_BITS = 0xFF8, MEM_BITS = 0x1FF8, DRAM_BITS = 0xFFFFF8 };

static GP_STATE_TABLE(vector_table, gp_vector, VALUE(lane));

static GP_STATE_TABLE(vu_table, gp_rsp_vu, PART(v, vector_table), PART(acc, vector_table),
                      PART(carry, vector_table), PART(not_equal, vector_table),
                      PART(compare, vector_table), PART(clip, vector_table),
                      PART(extension, vector_table), VALUE(divide_in), VALUE(divide_out),
                      VALUE(divide_in_loaded));

GP_STATE_TABLE(gp_rsp_transfer_table, gp_rsp_transfer, MASKED(mem_addr, MEM_BITS),
               MASKED(dram_addr, DRAM_BITS), MASKED(length, LENGTH_BITS), MASKED(skip, LENGTH_BITS),
               VALUE(count), VALUE(to_rdram));

static GP_STATE_TABLE(dma_table, gp_rsp_dma, PART(running, gp_rsp_transfer_table),
                      PART(waiting, gp_rsp_transfer_table), VALUE(write_data),
                      MASKED(write_addr, DRAM_BITS), MASKED(row_length, LENGTH_BITS), VALUE(credit),
                      VALUE(tail), VALUE(busy), VALUE(full), VALUE(writing));

static GP_STATE_TABLE(instruction_table, gp_rsp_decoded, VALUE(word), DERIVED(reads),
                      DERIVED(writes), DERIVED(pair_reads), DERIVED(pair_writes),
                      DERIVED(immediate), DERIVED(op), DERIVED(s), DERIVED(t), DERIVED(d),
                      DERIVED(e), DERIVED(pairs), DERIVED(needs_tick), DERIVED(zero));

/* Each word is written twice, as writing the one that is there decodes nothing. */
static bool settle_rsp(void *object, const gp_rom *rom) {
    (void)rom;
    gp_rsp *rsp = object;
    for (uint32_t i = 0; i < GP_RSP_WORDS; i++) {
        uint32_t word = rsp->imem[i].word;
        gp_rsp_write(rsp, GP_RSP_IMEM + 4 * i, ~word);
        gp_rsp_write(rsp, GP_RSP_IMEM + 4 * i, word);
    }
    return rsp->r[0] == 0;
}

GP_STATE_SETTLED_TABLE(gp_rsp_table, gp_rsp, settle_rsp, PART(vu, vu_table), VALUE(r), VALUE(cycle),
                       VALUE(instructions), VALUE(written), MASKED(pc, PC_BITS),
                       MASKED(target, PC_BITS), VALUE(status), VALUE(in_delay_slot), VALUE(jumps),
                       VALUE(in_bubble), VALUE(odd_target), VALUE(filling), VALUE(semaphore),
                       VALUE(irq), VALUE(dp_registers), PART(dma, dma_table), VALUE(dmem),
                       PART(imem, instruction_table), DERIVED(cache));
