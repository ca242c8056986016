#include "sockets/n64/machine.h"

#include "sockets/n64/soundtrack.h"
#include "sockets/rdp/images.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_KEPT = 1 << 18 };

const memory_space n64_spaces[] = {
    {.name = "rdram", .size = GP_N64_RDRAM_SIZE},
    {.name = "hidden", .base = RDP_HIDDEN_BASE, .size = GP_N64_RDRAM_SIZE, .shift = 1},
    {.name = "dmem", .base = N64_PEEK_DMEM, .size = GP_RSP_MEMORY_SIZE},
    {0}};

static void print(void *context, const uint8_t *text, size_t size) {
    n64_machine *m = context;
    m->made.text += size;
    if (m->made.text <= m->heard.text)
        return;
    m->heard.text = m->made.text;
    size_t start = m->printed->len;
    for (const uint8_t *c = text; c < text + size; c++) {
        bool is_control = g_ascii_iscntrl(*c) && !g_ascii_isspace(*c);
        g_string_append_c(m->printed, is_control ? '?' : (char)*c);
    }
    if (m->echoes) {
        fputs(m->printed->str + start, stdout);
        fflush(stdout);
    }
    if (m->bench->forgets_printed && m->printed->len > (size_t)2 * TEXT_KEPT)
        g_string_erase(m->printed, 0, (gssize)m->printed->len - TEXT_KEPT);
}

static void play(void *context, uint64_t cycle, uint32_t hertz, const uint8_t *bytes, size_t size) {
    n64_machine *m = context;
    if (++m->made.buffers <= m->heard.buffers)
        return;
    m->heard.buffers = m->made.buffers;
    if (m->soundtrack)
        n64_soundtrack_play(m->soundtrack, cycle, hertz, bytes, size);
}

void n64_machine_init(n64_machine *m, const bench *b, gp_n64_board *board, const uint8_t *dmem) {
    m->bench = b;
    m->board = board;
    m->dmem = dmem;
    m->printed = g_string_new(NULL);
    m->media = (gp_n64_media){.context = m, .print = print, .play = play};
}

/* A movie's A, B, Select, Start, Up, Down, Left and Right are in the order of the N64's A, B, Z,
 * Start and cross. The directions also push the stick. */
static void set_pads(n64_machine *m, uint32_t frame) {
    enum { UP = 4, DOWN, LEFT, RIGHT, BUTTONS, FULL_TILT = 80 };
    frame_input input = frame < m->bench->input_count ? m->bench->inputs[frame] : (frame_input){0};
    for (size_t i = 0; i < G_N_ELEMENTS(input.buttons); i++) {
        int32_t held = input.buttons[i];
        gp_n64_pad *pad = &m->board->pads[i];
        pad->buttons = 0;
        for (uint32_t button = 0; button < BUTTONS; button++)
            pad->buttons |= (uint16_t)((held >> button & 1) << (15 - button));
        pad->x = (int8_t)(FULL_TILT * ((held >> RIGHT & 1) - (held >> LEFT & 1)));
        pad->y = (int8_t)(FULL_TILT * ((held >> UP & 1) - (held >> DOWN & 1)));
    }
}

/* `verify` and `fuzz` put one ROM after another on the bench. */
static void insert_cartridge(n64_machine *m) {
    g_clear_pointer(&m->cartridge, g_bytes_unref);
    m->cartridge = g_bytes_ref(m->bench->n64);
    m->media.rom = g_bytes_get_data(m->cartridge, &m->media.rom_size);
    m->heard = (struct n64_output_count){0};
    g_string_truncate(m->printed, 0);
}

const char *n64_machine_power(n64_machine *m) {
    if (m->cartridge != m->bench->n64)
        insert_cartridge(m);
    g_free(m->media.rdram.bytes);
    uint8_t *memory = g_malloc0(RDP_MEMORY_SIZE);
    m->media.rdram = (gp_rdram){memory, GP_N64_RDRAM_SIZE, memory + RDP_HIDDEN_BASE, NULL};
    m->made = (struct n64_output_count){0};
    *m->side.progress = (side_progress){0};
    const char *refusal = gp_n64_board_power(m->board, &m->media);
    for (size_t frame = 0; frame < m->bench->input_count; frame++)
        m->board->pads[1].plugged |= m->bench->inputs[frame].buttons[1] != 0;
    set_pads(m, 0);
    return refusal;
}

void n64_machine_copy(n64_machine *m, const n64_machine *from) {
    *m->board = *from->board;
    *m->side.progress = *from->side.progress;
    m->tv = from->tv;
    memcpy(m->media.rdram.bytes, from->media.rdram.bytes, RDP_MEMORY_SIZE);
}

static bool has_crashed(const gp_n64_board *board) {
    for (gp_n64_lack lack = 0; lack < GP_N64_LACKS; lack++) {
        if (board->lacks >> lack & 1 && gp_n64_lack_is_fatal(lack))
            return true;
    }
    return false;
}

void n64_machine_reach(n64_machine *m, uint64_t cycle) {
    side_progress *progress = m->side.progress;
    uint32_t frame = gp_n64_board_frames(m->board, cycle);
    if (frame != progress->frame) {
        set_pads(m, frame);
        television_end_field(&m->tv, m->board->vi.registers);
        if (has_crashed(m->board))
            progress->verdict = VERDICT_CRASHED;
    }
    progress->cycle = cycle;
    progress->frame = frame;
}

uint8_t n64_machine_peek(const side *s, uint32_t addr) {
    const n64_machine *m = (const n64_machine *)s;
    return addr >= N64_PEEK_DMEM ? m->dmem[addr - N64_PEEK_DMEM] : m->media.rdram.bytes[addr];
}

picture *n64_machine_picture(const side *s) {
    const n64_machine *m = (const n64_machine *)s;
    const uint32_t *vi = m->board->vi.registers;
    if (m->bench->filters_picture)
        return television_picture(&m->tv, vi, m->media.rdram);
    return rdp_vi_picture(vi, m->media.rdram.bytes);
}

GBytes *n64_machine_save(const side *s) {
    const n64_machine *m = (const n64_machine *)s;
    uint8_t *saved = g_malloc(RDP_MEMORY_SIZE + sizeof m->made);
    memcpy(saved, m->media.rdram.bytes, RDP_MEMORY_SIZE);
    memcpy(saved + RDP_MEMORY_SIZE, &m->made, sizeof m->made);
    return g_bytes_new_take(saved, RDP_MEMORY_SIZE + sizeof m->made);
}

void n64_machine_restore(side *s, GBytes *saved) {
    n64_machine *m = (n64_machine *)s;
    const uint8_t *bytes = g_bytes_get_data(saved, NULL);
    memcpy(m->media.rdram.bytes, bytes, RDP_MEMORY_SIZE);
    memcpy(&m->made, bytes + RDP_MEMORY_SIZE, sizeof m->made);
}

void n64_machine_clear(side *s) {
    n64_machine *m = (n64_machine *)s;
    g_free(m->media.rdram.bytes);
    if (m->echoes && m->printed->len && !g_str_has_suffix(m->printed->str, "\n"))
        putchar('\n');
    g_clear_pointer(&m->soundtrack, n64_soundtrack_free);
    g_clear_pointer(&m->cartridge, g_bytes_unref);
    g_string_free(m->printed, true);
}
