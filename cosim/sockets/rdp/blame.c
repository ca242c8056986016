#include "sockets/rdp/blame.h"

#include "sockets/rdp/touch.h"

/* A command whose span reached a byte. */
typedef struct {
    uint64_t command;
    uint32_t next; /* index, or 0 */
    uint16_t value;
    bool changed, doubted;
} visit;

typedef struct {
    uint32_t address;
    uint32_t pending,
        last;         /* visits: the first that the core has not matched, and the model's last */
    uint64_t matched; /* the command of the last that it has */
    uint32_t lane;    /* the bits that are followed */
    uint32_t values[SIDES];
    bool convicted;
} watched;

struct rdp_blame {
    const rdp_doubt *doubt;
    uint32_t *places; /* by address, from 1 */
    GArray *bytes, *visits;
    bool started[SIDES];
    uint64_t taken; /* whole commands, by the core */
    uint32_t words_left;
    rdp_suspect earliest;
    uint32_t earliest_value;
    uint64_t earliest_rank; /* 0 until there is one */
    uint64_t matched;       /* the latest command that any byte has matched */
};

/* A core may write a byte and its hidden bits apart, so only one of them is followed. */
static uint32_t wrong_lane(const rdp_memory *const ends[SIDES], uint32_t address) {
    uint32_t wrong = rdp_memory_value(ends[MODEL], address) ^ rdp_memory_value(ends[CORE], address);
    return wrong & UINT8_MAX ? UINT8_MAX : ~(uint32_t)UINT8_MAX;
}

static uint32_t value_of(const watched *byte, const rdp_side *s) {
    return rdp_memory_value(&s->memory, byte->address) & byte->lane;
}

rdp_blame *rdp_blame_new(const GArray *addresses, const rdp_memory *const ends[SIDES],
                         const rdp_doubt *doubt, uint64_t commands_before) {
    rdp_blame *b = g_new(rdp_blame, 1);
    *b = (rdp_blame){.doubt = doubt,
                     .places = g_new0(uint32_t, RDP_RDRAM_LIMIT),
                     .bytes = g_array_new(false, false, sizeof(watched)),
                     .visits = g_array_new(false, true, sizeof(visit)),
                     .taken = commands_before,
                     .matched = commands_before};
    g_array_set_size(b->visits, 1);
    for (guint i = 0; i < addresses->len; i++) {
        watched byte = {.address = g_array_index(addresses, uint32_t, i),
                        .matched = commands_before};
        byte.lane = wrong_lane(ends, byte.address);
        g_array_append_val(b->bytes, byte);
        b->places[byte.address] = i + 1;
    }
    return b;
}

void rdp_blame_free(rdp_blame *b) {
    g_free(b->places);
    g_array_unref(b->bytes);
    g_array_unref(b->visits);
    g_free(b);
}

static watched *watched_at(const rdp_blame *b, uint32_t address) {
    address %= GP_RDRAM_ADDRESSES;
    bool is_watched = address < RDP_RDRAM_LIMIT && b->places[address];
    return is_watched ? &g_array_index(b->bytes, watched, b->places[address] - 1) : NULL;
}

static visit *visit_at(const rdp_blame *b, uint32_t index) {
    return &g_array_index(b->visits, visit, index);
}

static void start(rdp_blame *b, side_index which, const rdp_side *s) {
    for (guint i = 0; !b->started[which] && i < b->bytes->len; i++) {
        watched *byte = &g_array_index(b->bytes, watched, i);
        byte->values[which] = value_of(byte, s);
    }
    b->started[which] = true;
}

/* The byte at `offset` in this cycle's write, if it is watched and has a new value. */
static watched *take_change(rdp_blame *b, side_index which, const rdp_side *s, uint32_t offset) {
    watched *byte = watched_at(b, s->host.wires.request.addr + offset);
    if (!byte || byte->values[which] == value_of(byte, s))
        return NULL;
    byte->values[which] = value_of(byte, s);
    return byte;
}

static void add_visits(rdp_blame *b, uint64_t command, uint32_t address, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        watched *byte = watched_at(b, address + i);
        if (!byte || visit_at(b, byte->last)->command == command)
            continue;
        *(byte->last ? &visit_at(b, byte->last)->next : &byte->pending) = b->visits->len;
        byte->last = b->visits->len;
        visit added = {.command = command, .doubted = rdp_doubt_mask(b->doubt, byte->address)};
        g_array_append_val(b->visits, added);
    }
}

