#include "check/log/clock.h"

#include "goldpin/nes.h"

enum {
    DMC_STALL = 3,      /* or one more, by parity */
    DMC_MOST = 8,       /* that fetches add to one instruction or one OAM DMA */
    DMC_DISTANCE = 380, /* a byte at the fastest rate, less an instruction */
    DMC_SETTLING = 24,  /* after a write to $4015 */
    DMC_ENABLE = 0x10,
    LONGEST_STALL = OAM_STALL + 1 + DMC_MOST,
    /* A reading is a region, with `PPU:` as line and dot or, in older logs, the other way round. */
    READINGS = 2 * GP_REGIONS,
};

log_clock log_clock_start(const log_line *first, int32_t region, bool is_power_on) {
    uint32_t regions = region == LOG_ABSENT ? (1U << GP_REGIONS) - 1 : 1U << region;
    return (log_clock){.has_count = first->columns & LOG_COUNT,
                       .has_beam = first->columns & LOG_DOT,
                       .readings = regions | regions << GP_REGIONS,
                       .oam_lines = !is_power_on,
                       .dmc_may_play = !is_power_on};
}

static int64_t modulo(int64_t value, int64_t period) {
    return (value % period + period) % period;
}

static const gp_timing *timing_of(uint32_t reading) {
    return &gp_timings[reading % GP_REGIONS];
}

/* In dots; without a scanline, that is within one line. */
static int64_t beam_period(const log_line *line, uint32_t reading) {
    int64_t lines = line->columns & LOG_SCANLINE ? timing_of(reading)->prerender_line + 1 : 1;
    return lines * GP_DOTS_PER_LINE;
}

static int64_t beam_at(const log_clock *c, const log_line *line, uint32_t reading) {
    int64_t period = beam_period(line, reading);
    int64_t dot = (c->count_is_dot ? line->count : line->dot) % period;
    int64_t scanline = line->scanline % period;
    bool is_swapped = reading >= GP_REGIONS && (line->columns & LOG_SCANLINE);
    return modulo(
        is_swapped ? dot * GP_DOTS_PER_LINE + scanline : scanline * GP_DOTS_PER_LINE + dot, period);
}

static int64_t dots_between(const log_clock *c, const log_line *from, const log_line *to,
                            uint32_t reading) {
    return modulo(beam_at(c, to, reading) - beam_at(c, from, reading), beam_period(to, reading));
}

static int64_t dots_in(uint32_t cycles, uint32_t reading) {
    return cycles * timing_of(reading)->clocks_per_cycle / timing_of(reading)->clocks_per_dot;
}

static uint32_t fitting_readings(const log_clock *c, const log_line *from, const log_line *to,
                                 uint32_t cycles) {
    uint32_t fitting = 0;
    for (uint32_t left = c->readings; left; left &= left - 1) {
        uint32_t reading = (uint32_t)__builtin_ctz(left), region = reading % GP_REGIONS;
        int64_t period = beam_period(to, reading), dots = dots_in(cycles, reading);
        int64_t more = modulo(dots_between(c, from, to, reading) - dots, period);
        /* An odd frame may skip a dot at its end, and PAL has a fraction to carry. */
        bool may_skip = region == GP_NTSC && beam_at(c, from, reading) + dots >= period - 2;
        fitting |= (uint32_t)(more <= (may_skip || region == GP_PAL)) << reading;
    }
    return fitting;
}

void log_clock_calibrate(log_clock *c, const log_line *first, const log_line *second,
                         uint32_t cycles) {
    /* A lone CPU's logger may fill a column with a constant. */
    c->has_beam &= first->dot != second->dot || first->scanline != second->scanline;
    if (c->has_count && !(first->columns & LOG_DOT) && second->count < GP_DOTS_PER_LINE &&
        modulo(second->count - first->count, GP_DOTS_PER_LINE) ==
            (int64_t)cycles * GP_DOTS_PER_CYCLE) {
        c->has_beam = c->count_is_dot = true;
        c->has_count = false;
    }
}

