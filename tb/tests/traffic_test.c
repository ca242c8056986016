#include "engine/survey.h"
#include "sockets/nes/kinds.h"
#include "sockets/socket.h"
#include "support/support.h"
#include "verify/traffic.h"

typedef struct {
    uint32_t dots_reached;
    bool contended, spoiled;
} watched;

static watched watch(traffic_style style, uint8_t alignment) {
    gp_nes_config config = GP_NES_DEFAULT_CONFIG;
    config.alignment = alignment;
    rom_program *program = program_traffic(config, style, 1U + alignment);
    g_autofree gp_nes *nes = g_new0(gp_nes, 1);
    g_autofree gp_video *video = g_new(gp_video, 1);
    bool reached[GP_DOTS_PER_LINE] = {0};
    watched seen = {0};
    gp_nes_power(nes, &program->rom, config);
    while (nes->cycle < program->cycles) {
        gp_nes_pins pins;
        gp_nes_tick(nes, &program->rom, video, &pins);
        for (uint32_t i = 0; i < pins.dot_count; i++)
            seen.contended |= pins.dots[i].contended;
        seen.spoiled |= nes->ppu.sprites.spoiled_rows != 0;
        if (nes->ppu.working && pins.bus.we && gp_nes_selects_ppu(pins.bus.addr)) {
            seen.dots_reached += !reached[nes->ppu.dot];
            reached[nes->ppu.dot] = true;
        }
    }
    rom_program_free(program);
    return seen;
}

TEST(Traffic, KeepsClearOfWhatDiffersBetweenConsoles) {
    for (uint32_t alignment = 0; alignment < GP_CLOCKS_PER_DOT; alignment++) {
        watched seen = watch(TRAFFIC_DRAWING, (uint8_t)alignment);
        CHECK(seen.dots_reached > GP_DOTS_PER_LINE / 2);
        CHECK(!seen.contended);
        CHECK(!seen.spoiled);
    }
    watched wild = watch(TRAFFIC_WILD, 0);
    CHECK(wild.contended && wild.spoiled);
}

/* Two models in different alignments stand in for a model and a core. */
static cause last_cause(const rom_program *program, const GArray *waivers) {
    bench benches[SIDES] = {BENCH_DEFAULTS, BENCH_DEFAULTS};
    benches[MODEL].rom = benches[CORE].rom = &program->rom;
    benches[CORE].config.alignment = 3;
    g_autoptr(side) model = ppu2c02_socket.model_side(&benches[MODEL]);
    g_autoptr(side) other = ppu2c02_socket.model_side(&benches[CORE]);
    lockstep *run = lockstep_new(ppu2c02_socket.judge, model, other);
    lockstep_start(run, (comparison){.level = LEVEL_BUS});
    g_auto(survey) s = survey_new(waivers);
    s.doubt = program->doubt;
    difference found;
    survey_next(&s, run, &(run_limit){program->cycles, UINT32_MAX, false}, &found);
    lockstep_free(run);
    return s.causes->len ? g_array_index(s.causes, cause, s.causes->len - 1) : (cause){.name = ""};
}

TEST(Traffic, AWildDifferenceIsUnconfirmedAndCanBeWaived) {
    rom_program *program = program_traffic(GP_NES_DEFAULT_CONFIG, TRAFFIC_WILD, 1);
    g_autoptr(GArray) waivers = g_array_new(false, false, sizeof(waiver));
    cause found = last_cause(program, waivers);
    CHECK_HAS(found.name, "unconfirmed");
    CHECK(!found.waived);
    waiver allowed = {.name = "unconfirmed", .kind = &nes_kinds[KIND_UNCONFIRMED]};
    g_array_append_val(waivers, allowed);
    CHECK(last_cause(program, waivers).waived);
    rom_program_free(program);
}
