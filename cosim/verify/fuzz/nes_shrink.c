/* Shrinks a script. A wait or an upload takes many instructions, and a pulse is no part of a ROM,
 * so each is also tried in another form: a small loop, which meets every dot or interrupt in time.
 */
#include "sockets/nes/kinds.h"
#include "sockets/nes/probes.h"
#include "verify/fuzz/nes_script.h"
#include "verify/scene.h"

/* Shrinking gives up after so many frames in all. A loop meets a given dot of a frame only now and
 * then, and a given dot of a line at once. */
enum { FRAME_BUDGET = 500, RACE_FRAMES = 24, LOOP_FRAMES = 3, FLOOD_FRAMES = 5 };

typedef struct {
    nes_script *s;
    test_case *c;
    trial original;
    uint64_t failed_at, spent;
    guint fixed; /* how many steps must stay, as they set up */
} shrinker;

static bool is_access_to(const nes_step *step, uint32_t addr) {
    return step->touches_io && step->operand == addr;
}

static guint count_setup(const GArray *steps) {
    guint count = 0;
    for (guint i = 0; i < steps->len; i++)
        count += step_at(steps, i)->sets_up;
    return count;
}

static bool fails_with(void *context, GArray *steps) {
    shrinker *k = context;
    if (count_setup(steps) < k->fixed || k->spent > (uint64_t)FRAME_BUDGET * FRAME_CYCLES)
        return false;
    GArray *own = k->s->steps;
    k->s->steps = steps;
    bool is_legal = script_lay_out(k->s, (layout_terms){0}, k->c);
    k->s->steps = own;
    if (!is_legal)
        return false;
    trial now = round_try(k->s->round, k->c);
    k->spent += now.first.cycle;
    bool is_alike = trials_are_alike(&now, &k->original);
    k->failed_at = is_alike ? now.first.cycle : k->failed_at;
    return is_alike;
}

static bool adopt(shrinker *k, GArray *steps) {
    if (!fails_with(k, steps))
        return false;
    g_array_append_vals(g_array_set_size(k->s->steps, 0), steps->data, steps->len);
    return true;
}

static guint length_of(shrinker *k) {
    script_lay_out(k->s, (layout_terms){0}, k->c);
    return k->s->code->len;
}

/* Reads OAM, and in a console RAM and the nametables too, before anything has been written. */
static bool powers_on_as_model(shrinker *k) {
    g_autofree assembler *as = assembler_new();
    bool is_console = k->s->round->campaign->plan.socket == &nes_socket;
    emit_store(as, PPU_REGISTER(OAMADDR), 0);
    OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
    if (is_console) {
        emit_delay(as, FRAME_CYCLES);
        emit_ppu_address(as, 0x2000);
    }
    uint16_t top = as->pc;
    OP(as, STX, ABS, PPU_REGISTER(OAMADDR));
    OP(as, LDA, ABS, PPU_REGISTER(OAMDATA));
    for (uint32_t page = 0; is_console && page < GP_RAM_SIZE; page += 0x100) {
        OP(as, LDA, ABX, page);
        OP(as, LDA, ABS, PPU_REGISTER(PPUDATA));
    }
    OP(as, INX, IMP, 0);
    OP(as, JMP, ABS, top);
    gp_rom rom = assembler_rom(as);
    g_autofree test_case *reader = g_new0(test_case, 1);
    reader->rom = &rom;
    reader->alignment = k->s->alignment;
    reader->cycles = is_console ? 2 * FRAME_CYCLES : FRAME_CYCLES / 8;
    reader->ignored_words = WORD_RANGE(W_VRAM_RD, W_END);
    verify_plan on_bus = k->s->round->campaign->plan;
    on_bus.how = (comparison){.level = LEVEL_BUS};
    g_autoptr(rig) r = rig_new(&on_bus, false);
    trial t = round_try(&(fuzz_round){.rig = r}, reader);
    return t.outcome != RUN_DIFFERED || t.first.word != W_DIN;
}

/* Two stores can often do with one value. */
static void share_values(shrinker *k) {
    GArray *steps = k->s->steps;
    uint8_t lda = opcode_of(GP_OP_LDA, GP_MODE_IMM);
    for (guint i = 0; i < steps->len && length_of(k) > SHORT_ENOUGH; i++) {
        guint next = i + 1;
        while (next < steps->len && step_at(steps, next)->opcode != lda)
            next++;
        if (next + 1 >= steps->len || step_at(steps, i)->opcode != lda)
            continue;
        uint16_t later = step_at(steps, next)->operand;
        const uint16_t values[] = {later | 0x80, later | step_at(steps, i)->operand, 0xBE};
        for (size_t n = 0; n < G_N_ELEMENTS(values); n++) {
            g_autoptr(GArray) fewer = g_array_copy(steps);
            step_at(fewer, i)->operand = values[n];
            if (adopt(k, g_array_remove_index(fewer, next))) {
                i--;
                break;
            }
        }
    }
}

