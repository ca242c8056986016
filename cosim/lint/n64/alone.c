/* Feeds the rules from an RDP dump, or from an RSP program. */
#include "lint/n64/rules.h"

n64_checked n64_lint_dump(const rdp_program *program, uint32_t frames, findings *found) {
    g_autofree n64_rules *r = n64_rules_new(found);
    side_progress *at = &r->checked.end;
    for (size_t i = 0; i < program->records->len && at->frame < frames && !r->checked.has_hung;
         i++) {
        const rdp_record *record = rdp_record_at(program, i);
        uint64_t words[GP_RDP_LONGEST_COMMAND];
        switch (record->type) {
        case RDP_COMMAND:
            for (uint32_t word = 0; word < record->size / sizeof *words; word++)
                words[word] = rdp_record_word(program, record, word);
            n64_check_command(r, (n64_place){.origin = IN_DUMP, .frame = at->frame}, words);
            break;
        case RDP_END_FRAME: at->frame++; break;
        case RDP_COMPLETION: n64_note_pause(r); break;
        default: break;
        }
    }
    return r->checked;
}

n64_checked n64_lint_rsp(const rsp_program *program, uint64_t cycles, findings *found) {
    g_autofree n64_rules *r = n64_rules_new(found);
    g_autofree gp_rsp *rsp = g_new(gp_rsp, 1);
    g_autofree uint8_t *bytes = g_malloc0(RDRAM_SIZE);
    gp_rsp_power(rsp);
    gp_rsp_load(rsp, GP_RSP_DMEM, program->memory, RSP_MEMORIES);
    gp_rsp_write(rsp, GP_RSP_PC, program->entry);
    gp_rsp_write(rsp, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    while (rsp->cycle < cycles && !gp_rsp_at_rest(rsp)) {
        gp_rsp_pins pins;
        gp_rsp_run_alone(rsp, cycles);
        gp_rsp_tick(rsp, (gp_rdram){.bytes = bytes, .size = RDRAM_SIZE}, &pins);
        n64_check_rsp(r, (n64_place){.origin = BY_LONE_RSP}, rsp, &pins);
    }
    r->checked.end.cycle = rsp->cycle;
    return r->checked;
}
