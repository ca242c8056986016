/* A list stays legal without any of its primitives. It may not without a sync or a setting, so
 * those go only while the very same wrong value shows in the very same place, or on a core that has
 * been seen to need none. */
#include "sockets/rdp/describe.h"
#include "verify/fuzz/rdp.h"

typedef enum { PRIMITIVES, SAME_VALUE, SAME_KIND } pass;

typedef struct {
    rdp_record record;
    int32_t tile; /* in place of the one that it names, or -1 */
} entry;

typedef struct {
    fuzz_round *round;
    test_case *c;
    rdp_program *whole;
    GArray *kept; /* of entry, in order */
    trial original;
    pass pass;
} shrinker;

static bool has_data(const rdp_record *r) {
    return r->type == RDP_COMMAND || r->type == RDP_STAGE_BYTES || r->type == RDP_STAGE_HIDDEN;
}

static uint32_t op_of(const shrinker *k, const entry *e) {
    return e->record.type == RDP_COMMAND ? rdp_record_op(k->whole, &e->record) : GP_RDP_NOP;
}

static bool may_go(const shrinker *k, const entry *e) {
    return k->pass != PRIMITIVES || rdp_op_draws(op_of(k, e));
}

static void build(shrinker *k, const GArray *entries) {
    rdp_program *program = rdp_program_new(k->whole->rdram_size);
    for (guint i = 0; i < entries->len; i++) {
        const entry *e = &g_array_index(entries, entry, i);
        const rdp_record *r = &e->record;
        uint64_t words[GP_RDP_LONGEST_COMMAND];
        if (r->type != RDP_COMMAND) {
            rdp_program_add(program, r->type, r->address, r->size,
                            has_data(r) ? rdp_record_data(k->whole, r) : NULL);
            continue;
        }
        rdp_command_words(k->whole, r, words);
        uint32_t place = gp_rdp_is_triangle(op_of(k, e)) ? 48 : 24;
        if (e->tile >= 0)
            words[0] = (words[0] & ~(UINT64_C(7) << place)) | (uint64_t)e->tile << place;
        rdp_program_add_command(program, words);
    }
    rdp_program_free(k->c->rdp);
    k->c->rdp = program;
}

static bool fails_with(shrinker *k, const GArray *entries) {
    build(k, entries);
    trial now = round_try(k->round, k->c);
    const difference *a = &now.first, *b = &k->original.first;
    return trials_are_alike(&now, &k->original) &&
           (k->pass != SAME_VALUE ||
            (a->addresses[MODEL] == b->addresses[MODEL] && a->values[MODEL] == b->values[MODEL] &&
             a->values[CORE] == b->values[CORE]));
}

/* `chosen` has the indexes of those that could go and do not. */
static GArray *with_only(const shrinker *k, const GArray *all, const GArray *chosen) {
    GArray *entries = g_array_copy(k->kept);
    for (guint i = all->len, left = chosen->len; i--;) {
        guint index = g_array_index(all, guint, i);
        if (left && g_array_index(chosen, guint, left - 1) == index)
            left--;
        else
            g_array_remove_index(entries, index);
    }
    return entries;
}

static GArray *candidates(const shrinker *k) {
    GArray *indexes = g_array_new(false, false, sizeof(guint));
    guint last_command = k->kept->len - 1;
    while (g_array_index(k->kept, entry, last_command).record.type != RDP_COMMAND)
        last_command--;
    for (guint i = 0; i < last_command; i++) {
        const entry *e = &g_array_index(k->kept, entry, i);
        if (has_data(&e->record) && may_go(k, e))
            g_array_append_val(indexes, i);
    }
    return indexes;
}

static bool fails_with_only(void *context, GArray *chosen) {
    shrinker *k = context;
    g_autoptr(GArray) all = candidates(k);
    g_autoptr(GArray) entries = with_only(k, all, chosen);
    return fails_with(k, entries);
}

