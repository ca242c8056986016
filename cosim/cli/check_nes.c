#include "check/cpu/audit.h"
#include "cli/check.h"
#include "files/zip_file.h"

static bool recognises(const trace_job *job) {
    return job->chosen->socket->chip == &nes_chip;
}

static register_bits given_registers(const manifest *m) {
    return (m->registers.a.given ? BITS_A : 0) | (m->registers.x.given ? BITS_X : 0) |
           (m->registers.y.given ? BITS_Y : 0) | (m->registers.s.given ? BITS_S : 0) |
           (m->registers.p.given ? BITS_P : 0);
}

static bool can_judge(const trace_job *job, const side *trace, GError **error) {
    const gp_rom *rom = job->given->bench.rom;
    const comparison *how = &job->chosen->how;
    bool from_reset = recording_of(trace)->starts_at_reset;
    if (!(trace->words & WORD_BIT(W_DIN)) && !(rom && from_reset))
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s has no `data` or `din`, so it needs --rom and must start at reset",
                    job->path);
    if ((~trace->words & (WORD_BIT(W_WE) | WORD_BIT(W_DOUT))) &&
        (how->level != LEVEL_BUS || how->follow_interrupts))
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s lacks `we` or the data written, so only level bus can judge it, without "
                    "--interrupts follow",
                    job->path);
    if (rom && !from_reset && rom->mapper != 0)
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s starts in mid-run, where the ROM's banks are unknown; leave out --rom",
                    job->path);
    return true;
}

static bool check(const trace_job *job, result *out, GError **error) {
    const options *o = job->options;
    const chosen_core *chosen = job->chosen;
    const bench *b = &job->given->bench;
    if (chosen->socket == &ppu2c02_socket)
        return FAIL(error, EXIT_BAD_INPUT,
                    "a lone PPU's trace cannot be checked; use `cosim`, or `diff` on two of them");
    if (chosen->how.level == LEVEL_RESULT)
        return FAIL(error, EXIT_BAD_INPUT, "a trace is checked at level bus, effects or instr");
    g_autoptr(GBytes) rom = o->rom ? read_unzipped(o->rom, error) : NULL;
    if (o->rom && !(rom && setup_use_rom(job->given, o->rom, rom, error)))
        return false;
    bool is_console = chosen->socket == &nes_socket && o->rom;
    g_autoptr(side) trace = recording_open(job->path, job->layout, b, is_console, error);
    if (!trace || !can_judge(job, trace, error))
        return false;
    is_console &= recording_of(trace)->starts_at_reset;
    g_autoptr(side) model = learner_new(
        b, (learner_terms){given_registers(chosen->manifest), is_console, chosen->waivers->len});
    audit judged = audit_new(is_console ? &nes_probes : &cpu6502_probes);
    session_plan plan = {.options = o,
                         .given = job->given,
                         .chosen = chosen,
                         .model = model,
                         .core_side = trace,
                         .judge = &judged.judge,
                         .account = audit_account};
    if (!session_run(&plan, out, error))
        return false;
    if (chosen->socket == &nes_socket)
        g_string_append(out->text, is_console ? "note:    pixels and the VRAM bus are not checked\n"
                                              : "note:    only the CPU is checked; the rest needs "
                                                "--rom and a trace from reset\n");
    return true;
}

const trace_kind cpu_bus_kind = {recognises, check};
