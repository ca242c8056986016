#include "verify/rcp/draft.h"

enum {
    EITHER_SOURCE = FROM_RDRAM | OVER_XBUS | WITH_GROWTH,
    ROUGHLY = EITHER_SOURCE | WITH_FREEZE | WITH_FLUSH | WITH_CUT_COMMANDS,
    EVERY_HANDSHAKE = WITH_SIGNALS | WITH_SEMAPHORE | WITH_INTERRUPTS | WITH_RESTARTS,
};

static const struct {
    rcp_family family;
    void (*scene)(draft *d, uint32_t features);
    uint32_t features;
} families[] = {
    {{"signals", false}, scene_handshakes, WITH_SIGNALS},
    {{"semaphore", false}, scene_handshakes, WITH_SEMAPHORE},
    {{"SP interrupt", false}, scene_handshakes, WITH_INTERRUPTS},
    {{"restarts", false}, scene_handshakes, WITH_RESTARTS},
    {{"mixed handshakes", false}, scene_handshakes, EVERY_HANDSHAKE},
    {{"CPU's list in RDRAM", false}, scene_list, FROM_RDRAM},
    {{"CPU's list in DMEM", false}, scene_list, OVER_XBUS},
    {{"RSP's list in RDRAM", false}, scene_list, BY_RSP | FROM_RDRAM},
    {{"RSP's list in DMEM", false}, scene_list, BY_RSP | OVER_XBUS},
    {{"growing list", false}, scene_list, BY_RSP | EITHER_SOURCE},
    {{"freeze", false}, scene_list, EITHER_SOURCE | WITH_FREEZE},
    {{"list beside microcode", false}, scene_list, FROM_RDRAM | WITH_RANDOM_MICROCODE},
    {{"CPU's flushes", true}, scene_list, ROUGHLY},
    {{"RSP's flushes", true}, scene_list, BY_RSP | ROUGHLY},
    {{"host against microcode", true}, scene_pestered_microcode, 0},
    {{"halts and single steps", true}, scene_pestered_microcode, WITH_HALTS},
    {{"races", true}, scene_free_for_all, 0},
    {{"races with halts", true}, scene_free_for_all, WITH_HALTS},
};

const rcp_family *rcp_family_at(uint32_t index) {
    return index < G_N_ELEMENTS(families) ? &families[index].family : NULL;
}

uint32_t rcp_family_count(bool with_racy) {
    uint32_t count = 0;
    while (rcp_family_at(count) && (with_racy || !rcp_family_at(count)->racy))
        count++;
    return count;
}

bool rcp_family_is_wild(uint32_t index) {
    return families[index].scene == scene_pestered_microcode;
}

GBytes *rcp_program(rcp_recipe recipe) {
    g_autofree draft *d = g_new(draft, 1);
    draft_begin(d, recipe);
    families[recipe.family].scene(d, families[recipe.family].features);
    return draft_end(d);
}
