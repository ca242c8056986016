/* The batteries of the NES's sockets: opcodes for a lone CPU, and programs for all three. */
#include "base/system.h"
#include "sockets/nes/board.h"
#include "sockets/nes/probes.h"
#include "verify/battery_console.h"
#include "verify/battery_dma.h"
#include "verify/battery_drawing.h"
#include "verify/battery_power.h"
#include "verify/traffic.h"
#include "verify/verify.h"

enum { PROJECT_PROGRAM_CYCLES = 6 * 29781 };

/* The other programs in sw/nes need a mapper, a controller or more frames to make their point. */
static bool add_demo_program(verify_result *result, GError **error) {
    g_autofree char *path = built_path("sw/nes/bounce.nes");
    g_autoptr(GBytes) file = read_file(path, error);
    if (!file)
        return false;
    rom_program *program = g_new0(rom_program, 1);
    g_ptr_array_add(result->programs, program);
    g_strlcpy(program->name, "bounce.nes", sizeof program->name);
    program->file = g_bytes_ref(file);
    program->alignment = result->plan->bench.config.alignment;
    program->region = result->plan->bench.config.region;
    program->cycles = PROJECT_PROGRAM_CYCLES;
    program->has_result = true;
    char reason[GP_ROM_ERROR_SIZE];
    if (!gp_rom_parse(&program->rom, g_bytes_get_data(file, NULL), g_bytes_get_size(file), reason))
        return FAIL(error, EXIT_BAD_INPUT, "%s: %s", path, reason);
    return true;
}

/* These are short and dense, so they come first. */
static void add_traffic(GPtrArray *programs, gp_nes_config config, bool corners) {
    uint32_t seed = 1U + config.alignment + GP_CLOCKS_PER_DOT * config.region;
    if (corners)
        g_ptr_array_add(programs, program_traffic(config, TRAFFIC_WILD, seed));
    if (config.region != GP_NTSC)
        return;
    g_ptr_array_add(programs, program_traffic(config, TRAFFIC_DRAWING, seed));
    g_ptr_array_add(programs, program_traffic(config, TRAFFIC_IDLE, seed));
    if (config.alignment == 0)
        g_ptr_array_add(programs, program_traffic(config, TRAFFIC_GAPS, seed));
}

/* What needs only one region and one alignment. */
static void add_once(GPtrArray *programs, const verify_plan *plan, gp_nes_config config) {
    /* A Famicom's button does not reach its PPU, which also starts before the CPU. */
    if (plan->corners || plan->socket == &ppu2c02_socket) {
        g_ptr_array_add(programs, program_warm_up(config));
        if (plan->has_reset_button)
            g_ptr_array_add(programs, program_reset(config, false));
    }
    if (plan->corners && plan->has_reset_button)
        g_ptr_array_add(programs, program_reset(config, true));
    drawing_programs_add(programs, config);
    if (plan->socket == &nes_socket)
        cpu_programs_add(programs, config);
    if (plan->corners)
        g_ptr_array_add(programs, program_decay(config));
}

static void add_region(GPtrArray *programs, const verify_plan *plan, gp_nes_config config) {
    /* Elsewhere the clocks drift, or no console confirms what an alignment changes. */
    uint32_t alignments = plan->every_alignment && config.region == GP_NTSC ? GP_CLOCKS_PER_DOT : 1;
    gp_nes_config aligned = config;
    for (uint32_t i = 0; i < alignments; i++, aligned.alignment++) {
        add_traffic(programs, aligned, plan->corners);
        g_ptr_array_add(programs, program_oam_dma(aligned));
        ppu_programs_add(programs, aligned);
    }
    if (plan->socket == &nes_socket)
        g_ptr_array_add(programs, program_dmc_dma(config));
}

static void add_generated_programs(verify_result *result) {
    const verify_plan *plan = result->plan;
    gp_nes_config config = plan->bench.config;
    add_region(result->programs, plan, config);
    add_once(result->programs, plan, config);
    while (plan->every_region && ++config.region < GP_REGIONS)
        add_region(result->programs, plan, config);
}

