/* Tells a difference in the RDP's terms: the pixel, the command and the modes. */
#include "sockets/rdp/describe.h"
#include "sockets/rdp/inquest.h"
#include "sockets/rdp/pace.h"

static const char *const side_names[SIDES] = {"model", "core"};

void rdp_locate(lockstep *run, uint64_t cycle, GString *text) {
    const rdp_model *m = (const rdp_model *)run->sides[MODEL];
    const rdp_pace *pace = m->pace;
    const sample *ours =
        lockstep_sample(run, MODEL, MIN(cycle, MAX(m->base.side.progress->cycle, 1) - 1));
    if (pace && pace->taken)
        g_string_append_printf(text, ": the core has taken commands up to %" PRIu32,
                               g_array_index(pace->words, rdp_taken_word, pace->taken - 1).command);
    else if (pace)
        g_string_append_printf(text, ": before full sync %" PRIu64, pace->syncs + 1);
    else if (ours->valid & WORD_BIT(D_COMMAND))
        g_string_append_printf(text, ": the last command begun is %" PRIu32,
                               ours->words[D_COMMAND]);
    else
        g_string_append(text, ": before the first command");
}

static void explain_request(GString *text, const sample *s) {
    if (!s->words[D_MEM_VALID]) {
        g_string_append(text, "no memory request");
        return;
    }
    g_string_append_printf(text, "%s %s $%06" PRIX32, s->words[D_MEM_WE] ? "writes" : "reads",
                           s->words[D_MEM_DMEM] ? "DMEM" : "RDRAM", s->words[D_MEM_ADDR]);
    if (s->words[D_MEM_WE])
        g_string_append_printf(text, ": %016" PRIX64 ", mask %02" PRIX32 ", hidden %02" PRIX32,
                               sample_wide(s, D_MEM_WDATA), s->words[D_MEM_WMASK],
                               s->words[D_MEM_WHIDDEN]);
    g_string_append(text, s->words[D_MEM_LAST] ? ", last of its burst" : "");
}

void rdp_explain_sides(const sample *const at[SIDES], const difference *found, GString *text) {
    for (side_index which = MODEL; which < SIDES; which++) {
        const sample *s = at[which];
        g_string_append_printf(text, "\n  %-7s", side_names[which]);
        if (found->word >= D_IRQ)
            g_string_append_printf(text, "%" PRIX32, found->values[which]);
        else if (found->word >= D_MEM_VALID)
            explain_request(text, s);
        else if (s->valid & WORD_BIT(D_CMD_WORD))
            g_string_append_printf(text, "takes %016" PRIX64, sample_wide(s, D_CMD_WORD));
        else
            g_string_append(text, s->words[D_CMD_VALID] ? "takes a word" : "takes no word");
    }
    g_string_append_c(text, '\n');
}

static void explain_signal(lockstep *run, const difference *found, GString *text) {
    static const char *const registers[] = {"START", "END",     "CURRENT",  "STATUS",
                                            "CLOCK", "BUFBUSY", "PIPEBUSY", "TMEM"};
    g_string_append_printf(text, "signal:  %s", found->signal);
    if (found->word == D_HOST_RDATA) {
        uint32_t addr = lockstep_sample(run, MODEL, found->cycle - 1)->words[D_HOST_ADDR];
        g_string_append_printf(text, ", for DPC_%s", registers[addr / 4 % G_N_ELEMENTS(registers)]);
    }
    const sample *at[SIDES] = {lockstep_sample(run, MODEL, found->cycle),
                               lockstep_sample(run, CORE, found->cycle)};
    rdp_explain_sides(at, found, text);
}

static void explain_place(const rdp_inquest *q, GString *text) {
    if (q->in_image)
        g_string_append_printf(text, "pixel:   x %" PRIu32 ", y %" PRIu32 " of the %s image", q->x,
                               q->y, q->image.is_z ? "Z" : "colour");
    else
        g_string_append(text, "stray:   a byte outside the images");
    rdp_image place = q->in_image ? q->image : (rdp_image){.pixel_bytes = 1};
    g_string_append_printf(text, ", at $%06" PRIX32, q->suspect.address & -place.pixel_bytes);
    if (q->suspect.cycle)
        g_string_append_printf(text, ", in the core's write of cycle %" PRIu64, q->suspect.cycle);
    else
        g_string_append(text, "; the core left it as it was");
    for (side_index which = MODEL; which < SIDES; which++) {
        g_string_append_printf(text, "\n  %-7s", side_names[which]);
        rdp_describe_value(text, &place, q->suspect.address,
                           which == MODEL ? q->in_model : q->suspect.in_core);
    }
    g_string_append_c(text, '\n');
}

static void explain_ending(const rdp_inquest *q, GString *text) {
    if (q->list_hangs)
        g_string_append(text, "then:    the list hangs before its next full sync\n");
    else if (q->core_failure)
        g_string_append_printf(text, "then:    the core hangs: %s\n", q->core_failure->message);
    else if (q->wrong_bytes == 0)
        g_string_append_printf(text, "then:    memory agrees at full sync %" PRIu64 "\n", q->sync);
    else
        g_string_append_printf(text,
                               "differ:  %" PRIu32 " of this image's %" PRIu32
                               " pixels, and %" PRIu32 " byte%s in all, at full sync %" PRIu64 "\n",
                               q->wrong_pixels, q->image.width * q->image.height, q->wrong_bytes,
                               q->wrong_bytes == 1 ? "" : "s", q->sync);
}

void rdp_explain(lockstep *run, const difference *found, GString *text) {
    const rdp_model *m = (const rdp_model *)run->sides[MODEL];
    const rdp_inquest *q = m->inquest;
    if (m->pace && q) {
        g_string_append_printf(text, ": memory differs at full sync %" PRIu64 "\n", q->sync);
    } else {
        rdp_locate(run, found->cycle, text);
        g_string_append_c(text, '\n');
        explain_signal(run, found, text);
    }
    if (!q)
        return;
    if (q->has_suspect)
        explain_place(q, text);
    if (q->has_touch) {
        if (!q->touch.reached && q->suspect.first_command != q->suspect.last_command)
            g_string_append(
                text,
                "No command of the model's reaches it. This one is a guess: it drew nearest.\n");
        rdp_describe_touch(text, &q->touch);
    } else if (!m->pace && rdp_model_commands(m) && m->chip.command_words == 0) {
        rdp_describe_command(text, rdp_model_commands(m) - 1, m->chip.command);
        rdp_describe_modes(text, &m->chip, NULL);
    }
    explain_ending(q, text);
}