void rdp_blame_watch_model(void *blame, const rdp_side *model) {
    rdp_blame *b = blame;
    const rdp_model *m = (const rdp_model *)model;
    start(b, MODEL, model);
    if (rdp_model_drew(m)) {
        add_visits(b, m->chip.commands, m->segment.address, m->segment.size);
        if (m->chip.plan.writes_z)
            add_visits(b, m->chip.commands, m->segment.z_address, 2U * m->segment.pixels);
    }
    for (uint32_t i = 0; rdp_host_wrote(model) && i < 8; i++) {
        const watched *byte = take_change(b, MODEL, model, i);
        if (byte && byte->last) {
            visit_at(b, byte->last)->changed = true;
            visit_at(b, byte->last)->value = (uint16_t)byte->values[MODEL];
        }
    }
}

/* Blames the first pending command that changes the byte, or else the last that leaves it alone. */
static void convict(rdp_blame *b, watched *byte, uint64_t latest, const rdp_side *s,
                    uint64_t cycle) {
    rdp_suspect found = {byte->address, MIN(byte->matched + 1, latest), latest, cycle,
                         rdp_memory_cell(&s->memory, byte->address)};
    for (uint32_t i = byte->pending; i && visit_at(b, i)->command <= latest;
         i = visit_at(b, i)->next) {
        found.first_command = found.last_command = visit_at(b, i)->command;
        if (visit_at(b, i)->changed && !visit_at(b, i)->doubted)
            break;
    }
    byte->convicted = true;
    /* A write that no command explains has come after all those that have matched. */
    uint64_t rank = found.last_command == UINT64_MAX ? b->matched + 1 : MAX(found.last_command, 1);
    if (!b->earliest_rank || rank < b->earliest_rank) {
        b->earliest = found;
        b->earliest_value = value_of(byte, s);
        b->earliest_rank = rank;
    }
}

static bool match(rdp_blame *b, watched *byte, uint64_t latest, bool any_doubted) {
    for (uint32_t i = byte->pending; i && visit_at(b, i)->command <= latest;
         i = visit_at(b, i)->next) {
        const visit *v = visit_at(b, i);
        if (any_doubted ? v->doubted : v->changed && v->value == byte->values[CORE]) {
            byte->pending = v->next;
            byte->matched = v->command;
            b->matched = MAX(b->matched, v->command);
            return true;
        }
    }
    return false;
}

void rdp_blame_watch_core(void *blame, const rdp_side *core_side) {
    rdp_blame *b = blame;
    const rdp_wires *wires = &core_side->host.wires;
    start(b, CORE, core_side);
    if (wires->takes_word) {
        b->words_left =
            (b->words_left ? b->words_left : gp_rdp_command_length(gp_rdp_op_of(wires->word))) - 1;
        b->taken += b->words_left == 0;
    }
    uint64_t latest = core_side->side.words & WORD_BIT(D_CMD_WORD) ? b->taken : UINT64_MAX;
    for (uint32_t i = 0; rdp_host_wrote(core_side) && i < 8; i++) {
        watched *byte = take_change(b, CORE, core_side, i);
        if (byte && !byte->convicted && !match(b, byte, latest, false) &&
            !match(b, byte, latest, true))
            convict(b, byte, latest, core_side, core_side->host.progress.cycle - 1);
    }
}

rdp_suspect rdp_blame_earliest(rdp_blame *b, const rdp_side *core_side) {
    for (guint i = 0; i < b->bytes->len; i++) {
        watched *byte = &g_array_index(b->bytes, watched, i);
        if (!byte->convicted)
            convict(b, byte, UINT64_MAX, core_side, 0);
    }
    /* If that command was the last there, the other lane may have landed since. */
    const watched *byte = watched_at(b, b->earliest.address);
    if (visit_at(b, byte->last)->command == b->earliest.last_command &&
        value_of(byte, core_side) == b->earliest_value)
        b->earliest.in_core = rdp_memory_cell(&core_side->memory, byte->address);
    return b->earliest;
}
