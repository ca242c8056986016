/* --from-frame on N64 ROMs and RDP dumps. */
#include "report/causes.h"
#include "sockets/rcp/midpoint.h"
#include "sockets/rdp/midpoint.h"
#include "support/rdp_lists.h"
#include "support/wave_text.h"
#include "verify/rcp_programs.h"
#include "verify/rdp/painter.h"
#include "verify/rdp_programs.h"

enum { SEEDS = 18 };

static const run_limit no_limit = {UINT64_MAX, UINT32_MAX, true};

static run_limit until_cycle(uint64_t cycle) {
    return (run_limit){cycle, UINT32_MAX, true};
}

/* The bench has a midpoint. */
static void check_agreement(const socket_type *socket, const bench *b, level at, uint64_t cycles) {
    g_autoptr(side) model = socket->model_side(b);
    g_autoptr(side) rtl = socket_attach(socket, b, bundled_core(socket), NULL);
    g_autoptr(lockstep) run = lockstep_new(socket->judge, model, rtl);
    lockstep_start(run, (comparison){.level = at});
    run_limit limit = until_cycle(run->began.cycle + cycles);
    difference found;
    run_outcome result = lockstep_next(run, &limit, &found);
    g_autoptr(GString) report = g_string_new(result == RUN_HUNG ? run->core_failure->message : "");
    if (result == RUN_DIFFERED)
        append_difference(report, run, &found);
    test_check(result == RUN_AGREED && run->began.cycle > 0 && run->compared > 0, __FILE__,
               __LINE__, report->str);
}

/* When the program has printed its last line. */
static uint64_t length_of(const bench *b) {
    g_autoptr(side) model = rcp_model_side(b);
    model->ops->power_on(model, NULL);
    while (!((n64_machine *)model)->printed->len && model->progress->cycle < RCP_PROGRAM_CYCLES)
        model->ops->run(model, model->progress->cycle + 100);
    return model->progress->cycle;
}

TEST(N64FromFrame, RandomRomsAgreeAfterALoadInMidWork) {
    static const struct {
        const socket_type *socket;
        rcp_chips chips;
    } forms[] = {{&rcp_socket, RCP_BOTH},
                 {&rsp_console_socket, RCP_RSP},
                 {&rcp_socket, RCP_BOTH},
                 {&rdp_console_socket, RCP_RDP},
                 {&rsp_console_socket, RCP_RSP}};
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint32_t family = seed % rcp_family_count(true), form = seed % G_N_ELEMENTS(forms);
        g_autoptr(GBytes) rom = rcp_program((rcp_recipe){family, seed, RCP_FULL_LENGTH});
        bench b = BENCH_DEFAULTS;
        b.n64 = rom;
        b.has_own_timing =
            !rcp_family_at(family)->racy && forms[form].chips != RCP_RDP && g_rand_boolean(dice);
        run_limit from = until_cycle((uint64_t)g_rand_int_range(dice, 1, (int32_t)length_of(&b)));
        test_context("%s, seed %" PRIu32 ", cycle %" PRIu64, forms[form].socket->name, seed,
                     from.cycles);
        g_autoptr(rcp_midpoint) point =
            rcp_midpoint_find(&b, forms[form].chips, &from, &no_limit, NULL);
        b.midpoint = point;
        check_agreement(forms[form].socket, &b, b.has_own_timing ? LEVEL_INSTR : LEVEL_BUS, 4000);
    }
}

/* Its frames end just before commands that draw, which then meet all that the others left. */
static rdp_program *cut_into_frames(rdp_program *whole, uint32_t *frames) {
    g_autoptr(GArray) records = g_array_copy(whole->records);
    g_array_set_size(whole->records, 0);
    for (guint i = 0; i < records->len; i++) {
        const rdp_record *r = &g_array_index(records, rdp_record, i);
        if (r->type == RDP_COMMAND && rdp_op_draws(rdp_record_op(whole, r))) {
            rdp_program_add(whole, RDP_END_FRAME, 0, 0, NULL);
            ++*frames;
        }
        g_array_append_val(whole->records, *r);
    }
    return whole;
}

