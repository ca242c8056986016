/* Tells a difference on a ROM in the terms of the chip that shows it. */
#include "sockets/rcp/follow.h"
#include "sockets/rdp/describe.h"

static const char *const side_names[SIDES] = {"model", "core"};
static const char *const dpc_names[] = {"START", "END",     "CURRENT",  "STATUS",
                                        "CLOCK", "BUFBUSY", "PIPEBUSY", "TMEM"};

static const gp_rcp *chips_of(const lockstep *run) {
    return &((const rcp_model *)run->sides[MODEL])->n64.rcp;
}

static void append_frame(lockstep *run, uint64_t cycle, GString *text) {
    const side_progress *at = run->sides[MODEL]->progress;
    if (cycle < at->cycle)
        at = &run->model_before[cycle % HISTORY];
    g_string_append_printf(text, " (frame %" PRIu32 ")", at->frame);
}

static void append_access(GString *text, const sample *s) {
    static const char *const sp_names[] = {"MEM_ADDR", "DRAM_ADDR", "RD_LEN",   "WR_LEN",
                                           "STATUS",   "DMA_FULL",  "DMA_BUSY", "SEMAPHORE"};
    uint32_t addr = s->words[C_HOST_ACCESS] % GP_RCP_ADDRESSES;
    if (s->words[C_HOST_ACCESS] & HOST_WRITES)
        g_string_append_printf(text, "writes %08" PRIX32 " to ", s->words[C_HOST_WDATA]);
    else
        g_string_append(text, "reads ");
    if (addr >= GP_RCP_DPC)
        g_string_append_printf(text, "DPC_%s", dpc_names[addr / 4 % 8]);
    else if (addr >= GP_RSP_PC)
        g_string_append(text, "SP_PC");
    else if (addr >= GP_RSP_REGISTERS)
        g_string_append_printf(text, "SP_%s", sp_names[addr / 4 % 8]);
    else
        g_string_append_printf(text, "%cMEM $%03" PRIX32, addr & GP_RSP_IMEM ? 'I' : 'D',
                               addr % GP_RSP_MEMORY_SIZE);
    g_string_append_printf(text, ", with PC at $%08" PRIX32, s->words[C_CPU_PC]);
}

static void append_last_access(lockstep *run, uint64_t cycle, GString *text) {
    for (uint64_t back = 0; back <= MIN(cycle, HISTORY / 4); back++) {
        const sample *s = lockstep_sample(run, MODEL, cycle - back);
        if (s->words[C_HOST_ACCESS]) {
            g_string_append_printf(text, "cpu:     %" PRIu64 "  ", cycle - back);
            append_access(text, s);
            g_string_append_c(text, '\n');
            return;
        }
    }
}

void rcp_locate(lockstep *run, uint64_t cycle, GString *text) {
    append_frame(run, cycle, text);
    const sample *ours =
        lockstep_sample(run, MODEL, MIN(cycle, MAX(run->sides[MODEL]->progress->cycle, 1) - 1));
    if (ours->words[C_HOST_ACCESS]) {
        g_string_append(text, ": the CPU ");
        append_access(text, ours);
    } else if (rcp_chips_of(run) & RCP_RSP && run->how.level == LEVEL_BUS) {
        g_string_append_printf(text, ": the RSP's PC is $%03" PRIX32, chips_of(run)->rsp.pc);
    }
}

static void append_value(GString *text, const sample *s, uint32_t word) {
    uint32_t value = s->words[word];
    if (word == C_HOST_SERVED)
        g_string_append(text, value ? "serves it" : "does not serve it");
    else if (word == C_DP_ACCESS && value)
        g_string_append_printf(text, "%s DPC_%s", value & DP_WRITES ? "writes" : "reads",
                               dpc_names[value % 8]);
    else if (word == C_DP_ACCESS)
        g_string_append(text, "no access");
    else
        g_string_append_printf(text, "%08" PRIX32, value);
}

