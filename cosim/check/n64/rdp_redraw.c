#include "check/n64/rdp_redraw.h"

#include "check/n64/pin_rows.h"
#include "engine/survey.h"
#include "sockets/rdp/describe.h"
#include "sockets/rdp/doubt.h"

#include <string.h>

enum { WORD = 8, ALL_BITS = 0x3FF, HIDDEN_BITS = 0x300 };

/* A word of RDRAM since the last full sync. Masks have the lowest address in the top bit. */
typedef struct {
    uint64_t place;         /* of the core's last write */
    uint32_t primitive;     /* the last in which the model wrote it, from 1 */
    uint8_t written[SIDES]; /* the bytes */
    uint8_t shown;          /* those read before the core wrote them */
    bool is_unstable;       /* something else wrote it meanwhile */
    bool is_listed;
    bool was_seen; /* before the last sync, so a core may have it in a cache */
} word_record;

typedef struct {
    uint64_t index, words[G_N_ELEMENTS(((gp_rdp *)0)->command)];
    gp_rdp_settings settings;
} primitive_record;

struct rdp_redraw {
    rdp_program program;
    bench bench;
    rdp_model *model;
    rdp_doubt *doubt;
    rdp_memory theirs;
    word_record *records;
    GArray *touched;    /* of their numbers */
    GArray *words;      /* of commands not yet drawn, big-endian */
    GArray *primitives; /* of primitive_record */
    bool reads_hidden, writes_hidden;
    rdp_redraw_counts counts;
};

rdp_redraw *rdp_redraw_new(bool reads_hidden, bool writes_hidden) {
    rdp_redraw *r = g_new0(rdp_redraw, 1);
    r->program.rdram_size = RDP_RDRAM_LIMIT;
    r->bench.rdp = &r->program;
    r->model = (rdp_model *)rdp_model_side(&r->bench);
    gp_rdp_power(&r->model->chip);
    gp_rdp_write(&r->model->chip, GP_DPC_STATUS, GP_DP_SET_XBUS);
    gp_rdram_port_power(&r->model->base.host.port, 0);
    r->doubt = rdp_doubt_new();
    rdp_doubt_assume(r->doubt, 0, RDP_RDRAM_LIMIT, ALL_BITS);
    rdp_memory_init(&r->theirs);
    r->records = g_new0(word_record, RDP_RDRAM_LIMIT / WORD);
    r->touched = g_array_new(false, false, sizeof(uint32_t));
    r->words = g_array_new(false, false, sizeof(uint64_t));
    r->primitives = g_array_new(false, false, sizeof(primitive_record));
    r->reads_hidden = reads_hidden;
    r->writes_hidden = writes_hidden;
    return r;
}

void rdp_redraw_free(rdp_redraw *r) {
    side_free(&r->model->base.side);
    rdp_doubt_free(r->doubt);
    rdp_memory_clear(&r->theirs);
    g_free(r->records);
    g_array_unref(r->touched);
    g_array_unref(r->words);
    g_array_unref(r->primitives);
    g_free(r);
}

rdp_redraw_counts rdp_redraw_count(const rdp_redraw *r) {
    return r->counts;
}

void rdp_redraw_add_word(rdp_redraw *r, uint64_t word) {
    word = GUINT64_TO_BE(word);
    g_array_append_val(r->words, word);
}

static word_record *touch(rdp_redraw *r, uint32_t addr) {
    uint32_t number = addr / WORD;
    if (!r->records[number].is_listed)
        g_array_append_val(r->touched, number);
    r->records[number].is_listed = true;
    return &r->records[number];
}

/* A byte of a word on the port, in the form of rdp_memory_value(). */
static uint32_t value_in(uint64_t data, uint32_t hidden, uint32_t byte) {
    return (uint8_t)(data >> (56 - 8 * byte)) | (byte & 1) * (hidden >> (7 - byte) & 3) << 8;
}

static void put_value(rdp_memory *m, uint32_t addr, uint32_t value) {
    m->live[addr] = (uint8_t)value;
    if (addr & 1)
        m->live[RDP_HIDDEN_BASE + addr / 2] = (uint8_t)(value >> 8);
}

void rdp_redraw_write(rdp_redraw *r, const gp_rdram_request *request, uint64_t place) {
    if (request->addr >= RDP_RDRAM_LIMIT)
        return;
    word_record *record = touch(r, request->addr);
    record->written[CORE] |= request->mask;
    record->place = place;
    r->counts.has_open_work = true;
    for (uint32_t i = 0; i < WORD; i++) {
        if (request->mask << i & 0x80)
            put_value(&r->theirs, request->addr + i, value_in(request->data, request->hidden, i));
    }
}