TEST(N64FromFrame, RandomListsAgreeAfterALoad) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        bool on_bus = seed % 8 != 0;
        uint32_t frames = 0;
        g_autoptr(rdp_program) program = cut_into_frames(
            rdp_random_program(seed, on_bus ? RDP_WILD + seed % 2 : RDP_LEGAL), &frames);
        bench b = BENCH_DEFAULTS;
        b.rdp = program;
        b.rdp_conditions = (rdp_conditions){seed % 3, seed % 4 == 1, RDP_PROGRAM_FREE,
                                            on_bus && seed % 5 == 0 ? seed : 0};
        uint32_t frame = 1 + (uint32_t)g_rand_int_range(dice, 0, (int32_t)frames);
        test_context("seed %" PRIu32 ", frame %" PRIu32, seed, frame);
        g_autoptr(side) point = rdp_midpoint_find(&b, frame, &no_limit);
        b.midpoint = point;
        check_agreement(&rdp_socket, &b, on_bus ? LEVEL_BUS : LEVEL_INSTR, 3000);
    }
}

TEST(N64FromFrame, AFramesFirstPixelMeetsTheLastOneBefore) {
    gp_rdp_settings settings = {.prim_dz = 0x100,
                                .combine = {rdp_showing(IN_COMBINED), rdp_showing(IN_COMBINED)}};
    gp_rdp_modes modes = PLAIN_MODES;
    modes.cycle_type = GP_RDP_TWO_CYCLE;
    modes.image_read = modes.z_compare = modes.prim_depth = modes.force_blend = true;
    modes.blend[0] = (gp_rdp_blend){.m = GP_RDP_BLEND_MEMORY, .b = GP_RDP_B_MEMORY};
    modes.blend[1] = (gp_rdp_blend){.a = GP_RDP_A_ZERO, .b = GP_RDP_B_ONE};
    g_autoptr(rdp_program) p = list_new();
    list_add(p, rdp_encode_op(GP_RDP_SET_Z_IMAGE) | (LIST_IMAGE + 4 * LIST_WIDTH));
    list_add(p, rdp_encode_setting(&settings, GP_RDP_SET_PRIM_DEPTH));
    list_fill(p, 0xE739, WHOLE_IMAGE);
    list_draw(p, modes, 0x4060C080, (rdp_box){0, 0, 4, 1});
    rdp_program_add(p, RDP_END_FRAME, 0, 0, NULL);
    list_add(p, rdp_encode_setting(&settings, GP_RDP_SET_COMBINE));
    list_draw(p, modes, 0, (rdp_box){0, 1, 4, 2});
    CHECK_EQ(
        GOLDPIN("cosim", list_save("carry.rdp", g_steal_pointer(&p)), "--from-frame", "1")->code,
        EXIT_AGREED);
}

/* The loop has stalls, and two pairs that an odd target and a delay slot keep apart. After it come
 * the uses of what was set before it. */
static GBytes *spinning_rom(const char *last_divide) {
    g_autofree char *body = g_strdup_printf(
        "la $t1, code; la $t2, end; li $t3, IMEM\n"
        "1: lw $t0, ($t1); sw $t0, ($t3); addiu $t1, 4; addiu $t3, 4; bne $t1, $t2, 1b\n"
        "write SP_STATUS, SP_CLEAR_HALT; b idle\n"
        ".data; .set noreorder; .balign 8; code: ori $5, $0, 0x7238; ori $6, $0, 1000\n"
        ".word 0x48850800, 0x48C50000, 0x48C50800, 0x48C51000, 0x4B0100B0, 0x4B0108B2\n"
        "mtc0 $5, $0; mtc0 $5, $1; lui $7, 1; mtc0 $7, $2; ori $5, $0, 0x1008; mtc0 $5, $0; nop\n"
        "1: .word 0x4B0001DD; addiu $6, -1; lw $2, 0($0); nop; sw $6, 8($0); .word 0x48023800\n"
        "addu $3, $2, $2; bnez $6, 1b; nop\n"
        ".word %s; mfc0 $2, $0; mfc0 $2, $1; mfc0 $2, $2; mtc0 $0, $3; 2: b 2b; nop; end:\n",
        last_divide);
    return load(save_n64_rom("spinning.z64", body));
}