static void shrink_by(shrinker *k, pass p) {
    build(k, k->kept);
    k->original = round_try(k->round, k->c);
    k->pass = p;
    g_autoptr(GArray) all = candidates(k);
    g_autoptr(GArray) chosen = g_array_copy(all);
    shrink_list(chosen, fails_with_only, k);
    g_autoptr(GArray) before = k->kept;
    k->kept = with_only(k, all, chosen);
}

static guint count_commands(const shrinker *k, bool only_syncs) {
    guint count = 0;
    for (guint i = 0; i < k->kept->len; i++) {
        const entry *e = &g_array_index(k->kept, entry, i);
        bool is_sync = op_of(k, e) >= GP_RDP_SYNC_LOAD && op_of(k, e) < GP_RDP_SYNC_FULL;
        count += e->record.type == RDP_COMMAND && (is_sync || !only_syncs);
    }
    return count;
}

/* One tile can both load and draw, with the size that the load gives it. */
static void share_tile(shrinker *k) {
    g_autoptr(GArray) entries = g_array_copy(k->kept);
    for (guint i = 0; i < entries->len; i++) {
        entry *e = &g_array_index(entries, entry, i);
        uint32_t op = op_of(k, e);
        if (op == GP_RDP_SET_TILE || op == GP_RDP_SET_TILE_SIZE || rdp_op_loads(op) ||
            (rdp_op_draws(op) && op != GP_RDP_FILL_RECTANGLE))
            e->tile = 0;
    }
    if (!fails_with(k, entries))
        return;
    g_array_append_vals(g_array_set_size(k->kept, 0), entries->data, entries->len);
    shrink_by(k, SAME_KIND);
}

static void list_commands(const rdp_program *program, GPtrArray *listing) {
    for (size_t i = 0; i < program->records->len; i++) {
        const rdp_record *r = rdp_record_at(program, i);
        if (r->type == RDP_COMMAND)
            g_ptr_array_add(listing,
                            g_strdup_printf("%016" PRIX64 "%s  %s", rdp_record_word(program, r, 0),
                                            r->size > 8 ? "..." : "   ",
                                            rdp_command_name(rdp_record_op(program, r))));
    }
}

/* Returns how many commands are left. */
static guint shrink_one(fuzz_round *round, test_case *failing) {
    g_autoptr(rdp_program) whole = rdp_program_share(failing->rdp);
    shrinker k = {round, failing, whole, .kept = g_array_new(false, false, sizeof(entry))};
    for (size_t i = 0; i < whole->records->len; i++)
        g_array_append_vals(k.kept, &(entry){*rdp_record_at(whole, i), -1}, 1);
    shrink_by(&k, PRIMITIVES);
    shrink_by(&k, SAME_VALUE);
    if (count_commands(&k, false) > SHORT_ENOUGH && count_commands(&k, true) == 0) {
        shrink_by(&k, SAME_KIND);
        if (count_commands(&k, false) > SHORT_ENOUGH)
            share_tile(&k);
    }
    build(&k, k.kept);
    guint length = count_commands(&k, false);
    g_array_unref(k.kept);
    return length;
}

/* The same fault may show in another list, under modes that take fewer commands. */
void rdp_shrink(fuzz_round *round, test_case *failing, GPtrArray *listing) {
    enum { MORE_LISTS = 30, MORE_SHRINKS = 8 };
    trial original = round_try(round, failing);
    guint length = shrink_one(round, failing);
    g_autoptr(test_case) other = g_new0(test_case, 1);
    for (uint32_t i = 0, shrinks = 0;
         i < MORE_LISTS && shrinks < MORE_SHRINKS && length > SHORT_ENOUGH; i++) {
        rdp_fuzzer.make(round, other);
        trial now = round_try(round, other);
        if (!trials_are_alike(&now, &original))
            continue;
        shrinks++;
        guint other_length = shrink_one(round, other);
        if (other_length >= length)
            continue;
        length = other_length;
        rdp_program_free(failing->rdp);
        failing->rdp = g_steal_pointer(&other->rdp);
        failing->rdp_conditions = other->rdp_conditions;
    }
    list_commands(failing->rdp, listing);
}
