/* An RSP's text log against the model. Each line is judged from the state that the lines before it
 * showed, so one wrong result is one difference. */
#include "check/n64/recording.h"
#include "check/n64/rsp_dmem.h"
#include "sockets/rsp/sides.h"

#include <string.h>

/* Two transfers of 4 KiB take under 1,500 cycles. */
enum { DMA_INSTRUCTIONS = 4096 };

typedef struct {
    n64_recording base;
    rsp_log *log;
    const rsp_program *program; /* while IMEM is sure to hold it */
    rsp_belief belief;
    dmem_watch dmem;
    rsp_log_line line;
    uint64_t shown[RSP_ITEMS]; /* the core's registers */
    bool is_shown[RSP_ITEMS];
    uint32_t loose; /* a bit for each line to come whose address cannot be foreseen */
    uint64_t lines;
} follower;

static void tell(played_cycle *out, uint32_t word, const char *subject, int32_t digits,
                 uint64_t ours, uint64_t theirs) {
    const sample *model = &out->samples[MODEL];
    if (out->found.kind)
        return;
    uint32_t unit = model->words[R_VU_VALID];
    const probe *p = rsp_probes.probes;
    while (p->word != word)
        p++;
    out->found =
        (difference){.signal = p->name, .word = word, .values = {(uint32_t)ours, (uint32_t)theirs}};
    rsp_name_difference(NULL, model, &out->found);
    out->found.opcode = (int32_t)gp_rsp_op_of(model->words[R_SU_WORD + unit]);
    out->found.derails = false;
    out->samples[CORE] = *model;
    sample_put(&out->samples[MODEL], word, (uint32_t)ours);
    g_string_append(out->told, ": ");
    rsp_append_group(out->told, NULL, MODEL, &out->samples[CORE]);
    sample_put(&out->samples[CORE], word, (uint32_t)theirs);
    g_string_append_printf(out->told,
                           "\n         %s\n  model  %0*" PRIX64 "\n  core   %0*" PRIX64 "\n",
                           subject, digits, ours, digits, theirs);
}

static void tell_item(played_cycle *out, uint32_t item, uint64_t ours, uint64_t theirs) {
    static const char *const flags[] = {"VCO", "VCC", "VCE"};
    static const char *const slices[] = {"high", "middle", "low"};
    uint32_t lane = item % GP_RSP_LANES;
    char name[64];
    if (item < RSP_ITEM_LANES) {
        g_snprintf(name, sizeof name, "$%" PRIu32, item);
        tell(out, R_SU_VALUE, name, 8, ours, theirs);
    } else if (item < RSP_ITEM_ACC) {
        g_snprintf(name, sizeof name, "$v%" PRIu32 " lane %" PRIu32,
                   (item - RSP_ITEM_LANES) / GP_RSP_LANES, lane);
        uint32_t first = out->samples[MODEL].words[R_VU_VALID] ? R_VU_DATA : R_SU_DATA;
        tell(out, first + lane / 2, name, 4, ours, theirs);
    } else if (item < RSP_ITEM_FLAGS) {
        uint32_t slice = (uint32_t)__builtin_clzll(ours ^ theirs) / 16 - 1;
        uint32_t shift = 16 * (GP_ACC_LOW - slice);
        g_snprintf(name, sizeof name, "accumulator, %s slice, lane %" PRIu32, slices[slice], lane);
        tell(out, R_ACC + VECTOR_WORDS * slice + lane / 2, name, 4, (uint16_t)(ours >> shift),
             (uint16_t)(theirs >> shift));
    } else {
        tell(out, R_FLAGS + item - RSP_ITEM_FLAGS, flags[item - RSP_ITEM_FLAGS], 4, ours, theirs);
    }
}

