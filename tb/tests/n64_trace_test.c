/* `check` on traces of the RSP and the RDP. */
#include "support/rdp_lists.h"

/* clang-format off */
static const char rsp_log[] =
    "Reset\n"
    "PC 000 OP 8C010000 R01 00000029 \n"              /* lw $1, 0($0) */
    "PC 004 OP 24210001 R01 0000002A \n"              /* addiu $1, $1, 1 */
    "PC 008 OP A0010007 DM 007  2A \n"                /* sb $1, 7($0) */
    "PC 00C OP 48810800 V01|0 002A \n"                /* mtc2 $1, $v1[0] */
    "PC 010 OP 4A010887 V02|0 06E4 V02|1 0009 A0 000006E40000 \n" /* vmudh $v2, $v1, $v1 */
    "PC 014 OP 10400002 \n"                           /* beq $2, $0, 0x020 */
    "PC 018 OP 90030007 R03 0000002A \n"              /* lbu $3, 7($0) */
    "PC 020 OP 40046000 R04 00000123 \n"              /* mfc0 $4, $12 */
    "PC 024 OP 0000000D \n"
    "Reset\n"
    "PC 100 OP 90030007 R03 00000055 \n"
    "PC 104 OP 24630001 R03 00000056 \n"
    "PC 104 OP 24630001 \n";
/* clang-format on */

#define INCREMENT save_bytes("add.rsp", "\x8C\x01\0\0\x24\x21\0\1\xA0\x01\0\7\0\0\0\x0D", 16)

static const char *edited(const char *text, const char *old, const char *new_text) {
    g_autoptr(GString) copy = g_string_new(text);
    CHECK(g_string_replace(copy, old, new_text, 0) > 0);
    return save_text("edited.txt", copy->str);
}

static const outcome *check_log(const char *old, const char *new_text) {
    return GOLDPIN("check", edited(rsp_log, old, new_text), "--socket", "rsp", "--json");
}

TEST(RspLog, CountsOnlyWhatItCouldCheck) {
    static const char *const harmless[][2] = {{"\n", "\n"},
                                              {"\n", "\r\n\r\n"},
                                              {"Reset\nPC 000", "\xEF\xBB\xBFReset\nPC 000"},
                                              {"Reset\nPC 000", "PC 000"},
                                              {"V02|1 0009", "V02|1 1234"},
                                              {"R04 00000123", "R04 00000124"}};
    for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++) {
        const outcome *o = check_log(harmless[i][0], harmless[i][1]);
        CHECK_EQ(o->code, EXIT_AGREED);
        CHECK_EQ(json_number_at(o, "instructions"), 11);
        CHECK_EQ(json_number_at(o, "compared"), 6);
    }
}

TEST(RspLog, CatchesAWrongResultAtItsLine) {
    static const struct {
        const char *old, *new_text, *kind;
        int64_t line;
    } faults[] = {{"R01 0000002A", "R01 0000002B", "scalar-result", 3},
                  {" R01 0000002A", "", "scalar-result", 3},
                  {"DM 007", "DM 017", "transfer", 4},
                  {"007  2A", "007  2B", "transfer", 4},
                  {"V01|0 002A", "V01|0 002A R01 00000000", "scalar-result", 5},
                  {"V02|0 06E4", "V02|0 06E5", "vector-result", 6},
                  {"A0 0000", "A0 0001", "accumulator", 6},
                  {"R03 0000002A", "R03 0000002B", "scalar-result", 8},
                  {"PC 018", "PC 01C", "control-flow", 8}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const outcome *o = check_log(faults[i].old, faults[i].new_text);
        CHECK_EQ(json_number_at(o, "first.line"), faults[i].line);
        CHECK_HAS(json_text_at(o, "first.kind"), faults[i].kind);
    }
}

TEST(RspLog, ForgetsWhatDmaMayWrite) {
    /* A store, a DMA of 8 bytes to address 0, and a load. */
    static const char log[] = "Reset\nPC 000 OP A0000007 DM 007  00 \nPC 004 OP 40800000 \n"
                              "PC 008 OP 40801000 \nPC 00C OP 90030007 R03 00000055 \n";
    CHECK_EQ(GOLDPIN("check", save_text("dma.txt", log), "--socket", "rsp")->code, EXIT_AGREED);
    CHECK_EQ(GOLDPIN("check", edited(log, "007", "008"), "--socket", "rsp")->code, EXIT_DIFFERED);
}