uint64_t rdp_redraw_ask(const rdp_redraw *r, uint32_t addr) {
    return (uint64_t)(addr < RDP_RDRAM_LIMIT ? r->records[addr / WORD].written[CORE] : 0) << 32 |
           addr;
}

void rdp_redraw_answer(rdp_redraw *r, uint64_t ticket, const gp_rdram_reply *reply) {
    uint32_t addr = (uint32_t)ticket, written = (uint32_t)(ticket >> 32);
    if (addr >= RDP_RDRAM_LIMIT)
        return;
    word_record *record = touch(r, addr);
    record->is_unstable |= !reply;
    for (uint32_t i = 0; reply && i < WORD; i++) {
        uint32_t value = value_in(reply->data, reply->hidden, i), bit = 0x80U >> i;
        if (written & bit) {
            record->is_unstable |= (uint8_t)value != r->theirs.live[addr + i];
        } else if (record->shown & bit) {
            record->is_unstable |= value != rdp_memory_value(&r->model->base.memory, addr + i);
        } else {
            record->shown |= bit;
            put_value(&r->model->base.memory, addr + i, value);
            if (!(record->written[CORE] & bit))
                put_value(&r->theirs, addr + i, value);
        }
    }
}

/* How many words there are up to the end of the first Sync Full, or 0. */
static uint32_t words_to_sync(const GArray *words) {
    for (uint32_t at = 0; at < words->len;) {
        uint32_t op = gp_rdp_op_of(GUINT64_FROM_BE(g_array_index(words, uint64_t, at)));
        at += gp_rdp_command_length(op);
        if (op == GP_RDP_SYNC_FULL)
            return at;
    }
    return 0;
}

static void note_model_write(rdp_redraw *r, const gp_rdram_request *request) {
    const gp_rdp *chip = &r->model->chip;
    GArray *list = r->primitives;
    if (!list->len ||
        g_array_index(list, primitive_record, list->len - 1).index != chip->commands - 1) {
        primitive_record p = {.index = chip->commands - 1, .settings = chip->settings};
        memcpy(p.words, chip->command, sizeof p.words);
        g_array_append_val(list, p);
    }
    word_record *record = touch(r, request->addr);
    record->written[MODEL] |= request->mask;
    record->primitive = list->len;
}

static void draw(rdp_redraw *r, uint32_t count) {
    rdp_model *m = r->model;
    for (uint32_t at = 0; at < count && !m->chip.hang; at += RDP_PIECE_SIZE / WORD) {
        uint32_t size = MIN(WORD * (count - at), RDP_PIECE_SIZE);
        memcpy(m->base.host.dmem, &g_array_index(r->words, uint64_t, at), size);
        gp_rdp_write(&m->chip, GP_DPC_START, 0);
        gp_rdp_write(&m->chip, GP_DPC_END, size);
        while (!gp_rdp_at_rest(&m->chip)) {
            gp_rdp_pins pins = {0};
            gp_rdp_tick_with(&m->chip, &m->base.host.port, rdp_host_rdram(&m->base), &pins);
            m->segment = pins.segment;
            rdp_doubt_watch(r->doubt, &m->base);
            if (pins.request.valid && pins.request.writes && pins.reply.ready &&
                pins.request.addr < RDP_RDRAM_LIMIT)
                note_model_write(r, &pins.request);
        }
    }
    g_array_remove_range(r->words, 0, count);
}

/* The bits of a written byte that can be judged. If only one side wrote it, and the core never saw
 * what was there, it is wrong whatever its value. */
static uint32_t judged_bits(const rdp_redraw *r, uint32_t addr, bool *is_lone) {
    const word_record *record = &r->records[addr / WORD];
    uint32_t bit = 0x80U >> addr % WORD, sure = ALL_BITS & ~rdp_doubt_mask(r->doubt, addr);
    bool is_stray = !rdp_doubt_is_drawn(r->doubt, addr) && !record->was_seen;
    *is_lone = !(record->shown & bit) && (record->written[MODEL] ^ record->written[CORE]) & bit &&
               (is_stray || sure & 0xFF);
    return record->is_unstable ? 0 : *is_lone ? 0xFF : sure & (r->writes_hidden ? ALL_BITS : 0xFF);
}

static bool find_image(const gp_rdp_settings *settings, uint32_t addr, rdp_image *image) {
    *image = rdp_color_image(settings);
    if (addr - image->address >= rdp_image_size(image))
        *image = rdp_z_image(settings);
    return addr - image->address < rdp_image_size(image);
}

