#include "sockets/rdp/describe.h"
#include "verify/fuzz.h"
#include "verify/rdp_programs.h"

enum { RDP_OPS = 64 };

static void make(fuzz_round *round, test_case *made) {
    const campaign *c = round->campaign;
    uint64_t seed = round->seed;
    rdp_case_fill(made, rdp_random_program(seed, c->wild ? RDP_WILD : RDP_LEGAL), seed + c->seed);
}

static void count(fuzz_round *round, const test_case *made) {
    for (size_t i = 0; i < made->rdp->records->len; i++) {
        const rdp_record *r = rdp_record_at(made->rdp, i);
        if (r->type == RDP_COMMAND) {
            round_cover(round, rdp_record_op(made->rdp, r));
            round->tally->amount++;
        }
    }
}

static bool is_bin(G_GNUC_UNUSED const campaign *c, uint32_t form) {
    return form < RDP_OPS && !g_str_equal(rdp_command_name(form), rdp_command_name(GP_RDP_NOP));
}

typedef enum { PRIMITIVES, ANYTHING } pass;

/* A copy without the records from `start` to `end` that the pass may take, or NULL if that is none.
 */
static rdp_program *without(const rdp_program *program, size_t start, size_t end, pass p) {
    g_autoptr(rdp_program) copy = rdp_program_new(program->rdram_size);
    size_t last_command = program->records->len;
    while (last_command && rdp_record_at(program, --last_command)->type != RDP_COMMAND)
        continue;
    for (size_t i = 0; i < program->records->len; i++) {
        const rdp_record *r = rdp_record_at(program, i);
        bool is_command = r->type == RDP_COMMAND;
        bool has_data = is_command || r->type == RDP_STAGE_BYTES || r->type == RDP_STAGE_HIDDEN;
        bool may_go = p == ANYTHING ? has_data && i != last_command
                                    : is_command && rdp_op_draws(rdp_record_op(program, r));
        if (i < start || i >= end || !may_go)
            rdp_program_add(copy, r->type, r->address, r->size,
                            has_data ? rdp_record_data(program, r) : NULL);
    }
    return copy->records->len < program->records->len ? g_steal_pointer(&copy) : NULL;
}

/* A list stays legal without any of its primitives. It may not without a sync or a setting, so
 * those go only while the very same wrong value shows in the very same place. */
static bool is_alike(const difference *a, const difference *b, pass p) {
    return a->kind == b->kind && a->opcode == b->opcode &&
           (p == PRIMITIVES ||
            (a->addresses[MODEL] == b->addresses[MODEL] && a->values[MODEL] == b->values[MODEL] &&
             a->values[CORE] == b->values[CORE]));
}

static void shrink_by(rig *r, test_case *c, pass p) {
    difference original;
    run_outcome outcome = rig_try(r, c, &original);
    for (size_t size = (size_t)1 << (g_bit_storage(c->rdp->records->len) - 1); size; size /= 2) {
        for (size_t end = c->rdp->records->len; end; end -= MIN(size, end)) {
            rdp_program *failing = c->rdp;
            difference now;
            c->rdp = without(failing, end - MIN(size, end), end, p);
            bool still_fails =
                c->rdp && rig_try(r, c, &now) == outcome && is_alike(&now, &original, p);
            g_autoptr(rdp_program) loser = still_fails ? failing : c->rdp;
            c->rdp = still_fails ? c->rdp : failing;
        }
    }
}

static void shrink(rig *r, test_case *c) {
    shrink_by(r, c, PRIMITIVES);
    shrink_by(r, c, ANYTHING);
}

const fuzzer rdp_fuzzer = {"commands", "commands", 2000, 10, make, count, is_bin, shrink};