TEST(RspLog, TakesMemoryFromTheRom) {
    const char *log = save_text("log.txt", rsp_log), *dmem = save_bytes("in.dmem", "\0\0\0\x28", 4);
    CHECK_HAS(GOLDPIN("check", log, "--socket", "rsp", "--rom", INCREMENT, "--dmem", dmem)->out,
              "$1\n  model  00000028\n  core   00000029\ntrace:   line 2\n");
    CHECK_HAS(GOLDPIN("check", log, "--socket", "rsp", "--rom", INCREMENT)->out,
              "against --rom\n  model  0000000D\n");
}

TEST(RspLog, TellsACutAndRefusesJunk) {
    const outcome *o = check_log("00000056 \nPC 104 OP 24630001 \n", "00000");
    CHECK_EQ(json_number_at(o, "instructions"), 10);
    CHECK(json_is_true(json_at(o->json, "cut")));
    check_refused(GOLDPIN("check", edited(rsp_log, "DM 007", "DM seven"), "--socket", "rsp"),
                  "edited.txt:4: ");
}

TEST(RspPins, TakesTheProgramFromTheHostPort) {
    static const char csv[] =
        "host_we,host_addr,host_wdata,su_valid,su_pc,su_reg,su_value,vu_valid,vu_pc\n"
        "1,0,29,0,0,0,0,0,0\n1,1000,8C010000,0,0,0,0,0,0\n1,1004,24210001,0,0,0,0,0,0\n"
        "1,1008,D,0,0,0,0,0,0\n1,100C,0,0,0,0,0,0,0\n1,40010,1,0,0,0,0,0,0\n"
        "0,0,0,1,0,1,29,0,0\n0,0,0,0,0,0,0,0,0\n0,0,0,0,0,0,0,0,0\n"
        "0,0,0,1,4,1,2A,0,0\n0,0,0,1,8,0,0,0,0\n";
    CHECK_HAS(GOLDPIN("check", save_text("pins.csv", csv), "--socket", "rsp")->out,
              "AGREED on 5 cycles at level bus");
    const char *early = edited(csv, "0,0,0,0,0,0,0,0,0\n", "");
    CHECK_HAS(GOLDPIN("check", early, "--socket", "rsp")->out, "kind:    issue-timing");
    CHECK_HAS(GOLDPIN("check", early, "--socket", "rsp", "--level", "instr")->out,
              "AGREED on 3 instructions");
    CHECK_HAS(GOLDPIN("check", edited(csv, "2A", "2B"), "--socket", "rsp")->out,
              "trace:   line 11");
    check_refused(GOLDPIN("check", edited(csv, "1,0,29,", "1,8,29,"), "--socket", "rsp"),
                  "give --rom");
    check_refused(GOLDPIN("check", edited(csv, "0,0,0,1,4", "1,0,0,1,4"), "--socket", "rsp"),
                  "line 11: the host has");
}

static const char *rdp_wave(const char *yaml, const char *level_name) {
    rdp_program *p = list_new();
    list_draw(p, (gp_rdp_modes){0}, 0x4445461F, WHOLE_IMAGE);
    list_draw(p, (gp_rdp_modes){0}, 0x4142431F, (rdp_box){0, 0, LIST_WIDTH, 4});
    GOLDPIN("cosim", list_save("dither.rdp", p), "--core", project(yaml), "--level", level_name,
            "--wave", "rdp.vcd");
    return "rdp.vcd";
}

TEST(RdpPins, JudgesCyclesAndBytes) {
    const char *wave = rdp_wave("tb/cores/own-rdp/core.yaml", "instr");
    CHECK_HAS(GOLDPIN("check", wave, "--socket", "rdp")->out, "AGREED on 256 bytes");
    CHECK_HAS(GOLDPIN("check", wave, "--socket", "rdp", "--level", "bus")->out, "DIVERGED");
    wave = rdp_wave("build/faults/rdp-magic-square/cores/rdp.yaml", "instr");
    CHECK_HAS(GOLDPIN("check", wave, "--socket", "rdp")->out, "pixel:   x 2, y 1 of the colour");
    CHECK_HAS(GOLDPIN("check", wave, "--socket", "rdp", "--level", "bus")->out,
              "kind:    pixel-color");
}
