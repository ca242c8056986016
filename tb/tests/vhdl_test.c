#include "cores/verilated.h"
#include "cores/vhdl/init_file.h"
#include "support/support.h"

#include <glib/gstdio.h>

#define EXAMPLE "tb/cores/vhdl-active-low/"
#define ZOO "tb/cores/vhdl-zoo/"
#define IEEE "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;\n"

static core *start_core(const char *manifest_path, const port_spec *ports) {
    g_autoptr(GError) error = NULL;
    g_autoptr(manifest) m = manifest_load(project(manifest_path), &error);
    const core_abi *abi = m ? verilated_load(m, &error) : NULL;
    core *c = abi ? core_new(abi, ports, &error) : NULL;
    test_check(c, __FILE__, __LINE__, error ? error->message : "");
    return c;
}

static void tick(core *c) {
    core_clock(c, false);
    core_clock(c, true);
    core_clock(c, false);
}

/* Puts a script ahead of the real program until the result is freed. */
typedef char impostor;

static impostor *impersonate(const char *program, const char *script) {
    g_autofree char *name = g_strconcat("impostors/", program, "/", program, NULL);
    g_autofree char *text = g_strconcat("#!/bin/sh\nPATH=${PATH#*:}\n", script, NULL);
    g_chmod(save_text(name, text), 0755);
    g_autofree char *folder = g_path_get_dirname(scratch(name));
    char *before = g_strdup(g_getenv("PATH"));
    g_autofree char *path = g_strconcat(folder, ":", before, NULL);
    g_setenv("PATH", path, true);
    return before;
}

