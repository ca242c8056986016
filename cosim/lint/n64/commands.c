/* Takes each RDP command to the rules, of which rdp-hang and misaligned-image are here. */
#include "lint/n64/rules.h"

#define HANG "rdp-hang"
#define MISALIGNED "misaligned-image"
#define STOPS " A console's RDP stops here until a reset. "

/* Keys for the hangs that the model runs through. */
enum { COPY_LEFT_SCISSOR = 0x100, TLUT_BACKWARDS };

static char *explain_hang(const gp_rdp *rdp, gp_rdp_hang hang) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    switch (hang) {
    case GP_RDP_HUNG_FILL_4_BIT:
        return g_strdup("This draws in fill mode on a 4-bit colour image." STOPS
                        "Set the image as 8-bit and half as wide.");
    case GP_RDP_HUNG_FILL_READS:
        return g_strdup_printf("This draws in fill mode with %s on." STOPS
                               "Clear bits 4 to 6 of Set Other Modes for fill mode.",
                               modes->z_compare ? "Z compare (bit 4)" : "image read (bit 6)");
    case GP_RDP_HUNG_FILL_Z_UPDATE:
        return g_strdup("This draws in fill mode with Z update (bit 5) on." STOPS
                        "Clear that bit; to reset a Z buffer, fill it as the colour image.");
    case GP_RDP_HUNG_COPY_32_BIT:
        return g_strdup("This draws in copy mode on a 32-bit colour image." STOPS
                        "Use 1-cycle mode, or a 16-bit image.");
    case GP_RDP_HUNG_LOAD_4_BIT:
        return g_strdup("This loads from a 4-bit texture image." STOPS
                        "Load it as 8-bit and half as wide, then set the tile to 4-bit to draw.");
    default:
        return g_strdup_printf("This loads a palette of %" PRId32 " rows." STOPS
                               "Give it one row, with the entries along S.",
                               rdp->primitive.end_line - rdp->primitive.first_line);
    }
}

static void check_hang(n64_rules *r, const rdp_command *c) {
    const gp_rdp_settings *s = &r->rdp.settings;
    const gp_rdp_tile_axis *entries = &s->tiles[r->rdp.primitive.tile].s;
    if (c->preview.hang) {
        g_autofree char *text = explain_hang(&r->rdp, c->preview.hang);
        n64_report(r, HANG, c->preview.hang, &c->at, "%s", text);
        r->checked.has_hung = true;
    } else if (rdp_op_draws(c->at.op) && c->preview.steps && s->modes.cycle_type == GP_RDP_COPY &&
               s->scissor.left >= 4) {
        n64_report(r, HANG, COPY_LEFT_SCISSOR, &c->at,
                   "This draws in copy mode with the scissor's left edge at %g, which is reported "
                   "to hang a console, though the model draws on. Put that edge at 0 and clip the "
                   "rectangle yourself, or use 1-cycle mode.",
                   s->scissor.left / 4.0);
    } else if (c->at.op == GP_RDP_LOAD_TLUT && entries->high / 4 < entries->low / 4) {
        n64_report(r, HANG, TLUT_BACKWARDS, &c->at,
                   "This loads a palette from entry %d back to entry %d, which is reported to hang "
                   "a console, though the model goes on. Give the lower entry first.",
                   entries->low / 4, entries->high / 4);
    }
}

/* It is the command that set the image that must change, so the finding is there. */
static void report_image(n64_rules *r, const rdp_command *c, rdp_image_kind kind, uint32_t address,
                         const char *effect) {
    static const char *const names[RDP_IMAGES] = {"colour", "Z", "texture"};
    uint32_t alignment = kind == TEXTURE_IMAGE ? 8 : 64;
    if (r->images[kind].reported)
        return;
    r->images[kind].reported = true;
    n64_report(r, MISALIGNED, kind << 24 | address, &r->images[kind].set_by,
               "The %s image at $%06" PRIX32 " is %" PRIu32 " past a multiple of %" PRIu32
               " bytes, and command %" PRIu64 " uses it. %s. Align it to %" PRIu32
               " bytes, as at $%06" PRIX32 ".",
               names[kind], address, address % alignment, alignment, c->at.command, effect,
               alignment, (address | (alignment - 1)) + 1);
}

static void check_targets(n64_rules *r, const rdp_command *c) {
    static const char effect[] = "A console is not sure to draw correctly there, even if an "
                                 "emulator does";
    const gp_rdp_settings *s = &r->rdp.settings;
    if (s->color_image.address % 64)
        report_image(r, c, COLOR_IMAGE, s->color_image.address, effect);
    if (s->z_address % 64 && (r->rdp.plan.reads_z || r->rdp.plan.writes_z))
        report_image(r, c, Z_IMAGE, s->z_address, effect);
}

/* A load can start at any byte. Only these places are known to go wrong. */
static void check_texture(n64_rules *r, const rdp_command *c) {
    enum { SHORTEST_ROW_THAT_HANGS = 58 };
    const gp_rdp_image *image = &r->rdp.settings.texture_image;
    uint32_t row_bytes = c->preview.widest_span << image->size >> 1;
    uint32_t period = row_bytes >= SHORTEST_ROW_THAT_HANGS ? 16 : 64;
    if (image->address % 8 && image->address % period < 8)
        report_image(r, c, TEXTURE_IMAGE, image->address,
                     "A load from there can hang a console's RDP");
    else if (image->address % 2 && c->at.op == GP_RDP_LOAD_TLUT)
        report_image(r, c, TEXTURE_IMAGE, image->address,
                     "From an odd address, a palette's entries do not reach all of TMEM's banks");
}

static void note_image(n64_rules *r, const n64_place *at) {
    static const uint32_t setters[RDP_IMAGES] = {GP_RDP_SET_COLOR_IMAGE, GP_RDP_SET_Z_IMAGE,
                                                 GP_RDP_SET_TEXTURE_IMAGE};
    for (uint32_t kind = 0; kind < RDP_IMAGES; kind++) {
        if (at->op == setters[kind]) {
            r->images[kind].set_by = *at;
            r->images[kind].reported = false;
        }
    }
}

void n64_check_command(n64_rules *r, n64_place at, const uint64_t *words) {
    at.command = r->checked.commands++;
    at.op = gp_rdp_op_of(words[0]);
    const gp_rdp_settings before = r->rdp.settings;
    const rdp_command c = {at, words, gp_rdp_preview_command(&r->rdp, words)};
    n64_check_sync(r, &c, &before);
    note_image(r, &at);
    check_hang(r, &c);
    if (r->checked.has_hung)
        return;
    if (c.preview.steps && rdp_op_loads(at.op)) {
        check_texture(r, &c);
    } else if (c.preview.steps) {
        check_targets(r, &c);
        n64_check_copy_step(r, &c);
    }
    if (gp_rdp_is_triangle(at.op))
        n64_check_major_flag(r, &c);
}
