/* Rendering switched in mid-frame, and what differs between consoles. */
#include "support/support.h"

enum { BOTH_LAYERS = 0x1E, SPRITE_COLOUR = 0x16, ROW_SIZE = 8 };

/* Runs up to a dot, on a VRAM of `fill` alone. Returns the last dot's outputs. */
static gp_ppu_pins run_to(gp_ppu *ppu, uint32_t line, uint32_t dot, uint8_t fill) {
    gp_ppu_pins pins = {0};
    while (ppu->line != line || ppu->dot != dot) {
        gp_ppu_outputs(ppu, &pins);
        gp_ppu_tick(ppu, &pins, fill);
    }
    return pins;
}

static gp_ppu numbered_rows(gp_region region) {
    gp_ppu ppu;
    gp_ppu_power(&ppu);
    gp_ppu_set_region(&ppu, region);
    for (uint32_t i = 0; i < sizeof ppu.sprites.oam; i++)
        ppu.sprites.oam[i] = (uint8_t)(0xC0 + i / ROW_SIZE);
    return ppu;
}

TEST(PpuCorners, RenderingStartsByCopyingARowOfOam) {
    for (gp_region region = GP_NTSC; region <= GP_DENDY; region++) {
        gp_ppu ppu = numbered_rows(region);
        ppu.render_mask = BOTH_LAYERS;
        run_to(&ppu, 1, 9, 0);
        ppu.render_mask = 0;
        run_to(&ppu, 2, 0, 0);
        gp_ppu_begin_write(&ppu, GP_OAMADDR, 9 * ROW_SIZE + 3);
        CHECK_EQ(ppu.sprites.spoiled_rows, 0);
        ppu.render_mask = BOTH_LAYERS;
        run_to(&ppu, 3, 0, 0);
        for (uint32_t i = 0; i < sizeof ppu.sprites.oam; i++) {
            bool copied = i / ROW_SIZE == 4 && region != GP_PAL;
            CHECK_EQ(ppu.sprites.oam[i], 0xC0 + (copied ? 9 : i / ROW_SIZE));
        }
    }
}

/* The x at which a solid sprite for x 100 first shows, with rendering off until dot 50. */
static int32_t sprite_x_after_blank(uint32_t off_from_dot) {
    gp_ppu ppu = numbered_rows(GP_NTSC);
    memcpy(ppu.sprites.oam, (uint8_t[]){5, 0, 0, 100}, 4);
    memset(ppu.palette, 0, sizeof ppu.palette);
    ppu.palette[0x13] = SPRITE_COLOUR;
    ppu.render_mask = BOTH_LAYERS;
    run_to(&ppu, 5, off_from_dot, 0xFF);
    ppu.render_mask = 0;
    run_to(&ppu, 6, 50, 0xFF);
    ppu.render_mask = BOTH_LAYERS;
    for (uint32_t dot = 51; dot < GP_SCREEN_WIDTH; dot++) {
        gp_ppu_pins pins = run_to(&ppu, 6, dot, 0xFF);
        if (pins.pixel == SPRITE_COLOUR)
            return pins.dot - GP_FIRST_PIXEL_DOT;
    }
    return -1;
}

TEST(PpuCorners, SpritesWaitForTheirXOnlyIfDot339Rendered) {
    CHECK_EQ(sprite_x_after_blank(340), 100);
    CHECK_EQ(sprite_x_after_blank(339), 50);
}

TEST(PpuCorners, The2C07RefreshesOamLateInVblank) {
    for (uint32_t line = 264; line <= 265; line++) {
        gp_ppu ppu = numbered_rows(GP_PAL);
        run_to(&ppu, line, 0, 0);
        gp_ppu_begin_write(&ppu, GP_OAMDATA, 0x55);
        gp_ppu_end_write(&ppu, GP_OAMDATA, 0);
        run_to(&ppu, line + 1, 0, 0);
        CHECK_EQ(ppu.sprites.oam[0], line == 264 ? 0x55 : 0xC0);
        CHECK_EQ(ppu.sprites.oam_addr, line == 264 ? 1 : 170);
    }
}

