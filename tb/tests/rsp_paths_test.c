/* The RSP's blocks against its plain tick, on programs that loop, call, poll, race their own DMA
 * and overwrite themselves, while a host interferes. */
#include "support/support.h"
#include "verify/rsp_programs.h"

/* Small, so that transfers run off its end. */
enum { MEMORY = 0x3000, CODE_IN_MEMORY = 0x2000 };
/* Random instructions use the registers up to this one, which is for addresses and commands. */
enum { SCRATCH = 6, LINK = 31 };

typedef struct {
    gp_rsp rsp;
    uint8_t bytes[MEMORY], hidden[MEMORY / 2];
} machine;

static machine plain, mixed;

static gp_rdram rdram_of(machine *m) {
    return (gp_rdram){.bytes = m->bytes, .size = MEMORY, .hidden = m->hidden};
}

/* How many of a thousand picks are of each sort. The rest are plain instructions. */
typedef struct {
    uint32_t words;
    uint32_t branches, calls, transfers, polls, controls, overlays;
    uint32_t meddling; /* by the host, between runs */
} recipe;

typedef struct {
    GRand *dice;
    recipe how;
    uint32_t first, count, code[GP_RSP_WORDS + 16];
} writer;

static uint32_t roll(writer *w, uint32_t sides) {
    return g_rand_int(w->dice) % sides;
}

static void put(writer *w, gp_rsp_op op, uint32_t rs, uint32_t rt, uint32_t low) {
    w->code[w->count++] = gp_rsp_encode(op, rs, rt, low);
}

static void put_write(writer *w, uint32_t number, uint32_t value) {
    put(w, GP_RSP_LUI, 0, SCRATCH, value >> 16);
    put(w, GP_RSP_ORI, SCRATCH, SCRATCH, value);
    put(w, GP_RSP_MTC0, 0, SCRATCH, number << 11);
}

/* Few registers, so that there are many stalls. */
static void put_plain(writer *w) {
    gp_rsp_op op;
    do
        op = roll(w, GP_RSP_OPS);
    while (!gp_rsp_operations[op].name || gp_rsp_is_branch(op) || gp_rsp_is_control(op));
    uint32_t low = roll(w, 1 << 16), rs = roll(w, SCRATCH + 1);
    gp_rsp_form form = gp_rsp_operations[op].form;
    if (gp_rsp_is_vector(op))
        put(w, op, roll(w, 16), roll(w, 8), low & 0x39C0);
    else if (form == GP_FORM_VECTOR_LOAD || form == GP_FORM_VECTOR_STORE)
        put(w, op, rs, roll(w, 8), low & (roll(w, 2) ? 0x7FF : 0x7F));
    else if (op >= GP_RSP_MFC2)
        put(w, op, 0, rs, low & 0x3F80);
    else
        put(w, op, rs, roll(w, SCRATCH + 1), op >= GP_RSP_SLL ? low & 0x3FC0 : low);
}

static uint32_t somewhere(writer *w) {
    return (w->first + roll(w, w->how.words)) % GP_RSP_WORDS;
}

static void put_branch(writer *w) {
    static const gp_rsp_op ops[] = {GP_RSP_BEQ,  GP_RSP_BNE,  GP_RSP_BLEZ,   GP_RSP_BGTZ,
                                    GP_RSP_BLTZ, GP_RSP_BGEZ, GP_RSP_BLTZAL, GP_RSP_BGEZAL};
    uint32_t which = roll(w, G_N_ELEMENTS(ops));
    uint32_t offset = roll(w, 4) ? roll(w, 12) - 3 : somewhere(w) - w->first - w->count - 1;
    put(w, ops[which], roll(w, SCRATCH), which < 2 ? roll(w, SCRATCH) : 0, offset);
}

