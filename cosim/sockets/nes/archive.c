/* An NES side in a checkpoint. */
#include "sockets/nes/board.h"

GP_STATE_TABLE(dot_table, gp_ppu_pins, VALUE(line), VALUE(dot), MASKED(vram_addr, 0x3FFF),
               VALUE(pixel), VALUE(vram_dout), VALUE(vram_rd), VALUE(vram_wr), VALUE(contended),
               VALUE(visible));

static GP_STATE_TABLE(doubts_table, ppu_doubts, VALUE(spoiled_oam), VALUE(unset_palette),
                      VALUE(contended_bus));

static GP_STATE_TABLE(follow_table, follow_state, VALUE(fetch_at), VALUE(next_write), VALUE(lead),
                      VALUE(overdue), VALUE(fetch_matched), VALUE(irq_was_enabled),
                      VALUE(nmi_put_off));

static GP_STATE_TABLE(apu_table, apu_record, VALUE(frame_counter_set_at), VALUE(first_fetch_at),
                      VALUE(dmc_timer_shown_at), VALUE(dmc_held), VALUE(dmc_moved),
                      VALUE(has_raised_irq));

static GP_STATE_TABLE(board_table, board_state, PART(progress, progress_table), APART(nes),
                      VALUE(reset_wanted), VALUE(status_age), VALUE(status), VALUE(memory_locked),
                      PART(apu, apu_table), VALUE(channels_used), VALUE(reset_frame),
                      VALUE(reset_cycle), VALUE(last_fetch), PART(follow, follow_table),
                      PART(doubts, doubts_table), PART(recent_dots, dot_table), VALUE(dot_count),
                      VALUE(starts_elsewhere), VALUE(dot_offset), VALUE(last_din),
                      VALUE(nmi_masked));

static GP_STATE_TABLE(picture_table, gp_picture, VALUE(pixels));
static GP_STATE_TABLE(video_table, gp_video, PART(pictures, picture_table));

void board_archive(side *s, archive *a) {
    board *self = board_of(s);
    archive_structs(a, "board", board_table(), self->state, 1);
    if (self->bench->flat) {
        archive_structs(a, "cpu", gp_cpu_table(), &self->state->nes.cpu, 1);
        archive_memory(a, "memory", self->state->extra, ADDRESS_SPACE);
        return;
    }
    a->stream.rom = self->bench->rom;
    archive_structs(a, "nes", gp_nes_table(), &self->state->nes, 1);
    archive_structs(a, "video", video_table(), &self->video, 1);
}
