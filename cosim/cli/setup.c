#include "cli/setup.h"

#include "base/system.h"
#include "cli/driver.h"
#include "cores/verilated.h"
#include "files/movie.h"
#include "files/zip_file.h"
#include "sockets/n64/recorder.h"
#include "sockets/nes/probes.h"

enum { DEFAULT_FRAMES = 60 };

static bool name_region(setup *s, const char *name, GError **error) {
    s->names_region = true;
    for (gp_region region = GP_NTSC; region < GP_REGIONS; region++) {
        s->bench.config.region = (uint8_t)region;
        if (g_ascii_strcasecmp(name, gp_timings[region].name) == 0)
            return true;
    }
    return FAIL(error, EXIT_BAD_INPUT, "--region is ntsc, pal or dendy, not '%s'", name);
}

bool setup_init(setup *s, const options *o, GError **error) {
    s->bench = BENCH_DEFAULTS;
    s->bench.config.alignment = (uint8_t)o->alignment.value;
    s->bench.filters_picture = o->vi_filter;
    s->bench.registers.has_decimal = o->decimal;
    if (o->region && !name_region(s, o->region, error))
        return false;
    s->mmc3 = o->mmc3;
    if (o->mmc3 && !g_str_equal(o->mmc3, "old") && !g_str_equal(o->mmc3, "new"))
        return FAIL(error, EXIT_BAD_INPUT, "--mmc3 takes old or new, not '%s'", o->mmc3);
    if (o->movie) {
        bool is_pal;
        s->movie = movie_load(o->movie, &is_pal, error);
        if (!s->movie || (is_pal && !o->region && !name_region(s, "pal", error)))
            return false;
        s->bench.inputs = (const frame_input *)s->movie->data;
        s->bench.input_count = s->movie->len;
    }
    s->limit = (run_limit){.cycles = o->cycles.given ? o->cycles.value : UINT64_MAX,
                           .frames = o->frames.given ? (uint32_t)o->frames.value : UINT32_MAX};
    if (!o->cycles.given && !o->frames.given) {
        uint64_t frames = MIN(o->from_frame.value + DEFAULT_FRAMES, UINT32_MAX);
        s->limit.frames = (uint32_t)MAX(frames, s->bench.input_count);
        s->limit.until_verdict = true;
    }
    return true;
}

bool setup_use_rom(setup *s, const char *path, GBytes *bytes, GError **error) {
    rom_file_clear(&s->rom);
    s->bench.rom = &s->rom.rom;
    if (!rom_file_parse(&s->rom, path, bytes, error))
        return false;
    if (!s->names_region)
        s->bench.config.region = s->rom.rom.region;
    if (s->mmc3 && s->rom.rom.mapper == GP_MAPPER_MMC3)
        s->rom.rom.submapper =
            g_str_equal(s->mmc3, "old") ? GP_SUBMAPPER_MMC3_OLD : GP_SUBMAPPER_MMC3_NEW;
    return true;
}

bool setup_single_input(setup *s, const options *o, GError **error) {
    if (o->inputs->len != 1)
        return FAIL(error, EXIT_BAD_INPUT, "name one program, not %u", o->inputs->len);
    g_autoptr(GBytes) bytes =
        (o->flat.given ? read_file : read_unzipped)(o->inputs->pdata[0], error);
    if (!bytes || !setup_init(s, o, error))
        return false;
    return player_for(o, bytes)->load(s, o, bytes, error) &&
           player_check_options(s->socket, o, error);
}

void setup_clear(setup *s) {
    rom_file_clear(&s->rom);
    if (s->program)
        s->free_program(s->program);
    if (s->midpoint)
        s->free_midpoint(s->midpoint);
    g_clear_pointer(&s->recording, rdp_program_free);
    g_clear_pointer(&s->movie, g_array_unref);
    g_clear_pointer(&s->save, g_bytes_unref);
}

static manifest *bundled_manifest(const socket_type *socket, GError **error) {
    g_autofree char *relative = g_strdup_printf("rtl/cores/%s.yaml", socket->name);
    g_autofree char *path = bundled_path(relative);
    return manifest_load(path, error);
}

static manifest *named_manifest(const options *o, const socket_type *socket, GError **error) {
    bool by_files = o->top || o->rtl->len;
    if (by_files && o->core)
        set_error(error, EXIT_BAD_INPUT, "name a core by --core, or by --top and --rtl, not both");
    else if (by_files && (!o->top || !o->rtl->len || !o->socket))
        set_error(error, EXIT_BAD_INPUT,
                  "a core without a manifest needs --socket, --top and --rtl");
    else if (by_files)
        return manifest_from_files(o->socket, o->top, o->rtl, error);
    else
        return o->core ? manifest_load(o->core, error) : bundled_manifest(socket, error);
    return NULL;
}

#define LEVEL_CHOICE "bus, effects, instr or result, not '%s'"

static bool find_level(const char *name, level *found) {
    for (*found = LEVEL_BUS; *found < LEVELS && !g_str_equal(name, level_names[*found]);)
        ++*found;
    return *found < LEVELS;
}