static void put_call(writer *w) {
    switch (roll(w, 5)) {
    case 0: put(w, GP_RSP_J, 0, 0, somewhere(w)); break;
    case 1: put(w, GP_RSP_JAL, 0, 0, somewhere(w)); break;
    case 2: put(w, GP_RSP_JR, LINK, 0, 0); break;
    case 3: /* a call that returns elsewhere */
        put(w, GP_RSP_JAL, 0, 0, w->first + w->count + 2);
        put_plain(w);
        put(w, GP_RSP_ADDI, LINK, LINK, 12 + 4 * roll(w, 4));
        put(w, GP_RSP_JR, LINK, 0, 0);
        break;
    default:
        put(w, GP_RSP_ANDI, roll(w, SCRATCH), SCRATCH, 31);
        put(w, GP_RSP_ADDI, SCRATCH, SCRATCH, 4 * somewhere(w));
        put(w, GP_RSP_JALR, SCRATCH, 0, roll(w, 2) * LINK << 11);
    }
}

static uint32_t some_length(writer *w) {
    uint32_t rows = roll(w, 4) ? 0 : roll(w, 64) << 20 | roll(w, 4) << 12;
    return rows | roll(w, 8 << roll(w, 10));
}

/* To or from DMEM, or from IMEM. */
static void put_transfer(writer *w) {
    bool writes = roll(w, 2);
    if (writes || w->how.overlays == 0 || roll(w, 4))
        put_write(w, GP_SP_MEM_ADDR, roll(w, writes && !roll(w, 4) ? 0x2000 : 0x1000));
    if (roll(w, 4))
        put_write(w, GP_SP_DRAM_ADDR, roll(w, 16) ? roll(w, MEMORY + 64) : 0xFFFFC0);
    put_write(w, writes ? GP_SP_WRITE_LENGTH : GP_SP_READ_LENGTH, some_length(w));
}

static void put_overlay(writer *w) {
    put_write(w, GP_SP_MEM_ADDR, GP_RSP_IMEM + 4 * somewhere(w));
    put_write(w, GP_SP_DRAM_ADDR, CODE_IN_MEMORY + 4 * roll(w, w->how.words));
    put_write(w, GP_SP_READ_LENGTH, roll(w, 8 << roll(w, 5)));
}

/* Waits on a register of COP0 or a word of DMEM, now and then with work in the loop. */
static void put_poll(writer *w) {
    uint32_t top = w->count;
    if (roll(w, 4))
        put(w, GP_RSP_MFC0, 0, SCRATCH, roll(w, 8) << 11);
    else
        put(w, GP_RSP_LBU, 0, SCRATCH, roll(w, GP_RSP_MEMORY_SIZE));
    put(w, GP_RSP_ANDI, SCRATCH, SCRATCH, roll(w, 2) ? 1 | GP_SP_BUSY : 1 << roll(w, 9));
    if (!roll(w, 4))
        put_plain(w);
    put(w, GP_RSP_BNE, SCRATCH, 0, top - w->count - 1);
    put(w, GP_RSP_ADDI, roll(w, 3), roll(w, 2), 1);
}

static void put_control(writer *w) {
    switch (roll(w, 8)) {
    case 0: put(w, GP_RSP_BREAK, 0, 0, 0); break;
    case 1: put_write(w, GP_SP_STATUS, 1U << roll(w, 25)); break;
    case 2: put(w, GP_RSP_MTC0, 0, roll(w, SCRATCH), (GP_SP_STATUS + roll(w, 12)) << 11); break;
    default: put(w, GP_RSP_MFC0, 0, roll(w, SCRATCH), roll(w, 32) << 11);
    }
}

static void put_any(writer *w) {
    const recipe *how = &w->how;
    const struct {
        uint32_t share;
        void (*put)(writer *w);
    } sorts[] = {{how->branches, put_branch},
                 {how->calls, put_call},
                 {how->transfers, put_transfer},
                 {how->polls, put_poll},
                 {how->controls, put_control},
                 {how->overlays, put_overlay},
                 {1000, put_plain}};
    uint32_t pick = roll(w, 1000), sort = 0;
    while (pick >= sorts[sort].share)
        pick -= sorts[sort++].share;
    sorts[sort].put(w);
}

/* One endless loop. */
static void write_code(writer *w) {
    for (w->count = 0; w->count < w->how.words;)
        put_any(w);
    w->count = w->how.words - 2;
    put(w, GP_RSP_J, 0, 0, w->first);
}

static void write_both(uint32_t addr, uint32_t value) {
    gp_rsp_write(&plain.rsp, addr, value);
    gp_rsp_write(&mixed.rsp, addr, value);
}

