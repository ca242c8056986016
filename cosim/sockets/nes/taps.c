#include "sockets/nes/taps.h"

uint64_t absent_cpu_words(const core *c, uint32_t taps) {
    uint64_t words = core_has(c, taps + TAP_SYNC) ? 0 : WORD_BIT(W_SYNC);
    for (uint32_t word = W_PC; word <= W_P; word++)
        words |= core_has(c, taps + TAP_PC + word - W_PC) ? 0 : WORD_BIT(word);
    return words;
}

uint64_t absent_ppu_words(const core *c, uint32_t taps) {
    return core_has(c, taps + TAP_EMPHASIS) ? 0 : DOT_WORDS(W_EMPHASIS);
}

bool require_soft_rst(const core *c, GError **error) {
    if (!core_has(c, PIN_SOFT_RST))
        return FAIL(error, EXIT_BAD_INPUT,
                    "the program needs the reset button, and the core has no `input soft_rst`");
    return true;
}

bool stalled(board *self, GError **error) {
    return board_check_core(self, error) &&
           FAIL(error, EXIT_HUNG, "`cyc` stayed low for %d clocks", CORE_CLOCKS_PER_CYCLE_LIMIT);
}