TEST(N64FromFrame, ALoopIsLoadedAtEachOfItsCycles) {
    enum { IN_THE_LOOP = 12000, LONGER_THAN_A_TURN = 18 };
    g_autoptr(GBytes) with_vrcpl = spinning_rom("0x4B0110B1");
    g_autoptr(GBytes) with_vrcph = spinning_rom("0x4B0110B2");
    for (uint32_t i = 0; i < LONGER_THAN_A_TURN; i++) {
        test_context("%" PRIu32 " cycles in", i);
        bench b = BENCH_DEFAULTS;
        b.n64 = i % 2 ? with_vrcpl : with_vrcph;
        run_limit from = until_cycle(IN_THE_LOOP + i);
        g_autoptr(rcp_midpoint) point = rcp_midpoint_find(&b, RCP_RSP, &from, &no_limit, NULL);
        CHECK(point->model->n64.rcp.rsp.r[6] - 1 < 250);
        b.midpoint = point;
        check_agreement(&rsp_console_socket, &b, LEVEL_BUS, 5000);
    }
}

/* The microcode makes its accumulator negative, and then spins on DMEM. In frame 3 the CPU has it
 * round that, and has the RDP dither a square with the settings of frame 0. */
static const char *late_rom(const char *in_loop) {
    g_autofree char *body = g_strdup_printf(
        "la $t1, code; la $t2, list; li $t3, IMEM\n"
        "1: lw $t0, ($t1); sw $t0, ($t3); addiu $t1, 4; addiu $t3, 4; bne $t1, $t2, 1b\n"
        "write SP_STATUS, SP_CLEAR_HALT; run_list list, square\n"
        "li $t2, 2600000; 2: mfc0 $t1, $9; sltu $t1, $t1, $t2; bnez $t1, 2b\n"
        "write DMEM, 1; run_list square, list_end; b idle\n"
        ".data; .set noreorder; code: .word 0x4A00006B, 0x4A0100D1, 0x4A030887\n"
        "1: lw $2, 0($0); %s; beqz $2, 1b; nop\n"
        ".word 0x4A00010A; 2: b 2b; nop; .balign 8\n"
        "list: .quad 0x3F10000700100040, 0x2D00000000020020, 0x2F00003000000000\n"
        ".quad 0x3CFFFFFFFFFDF6FB, 0x3A000000141414FF, 0x2900000000000000\n"
        "square: .quad 0x3602002000000000, 0x2900000000000000; list_end:\n",
        in_loop);
    return save_n64_rom("late.z64", body);
}

static void check_same_difference(const char *input, const char *copy, const char *level_name) {
    test_context("%s at level %s", copy, level_name);
    const outcome *o = GOLDPIN("cosim", input, "--core", copy, "--level", level_name, "--frames",
                               "5", "--json", "--out", "late");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    json_t *whole = json_incref(json_at(o->json, "first"));
    o = GOLDPIN("cosim", input, "--core", copy, "--level", level_name, "--frames", "5", "--json",
                "--out", "late", "--from-frame", "2");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK(json_equal(json_at(o->json, "first"), whole));
    CHECK_EQ(json_number_at(o, "began.frame"), 2);
    CHECK_HAS(json_text_at(o, "replay"), "--from-frame");
    CHECK_HAS(json_text_at(o, "waves"), ".gtkw");
    json_decref(whole);
}