static bool choose_terms(chosen_core *chosen, const options *o, GError **error) {
    const manifest *m = chosen->manifest;
    chosen->how.level = chosen->socket->chip->usual_level;
    if (m->level && !find_level(m->level, &chosen->how.level))
        return FAIL(error, EXIT_BAD_INPUT, "%s:%" PRIu32 ": level takes " LEVEL_CHOICE, m->path,
                    m->level_line, m->level);
    if (o->level && !find_level(o->level, &chosen->how.level))
        return FAIL(error, EXIT_BAD_INPUT, "--level takes " LEVEL_CHOICE, o->level);
    chosen->how.follow_interrupts = o->interrupts && g_str_equal(o->interrupts, "follow");
    if (o->interrupts && !chosen->how.follow_interrupts && !g_str_equal(o->interrupts, "own"))
        return FAIL(error, EXIT_BAD_INPUT, "--interrupts takes own or follow, not '%s'",
                    o->interrupts);
    return true;
}

static bool add_named_waiver(chosen_core *chosen, const char *name, GError **error) {
    waiver w = {.name = name, .kind = kind_find(chosen->socket->judge, name, error)};
    g_array_append_val(chosen->waivers, w);
    return w.kind != NULL;
}

static bool collect_waivers(chosen_core *chosen, const options *o, GError **error) {
    const manifest *m = chosen->manifest;
    chosen->waivers = g_array_new(false, false, sizeof(waiver));
    for (guint i = 0; i < o->allow->len; i++) {
        if (!add_named_waiver(chosen, o->allow->pdata[i], error))
            return false;
    }
    for (guint i = 0; i < m->waivers->len; i++) {
        const manifest_waiver *w = &g_array_index(m->waivers, manifest_waiver, i);
        bool any_opcode = !memchr(w->opcodes, false, sizeof w->opcodes);
        if (w->is_rule) {
            waiver rule = {w->name,        NULL,          any_opcode ? NULL : w->opcodes,
                           w->first_cycle, w->last_cycle, w->first_address,
                           w->last_address};
            g_array_append_val(chosen->waivers, rule);
        } else if (!add_named_waiver(chosen, w->name, error)) {
            g_prefix_error(error, "%s:%" PRIu32 ": ", m->path, w->line);
            return false;
        }
    }
    return true;
}

/* That of the manifest, which must be `named` if --socket is given. */
static bool choose_socket(chosen_core *chosen, const options *o, const socket_type *named,
                          GError **error) {
    chosen->socket = chosen->manifest ? socket_find(chosen->manifest->socket, error) : NULL;
    if (chosen->manifest && !chosen->socket)
        g_prefix_error(error, "%s:%" PRIu32 ": ", chosen->manifest->path,
                       chosen->manifest->socket_line);
    if (chosen->socket && o->socket && chosen->socket != named)
        return FAIL(error, EXIT_BAD_INPUT, "%s is for the %s socket, not %s", o->core,
                    chosen->socket->name, named->name);
    return chosen->socket != NULL;
}

bool choose_core(chosen_core *chosen, const options *o, const socket_type *usual, GError **error) {
    const socket_type *named = o->socket ? socket_find(o->socket, error) : usual;
    if (!named)
        return false;
    chosen->manifest = named_manifest(o, named, error);
    if (!choose_socket(chosen, o, named, error))
        return false;
    if (o->inputs->len && !socket_for_chip(chosen->socket, usual->chip))
        return FAIL(error, EXIT_BAD_INPUT, "the %s socket cannot run an %s program",
                    chosen->socket->name, usual->chip->name);
    if (!choose_terms(chosen, o, error) || !collect_waivers(chosen, o, error))
        return false;
    if (o->inputs->len)
        chosen->socket = socket_for_chip(chosen->socket, usual->chip);
    chosen->how.never_skips = o->no_skip;
    chosen->how.goes_on = o->survey || chosen->waivers->len;
    chosen->abi = verilated_load(chosen->manifest, error);
    if (chosen->abi)
        chosen->abi->random_start((int32_t)o->random_start.value);
    return chosen->abi != NULL;
}

void chosen_core_clear(chosen_core *chosen) {
    g_clear_pointer(&chosen->manifest, manifest_free);
    g_clear_pointer(&chosen->waivers, g_array_unref);
}

static bool needs_console(const options *o) {
    bool dumps_dmem = false;
    for (guint i = 0; i < o->dumps->len; i++)
        dumps_dmem |= g_str_has_prefix(o->dumps->pdata[i], "dmem:");
    return dumps_dmem || o->wav;
}

bool setup_record_for_core(setup *s, chosen_core *chosen, const options *o, GError **error) {
    if (chosen->socket != &rdp_console_socket || chosen->how.level == LEVEL_BUS)
        return true;
    if (needs_console(o))
        return FAIL(error, EXIT_BAD_INPUT,
                    "below level bus an RDP core plays a recording, which has no sound and no "
                    "DMEM; `run` gives those");
    s->bench.rdp = s->recording = n64_record(&s->bench, &s->limit, error);
    if (!s->recording)
        return false;
    s->limit = (run_limit){UINT64_MAX, UINT32_MAX, true};
    chosen->socket = &rdp_socket;
    for (size_t i = 0; i < s->recording->records->len; i++) {
        if (rdp_record_at(s->recording, i)->type == RDP_COMMAND)
            return true;
    }
    return FAIL(error, EXIT_BAD_INPUT, "nothing was compared: the ROM has not used the RDP");
}