/* Half of the programs lie across the end of IMEM. */
static void set_up(writer *w) {
    w->first = roll(w, 2) ? 0 : GP_RSP_WORDS - 1 - roll(w, w->how.words);
    memset(&plain, 0, sizeof plain);
    gp_rsp_power(&plain.rsp);
    for (uint32_t i = 0; i < MEMORY; i++)
        plain.bytes[i] = plain.rsp.dmem[roll(w, GP_RSP_MEMORY_SIZE)] = (uint8_t)roll(w, 256);
    write_code(w);
    for (size_t i = 0; i < w->how.words; i++)
        memcpy(&plain.bytes[CODE_IN_MEMORY + 4 * i], &(uint32_t){g_htonl(w->code[i])}, 4);
    memcpy(&mixed, &plain, sizeof plain);
    write_code(w);
    for (uint32_t i = 0; i < w->how.words; i++)
        write_both(GP_RSP_IMEM + 4 * ((w->first + i) % GP_RSP_WORDS), w->code[i]);
    write_both(GP_RSP_PC, 4 * w->first);
}

static void meddle(writer *w) {
    w->count = 0;
    switch (roll(w, 8)) {
    case 0: write_both(GP_RSP_PC, 4 * somewhere(w)); break;
    case 1: write_both(GP_RSP_REGISTER(GP_SP_STATUS), 1U << roll(w, 25)); break;
    case 2: write_both(GP_RSP_REGISTER(GP_SP_WRITE_LENGTH), some_length(w)); break;
    case 3: write_both(GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_SSTEP << 1); break;
    default:
        put_any(w);
        write_both(GP_RSP_IMEM + (plain.rsp.pc + 4 * roll(w, 16) - 32) % GP_RSP_MEMORY_SIZE,
                   w->code[w->count - 1]);
    }
}

/* Fresh values and a fresh place get a program out of a loop that it would never leave. */
static void keep_going(writer *w) {
    for (uint32_t i = 1; i < SCRATCH; i++)
        plain.rsp.r[i] = mixed.rsp.r[i] = g_rand_int(w->dice) >> roll(w, 32) ^ -roll(w, 2);
    if (!roll(w, 4))
        write_both(GP_RSP_PC, 4 * somewhere(w));
    if (plain.rsp.status & GP_SP_HALT)
        write_both(GP_RSP_REGISTER(GP_SP_STATUS),
                   GP_SP_CLEAR_HALT | roll(w, 2) * GP_SP_CLEAR_SSTEP);
}

static void run_mixed(writer *w, uint64_t end) {
    gp_rsp *rsp = &mixed.rsp;
    rsp->cache.avoids_simd = !roll(w, 4);
    uint32_t entry = roll(w, 8);
    if (entry > 1) {
        gp_rsp_run(rsp, rdram_of(&mixed), end);
        CHECK(rsp->cycle == end || gp_rsp_at_rest(rsp));
        return;
    }
    if (entry)
        gp_rsp_run_without_rdp(rsp, rdram_of(&mixed), end);
    else
        gp_rsp_run_alone(rsp, end);
    CHECK(rsp->cycle < end);
    while (plain.rsp.cycle < rsp->cycle) {
        gp_rsp_pins pins;
        CHECK(entry || !plain.rsp.dma.busy);
        gp_rsp_tick(&plain.rsp, rdram_of(&plain), &pins);
        CHECK(!pins.dp.reads && !pins.dp.writes);
        CHECK(entry || !gp_rsp_is_control(gp_rsp_op_of(pins.su.word)));
    }
}