static bool list_programs(verify_result *result, GPtrArray *names, GError **error) {
    if (!add_demo_program(result, error))
        return false;
    if (result->plan->socket != &cpu6502_socket)
        add_generated_programs(result);
    for (guint i = 0; i < result->programs->len; i++)
        g_ptr_array_add(names, g_strdup(((rom_program *)result->programs->pdata[i])->name));
    return true;
}

static void run_program(const verify_result *result, uint32_t group, case_sink *sink) {
    const rom_program *program = result->programs->pdata[group];
    g_autofree test_case *c = g_new0(test_case, 1);
    g_strlcpy(c->name, program->name, sizeof c->name);
    c->rom = &program->rom;
    c->alignment = program->alignment;
    c->cycles = program->cycles;
    c->ignored_words = program->ignored_words;
    c->region = program->region;
    c->has_result = program->has_result;
    c->only_on_bus = program->only_on_bus;
    c->doubt = program->doubt;
    /* On PAL and Dendy, no console confirms the dot in which $2007 reaches the VRAM bus. */
    if (c->region != GP_NTSC && !c->doubt)
        c->ignored_words |= WORD_RANGE(W_VRAM_RD, W_COLOR);
    c->opcode = -1;
    sink->run(sink->context, c);
}

/* Group 0 is the harness; the CPU's own groups follow, and then the programs. */
static bool list_cpu_groups(verify_result *result, GPtrArray *names, GError **error) {
    g_ptr_array_add(names, g_strdup("loading and storing registers"));
    for (uint32_t group = 0; group < CPU_GROUPS; group++)
        g_ptr_array_add(names, cpu_group_name(group));
    return list_programs(result, names, error);
}

static void run_cpu_group(const verify_result *result, uint32_t group, case_sink *sink) {
    if (group <= CPU_GROUPS)
        cpu_group_run(group - 1, sink);
    else
        run_program(result, group - 1 - CPU_GROUPS, sink);
}

static const char *run_harness(case_sink *sink) {
    return cpu_harness_works(sink)
               ? NULL
               : "every case needs LDA, LDX, LDY, TXS, PLP, JMP, PHP, PLA and the stores, and "
                 "these already go wrong; `goldpin doctor` checks the wiring";
}

static void load(bench *b, flat_program *flat, const test_case *c) {
    b->rom = c->rom;
    b->pulses = c->pulses;
    b->config.alignment = c->alignment;
    b->config.region = c->region;
    if (!c->rom) {
        *flat = c->flat;
        flat->pins = c->pins;
    }
}

static bool save(const test_case *c, const char *folder, const char *name, GPtrArray *words,
                 GError **error) {
    if (!c->rom)
        return true;
    g_autofree char *base = claim_name(folder, name, ".nes", error);
    if (!base)
        return false;
    g_autoptr(GBytes) file = rom_as_ines(c->rom);
    command_add(words, "%s.nes", base);
    if (c->alignment)
        command_add(words, "--alignment=%d", c->alignment);
    if (c->region != GP_NTSC)
        command_add(words, "--region=%s", gp_timings[c->region].name);
    return write_file(words->pdata[0], g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

static void take_pictures(lockstep *run, finding *f) {
    if (f->first.word != W_COLOR && f->first.word != W_EMPHASIS)
        return;
    const sample *at = lockstep_sample(run, MODEL, f->first.cycle);
    bool frame_is_over = run->how.level == LEVEL_RESULT;
    run_limit rest_of_frame = {UINT64_MAX, at->words[W_FRAME] + 1, false};
    run->how = (comparison){.level = LEVEL_RESULT}; /* so that the model follows no further */
    for (side_index which = MODEL; which < SIDES; which++) {
        if (!frame_is_over)
            side_run(run->sides[which], &rest_of_frame, NULL, NULL, NULL);
        f->pictures[which] = run->sides[which]->ops->last_picture(run->sides[which]);
    }
}

const battery cpu_battery = {.list_groups = list_cpu_groups,
                             .run_group = run_cpu_group,
                             .run_harness = run_harness,
                             .load = load,
                             .save = save,
                             .take_pictures = take_pictures};

const battery console_battery = {.list_groups = list_programs,
                                 .run_group = run_program,
                                 .load = load,
                                 .save = save,
                                 .take_pictures = take_pictures};