static void unmask(impostor *before) {
    g_setenv("PATH", before, true);
    g_free(before);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(impostor, unmask)

TEST(Vhdl, TheExampleAgreesOnEveryBusCycle) {
    const outcome *o = GOLDPIN("cosim", DEMO_ROM, "--core", project(EXAMPLE "core.yaml"),
                               "--frames", "8", "--json");
    CHECK_EQ(o->code, 0);
    CHECK(json_number_at(o, "compared") > 238000);
}

TEST(Vhdl, ATopHasTheSocketsPortsInAnyCase) {
    save_text("my core/top.vhd",
              "-- Caf\xe9 \x85\x92\n" IEEE
              "entity Top is generic (Inverted : boolean := true; Page : integer := 1); port (\n"
              "  CLK, Rst, NMI, IRQ, RDY : in std_logic; Run : in std_logic := '1';\n"
              "  DIN : in unsigned(7 downto 0); CYC, WE : out std_logic;\n"
              "  ADDR : out unsigned(15 downto 0); DOUT : out unsigned(7 downto 0)); end;\n"
              "architecture rtl of top is\n"
              "  signal we_n, reset_n, protected, context : std_logic;\n"
              "  signal a : unsigned(15 downto 0);\n"
              "begin\n"
              "  reset_n <= not rst; protected <= not nmi; context <= not irq;\n"
              "  cyc <= '1'; we <= we_n when inverted else not we_n; addr <= a + 256 * page;\n"
              "  u : work.cpu port map (clk, run, reset_n, protected, context, rdy, din, a,\n"
              "                                dout, we_n);\n"
              "end;\n");
    g_autofree char *text =
        g_strdup_printf("socket: cpu6502\ntop: top\nparameters: {INVERTED: false, page: 0}\n"
                        "sources: [top.vhd, \"%s\", \"%s\"]\n",
                        project(EXAMPLE "cpu.vhd"), project(EXAMPLE "cpu_tables.vhd"));
    const outcome *o =
        GOLDPIN("cosim", DEMO_ROM, "--core", save_text("my core/core.yaml", text), "--frames", "4");
    CHECK_EQ(o->code, 0);
    CHECK_HAS(o->err, "agrees with GHDL's simulation for 3000 clocks, on the 99%");
}

/* The state of tb/cores/vhdl-zoo. */
typedef struct {
    uint8_t ram[8], through[8], file[4], vendor[4];
    uint8_t old_data, loaded, from_vendor;
} zoo;

static void zoo_tick(zoo *z, bool reset, uint8_t a, uint8_t b) {
    z->old_data = z->ram[b % 8];
    z->from_vendor = z->vendor[a % 4];
    z->ram[a % 8] = z->through[a % 8] = z->file[a % 4] = z->vendor[a % 4] = b;
    z->loaded = reset ? a : z->loaded + 1;
    if (reset)
        memset(z->file, 0x33, sizeof z->file);
}

static int32_t zoo_result(const zoo *z, uint32_t pick, uint8_t ua, uint8_t ub) {
    int32_t a = ua - (ua & 0x80) * 2, b = ub - (ub & 0x80) * 2, d = b ? b : 1, j = ub % 8;
    const int32_t results[] = {a / d,
                               (a % d + d) % d,
                               a % d,
                               ua / (uint8_t)d,
                               a >> j,
                               ub < 8 ? ua << ub : 0,
                               ua << j | ua >> (8 - j),
                               ua >> j | ua << (8 - j),
                               a * b >> 8,
                               ABS(a),
                               a < b,
                               (ua & 7) - (ua & 8),
                               ua & 1 ? (uint8_t)(0x8421124800000000 >> 8 * j) : 0,
                               ua & 1 ? 0x5A ^ 0xC3 : 0,
                               j < 2 ? 0x11 << j : 0,
                               z->old_data,
                               z->through[j],
                               z->file[j % 4],
                               z->loaded,
                               a,
                               (ua & 0x80) | (ua & 7) << 4 | (ub & 0x80) >> 4 | (ub & 7),
                               a / 4,
                               ua & 7,
                               0xA5,
                               (a + 6) & 15,
                               ub & 1 ? ~((a + 3) & 0x3F) : 0,
                               ~(a + 6),
                               a + 2,
                               z->from_vendor};
    return pick < G_N_ELEMENTS(results) ? results[pick] & 0xFF : -1;
}

TEST(Vhdl, OperatorsMemoriesAndTheBorderWithVerilog) {
    enum { PICK = 2, A, B, Q };
    static const port_spec ports[] = {{"clk", 1, true, false},
                                      {"rst", 1, true, false},
                                      {"pick", 8, true, false},
                                      {"a", 8, true, false},
                                      {"b", 8, true, false},
                                      {"q", 8, false, false},
                                      {0}};
    g_autoptr(core) c = start_core(ZOO "zoo.yaml", ports);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    zoo z = {.ram = {1, 2, 3, 0x7F, 0x7F, 0x7F, 0x7F, 0x7F}};
    for (uint32_t clock = 0; c && clock < 20000; clock++) {
        uint8_t a = g_rand_int(random), b = g_rand_int(random) >> (clock % 2 ? 29 : 0);
        core_set(c, PIN_RST, clock % 50 == 0);
        core_set(c, A, a);
        core_set(c, B, b);
        tick(c);
        zoo_tick(&z, clock % 50 == 0, a, b);
        core_set(c, PIN_RST, 0);
        for (uint32_t pick = 0; zoo_result(&z, pick, a, b) >= 0; pick++) {
            core_set(c, PICK, pick);
            core_clock(c, false);
            test_context("clock %" PRIu32 ", pick %" PRIu32 " of %d and %d", clock, pick, a, b);
            if (!CHECK_EQ(core_get(c, Q), zoo_result(&z, pick, a, b)))
                return;
        }
    }
}

/* In the order of the ports of rams.sv. */
enum {
    WRITE_A = 2,
    WRITE_B,
    ENABLE,
    BYTES,
    ADDRESS_A,
    ADDRESS_B,
    DATA,
    WIDE,
    SIMPLE,
    DISTRIBUTED,
    FROM_HEX,
    TAPS,
    NARROW,
    SHIFTED,
    FROM_MIF,
    RAM_PINS
};

typedef struct {
    uint32_t pins[RAM_PINS];
    uint8_t mixed[16], distributed[32], chain[6];
    uint16_t simple[16], simple_read;
} rams;

static void rams_tick(rams *r) {
    static const uint16_t mif[16] = {1, 2, 100, 0xFFE, 100, 0xFFE, [15] = 0xFFF};
    static const uint16_t hex[16] = {[1] = 0x1234, [14] = 0xBEEF};
    uint32_t *p = r->pins;
    size_t a = p[ADDRESS_A], b = p[ADDRESS_B];
    p[NARROW] = r->mixed[b];
    p[SIMPLE] = p[PIN_RST] ? 0 : r->simple_read;
    r->simple_read = p[ENABLE] ? r->simple[b] : r->simple_read;
    r->simple[a] = p[WRITE_A] ? p[DATA] : r->simple[a];
    for (uint32_t byte = 0; byte < 2; byte++) {
        if (p[WRITE_A] && p[BYTES] >> byte & 1) {
            r->distributed[2 * a + byte] = p[DATA] >> 8 * byte;
            if (p[ENABLE])
                r->mixed[a % 8 * 2 + byte] = p[DATA] >> 8 * byte;
        }
    }
    p[WIDE] = p[ENABLE] ? r->mixed[a % 8 * 2] + 256U * r->mixed[a % 8 * 2 + 1] : p[WIDE];
    r->mixed[b] = p[WRITE_B] ? p[DATA] : r->mixed[b];
    p[DISTRIBUTED] = r->distributed[2 * b] + 256U * r->distributed[2 * b + 1];
    p[FROM_MIF] = mif[a];
    p[FROM_HEX] = hex[a];
    if (p[ENABLE]) {
        memmove(r->chain + 1, r->chain, sizeof r->chain - 1);
        r->chain[0] = p[DATA];
    }
    if (p[PIN_RST] && p[WRITE_A] && p[WRITE_B])
        memset(r->chain, 0, sizeof r->chain);
    p[SHIFTED] = r->chain[5];
    p[TAPS] = r->chain[2] + 256U * r->chain[5];
}

TEST(Vhdl, VendorRamsServeVerilogWithoutGhdl) {
    static const port_spec ports[] = {
        {"clk", 1, true, false},        {"rst", 1, true, false},
        {"write_a", 1, true, false},    {"write_b", 1, true, false},
        {"enable", 1, true, false},     {"bytes", 2, true, false},
        {"address_a", 4, true, false},  {"address_b", 4, true, false},
        {"data", 16, true, false},      {"wide", 16, false, false},
        {"simple", 16, false, false},   {"distributed", 16, false, false},
        {"from_hex", 16, false, false}, {"taps", 16, false, false},
        {"narrow", 8, false, false},    {"shifted", 8, false, false},
        {"from_mif", 12, false, false}, {0}};
    g_autoptr(impostor) no_ghdl = impersonate("ghdl", "exit 127");
    g_autoptr(core) c = start_core(ZOO "rams.yaml", ports);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    rams r = {0};
    for (uint32_t clock = 0; c && clock < 5000; clock++) {
        for (uint32_t i = PIN_RST; i <= DATA; i++)
            r.pins[i] = g_rand_int(random) >> (32 - ports[i].bits);
        /* Two writes to one word have no defined result. */
        r.pins[WRITE_B] &= !r.pins[WRITE_A] || r.pins[ADDRESS_B] / 2 != r.pins[ADDRESS_A] % 8;
        for (uint32_t i = PIN_RST; i <= DATA; i++)
            core_set(c, i, r.pins[i]);
        tick(c);
        rams_tick(&r);
        for (uint32_t i = WIDE; i < RAM_PINS; i++) {
            test_context("clock %" PRIu32 ", %s", clock, ports[i].name);
            if (!CHECK_EQ(core_get(c, i), r.pins[i]))
                return;
        }
    }
}

/* `init` translates and checks a core, but does not compile it. */
static const outcome *translate(const char *declarations, const char *statements) {
    g_autofree char *text = g_strdup_printf(
        IEEE
        "entity unit is port (clk, rst : in std_logic; a : in unsigned(7 downto 0);\n"
        "  q : out unsigned(7 downto 0)); end;\n"
        "architecture rtl of unit is signal s, t : unsigned(7 downto 0); %s\nbegin\n%s\nend;\n",
        declarations, statements);
    return GOLDPIN("init", save_text("unit.vhd", text), "--top", "unit");
}

static void check_not_built(const outcome *o, const char *cause) {
    test_context("%s", cause);
    CHECK_EQ(o->code, EXIT_NOT_BUILT);
    CHECK_HAS(o->err, cause);
}

#define SUM "process (clk) begin if rising_edge(clk) then s <= a; q <= s + a; end if; end process;"

TEST(Vhdl, TheCrossCheckCatchesAWrongTranslation) {
    CHECK_HAS(translate("", SUM)->err, "agrees with GHDL's simulation for 3000 clocks");
    /* GHDL 2.0 loses this constant, and no literal shows where. */
    check_not_built(
        translate("signal w : unsigned(63 downto 0);",
                  "w <= shift_left(to_unsigned(1, 64), 40) when a = 0 else (others => '1');"
                  "q <= w(47 downto 40);"),
        "q is 00000001 in the VHDL but 00000000 in the translation");
    g_autoptr(impostor) faulty = impersonate(
        "ghdl",
        "[ \"$1\" = --synth ] || exec ghdl \"$@\"\nghdl \"$@\" | sed 's/: [$]add$/: $xor/'");
    check_not_built(translate("", SUM), "translation of unit to Verilog is at fault, not the core");
}

TEST(Vhdl, TheCrossCheckAcceptsWhatOnlyASimulatorGetsWrong) {
    static const char *const designs[] = {
        /* A test on 'U' takes the else. */
        "process (clk) begin if rising_edge(clk) then if rst = '0' then s <= a; end if;"
        "if s(0) = '0' then q <= a; else q <= not a; end if; end if; end process;",
        /* An undefined bit makes a whole integer zero. */
        "s(1) <= '1'; s(0) <= a(0) when rising_edge(clk) and rst = '0';"
        "q <= to_unsigned(to_integer(s(1 downto 0)), 8);",
        "process (clk) begin q <= a; end process;",
        /* The copy of the clock comes a delta after the data has changed. */
        "t(0) <= clk; q <= s when rising_edge(t(0));"
        "process (clk) begin if rising_edge(clk) then s <= a; end if; end process;",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        test_context("%s", designs[i]);
        CHECK_HAS(translate("", designs[i])->err, "goldpin: the translation of unit agrees");
    }
}

TEST(Vhdl, FaultsOfSynthesisAreRepaired) {
    static const char *const designs[][2] = {
        {"signal r : unsigned(0 to 7) := x\"5A\";", "process (clk) begin if rising_edge(clk) then "
                                                    "r(to_integer(a(2 downto 0))) <= a(7); end if;"
                                                    "end process; q <= r;"},
        {"signal r : unsigned(7 downto 0) := x\"5A\";", "r(0) <= a(0); q <= r;"},
        {"signal w : unsigned(63 downto 0);",
         "w <= (63 => '1', others => '0') when a(0) = '1' else x\"0F000000\" & x\"00000000\";"
         "q <= w(63 downto 56);"},
        {"signal r : unsigned(7 downto 0) := x\"5A\";",
         "process begin wait until clk = '1'; r <= a; end process; q <= r;"},
        {"", "process (a) begin q <= x\"1E\"; if a(7) = '1' then q(3 downto 0) <= a(3 downto 0); "
             "end if; end process;"},
        {"", "process (a) variable v : unsigned(7 downto 0); begin v := x\"1E\";"
             "if a(7) = '1' then v(0) := a(0); end if; q <= v; end process;"},
        {"type grid is array (0 to 3, 0 to 2) of unsigned(7 downto 0);"
         "signal g : grid := (others => (others => x\"03\"));",
         "process (clk) begin if rising_edge(clk) then"
         "  g(to_integer(a(1 downto 0)), to_integer(a(2 downto 2))) <= a; end if; end process;"
         "q <= g(to_integer(a(4 downto 3)), to_integer(a(5 downto 5)));"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        test_context("%s", designs[i][1]);
        CHECK_HAS(translate(designs[i][0], designs[i][1])->err, "3000 clocks, on the 100%");
    }
    CHECK_HAS(GOLDPIN("init", project(ZOO "operators.vhd"), "--top", "operators")->err,
              "3000 clocks, on the 99%");
}

static const outcome *translate_port_map(const char *associations) {
    g_autofree char *text = g_strdup_printf(
        IEEE "entity inner is port (x : unsigned(7 downto 0); n : natural;\n"
             "  y : out unsigned(7 downto 0)); end;\n"
             "architecture rtl of inner is begin y <= x + n; end;\n" IEEE
             "entity outer is port (a : unsigned(7 downto 0); q : out unsigned(7 downto 0)); end;\n"
             "architecture rtl of outer is\n"
             "  function swap(u : unsigned(7 downto 0)) return unsigned is\n"
             "  begin return u(3 downto 0) & u(7 downto 4); end;\n"
             "begin u : entity work.inner port map (%s); end;\n",
        associations);
    return GOLDPIN("init", save_text("outer.vhd", text), "--top", "outer");
}

TEST(Vhdl, AFunctionInAPortMapIsNotDropped) {
    CHECK_HAS(
        translate_port_map("swap (a), y => q(7 downto 0), n => to_integer(a(2 downto 0))")->err,
        "on the 100%");
    check_not_built(translate_port_map("x => a, n => 1,\nswap(y) => q"),
                    "outer.vhd:11: GHDL drops the function in swap(y)");
}

TEST(Vhdl, TheCrossCheckOwnsUpToWhatItCouldNotCompare) {
    CHECK_HAS(translate("", "s <= s + a when rising_edge(clk); q <= s;")->err,
              "warning: the translation of unit is unchecked; no output bit was ever defined");
    CHECK_HAS(translate("signal n : natural range 0 to 250;",
                        "n <= to_integer(a); q <= to_unsigned(n, 8);")
                  ->err,
              "the cross-check stopped: ");
    g_autoptr(impostor) broken = impersonate("iverilog", "echo out of order >&2; exit 1");
    CHECK_HAS(translate("", SUM)->err, "unchecked; the cross-check stopped: iverilog failed");
}

TEST(Vhdl, WhatCannotBeTranslatedIsRefused) {
    check_not_built(translate("", "q <= nothing;"), "unit.vhd:6:6: no declaration for \"nothing\"");
    check_not_built(translate("", "s <= a when rst = '1'; q <= s;"), "s is a latch");
    check_not_built(translate("", "q <= a when rst = '1' else (others => 'Z');"), "'Z', inout");
    check_not_built(translate("", "process (clk) begin if rising_edge(clk) then q <= a;"
                                  "elsif falling_edge(clk) then q <= not a; end if; end process;"),
                    "two clock edges");
    check_not_built(translate("component gone port (q : out unsigned(7 downto 0)); end component;",
                              "u : gone port map (q);"),
                    "no source has an entity or a module named gone");
    g_autoptr(impostor) no_ghdl = impersonate("ghdl", "exit 127");
    check_not_built(GOLDPIN("cosim", DEMO_ROM, "--core", project(EXAMPLE "core.yaml")),
                    "needs GHDL");
}

TEST(Vhdl, LibrariesShareTheSourcesAndAUsersOwnRamWins) {
    const char *path = save_text(
        "own.vhd",
        IEEE "entity altsyncram is port (a : in std_logic; q : out std_logic); end;\n"
             "architecture rtl of altsyncram is begin q <= not a; end;\n" IEEE "library one, two;\n"
             "entity own is port (a : in std_logic; q : out unsigned(2 downto 0)); end;\n"
             "architecture rtl of own is\n"
             "  component altsyncram port (a : in std_logic; q : out std_logic); end component;\n"
             "begin\n"
             "  u : altsyncram port map (a, q(0));\n"
             "  v : entity one.altsyncram port map (a, q(1));\n"
             "  w : entity two.altsyncram port map (a, q(2));\n"
             "end;\n");
    CHECK_HAS(GOLDPIN("init", path, "--top", "own")->err, "3000 clocks, on the 100%");
}

static const outcome *with_ram(const char *instance, const char *more) {
    g_autofree char *text =
        g_strdup_printf("module top(input clk); %s u(); endmodule\n%s\n", instance, more);
    return GOLDPIN("init", save_text("ram.sv", text), "--top", "top");
}

TEST(Vhdl, VendorRamsRefuseWhatTheyDoNotModel) {
    const char *quad = "altsyncram #(.operation_mode(\"QUAD_PORT\"))";
    check_not_built(with_ram(quad, ""),
                    "altsyncram: this operation_mode is not supported, in top.u");
    CHECK(with_ram(quad, "module altsyncram #(parameter operation_mode = 0); endmodule")->code !=
          EXIT_NOT_BUILT);
    check_not_built(with_ram("altdpram #(.indata_reg(\"UNREGISTERED\"))", ""), "an indata_reg");
    check_not_built(with_ram("altsyncram #(.init_file(\"gone.mif\"))", ""), "cannot find gone.mif");
}

TEST(Vhdl, ABadInitFileIsNamed) {
    static const char *const cases[][3] = {
        {"a.mif", "WIDTH=4; CONTENT BEGIN END;", "WIDTH"},
        {"a.mif", "WIDTH=8; CONTENT BEGIN 4 : 0; END;", "more words"},
        {"a.mif", "WIDTH=8; CONTENT BEGIN 0 : 100; END;", "wider"},
        {"a.mif", "WIDTH=8; DATA_RADIX=BIN; CONTENT BEGIN 0 : 2; END;", "digit"},
        {"a.mif", "WIDTH=8; CONTENT BEGIN 0 : 1; 1 = 2; END;", "through to END"},
        {"a.hex", ":0100000001FF\n:00000001FF\n", "checksum"},
        {"a.hex", ":0100000001FE\n", "end record"},
        {"a.bin", "", "neither"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *bits = init_file_read(save_text(cases[i][0], cases[i][1]), 8, 4, &error);
        CHECK_HAS(bits ? bits : error->message, cases[i][2]);
    }
}