void log_clock_note_write(log_clock *c, uint16_t addr, int32_t value) {
    /* DMA halts the next opcode fetch, which a logger may put before its line or after. */
    if (addr == GP_OAMDMA) {
        c->oam_lines = 2;
        c->owes_oam = true;
    }
    if (addr != GP_APU_STATUS)
        return;
    bool enables = value == LOG_ABSENT || (value & DMC_ENABLE);
    if (enables || c->dmc_may_play)
        c->irregular_until = c->cycle + DMC_SETTLING;
    c->dmc_may_play = enables;
    c->dmc_next = 0;
}

static bool may_stall(const log_clock *c, int64_t stall) {
    bool is_irregular = c->cycle < c->irregular_until;
    if (stall < 0 || (stall > DMC_MOST && stall < OAM_STALL) || stall > LONGEST_STALL)
        return false;
    if (stall >= OAM_STALL)
        return c->oam_lines && (stall <= OAM_STALL + 1 || c->dmc_may_play || is_irregular);
    if (stall == 0 || is_irregular)
        return true;
    return c->dmc_may_play && c->cycle >= c->dmc_next &&
           (stall == DMC_STALL || stall == DMC_STALL + 1);
}

int32_t log_clock_stall(const log_clock *c, const log_line *from, const log_line *to,
                        uint32_t cycles) {
    if (!log_clock_is_timed(c))
        return 0;
    if (c->has_count) {
        int64_t stall = to->count - from->count - cycles;
        return may_stall(c, stall) ? (int32_t)stall : LOG_ABSENT;
    }
    /* The likeliest reading goes first, as another could pass a stall off as its own pace. */
    for (uint32_t left = c->readings; left; left &= left - 1) {
        for (uint32_t stall = 0; stall <= LONGEST_STALL; stall++) {
            if (may_stall(c, stall) &&
                (fitting_readings(c, from, to, cycles + stall) & left & -left))
                return (int32_t)stall;
        }
    }
    return LOG_ABSENT;
}

int64_t log_clock_elapsed(const log_clock *c, const log_line *from, const log_line *to) {
    uint32_t reading = (uint32_t)__builtin_ctz(c->readings);
    const gp_timing *timing = timing_of(reading);
    if (c->has_count)
        return to->count - from->count;
    return (dots_between(c, from, to, reading) + 1) * timing->clocks_per_dot /
           timing->clocks_per_cycle;
}

bool log_clock_follow_beam(log_clock *c, const log_line *from, const log_line *to, uint32_t cycles,
                           int64_t dots[2]) {
    uint32_t fitting = c->has_beam ? fitting_readings(c, from, to, cycles) : c->readings;
    uint32_t reading = (uint32_t)__builtin_ctz(c->readings);
    if (fitting) {
        c->readings = fitting;
        return true;
    }
    dots[0] = dots_in(cycles, reading);
    dots[1] = dots_between(c, from, to, reading);
    return false;
}

void log_clock_lose_track(log_clock *c) {
    log_clock_note_write(c, GP_APU_STATUS, LOG_ABSENT);
    c->oam_lines = 2;
    c->owes_oam = false;
}

bool log_clock_advance(log_clock *c, uint32_t cycles, uint32_t stall) {
    bool is_missed = c->owes_oam && c->oam_lines == 1 && stall < OAM_STALL;
    c->owes_oam &= c->oam_lines == 2 && stall < OAM_STALL;
    if (stall && stall < OAM_STALL && c->cycle >= c->irregular_until)
        c->dmc_next = c->cycle + DMC_DISTANCE;
    c->oam_lines = stall >= OAM_STALL ? c->oam_lines == 2 : c->oam_lines - (c->oam_lines != 0);
    c->cycle += cycles + stall;
    return !is_missed;
}