/* Leaves the model with the core's registers. Returns whether all that changed was compared. */
static bool judge_registers(follower *f, played_cycle *out) {
    bool is_whole = true, is_polled = dmem_is_polled(&f->dmem, &f->belief);
    for (uint32_t item = 0; item < RSP_ITEMS; item++) {
        uint64_t unknown, ours = belief_item(&f->belief, item, &unknown);
        rsp_listing listed = f->line.listed[item];
        /* What is not listed has not changed, so it was what the model makes it. */
        if (listed || !f->is_shown[item]) {
            f->shown[item] = listed ? f->line.values[item] : ours;
            f->is_shown[item] = listed ? listed == RSP_LISTED : !unknown;
        }
        is_whole &= !listed || f->line.follows_start || (listed == RSP_LISTED && !unknown);
        uint64_t theirs = f->shown[item];
        if (listed == RSP_LISTED_AS_X)
            belief_set_item(&f->belief, item, 0, UINT64_MAX);
        if (!f->is_shown[item] || (ours == theirs && !unknown))
            continue;
        bool differs = (ours ^ theirs) & ~unknown;
        if (differs && is_polled && item == f->belief.pins[0].su.reg) {
            belief_forget_dmem(&f->belief);
            is_whole = false;
        } else if (differs) {
            tell_item(out, item, (ours & ~unknown) | (theirs & unknown), theirs);
        }
        belief_set_item(&f->belief, item, theirs, 0);
    }
    return is_whole;
}

static bool judge_stores(const follower *f, played_cycle *out, bool knows_address) {
    const gp_rsp_pins *pins = f->belief.pins;
    gp_rsp_form form = gp_rsp_operations[gp_rsp_op_of(f->line.word)].form;
    bool stores = form == GP_FORM_STORE || form == GP_FORM_VECTOR_STORE, is_whole = true;
    if (stores && !knows_address)
        return false;
    uint32_t ours = stores ? pins->su.mask : 0, theirs = 0;
    for (uint32_t place = 0; place < RSP_STORE_BYTES; place++)
        theirs = theirs << 1 | (f->line.stored[place].listed != RSP_UNLISTED);
    if (ours != theirs)
        tell(out, R_SU_MASK, "the bytes stored, by their addresses modulo 16", 4, ours, theirs);
    for (uint32_t place = 0; place < RSP_STORE_BYTES; place++) {
        if (!((ours & theirs) << place & 0x8000))
            continue;
        uint32_t addr = dmem_store_address(pins, place), value = f->line.stored[place].value;
        if (addr != f->line.stored[place].addr)
            tell(out, R_SU_ADDR, "a stored byte's address", 3, addr, f->line.stored[place].addr);
        char name[32];
        g_snprintf(name, sizeof name, "DMEM at $%03" PRIX32, addr);
        if (f->line.stored[place].listed != RSP_LISTED ||
            pins[0].su.data[place] != pins[1].su.data[place])
            is_whole = false;
        else if (value != pins->su.data[place])
            tell(out, R_SU_DATA + place / 4, name, 2, pins->su.data[place], value);
    }
    return is_whole;
}

static bool has_data(const rsp_program *program) {
    static const uint8_t zeros[GP_RSP_MEMORY_SIZE];
    return memcmp(program->memory, zeros, sizeof zeros) != 0;
}

/* While the RSP is halted, the CPU may change anything. */
static void start_over(follower *f) {
    bool is_mid_run = !f->lines && !f->line.follows_start;
    f->loose = is_mid_run || f->belief.chips[0].in_delay_slot ? 3 : 1;
    f->dmem.wary = is_mid_run ? DMA_INSTRUCTIONS : 0;
    f->dmem.knows_dma_addr = false;
    f->dmem.stores++;
    f->program = f->lines ? NULL : f->program;
    memset(f->is_shown, 0, sizeof f->is_shown);
    belief_forget_registers(&f->belief);
    belief_forget_dmem(&f->belief);
    bool is_fresh =
        f->program && !is_mid_run && f->line.pc == f->program->entry && has_data(f->program);
    for (uint32_t addr = 0; is_fresh && addr < GP_RSP_MEMORY_SIZE; addr++)
        belief_set_byte(&f->belief, addr, f->program->memory[addr]);
    for (uint32_t i = 0; i < 2; i++)
        gp_rsp_write(&f->belief.chips[i], GP_RSP_PC, f->line.pc);
}