static void drop_steps(shrinker *k) {
    shrink_list(k->s->steps, fails_with, k);
    if (k->s->shows_flags) {
        k->s->shows_flags = false;
        k->s->shows_flags = !fails_with(k, k->s->steps);
    }
}

/* ---- The CPU ---- */

static void drop_pulses(shrinker *k) {
    for (guint i = 0; i < k->s->steps->len; i++) {
        for (int32_t n = STEP_PULSES - 1; n >= 0; n--) {
            g_autoptr(GArray) fewer = g_array_copy(k->s->steps);
            pin_pulse *pulses = step_at(fewer, i)->pulses;
            bool has_pulse = pulses[n].pin;
            pulses[0] = pulses[n == 0];
            pulses[1] = (pin_pulse){0};
            if (has_pulse)
                adopt(k, fewer);
        }
    }
}

/* The PPU gives NMI, the DMC stalls, and the frame counter's IRQ is on from the start. */
static void make_pulses_by_rom(shrinker *k) {
    enum { DMC_RATE = 0x4010, FAST_LOOP_AND_ENABLE = 0x5F };
    g_autoptr(GArray) with_pulses = g_array_copy(k->s->steps);
    g_autoptr(GArray) steps = g_array_copy(k->s->steps);
    guint limit = MAX(length_of(k), SHORT_ENOUGH);
    bool shows_flags = k->s->shows_flags;
    uint32_t pins = 0;
    for (guint i = 0; i < steps->len; i++) {
        pins |= step_at(steps, i)->pulses[0].pin | step_at(steps, i)->pulses[1].pin;
        memset(step_at(steps, i)->pulses, 0, sizeof step_at(steps, i)->pulses);
    }
    if (!pins)
        return;
    if (pins & PINS_NMI)
        steps_add_store(steps, CTRL, GP_CTRL_NMI);
    if (pins & PINS_STALL) {
        steps_add_store(steps, DMC_RATE, FAST_LOOP_AND_ENABLE);
        ADD(steps, STA, ABS, GP_APU_STATUS);
    }
    for (guint i = 0; i < steps->len; i++)
        step_at(steps, i)->begins_loop = true;
    k->s->loop_limit = (pins & PINS_NMI ? RACE_FRAMES : LOOP_FRAMES) * FRAME_CYCLES;
    if (!adopt(k, steps))
        return;
    k->s->loop_limit = (uint32_t)k->failed_at + FRAME_CYCLES;
    drop_steps(k);
    if (length_of(k) > limit) {
        k->s->shows_flags = shows_flags;
        adopt(k, with_pulses);
    }
}

/* ---- The PPU ---- */

static void copy_untimed(GArray *to, const GArray *from, guint first, guint end) {
    for (guint i = first; i < end; i++) {
        nes_step step = *step_at(from, i);
        step.not_before = 0;
        step.sets_up = false;
        if (step.kind == PUT_INSTRUCTION && gp_instructions[step.opcode].operation != GP_OP_NOP)
            g_array_append_val(to, step);
    }
}

static void copy_last_write(GArray *to, const GArray *from, uint32_t addr) {
    guint end = from->len;
    while (end && !is_access_to(step_at(from, end - 1), addr))
        end--;
    if (end)
        copy_untimed(to, from, end - 2, end);
}

typedef enum { NO_SCENE, WITH_CTRL, WITH_RENDERING, WITH_FLOOD, SCENES } scene_size;

/* The last few accesses over and over, behind as much of what they met as a few stores can make. */
static GArray *essence(const GArray *all, scene_size scene, uint32_t accesses) {
    GArray *steps = g_array_new(false, false, sizeof(nes_step));
    guint first = all->len;
    while (first && accesses)
        accesses -= step_at(all, --first)->begins_access;
    if (scene == WITH_FLOOD) {
        ADD(steps, LDY, IMM, 0x40);
        g_array_append_vals(steps, &(nes_step){.kind = PUT_FLOOD}, 1);
    }
    if (scene >= WITH_RENDERING)
        copy_last_write(steps, all, GP_OAMDMA);
    /* Writes are ignored until the PPU is warm, so without the flood's wait they must repeat. */
    guint loop = steps->len;
    if (scene >= WITH_RENDERING)
        copy_last_write(steps, all, MASK);
    /* Any scroll will often do, so it takes the mask's value. */
    for (uint32_t i = 0; scene == WITH_FLOOD && i < 2; i++)
        ADD(steps, STA, ABS, PPU_REGISTER(PPUSCROLL));
    if (scene >= WITH_CTRL)
        copy_last_write(steps, all, CTRL);
    loop = scene == WITH_FLOOD ? steps->len : loop;
    copy_untimed(steps, all, first, all->len);
    for (guint i = loop; i < steps->len; i++)
        step_at(steps, i)->begins_loop = true;
    return steps;
}

