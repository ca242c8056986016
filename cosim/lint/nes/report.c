/* Places in a program, and findings at them. */
#include "lint/nes/watch.h"
#include "report/causes.h"

enum { VARIANTS = 4 };

place place_now(const nes_lint *w, uint16_t pc) {
    const gp_ppu *ppu = &w->nes->ppu;
    place at = {w->nes->cycle, ppu->frame, ppu->line, ppu->dot, pc, pc};
    if (pc >= GP_PRG_ROM_BASE)
        at.code =
            ADDRESS_SPACE + (uint32_t)(gp_cart_cpu_byte(&w->nes->cart, w->rom, pc) - w->rom->prg);
    return at;
}

static code_name name_of(const nes_lint *w, place at) {
    if (!w->labels)
        return (code_name){0};
    return debug_info_find(w->labels, at.pc,
                           at.code < ADDRESS_SPACE ? IN_RAM : (int64_t)at.code - ADDRESS_SPACE);
}

char *describe_code(const nes_lint *w, place at) {
    enum { UNBANKED_SIZE = ADDRESS_SPACE - GP_PRG_ROM_BASE };
    code_name name = name_of(w, at);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "$%04X", at.pc);
    if (name.label)
        g_string_append_printf(text, " %s", name.label);
    if (name.label && name.offset)
        g_string_append_printf(text, "+%" PRIu32, name.offset);
    if (name.file)
        g_string_append_printf(text, " (%s:%" PRIu32 ")", name.file, name.line);
    else if (!name.label && at.code >= ADDRESS_SPACE && w->rom->prg_size > UNBANKED_SIZE)
        g_string_append_printf(text, " (PRG offset $%05" PRIX32 ")", at.code - ADDRESS_SPACE);
    return g_string_free(text, false);
}

static json_t *place_json(const nes_lint *w, place at) {
    code_name name = name_of(w, at);
    json_t *json = json_pack("{sI si si si}", "frame", (json_int_t)at.frame, "line", at.line, "dot",
                             at.dot, "pc", at.pc);
    if (at.code >= ADDRESS_SPACE)
        json_object_set_new(json, "prg_offset", json_integer(at.code - ADDRESS_SPACE));
    if (name.label) {
        json_object_set_new(json, "label", json_text(name.label));
        json_object_set_new(json, "label_offset", json_integer(name.offset));
    }
    if (name.file) {
        json_object_set_new(json, "source_file", json_text(name.file));
        json_object_set_new(json, "source_line", json_integer(name.line));
    }
    return json;
}

void report(nes_lint *w, const char *rule, place at, uint32_t variant, const char *format, ...) {
    uint32_t key = at.code * VARIANTS + variant;
    raster_mark(w, at, MARK_FINDING);
    /* What a crashed program does is not its author's doing. */
    if (findings_fold(w->found, rule, key) || (w->crashed && at.cycle > w->crashed))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *code = describe_code(w, at);
    g_autofree char *where =
        g_strdup_printf("frame %" PRIu32 ", line %d, dot %d: %s", at.frame, at.line, at.dot, code);
    findings_add(w->found, rule, key, where, place_json(w, at), message);
}
