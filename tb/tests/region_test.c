#include "support/support.h"

/* The figures are those of the NESdev wiki's cycle reference chart. */
TEST(Region, FramesAndVblankHaveTheirLength) {
    static const struct {
        uint32_t two_frames, vblank_line, vblank_cycles;
    } expected[GP_REGIONS] = {{59561, 241, 2273}, {66495, 241, 7459}, {70928, 291, 2273}};
    for (gp_region region = GP_NTSC; region < GP_REGIONS; region++) {
        test_context("%s", gp_timings[region].name);
        g_autofree assembler *as = assembler_new();
        uint16_t top = as->pc;
        emit_store(as, PPU_REGISTER(PPUMASK), GP_MASK_BACKGROUND);
        OP(as, JMP, ABS, top);
        g_autofree console *c = console_new(as, 0);
        gp_nes_config config = c->nes.config;
        config.region = (uint8_t)region;
        gp_nes_power(&c->nes, &c->rom, config);
        console_run(c, 2);
        uint64_t start = c->nes.cycle, vblank_cycles = 0;
        uint32_t first_line = UINT32_MAX;
        while (c->nes.ppu.frame < 4) {
            console_tick(c);
            if (c->nes.ppu.status & GP_STATUS_VBLANK) {
                vblank_cycles += c->nes.ppu.frame == 3;
                first_line = MIN(first_line, c->nes.ppu.line);
            }
        }
        CHECK_EQ(c->nes.cycle - start, expected[region].two_frames);
        CHECK_EQ(first_line, expected[region].vblank_line);
        CHECK(vblank_cycles - expected[region].vblank_cycles <= 1);
    }
}

TEST(Region, AMovieMadeOnPalPlaysOnPal) {
    const char *movie = save_text("pal.fm2", "version 3\r\npalFlag 1\r\n|0|........|||\r\n");
    int64_t pal = json_number_at(
        GOLDPIN("run", DEMO_ROM, "--frames", "2", "--json", "--region", "pal"), "cycles");
    CHECK_EQ(json_number_at(GOLDPIN("run", DEMO_ROM, "--frames", "2", "--json", "--input", movie),
                            "cycles"),
             pal);
    CHECK(json_number_at(GOLDPIN("run", DEMO_ROM, "--frames", "2", "--json", "--input", movie,
                                 "--region", "ntsc"),
                         "cycles") < pal);
}