TEST(N64FromFrame, ALateFaultIsFoundOnTheSameCycle) {
    const char *rom = late_rom("nop");
    check_same_difference(rom, FAULT("rsp-round-clamp", "rsp"), "bus");
    check_same_difference(rom, FAULT("rdp-magic-square", "rdp"), "bus");
    check_same_difference(rom, FAULT("rdp-magic-square", "rdp"), "instr");
    GOLDPIN("run", rom, "--frames", "5", "--record", "late.rdp");
    check_same_difference("late.rdp", FAULT("rdp-magic-square", "rdp"), "bus");
    const outcome *o = GOLDPIN("cosim", rom, "--core", FAULT("rsp-round-clamp", "rsp"), "--level",
                               "instr", "--from-frame", "2", "--out", "late");
    CHECK_HAS(o->out, "(frame 3)");
    CHECK_HAS(o->out, "$v4 lane 0");
}

TEST(N64FromFrame, AFaultInTheFirstCyclesHasItsWaves) {
    const char *rom = late_rom(".word 0x4A000150, 0x4A052990");
    const outcome *o = GOLDPIN("cosim", rom, "--core", FAULT("rsp-long-stall", "rsp"),
                               "--from-frame", "2", "--json", "--out", "early");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    int64_t began = json_number_at(o, "began.cycle");
    CHECK(began > 2000000 && json_number_at(o, "first.cycle") - began < 20);
    g_autofree char *first_time = g_strdup_printf("\n#%" PRId64 " ", began * 16000);
    const char *waves = wave_text(scratch("early/diverge.fst"));
    CHECK_HAS(waves, "u_cop0.halted_o");
    CHECK_HAS(waves, first_time);
}

TEST(N64FromFrame, TheEndIsThatOfAWholeRun) {
    static const char *const sockets[] = {"rcp", "rsp", "rdp"};
    const char *rom = late_rom("nop");
    GOLDPIN("run", rom, "--frames", "4", "--dump", "rdram:0x100000:256=late-run.bin");
    for (size_t i = 0; i < G_N_ELEMENTS(sockets); i++) {
        test_context("%s", sockets[i]);
        const outcome *o =
            GOLDPIN("cosim", rom, "--socket", sockets[i], "--from-frame", "2", "--frames", "4",
                    "--random-start", "7", "--dump", "rdram:0x100000:256=late-core.bin");
        CHECK_EQ(o->code, EXIT_AGREED);
        CHECK_HAS(o->out, "(from frame 2 to 4)");
        CHECK(same_content(scratch("late-core.bin"), scratch("late-run.bin")));
    }
}

TEST(N64FromFrame, RefusesWhatItCannotCompare) {
    const char *rom = late_rom("nop");
    check_refused(
        GOLDPIN("cosim", rom, "--from-frame", "2", "--core", project("tb/cores/own-rdp/core.yaml")),
        "--save");
    check_refused(GOLDPIN("cosim", rom, "--from-frame", "2", "--cycles", "9000"),
                  "before lockstep could begin");
    check_refused(GOLDPIN("cosim", rom, "--socket", "rdp", "--from-frame", "4", "--frames", "5"),
                  "no work since lockstep began");
    GOLDPIN("run", rom, "--frames", "6", "--record", "ended.rdp");
    check_refused(GOLDPIN("cosim", "ended.rdp", "--from-frame", "4"),
                  "no command since lockstep began");
    check_refused(GOLDPIN("cosim", "ended.rdp", "--from-frame", "7"), "ends in frame 6");
    /* Each request for 4 KiB waits behind the last. */
    rom = late_rom("lui $3, 0x20; mtc0 $3, $1; ori $3, $0, 0xFFF; mtc0 $3, $3");
    check_refused(GOLDPIN("cosim", rom, "--from-frame", "1", "--cycles", "1100000"),
                  "no quiet point at which the RTL can be loaded: the RSP's DMA is busy");
}
