#include "sockets/rcp/sides.h"

#include <string.h>

#include "sockets/rdp/describe.h"

_Static_assert((int)C_WORDS <= (int)SAMPLE_WORDS, "a sample holds every probe");

/* clang-format off */
static const port_spec rcp_ports[] = {
    PORT_INPUT("clk", 1), PORT_INPUT("rst", 1),
    PORT_INPUT("host_addr", 21), PORT_OUTPUT("sp_irq", 1), PORT_OUTPUT("host_ready", 1), PORT_OPTIONAL("xbus_addr", 12),
    RSP_SHARED_PORTS,
    PORT_OUTPUT("dp_irq", 1), PORT_OPTIONAL("xbus_valid", 1), RDP_SHARED_PORTS,
    {0},
};

static const probe probes[] = {
    RSP_PROBES("sp_irq"),
    PROBE("dp_access", C_DP_ACCESS, 5), PROBE("dp_data", C_DP_DATA, 32),
    {"command", C_COMMAND, COMMAND_COUNT_BITS, 1, false, true}, RDP_OUTPUT_PROBES(C_RDP, "dp_irq"),
    PROBE_SHOWN("cpu_pc", C_CPU_PC, 32), PROBE_SHOWN("host_access", C_HOST_ACCESS, 23), PROBE_SHOWN("host_wdata", C_HOST_WDATA, 32),
    PROBE("host_ready", C_HOST_SERVED, 1), PROBE("host_rdata", C_HOST_RDATA, 32),
};
/* clang-format on */

static void describe_command(const sample *model, char text[PROBE_TEXT_SIZE]) {
    if (model->valid & WORD_BIT(C_COMMAND))
        g_strlcpy(text, rdp_command_name(model->words[C_COMMAND] >> COMMAND_COUNT_BITS),
                  PROBE_TEXT_SIZE);
}

static const text_probe texts[] = {RSP_TEXTS, {"rdp_command", describe_command}, {0}};

const probe_table rcp_probes = {probes, G_N_ELEMENTS(probes), 16000, 0, texts, RSP_CYCLES_IN_VIEW};

void rcp_sample_command(uint64_t index, uint32_t op, sample *out) {
    sample_put(out, C_COMMAND,
               op << COMMAND_COUNT_BITS | (uint32_t)(index % (1U << COMMAND_COUNT_BITS)));
}

void rcp_sample_chip_command(const gp_rdp *chip, sample *out) {
    if (chip->commands)
        rcp_sample_command(chip->commands - 1, gp_rdp_op_of(chip->command[0]), out);
}

void rcp_sample_host(const gp_host_access *access, sample *out) {
    sample_put(out, C_HOST_SERVED, access && access->served);
    sample_put(out, C_HOST_ACCESS,
               access ? access->addr | (access->writes ? HOST_WRITES : HOST_READS) : 0);
    if (access && (access->writes || access->served))
        sample_put(out, access->writes ? C_HOST_WDATA : C_HOST_RDATA, access->data);
}

void rcp_sample_link(bool reads, bool writes, uint32_t reg, uint32_t data, sample *out) {
    sample_put(out, C_DP_ACCESS, reads || writes ? reads * DP_READS | writes * DP_WRITES | reg : 0);
    if (writes)
        sample_put(out, C_DP_DATA, data);
}

void rcp_sample_rdp(const rdp_wires *wires, sample *out) {
    sample part = {0};
    rdp_sample_outputs(wires, &part);
    memcpy(out->words + C_RDP, part.words, D_HOST_RDATA * sizeof *part.words);
    out->valid |= part.valid << C_RDP;
}

sample rcp_rdp_part(const sample *s) {
    sample part = {.valid = (s->valid & RDP_WORDS) >> C_RDP};
    memcpy(part.words, s->words + C_RDP, D_HOST_RDATA * sizeof *part.words);
    return part;
}

static side *both_chips(const bench *b, core *c) {
    return rcp_core_side(b, c, RCP_BOTH);
}

static side *lone_rsp(const bench *b, core *c) {
    return rcp_core_side(b, c, RCP_RSP);
}

static side *lone_rdp(const bench *b, core *c) {
    return rcp_core_side(b, c, RCP_RDP);
}

const chip_type rcp_chip = {
    .name = "N64",
    .level_meanings = {"every probe on every cycle of our schedule", "the same as instr",
                       "instructions in order, and memory at each full sync", "the same as instr"},
    .spaces = n64_spaces};

const socket_type rcp_socket = {"rcp",          rcp_ports,  &rcp_judge,
                                rcp_model_side, both_chips, &rcp_chip};
const socket_type rsp_console_socket = {"rsp",          rsp_ports, &rcp_judge,
                                        rcp_model_side, lone_rsp,  &rcp_chip};
const socket_type rdp_console_socket = {"rdp",          rdp_ports, &rcp_judge,
                                        rcp_model_side, lone_rdp,  &rcp_chip};