static void run_both(uint64_t end) {
    write_both(GP_RSP_PC, 0);
    write_both(GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    gp_rsp_run(&mixed.rsp, rdram_of(&mixed), end);
    for (gp_rsp_pins pins; plain.rsp.cycle < end && !gp_rsp_at_rest(&plain.rsp);)
        gp_rsp_tick(&plain.rsp, rdram_of(&plain), &pins);
}

static bool have_same_state(void) {
    return memcmp((void *)&plain.rsp, (void *)&mixed.rsp, offsetof(gp_rsp, cache)) == 0 &&
           memcmp(plain.bytes, mixed.bytes, MEMORY) == 0 &&
           memcmp(plain.hidden, mixed.hidden, sizeof plain.hidden) == 0;
}

/* Returns how often the cache was seen to have been emptied. */
static uint32_t check_paths_agree(recipe how, uint32_t programs, uint32_t runs) {
    uint32_t emptied = 0;
    for (uint32_t seed = 0; seed < programs; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        writer w = {.dice = dice, .how = how};
        set_up(&w);
        for (uint32_t run = 0; run < runs; run++) {
            test_context("seed %" PRIu32 ", from cycle %" PRIu64, seed, plain.rsp.cycle);
            uint32_t blocks = mixed.rsp.cache.index.blocks;
            keep_going(&w);
            if (roll(&w, 1000) < how.meddling)
                meddle(&w);
            run_mixed(&w, mixed.rsp.cycle + 1 + roll(&w, 2 << roll(&w, 11)));
            for (gp_rsp_pins pins; plain.rsp.cycle < mixed.rsp.cycle;) {
                CHECK(!gp_rsp_at_rest(&plain.rsp));
                gp_rsp_tick(&plain.rsp, rdram_of(&plain), &pins);
            }
            if (!CHECK(have_same_state()))
                return emptied;
            emptied += mixed.rsp.cache.index.blocks < blocks;
        }
    }
    return emptied;
}

TEST(RspPaths, LoopsAndCalls) {
    check_paths_agree((recipe){.words = 24, .branches = 200, .calls = 50}, 100, 40);
    check_paths_agree((recipe){.words = 200, .branches = 30, .calls = 10}, 20, 100);
}

TEST(RspPaths, DmaInFlightAndPolls) {
    check_paths_agree((recipe){.words = 60, .branches = 30, .transfers = 60, .controls = 50}, 100,
                      40);
    check_paths_agree((recipe){.words = 40, .transfers = 200, .polls = 200, .controls = 50}, 200,
                      40);
}

TEST(RspPaths, AnAccessAtTheEdgeOfATransfer) {
    static const gp_rsp_op ops[] = {GP_RSP_LW, GP_RSP_SW, GP_RSP_LQV, GP_RSP_LRV, GP_RSP_SWV};
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    writer w = {.dice = dice, .how.words = 2};
    set_up(&w);
    for (uint32_t i = 0; i < 8; i++)
        write_both(GP_RSP_IMEM + 4 * i, i < 7 ? 0 : gp_rsp_encode(GP_RSP_BREAK, 0, 0, 0));
    for (uint32_t trial = 0; trial < 2000; trial++) {
        uint32_t start = 8 * roll(&w, GP_RSP_MEMORY_SIZE / 8);
        plain.rsp.r[1] = mixed.rsp.r[1] = start + roll(&w, 48) - 16;
        write_both(GP_RSP_IMEM + 24, gp_rsp_encode(ops[trial % G_N_ELEMENTS(ops)], 1, 2, 0));
        write_both(GP_RSP_REGISTER(GP_SP_MEM_ADDR), start);
        write_both(GP_RSP_REGISTER(GP_SP_DRAM_ADDR), roll(&w, MEMORY));
        write_both(GP_RSP_REGISTER(GP_SP_READ_LENGTH + roll(&w, 2)), roll(&w, 16));
        run_both(UINT64_MAX);
        test_context("trial %" PRIu32, trial);
        if (!CHECK(have_same_state()))
            return;
    }
}

TEST(RspPaths, CodeThatDmaOverwrites) {
    recipe how = {.words = 80, .branches = 50, .transfers = 30, .polls = 40, .overlays = 40};
    CHECK(check_paths_agree(how, 100, 40) > 0);
}

/* Loads one of two overlays, which changes every fourth round, and calls it with or without a wait.
 * So blocks have come to lead to the old one by the time that it goes. */
static void write_overlay_loop(writer *w, uint32_t overlay_words) {
    enum { ROUND = SCRATCH + 1, OVERLAY = 0x400 };
    w->count = 0;
    put(w, GP_RSP_ADDI, ROUND, ROUND, 32);
    put(w, GP_RSP_ANDI, ROUND, SCRATCH, 128);
    put(w, GP_RSP_ADDI, SCRATCH, SCRATCH, CODE_IN_MEMORY);
    put(w, GP_RSP_MTC0, 0, SCRATCH, GP_SP_DRAM_ADDR << 11);
    put_write(w, GP_SP_MEM_ADDR, GP_RSP_IMEM + OVERLAY);
    put_write(w, GP_SP_READ_LENGTH, 4 * overlay_words - 1);
    for (uint32_t left = roll(w, 30); left > 0; left--)
        put_plain(w);
    put(w, GP_RSP_MFC0, 0, SCRATCH, GP_SP_DMA_BUSY << 11);
    put(w, GP_RSP_BNE, SCRATCH, roll(w, 4) ? 0 : SCRATCH, -2);
    put_plain(w);
    put(w, GP_RSP_JAL, 0, 0, OVERLAY / 4);
    put_plain(w);
    put(w, GP_RSP_J, 0, 0, 0);
    for (uint32_t i = 0; i < w->count; i++)
        write_both(GP_RSP_IMEM + 4 * i, w->code[i]);
    write_both(GP_RSP_IMEM + OVERLAY + 4 * overlay_words, gp_rsp_encode(GP_RSP_JR, LINK, 0, 0));
}

TEST(RspPaths, OverlaysThatTakeTurns) {
    for (uint32_t seed = 0; seed < 100; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        writer w = {.dice = dice, .how.words = 66};
        set_up(&w);
        write_overlay_loop(&w, 2 + 2 * roll(&w, 16));
        run_both(3000);
        test_context("seed %" PRIu32, seed);
        CHECK(have_same_state());
    }
}

TEST(RspPaths, AHostThatRewritesMovesAndSteps) {
    recipe how = {.words = 30, .branches = 100, .calls = 30, .controls = 50, .meddling = 300};
    CHECK(check_paths_agree(how, 50, 100) > 0);
}

TEST(RspPaths, MoreThanTheCacheHolds) {
    CHECK(check_paths_agree((recipe){.words = 1024, .branches = 100, .calls = 30}, 1, 5000) > 0);
    CHECK(check_paths_agree((recipe){.words = 1024}, 1, 1000) > 0);
}

/* Each with every element, at every alignment, on either side of the end of DMEM. */
TEST(RspPaths, EachVectorLoadStoreAndMove) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    writer w = {.dice = dice, .how.words = 2};
    set_up(&w);
    for (uint32_t form = 16 * GP_RSP_LWC2; form < 16 * GP_RSP_OPS; form++) {
        gp_rsp_op op = form / 16;
        if (!gp_rsp_operations[op].name || (op > GP_RSP_STV && op < GP_RSP_MFC2))
            continue;
        uint32_t low = form % 16 << 7;
        write_both(GP_RSP_IMEM, op < GP_RSP_MFC2
                                    ? gp_rsp_encode(op, 1, 11, low)
                                    : gp_rsp_encode(op, 0, 2, (8 + form % 4) << 11 | low));
        write_both(GP_RSP_IMEM + 4, gp_rsp_encode(GP_RSP_BREAK, 0, 0, 0));
        for (uint32_t trial = 0; trial < 2 * 48; trial++) {
            for (uint32_t i = 0; i < 8 * GP_RSP_LANES; i++) {
                plain.rsp.vu.v[8 + i / 8].lane[i % 8] = (uint16_t)roll(&w, 1 << 16);
                plain.rsp.dmem[(i - 32) % GP_RSP_MEMORY_SIZE] = (uint8_t)roll(&w, 256);
            }
            gp_rsp_set_flags(&plain.rsp.vu, trial % 3, roll(&w, 1 << 16));
            plain.rsp.r[1] = trial / 2 - 32;
            plain.rsp.r[2] = g_rand_int(dice);
            memcpy(&mixed.rsp, &plain.rsp, offsetof(gp_rsp, imem));
            mixed.rsp.cache.avoids_simd = trial & 1;
            run_both(UINT64_MAX);
            test_context("%s, element %" PRIu32 ", trial %" PRIu32, gp_rsp_operations[op].name,
                         form % 16, trial);
            if (!CHECK(memcmp((void *)&plain.rsp, (void *)&mixed.rsp, offsetof(gp_rsp, imem)) == 0))
                return;
        }
    }
}
