#include "support/playback.h"

#include "files/text.h"

enum { OPCODE_RTI = 0x40, TILE_SIZE = 8, TILE_BYTES = 16, TILE_COLORS = 4 };

side *nes_side_new(platform on, const bench *b) {
    const socket_type *socket = on == ON_RTL_CPU || b->flat ? &cpu6502_socket : &nes_socket;
    return on == ON_MODEL ? socket->model_side(b)
                          : socket_attach(socket, b, bundled_core(socket), NULL);
}

const char *platform_name(platform on) {
    return (const char *[]){"the model", "the RTL CPU", "the RTL console"}[on];
}

nes_program nes_program_load(const char *name) {
    g_autofree char *rom_path = g_strdup_printf("build/sw/nes/%s.nes", name);
    g_autofree char *debug_path = g_strdup_printf("build/sw/nes/%s.dbg", name);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = load(project(rom_path));
    nes_program program = {.debug_information = read_text(project(debug_path), &error)};
    if (error || !rom_file_parse(&program.file, rom_path, bytes, &error))
        g_error("%s", error->message);
    return program;
}

void nes_program_clear(nes_program *program) {
    rom_file_clear(&program->file);
    g_free(program->debug_information);
}

uint16_t label_address(const nes_program *program, const char *label) {
    g_autofree char *pattern = g_strdup_printf("name=\"%s\",addrsize=.*,val=0x(\\w+)", label);
    g_autoptr(GRegex) symbol = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(symbol, program->debug_information, 0, &match))
        g_error("the program has no label %s", label);
    g_autofree char *digits = g_match_info_fetch(match, 1);
    return (uint16_t)g_ascii_strtoull(digits, NULL, 16);
}

typedef struct {
    playback *playback;
    side *side;
    bool in_picture, after_rti_fetch;
    uint32_t registers_at_entry; /* no handler here is interrupted */
    uint32_t levels[CHANNELS];
} recorder;

static void watch_interrupts(recorder *r, played_frame *frame, const uint32_t *words) {
    uint32_t registers = words[W_A] | words[W_X] << 8 | words[W_Y] << 16;
    bool is_nmi = words[W_ADDR] == GP_VECTOR_NMI;
    bool is_irq = words[W_ADDR] == GP_VECTOR_IRQ;
    frame->nmis += is_nmi;
    frame->irqs += is_irq;
    if (is_nmi || is_irq)
        r->registers_at_entry = registers;
    if (r->after_rti_fetch) {
        r->playback->returns++;
        r->playback->clobbering_returns += registers != r->registers_at_entry;
    }
    r->after_rti_fetch = words[W_SYNC] && words[W_DIN] == OPCODE_RTI;
}

static void listen(recorder *r, played_frame *frame, const uint32_t *levels) {
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        frame->rises[channel] += levels[channel] > r->levels[channel];
        r->levels[channel] = levels[channel];
    }
}

static void record_cycle(void *context, uint64_t cycle, const sample *s) {
    (void)cycle;
    recorder *r = context;
    const gp_ppu *beam = &board_of(r->side)->state->nes.ppu;
    if (beam->frame >= r->playback->frame_count)
        return;
    played_frame *frame = &r->playback->frames[beam->frame];
    if (r->in_picture && beam->line >= GP_SCREEN_HEIGHT) {
        frame->picture = *board_last_pixels(r->side);
        for (uint32_t addr = 0; addr < GP_RAM_SIZE; addr++)
            frame->ram[addr] = board_peek(r->side, addr);
    }
    r->in_picture = beam->line < GP_SCREEN_HEIGHT;

    if (s->valid & LEVEL_WORDS)
        listen(r, frame, &s->words[W_PULSE1]);
    if (!s->words[W_RDY] && !s->words[W_WE])
        return;
    io_write access = {(uint16_t)s->words[W_ADDR], beam->line, (uint8_t)s->words[W_DOUT]};
    if (!s->words[W_WE])
        frame->status_reads += access.addr == PPU_REGISTER(PPUSTATUS);
    else if (access.addr >= GP_PPU_BASE && access.addr != PPU_REGISTER(OAMDATA))
        g_array_append_val(frame->writes, access);
    watch_interrupts(r, frame, s->words);
}

playback *play(platform on, const char *name, const char *script) {
    static const char buttons[] = "ABsSUDLR";
    uint32_t count = (uint32_t)strlen(script);
    playback *p = g_malloc0(sizeof *p + count * sizeof *p->frames);
    p->program = nes_program_load(name);
    p->frame_count = count;
    g_autofree frame_input *inputs = g_new0(frame_input, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *button = strchr(buttons, script[i]);
        inputs[i].buttons[0] = button ? 1U << (button - buttons) : 0;
        p->frames[i].writes = g_array_new(false, false, sizeof(io_write));
    }

    bench b = BENCH_DEFAULTS;
    b.rom = &p->program.file.rom;
    b.inputs = inputs;
    b.input_count = count;
    g_autoptr(side) s = nes_side_new(on, &b);
    recorder r = {.playback = p, .side = s};
    run_limit limit = {.cycles = UINT64_MAX, .frames = count};
    test_context("%s on %s", name, platform_name(on));
    CHECK(s->ops->power_on(s, NULL) && side_run(s, &limit, record_cycle, &r, NULL));
    return p;
}

void playback_close(playback *p) {
    for (uint32_t i = 0; i < p->frame_count; i++)
        g_array_unref(p->frames[i].writes);
    nes_program_clear(&p->program);
    g_free(p);
}

const uint8_t *variable(const playback *p, uint32_t frame, const char *label) {
    return &p->frames[frame].ram[label_address(&p->program, label)];
}

GArray *writes_to(const playback *p, uint32_t frame, uint16_t addr) {
    GArray *all = p->frames[frame].writes;
    GArray *chosen = g_array_new(false, false, sizeof(io_write));
    for (guint i = 0; i < all->len; i++) {
        if (g_array_index(all, io_write, i).addr == addr)
            g_array_append_val(chosen, g_array_index(all, io_write, i));
    }
    return chosen;
}

uint32_t count_writes(const playback *p, uint32_t frame, uint16_t addr) {
    g_autoptr(GArray) writes = writes_to(p, frame, addr);
    return writes->len;
}

bool shows_tile(const playback *p, uint32_t frame, uint32_t x, uint32_t y, uint32_t tile) {
    const uint8_t *planes = p->program.file.rom.chr + (size_t)tile * TILE_BYTES;
    int32_t colors[TILE_COLORS] = {-1, -1, -1, -1};
    for (uint32_t i = 0; i < TILE_SIZE * TILE_SIZE; i++) {
        uint32_t row = i / TILE_SIZE;
        uint32_t bit = TILE_SIZE - 1 - i % TILE_SIZE;
        uint32_t index = (planes[row] >> bit & 1) | (planes[row + TILE_SIZE] >> bit & 1) << 1;
        int32_t pixel =
            p->frames[frame].picture.pixels[y + row][(x + i % TILE_SIZE) % GP_SCREEN_WIDTH];
        for (uint32_t other = 0; other < TILE_COLORS; other++) {
            if (colors[other] >= 0 && (colors[other] == pixel) != (other == index))
                return false;
        }
        colors[index] = pixel;
    }
    return true;
}

bool shows_text(const playback *p, uint32_t frame, uint32_t x, uint32_t y, const char *text) {
    for (; *text; text++, x += TILE_SIZE) {
        if (!shows_tile(p, frame, x, y, (uint8_t)*text))
            return false;
    }
    return true;
}