static int32_t value_or(setting given, int32_t otherwise) {
    return given.given ? given.value : otherwise;
}

static void apply_manifest(const manifest *m, const options *o, bench *b) {
    gp_cpu_registers *reg = &b->registers;
    reg->a = (uint8_t)value_or(m->registers.a, reg->a);
    reg->x = (uint8_t)value_or(m->registers.x, reg->x);
    reg->y = (uint8_t)value_or(m->registers.y, reg->y);
    reg->s = (uint8_t)value_or(m->registers.s, reg->s);
    reg->p = (uint8_t)value_or(m->registers.p, reg->p);
    reg->has_decimal = o->decimal || value_or(m->decimal, false);
    b->reset_clocks = (uint32_t)value_or(m->reset_clocks, (int32_t)b->reset_clocks);
    b->read_latency = value_or(m->latency.read, 0);
    b->pixel_latency = value_or(m->latency.pixel, GP_FIRST_PIXEL_DOT) - GP_FIRST_PIXEL_DOT;
    b->vram_latency = value_or(m->latency.vram, 0);
    b->config.start_dot =
        (uint32_t)(value_or(m->power_on.line, 0) * GP_DOTS_PER_LINE +
                   value_or(m->power_on.dot, (int32_t)GP_NES_DEFAULT_CONFIG.start_dot));
    b->config.odd_frame_first = value_or(m->power_on.odd_frame, false);
    b->config.dma_put_first = value_or(m->power_on.dma_put, false);
    if (!o->alignment.given)
        b->config.alignment = (uint8_t)value_or(m->power_on.alignment, 0);
}

bool choose_recorded_core(chosen_core *chosen, const options *o, bench *b, GError **error) {
    if (!o->socket && !o->core)
        return FAIL(error, EXIT_BAD_INPUT,
                    "say what the trace is of, as with --socket cpu6502 or --core FILE.yaml");
    const socket_type *named = o->socket ? socket_find(o->socket, error) : NULL;
    if (o->socket && !named)
        return false;
    chosen->manifest =
        o->core ? manifest_load_for_trace(o->core, error) : manifest_for_socket(o->socket);
    if (!choose_socket(chosen, o, named, error) || !choose_terms(chosen, o, error) ||
        !collect_waivers(chosen, o, error))
        return false;
    chosen->how.goes_on = o->survey || chosen->waivers->len;
    apply_manifest(chosen->manifest, o, b);
    return true;
}

side *attach_core(chosen_core *chosen, const options *o, bench *b, GError **error) {
    if (b->flat && chosen->socket != &cpu6502_socket) {
        set_error(error, EXIT_BAD_INPUT, "a CPU on flat memory needs the cpu6502 socket, not %s",
                  chosen->socket->name);
        return NULL;
    }
    if (b->pulses.count && (b->flat || chosen->socket != &cpu6502_socket)) {
        set_error(error, EXIT_BAD_INPUT, "--pins needs a ROM, and a core in the cpu6502 socket");
        return NULL;
    }
    apply_manifest(chosen->manifest, o, b);
    side *s = socket_attach(chosen->socket, b, chosen->abi, error);
    if (!s)
        return NULL;
    bool has_ppu = chosen->socket == &nes_socket || chosen->socket == &ppu2c02_socket;
    if (has_ppu && b->config.region != GP_NTSC && !o->region &&
        core_find_pin(s->core, "region") < 0) {
        set_error(
            error, EXIT_BAD_INPUT,
            "the ROM or the movie names %s, and %s has no `region` input; say which it is built "
            "for with --region",
            gp_timings[b->config.region].name, chosen->manifest->top);
        side_free(s);
        return NULL;
    }
    b->reset_mid_instruction = !(s->words & WORD_BIT(W_SYNC));
    b->halts_on_any_read = b->reset_mid_instruction && chosen->socket == &cpu6502_socket;
    if (o->level && chosen->how.level < s->strictest) {
        set_error(error, EXIT_BAD_INPUT,
                  "level %s needs the retire port, which %s lacks; use --level result", o->level,
                  chosen->manifest->top);
        side_free(s);
        return NULL;
    }
    chosen->how.level = MAX(chosen->how.level, s->strictest);
    b->has_own_timing = chosen->how.level != LEVEL_BUS;
    if (o->meddle.value && b->has_own_timing) {
        set_error(error, EXIT_BAD_INPUT,
                  "--meddle needs --level bus: what such writes do depends on the schedule");
        side_free(s);
        return NULL;
    }
    return s;
}

bool tries_every_alignment(const chosen_core *chosen, const side *attached, const options *o) {
    bool can_align =
        chosen->socket != &nes_socket || core_find_pin(attached->core, "alignment") >= 0;
    return can_align && !o->alignment.given && !chosen->manifest->power_on.alignment.given;
}