static void judge_fetch(follower *f, played_cycle *out, uint32_t foreseen) {
    const rsp_log_line *line = &f->line;
    uint32_t word = R_SU_PC + out->samples[MODEL].words[R_VU_VALID];
    bool strays = line->pc != foreseen && !(f->loose & 1);
    if (strays)
        tell(out, word, "the instruction's address", 3, foreseen, line->pc);
    f->loose = f->loose >> 1 | strays;
    if (!f->program || f->dmem.dma_wrote_imem)
        return;
    uint32_t loaded;
    memcpy(&loaded, f->program->memory + GP_RSP_IMEM + (line->pc & ~3U), sizeof loaded);
    if (GUINT32_FROM_BE(loaded) != line->word)
        tell(out, word, "the instruction's word, against --rom", 8, GUINT32_FROM_BE(loaded),
             line->word);
}

static bool knows_results(const gp_rsp_pins pins[2]) {
    bool known = pins[0].su.value == pins[1].su.value &&
                 memcmp(pins[0].su.data, pins[1].su.data, sizeof pins->su.data) == 0;
    for (uint32_t lane = 0; lane < GP_RSP_LANES; lane++)
        known &= !(pins->vu.mask << lane & 0x80) ||
                 pins[0].vu.data.lane[lane] == pins[1].vu.data.lane[lane];
    return known;
}

static bool advance(n64_recording *self, played_cycle *out, GError **error) {
    follower *f = (follower *)self;
    const rsp_log_line *line = &f->line;
    uint32_t last_pc = line->pc, last_word = line->word;
    /* A halt may write the last instruction a second time. */
    do {
        if (!rsp_log_next(f->log, &f->line, error))
            return false;
    } while (f->lines && line->lacks_results && line->pc == last_pc && line->word == last_word);
    if (!f->lines || line->follows_start || gp_rsp_op_of(last_word) == GP_RSP_BREAK)
        start_over(f);
    f->lines++;
    out->place = line->number;
    uint32_t foreseen = f->belief.chips[0].pc;
    gp_rsp_op op = gp_rsp_op_of(line->word);
    bool is_known = belief_execute(&f->belief, line->pc & ~3U, line->word);
    rsp_put_retired(f->belief.chips, f->belief.pins, &out->samples[MODEL], true);
    out->samples[CORE] = out->samples[MODEL];
    judge_fetch(f, out, foreseen);
    f->loose |= !is_known && gp_rsp_is_branch(op) ? 2 : 0;
    if (line->lacks_results) {
        out->checked = op == GP_RSP_BREAK;
        return true;
    }
    bool is_whole = judge_registers(f, out);
    is_whole &= judge_stores(f, out, is_known);
    out->checked = is_known && is_whole && knows_results(f->belief.pins);
    dmem_follow(&f->dmem, &f->belief, line, is_known);
    return true;
}

static bool account(const n64_recording *self, GString *notes, json_t *json) {
    uint64_t unchecked = self->judged - self->checked;
    json_object_set_new(json, "instructions", json_integer((json_int_t)self->judged));
    json_object_set_new(json, "unchecked", json_integer((json_int_t)unchecked));
    if (unchecked)
        g_string_append_printf(notes,
                               "learned: from %" PRIu64 " of %" PRIu64
                               " instructions, whose inputs the trace had not shown\n",
                               unchecked, self->judged);
    return rsp_log_was_cut(((const follower *)self)->log);
}

static void clear(n64_recording *self) {
    rsp_log_free(((follower *)self)->log);
}

n64_recording *rsp_log_recording(const char *path, const rsp_program *program, GError **error) {
    rsp_log *log = rsp_log_open(path, error);
    if (!log)
        return NULL;
    follower *f = g_new0(follower, 1);
    f->base = (n64_recording){.advance = advance,
                              .account = account,
                              .clear = clear,
                              .unit = "instructions",
                              .why_nothing = "the trace has no instruction whose inputs it shows",
                              .socket_judge = &rsp_judge,
                              .words = WORD_RANGE(0, R_HALTED)};
    f->log = log;
    f->program = program;
    for (uint32_t i = 0; i < 2; i++)
        gp_rsp_power(&f->belief.chips[i]);
    return &f->base;
}