static scene_size least_scene(const kind *k) {
    if (k == &nes_kinds[KIND_PIXEL])
        return WITH_FLOOD;
    if (k == &nes_kinds[KIND_SPRITE0_HIT] || k == &nes_kinds[KIND_SPRITE_OVERFLOW] ||
        k == &nes_kinds[KIND_VRAM_FETCH] || k == &nes_kinds[KIND_VRAM_UNUSED] ||
        k == &nes_kinds[KIND_FRAME_LENGTH])
        return WITH_RENDERING;
    return k == &nes_kinds[KIND_NMI_LINE] ? WITH_CTRL : NO_SCENE;
}

static bool find_essence(shrinker *k) {
    static const uint32_t counts[] = {0, 1, 2, 4, 8};
    const difference *found = &k->original.first;
    bool is_race =
        found->kind == &nes_kinds[KIND_VBLANK_FLAG] || found->kind == &nes_kinds[KIND_NMI_LINE];
    g_autoptr(GArray) all = g_array_copy(k->s->steps);
    for (scene_size scene = least_scene(found->kind); scene < SCENES; scene++) {
        uint32_t flood = scene == WITH_FLOOD ? FLOOD_FRAMES * FRAME_CYCLES : 0;
        k->s->loop_limit = (is_race ? RACE_FRAMES : LOOP_FRAMES) * FRAME_CYCLES + flood;
        for (size_t i = scene == NO_SCENE || found->word == W_DIN;
             i < G_N_ELEMENTS(counts) - (is_race ? 2 : 0); i++) {
            g_autoptr(GArray) steps = essence(all, scene, counts[i]);
            if (!adopt(k, steps))
                continue;
            uint32_t spare = is_race ? RACE_FRAMES * FRAME_CYCLES : FRAME_CYCLES / 2;
            k->s->loop_limit = (uint32_t)k->failed_at + spare;
            return true;
        }
    }
    return false;
}

static void drop_one(shrinker *k, guint index) {
    g_autoptr(GArray) fewer = g_array_remove_index(g_array_copy(k->s->steps), index);
    adopt(k, fewer);
}

static void shrink_drawing(shrinker *k) {
    GArray *steps = k->s->steps;
    guint end = steps->len;
    while (end &&
           (step_at(steps, end - 1)->cycle > k->failed_at && !step_at(steps, end - 1)->sets_up))
        end--;
    while (end < steps->len && !step_at(steps, end)->begins_access)
        end++;
    g_array_set_size(steps, end);
    k->fixed = k->s->trusts_memory ? 0 : count_setup(steps);
    if (k->fixed || !find_essence(k)) {
        k->s->loop_limit = (uint32_t)k->failed_at + 1;
        drop_steps(k);
        share_values(k);
        return;
    }
    /* Each try takes frames, so there is one pass. The flood and its LDY stay for now. */
    guint flood = step_at(steps, MIN(1, steps->len - 1))->kind == PUT_FLOOD ? 2 : 0;
    for (guint i = steps->len; i > flood; i--)
        drop_one(k, i - 1);
    share_values(k);
    /* Without that LDY it takes twice as long. */
    k->s->loop_limit += flood ? FLOOD_FRAMES * FRAME_CYCLES : 0;
    if (flood && length_of(k) > SHORT_ENOUGH)
        drop_one(k, 0);
}

void script_shrink(fuzz_round *round, test_case *failing, GPtrArray *listing) {
    nes_script *s = round->draft;
    shrinker k = {.s = s, .c = failing, .original = round_try(round, failing)};
    k.failed_at = k.original.first.cycle;
    s->trusts_memory = s->trusts_memory || powers_on_as_model(&k);
    if (s->draws) {
        shrink_drawing(&k);
    } else {
        drop_pulses(&k);
        drop_steps(&k);
        share_values(&k);
        make_pulses_by_rom(&k);
    }
    for (guint i = 0, length = length_of(&k); i < length; i++) {
        uint16_t pc = g_array_index(s->code, uint16_t, i);
        char text[GP_DISASSEMBLY_SIZE];
        gp_disassemble(text, pc, s->as.memory + pc);
        g_ptr_array_add(listing, g_strdup_printf("$%04X  %s", pc, text));
    }
}
