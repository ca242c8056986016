#include "sockets/rdp/sides.h"

#include "sockets/rdp/describe.h"

_Static_assert((int)D_WORDS <= (int)SAMPLE_WORDS, "a sample holds every probe");

/* clang-format off */
static const probe probes[] = {
    {"command", D_COMMAND, 32, 1, false, true}, PROBE_SHOWN("op", D_OP, 6),
    RDP_OUTPUT_PROBES(0, "irq"), PROBE_SHOWN("mem_ready", D_MEM_READY, 1),
    PROBE_SHOWN("mem_rvalid", D_MEM_RVALID, 1), WIDE(PROBE_SHOWN, "mem_rdata", D_MEM_RDATA),
    PROBE_SHOWN("mem_rhidden", D_MEM_RHIDDEN, 8),
    PROBE_SHOWN("host_we", D_HOST_WE, 1), PROBE_SHOWN("host_rd", D_HOST_RD, 1), PROBE_SHOWN("host_addr", D_HOST_ADDR, 5),
    PROBE_SHOWN("host_wdata", D_HOST_WDATA, 32), PROBE("host_rdata", D_HOST_RDATA, 32),
};
/* clang-format on */

static void describe_command(const sample *model, char text[PROBE_TEXT_SIZE]) {
    if (model->valid & WORD_BIT(D_OP))
        g_strlcpy(text, rdp_command_name(model->words[D_OP]), PROBE_TEXT_SIZE);
}

static const text_probe texts[] = {{"rdp_command", describe_command}, {0}};

enum { CYCLES_IN_VIEW = 12 };

const probe_table rdp_probes = {probes, G_N_ELEMENTS(probes), 16000, 0, texts, CYCLES_IN_VIEW};

static void sample_request(const gp_rdram_request *request, sample *restrict out) {
    sample_put(out, D_MEM_VALID, request->valid);
    if (!request->valid)
        return;
    sample_put(out, D_MEM_WE, request->writes);
    sample_put(out, D_MEM_DMEM, request->from_dmem);
    sample_put(out, D_MEM_ADDR,
               request->from_dmem ? request->addr % RDP_PIECE_SIZE : request->addr);
    sample_put(out, D_MEM_LAST, request->last);
    if (!request->writes)
        return;
    uint64_t kept = 0;
#pragma GCC unroll 8
    for (uint32_t byte = 0; byte < 8; byte++)
        kept |= (uint64_t)(request->mask >> byte & 1) * 0xFF << 8 * byte;
    sample_put(out, D_MEM_WMASK, request->mask);
    sample_put_wide(out, D_MEM_WDATA, request->data & kept);
    sample_put(out, D_MEM_WHIDDEN, request->hidden & (request->mask & 0x55U) * 3);
}

void rdp_sample_outputs(const rdp_wires *wires, sample *restrict out) {
    sample_put(out, D_CMD_VALID, wires->takes_word);
    if (wires->takes_word)
        sample_put_wide(out, D_CMD_WORD, wires->word);
    sample_request(&wires->request, out);
    sample_put(out, D_IRQ, wires->irq);
    sample_put(out, D_STATUS, wires->status);
}

void rdp_side_sample(const rdp_side *self, sample *restrict out) {
    const rdp_host *host = &self->host;
    const rdp_wires *wires = &host->wires;
    sample_clear(out, D_WORDS);
    rdp_sample_outputs(wires, out);
    if (host->shows_rdata)
        sample_put(out, D_HOST_RDATA, wires->host_rdata);
    sample_put(out, D_HOST_WE, wires->host_writes);
    sample_put(out, D_HOST_RD, wires->host_reads);
    sample_put(out, D_HOST_ADDR, 4 * wires->host_register);
    sample_put(out, D_HOST_WDATA, wires->host_wdata);
    sample_put(out, D_MEM_READY, wires->reply.ready);
    sample_put(out, D_MEM_RVALID, wires->reply.returns);
    if (wires->reply.returns) {
        sample_put_wide(out, D_MEM_RDATA, wires->reply.data);
        sample_put(out, D_MEM_RHIDDEN, wires->reply.hidden);
    }
    out->valid &= self->side.words;
    out->words[D_FRAME] = host->progress.frame;
    out->words[D_VERDICT] = host->progress.verdict;
    out->words[D_IN_STRETCH] = host->in_stretch;
}

uint8_t rdp_side_peek(const side *s, uint32_t addr) {
    const rdp_side *self = (const rdp_side *)s;
    return addr >= RDP_PEEK_DMEM ? self->host.dmem[addr - RDP_PEEK_DMEM] : self->memory.live[addr];
}

picture *rdp_side_picture(const side *s) {
    const rdp_side *self = (const rdp_side *)s;
    rdp_survey so_far = self->host.survey;
    rdp_survey_advance(&so_far, self->bench->rdp, self->host.next, NULL);
    if (self->bench->filters_picture)
        return television_picture(&so_far.tv, so_far.vi, rdp_host_rdram(self));
    rdp_image shown = rdp_survey_shown(&so_far);
    return rdp_image_picture(&shown, &self->memory);
}

char *rdp_side_verdict(G_GNUC_UNUSED const side *s) {
    return g_strdup("at the end of the dump");
}

static const memory_space spaces[] = {
    {.name = "rdram", .size = RDP_RDRAM_LIMIT},
    {.name = "hidden", .base = RDP_HIDDEN_BASE, .size = RDP_RDRAM_LIMIT, .shift = 1},
    {.name = "dmem", .base = RDP_PEEK_DMEM, .size = RDP_PIECE_SIZE},
    {0}};

/* The schedule is ours and not the console's, so a core is held to it only on request. */
const chip_type rdp_chip = {
    .name = "RDP",
    .level_meanings = {"every probe on every cycle of our schedule", "the same as instr",
                       "commands in order, and memory at each full sync", "the same as instr"},
    .spaces = spaces,
    .usual_level = LEVEL_INSTR};

const socket_type rdp_socket = {"rdp",          rdp_ports,     &rdp_judge,
                                rdp_model_side, rdp_core_side, &rdp_chip};