TEST(PpuCorners, OnlyNtscHasRedEmphasisInBit5) {
    for (gp_region region = GP_NTSC; region <= GP_DENDY; region++) {
        gp_ppu ppu = numbered_rows(region);
        ppu.warm = true;
        gp_ppu_begin_write(&ppu, GP_PPUMASK, 0xA0);
        CHECK_EQ(run_to(&ppu, 0, 1, 0).pixel >> GP_EMPHASIS_SHIFT & 7, region == GP_NTSC ? 5 : 6);
    }
}

/* ---- What may differ between consoles has its own name, and nothing else takes it ---- */

/* Lets model and RTL agree up to `cycle`, then changes one byte of the model's PPU. */
static const char *kind_after_change(assembler *as, uint64_t cycle, size_t offset) {
    emit_halt(as);
    gp_rom rom = assembler_rom(as);
    bench b = BENCH_DEFAULTS;
    b.rom = &rom;
    g_autoptr(side) model = ppu2c02_socket.model_side(&b);
    g_autoptr(side) rtl = socket_attach(&ppu2c02_socket, &b, bundled_core(&ppu2c02_socket), NULL);
    g_autoptr(lockstep) run = lockstep_new(ppu2c02_socket.judge, model, rtl);
    difference found;
    lockstep_start(run, (comparison){0});
    CHECK_EQ(lockstep_next(run, &(run_limit){.cycles = cycle, .frames = 3}, &found), RUN_AGREED);
    ((uint8_t *)&board_of(model)->state->nes.ppu)[offset] ^= 0x04;
    run_limit limit = {.cycles = UINT64_MAX, .frames = 3};
    return lockstep_next(run, &limit, &found) == RUN_DIFFERED ? found.kind->name : "none";
}

TEST(PpuCorners, AnUnwrittenPaletteEntryIsNamed) {
    for (uint32_t written = 0; written < 2; written++) {
        g_autofree assembler *as = assembler_new();
        emit_delay(as, WARM_UP_CYCLES + 28000);
        emit_ppu_address(as, written ? 0x3F05 : 0x3F06);
        emit_store(as, PPU_REGISTER(PPUDATA), 0x21);
        emit_delay(as, 200);
        emit_ppu_address(as, 0x3F05);
        OP(as, LDA, ABS, PPU_REGISTER(PPUDATA));
        CHECK_HAS(kind_after_change(as, WARM_UP_CYCLES + 28100, offsetof(gp_ppu, palette[5])),
                  written ? "read-data" : "unset-palette");
    }
}

TEST(PpuCorners, OamCorruptionIsNamed) {
    for (uint32_t corrupts = 0; corrupts < 2; corrupts++) {
        g_autofree assembler *as = assembler_new();
        emit_delay(as, WARM_UP_CYCLES + 28000);
        emit_store(as, PPU_REGISTER(OAMADDR), ROW_SIZE);
        emit_store(as, PPU_REGISTER(OAMDATA), 0x55);
        emit_store(as, PPU_REGISTER(OAMADDR), corrupts ? ROW_SIZE : 0);
        emit_store(as, PPU_REGISTER(PPUMASK), BOTH_LAYERS);
        emit_delay(as, 3000);
        CHECK_HAS(kind_after_change(as, WARM_UP_CYCLES + 28100, offsetof(gp_ppu, sprites.oam[17])),
                  corrupts ? "oam-corruption" : "vram-fetch");
    }
}

TEST(PpuCorners, AFetchThatAReadRanIntoIsNamed) {
    enum { READ_CYCLE = WARM_UP_CYCLES + 6 + 200 + 3 };
    uint32_t named = 0;
    for (uint32_t late = 0; late < 2; late++) {
        g_autofree assembler *as = assembler_new();
        emit_delay(as, WARM_UP_CYCLES);
        emit_store(as, PPU_REGISTER(PPUMASK), BOTH_LAYERS);
        emit_delay(as, 200 + late);
        OP(as, LDA, ABS, PPU_REGISTER(PPUDATA));
        const char *name = kind_after_change(as, READ_CYCLE + late + 3, offsetof(gp_ppu, v));
        named += g_str_equal(name, "vram-bus-conflict");
        CHECK_HAS(name, "vram-");
    }
    /* One of two neighbouring cycles puts the read on an address dot. */
    CHECK_EQ(named, 1);
}