static void explain_port(const sample *const at[SIDES], const difference *found, GString *text) {
    if (found->word >= C_DP_ACCESS) {
        g_string_append(text, found->word == C_DP_ACCESS ? ": the link" : ": the RSP ");
        if (found->word == C_DP_DATA)
            append_value(text, at[MODEL], C_DP_ACCESS);
    } else {
        g_string_append(text, ": the CPU ");
        append_access(text, at[MODEL]);
    }
    for (side_index which = MODEL; which < SIDES; which++) {
        g_string_append_printf(text, "\n  %-7s", side_names[which]);
        append_value(text, at[which], found->word);
    }
    g_string_append_c(text, '\n');
}

bool rcp_image_at(const gp_rdp *chip, uint32_t address, rdp_image *image) {
    *image = rdp_color_image(&chip->settings);
    if (address - image->address >= rdp_image_size(image))
        *image = rdp_z_image(&chip->settings);
    return address - image->address < rdp_image_size(image);
}

void rcp_explain_pixel(const gp_rdp *chip, uint32_t address, const rdp_cell cells[SIDES],
                       GString *text) {
    rdp_image image;
    if (rcp_image_at(chip, address, &image)) {
        uint32_t index = (address - image.address) / image.pixel_bytes;
        g_string_append_printf(text, "pixel:   x %" PRIu32 ", y %" PRIu32 " of the %s image",
                               index % image.width, index / image.width,
                               image.is_z ? "Z" : "colour");
    } else {
        image = (rdp_image){.pixel_bytes = 1};
        g_string_append(text, "stray:   a byte outside the images in use");
    }
    g_string_append_printf(text, ", at $%06" PRIX32, address & -image.pixel_bytes);
    for (side_index which = MODEL; which < SIDES; which++) {
        g_string_append_printf(text, "\n  %-7s", side_names[which]);
        rdp_describe_value(text, &image, address, cells[which]);
    }
    g_string_append_c(text, '\n');
}

static rdp_cell written_cell(const sample *s, uint32_t address) {
    bool is_low = address & 4;
    return (rdp_cell){s->words[D_MEM_WDATA + is_low],
                      s->words[D_MEM_WHIDDEN] >> (is_low ? 0 : 4) & 15};
}

static void explain_rdp(const gp_rdp *chip, const sample *const whole[SIDES],
                        const difference *found, GString *text) {
    sample parts[SIDES] = {rcp_rdp_part(whole[MODEL]), rcp_rdp_part(whole[CORE])};
    const sample *at[SIDES] = {&parts[MODEL], &parts[CORE]};
    difference in_rdp = *found;
    in_rdp.word -= C_RDP;
    uint32_t address = found->addresses[MODEL];
    g_string_append_printf(text, ": the RDP's %s", found->signal);
    rdp_explain_sides(at, &in_rdp, text);
    if (in_rdp.word >= D_MEM_WMASK && in_rdp.word <= D_MEM_WHIDDEN)
        rcp_explain_pixel(
            chip, address,
            (const rdp_cell[]){written_cell(at[MODEL], address), written_cell(at[CORE], address)},
            text);
    if (chip->commands && chip->command_words == 0) {
        rdp_describe_command(text, chip->commands - 1, chip->command);
        rdp_describe_modes(text, chip, NULL);
    }
}

void rcp_explain(lockstep *run, const difference *found, GString *text) {
    const sample *at[SIDES] = {lockstep_sample(run, MODEL, found->cycle),
                               lockstep_sample(run, CORE, found->cycle)};
    bool is_rdp = WORD_BIT(found->word) & RDP_WORDS;

    const rcp_follower *follower = ((const rcp_model *)run->sides[MODEL])->follower;
    append_frame(run, found->cycle, text);
    if (follower) {
        g_string_append(text, rcp_follower_findings(follower)->explanation->str);
        rsp_append_before(text, run, found->cycle);
        return;
    }

    if (found->word < C_RDP)
        rsp_explain_samples(&chips_of(run)->rsp, at, found, text);
    else if (is_rdp)
        explain_rdp(&chips_of(run)->rdp, at, found, text);
    else
        explain_port(at, found, text);
    if (!is_rdp)
        rsp_append_before(text, run, found->cycle);
    if (found->word < C_HOST_RDATA)
        append_last_access(run, found->cycle, text);
}