static void tell(const rdp_redraw *r, const cycle_table *table, uint32_t addr, bool only_hidden,
                 played_cycle *out) {
    const word_record *record = &r->records[addr / WORD];
    const primitive_record *p =
        record->primitive ? &g_array_index(r->primitives, primitive_record, record->primitive - 1)
                          : NULL;
    rdp_image image;
    bool in_image = find_image(p ? &p->settings : &r->model->chip.settings, addr, &image);
    out->found = (difference){.kind = rdp_kind_in_memory(in_image ? &image : NULL, only_hidden),
                              .signal = only_hidden ? "hidden" : "rdram",
                              .word = D_MEM_WDATA,
                              .opcode = p ? (int32_t)gp_rdp_op_of(p->words[0]) : -1};
    g_string_append_printf(out->told, ": memory differs at full sync %" PRIu64 "\n",
                           r->counts.syncs);
    if (in_image) {
        uint32_t pixel = (addr - image.address) / image.pixel_bytes;
        g_string_append_printf(out->told, "pixel:   x %" PRIu32 ", y %" PRIu32 " of the %s image\n",
                               pixel % image.width, pixel / image.width,
                               image.is_z ? "Z" : "colour");
    }
    g_autofree char *where = cycle_table_where(table, record->place);
    g_string_append_printf(out->told, "byte:    $%06" PRIX32 "%s%s\n", addr,
                           record->written[CORE] ? ", in the core's write of " : "",
                           record->written[CORE] ? where : "");
    for (side_index which = MODEL; which < SIDES; which++) {
        uint32_t value =
            rdp_memory_value(which == CORE ? &r->theirs : &r->model->base.memory, addr);
        out->found.values[which] = only_hidden ? value >> 8 : value & 0xFF;
        g_string_append(out->told, which == CORE ? "  core   " : "  model  ");
        if (record->written[which] << addr % WORD & 0x80)
            g_string_append_printf(out->told,
                                   only_hidden ? "hidden %" PRIu32 "\n" : "%02" PRIX32 "\n",
                                   out->found.values[which]);
        else
            g_string_append(out->told, "leaves it as it was\n");
    }
    if (p)
        rdp_describe_command(out->told, p->index, p->words);
}

static void compare(rdp_redraw *r, const cycle_table *table, played_cycle *out) {
    uint32_t first[2] = {UINT32_MAX, UINT32_MAX}, wrong = 0; /* in a byte; in hidden bits alone */
    for (guint i = 0; i < WORD * r->touched->len; i++) {
        uint32_t addr = WORD * g_array_index(r->touched, uint32_t, i / WORD) + i % WORD;
        const word_record *record = &r->records[addr / WORD];
        if (!((record->written[MODEL] | record->written[CORE]) << i % WORD & 0x80))
            continue;
        bool is_lone;
        uint32_t bits = judged_bits(r, addr, &is_lone);
        out->checked += (bits & 0xFF) != 0;
        r->counts.skipped += !(bits & 0xFF);
        if (!is_lone)
            bits &=
                rdp_memory_value(&r->model->base.memory, addr) ^ rdp_memory_value(&r->theirs, addr);
        wrong += bits != 0;
        if (bits && first[!(bits & 0xFF)] == UINT32_MAX)
            first[!(bits & 0xFF)] = addr;
    }
    r->counts.compared += out->checked;
    if (!wrong)
        return;
    tell(r, table, first[first[0] == UINT32_MAX], first[0] == UINT32_MAX, out);
    g_string_append_printf(out->told, "differ:  %" PRIu32 " of %" PRIu64 " bytes\n", wrong,
                           out->checked);
}

bool rdp_redraw_sync(rdp_redraw *r, const cycle_table *table, played_cycle *out, GError **error) {
    uint32_t count = words_to_sync(r->words);
    if (!count) {
        out->found = (difference){.kind = kind_find(&rdp_judge, "interrupt", NULL),
                                  .signal = "irq",
                                  .word = D_IRQ,
                                  .values = {false, true},
                                  .opcode = -1};
        g_string_append(out->told, ": irq rises\n");
        return true;
    }
    for (guint i = 0; i < WORD * r->touched->len; i++) {
        uint32_t addr = WORD * g_array_index(r->touched, uint32_t, i / WORD) + i % WORD;
        const word_record *record = &r->records[addr / WORD];
        if (record->shown << i % WORD & 0x80 && !record->is_unstable)
            rdp_doubt_assume(r->doubt, addr, 1, r->reads_hidden ? 0 : HIDDEN_BITS);
    }
    draw(r, count);
    if (r->model->chip.hang)
        return refuse_row(table, "the list before this full sync would hang a console", error);
    r->counts.syncs++;
    compare(r, table, out);
    for (guint i = 0; i < r->touched->len; i++) {
        uint32_t number = g_array_index(r->touched, uint32_t, i);
        r->records[number] = (word_record){.was_seen = true};
        rdp_doubt_assume(r->doubt, WORD * number, WORD, ALL_BITS);
    }
    g_array_set_size(r->touched, 0);
    g_array_set_size(r->primitives, 0);
    r->counts.has_open_work = false;
    return true;
}
