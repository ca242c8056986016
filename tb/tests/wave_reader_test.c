/* The grammar of a VCD, and the dialects of the programs that write one. */
#include "support/support.h"
#include "support/wave_text.h"
#include "wave/reader.h"

#define DEFINED " $enddefinitions $end\n"
#define TWO_WIRES "$var wire 1 ! a $end $var wire 4 \" v $end" DEFINED

static const char *read_as(const char *vcd) {
    return wave_text(save_text("snippet.vcd", vcd));
}

TEST(WaveReader, CodesMayLookLikeAnythingElse) {
    CHECK_HAS(
        read_as("\xEF\xBB\xBF$var wire 2 $end a $end\t$var wire 1 #1 b $end\r\n"
                "$var wire 2 b c $end $var wire 1 #1 alias $end $var reg 1 longer~ d $end" DEFINED
                "#0 b10 $end 1#1\r\nB01\n\nb 0 longer~ #1 0#1\r\n"),
        "a/1:0 b/0:0 c/1:0 alias/0:0 d/0:0\n#0 10 1 01 1 0\n#1 10 0 01 0 0\nend 1");
}

TEST(WaveReader, ShortVectorsAreExtended) {
    CHECK_HAS(read_as(TWO_WIRES "#0 b1 \" #1 bX1 \" Z! #2 bz0 \" #3 bULHW \" -! #4 b01z \" h!\n"),
              "\n#0 x 0001\n#1 z xxx1\n#2 z zzz0\n#3 x x01x\n#4 1 001z\nend 4");
}

TEST(WaveReader, EachTimeIsGivenOnce) {
    CHECK_HAS(
        read_as(TWO_WIRES "$dumpvars 1! $end #0 b1 \" #5 0! $comment #2 1! $end #5.0 b10 \"\n"
                          "#6 $dumpoff x! bx \" $end #7 $dumpon 0! b0 \" $end $dumpall $end\n"
                          "#18446744073709551615\n"),
        "v/3:0\n#0 1 0001\n#5 0 0010\n#6 x xxxx\n#7 0 0000\n#18446744073709551615 0 0000\nend");
    CHECK_HAS(read_as(TWO_WIRES "#9 1!\n"), "v/3:0\n#9 1 xxxx\nend 9");
}

TEST(WaveReader, OnlyWantedNetsAreListed) {
    const char *path = save_text("wanted.vcd", TWO_WIRES "#0 1! b1 \" b10 \" #1 $dumpoff $end\n");
    g_autoptr(wave_reader) wave = wave_read(path, NULL);
    wave->nets[0].is_wanted = false;
    CHECK(wave_next_time(wave, NULL) && !wave->is_dump_off);
    CHECK(wave->changed_count == 1 && wave->changed[0] == 1);
    CHECK(wave_next_time(wave, NULL) && wave->is_dump_off && wave->changed_count == 0);
}

TEST(WaveReader, Timescales) {
    static const struct {
        const char *text;
        uint64_t fs;
    } cases[] = {{"", 1000000},
                 {"$timescale 1fs $end", 1},
                 {"$timescale\n\t100 ps\n$end", 100000},
                 {"$timescale 2.5 NS $end", 2500000},
                 {"$timescale 100 s $end", 100000000000000000}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *vcd = g_strconcat(cases[i].text, " " TWO_WIRES, NULL);
        g_autoptr(wave_reader) wave = wave_read(save_text("scale.vcd", vcd), NULL);
        CHECK_EQ(wave->unit_fs, cases[i].fs);
        CHECK_EQ(wave->has_timescale, i > 0);
    }
}

TEST(WaveReader, RealsTextsAndEvents) {
    CHECK_HAS(
        read_as("$var real 64 r r $end $var string 0 s s $end $var event 1 e e $end\n"
                "$attrbegin misc 07 x 1 $end $var wire 0 n none $end" DEFINED
                "#0 r1.50 r sidle s 1e b n #1 R15e-1 r s s 1e #2 rNaN r 1e #3 $dumpall 1e $end\n"),
        "r/0:0 s/0:0 e/0:0\n#0 1.5 idle 0\n#1 1.5  1\n#2 x  0\n#3 x  0\nend 3");
}

TEST(WaveReader, EscapesInText) {
    CHECK_HAS(read_as("$var string 0 s s $end" DEFINED "#0 sa\\040b\\x20c\\'\\t\\\\\\000d\\ s\n"),
              "#0 a b c'\t\\\\0d\\\n");
}

TEST(WaveReader, Names) {
    CHECK_HAS(
        read_as("$scope module $end $scope module t $end $scope begin g(0) $end\n"
                "$var wire 2 ! \\a+b [0:1] $end $upscope $end $var reg 2 ! mem(3)[0:-1] $end\n"
                "$upscope $end $scope module t $end $var reg 2 ! mem[4] [1:0] $end\n"
                "$var reg 2 ! mem[5] $end $var reg 2 ! mem[5] $end $var reg 2 # mem[5] $end\n"
                "$var reg 4 % p [1:0][1:0] $end $var wire 1 & Channel 0 $end" DEFINED),
        "t.g[0].a+b/0:1 t.mem[3]/0:-1 t.mem[4]/1:0 t.mem[5]/1:0 t.mem[5]#2/1:0 t.p/3:0 "
        "t.Channel 0/0:0\n");
}

TEST(WaveReader, HeadersThatStrayFromTheStandard) {
    CHECK_HAS(read_as("$scope module $end $end $var wire 1 ! d (0) $end $var wire 1 # d (1) $end\n"
                      "$dumpvars 0! 1# $end #2\n"),
              "d/1:0\n#0 10\n#2 10\nend 2");
}

TEST(WaveReader, ABusInPiecesIsOneSignal) {
    CHECK_HAS(
        read_as("$var wire 1 ! d [4] $end $var wire 1 # d [7] $end $var wire 2 % d[6:5] $end\n"
                "$var wire 2 % up [0:1] $end $var wire 1 ! up [2] $end\n"
                "$var wire 1 ! gap [0] $end $var wire 1 # gap [2] $end\n"
                "$var wire 2 % both [1:0] $end $var wire 1 ! both [1] $end" DEFINED
                "#0 0! 1# bz0 %\n"),
        "d/7:4 up/0:2 gap[0]/0:0 gap[2]/2:2 both/1:0 both[1]/1:1\n#0 1z00 z00 0 1 z0 0\n");
}

TEST(WaveReader, TokensLongerThanABlock) {
    enum { BITS = 700001 };
    g_autofree char *ones = g_strnfill(BITS - 1, '1');
    g_autofree char *vcd =
        g_strdup_printf("$var wire %d ! w $end" DEFINED "#0 b%s !\n#1 bz%s !\n", BITS, ones, ones);
    g_autofree char *want = g_strdup_printf("w/700000:0\n#0 0%s\n#1 z%s\nend 1", ones, ones);
    CHECK(strcmp(read_as(vcd), want) == 0);
    g_autofree char *apart = g_strdup_printf(TWO_WIRES "#0 b101%*s\"\n", BITS, "");
    CHECK_HAS(read_as(apart), "#0 x 0101\nend 0");
}

TEST(WaveReader, JunkIsRefusedWithItsLine) {
    static const char *const cases[][2] = {
        {TWO_WIRES "#5\n#4\n", "snippet.vcd:3: time goes back from 5 to 4"},
        {TWO_WIRES "#5\n\n1?\n", ":4: `?` is not the code"},
        {TWO_WIRES "b00001 \"\n", ":2: `00001` has more bits"},
        {TWO_WIRES "b12 \"\n", ":2: `12` is not a binary value"},
        {TWO_WIRES "b \"\n", ":2: `b` has no digits"},
        {TWO_WIRES "r1.5 \"\n", ":2: `1.5` is a real or a text"},
        {TWO_WIRES "#1.5\n", ":2: `#1.5` is not a time"},
        {TWO_WIRES "#18446744073709551616\n", "is not a time"},
        {TWO_WIRES "#1\nA0: 5\n", ":3: `A0:` is not a time, a change"},
        {TWO_WIRES "#1\n$date x $end\n", ":3: `$date` is not a command"},
        {"$var real 1 ! r $end" DEFINED "r1,5 !\n", ":2: `1,5` is not a real"},
        {"$var wire 1 ! a $end\n$var wire 2 ! b $end", ":2: `!` is already the code"},
        {"$var wire 1 ! a\n$var wire 1 # b $end", ":2: `$var` comes before"},
        {"$var wire 16777217 ! a $end", ":1: `16777217` is not a width"},
        {"$var port 1 ! a $end", "extended VCD"},
        {"$timescale 1 day $end", ":1: `1 day` is not a timescale"},
        {"$var wire 1 ! a $end\n", "ends before its declarations do"},
        {"addr,data\n", ":1: `addr,data` is not a VCD's"},
        {"", "snippet.vcd is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *error = strstr(read_as(cases[i][0]), "\nerror: ");
        CHECK_HAS(error ? error : "", cases[i][1]);
    }
    CHECK_HAS(wave_text(scratch(".")), "Is a directory");
    CHECK_HAS(wave_text(scratch("absent.vcd")), "No such file");
}

TEST(WaveReader, IcarusVcdFstAndGzipAreAlike) {
    save_text("icarus.v",
              "module t; reg [0:3] up = 1; real r = 0.5; event e; initial begin\n"
              "$dumpfile(\"icarus.wave\"); $dumpvars; #2 up = 4'bz0x1; r = 2; -> e; #1;\n"
              "end endmodule\n");
    RUN("iverilog", "-o", "icarus.vvp", "icarus.v");
    const char *want = "t.e/0:0 t.up/0:3 t.r/0:0\n#0 0 0001 0.5\n#2 1 z0x1 2\n#3 1 z0x1 2\nend 3";
    static const char *const formats[] = {"-fst", "-fst-space", "-vcd"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        RUN("vvp", "icarus.vvp", formats[i]);
        CHECK(is_wave_file(scratch("icarus.wave")));
        CHECK_HAS(wave_text(scratch("icarus.wave")), want);
    }
    RUN("gzip", "-f", "icarus.wave");
    CHECK(is_wave_file(scratch("icarus.wave.gz")) && !is_wave_file(scratch("icarus.v")));
    CHECK_HAS(wave_text(scratch("icarus.wave.gz")), want);
}

TEST(WaveReader, Ghdl) {
    save_text("nine.vhd", "library ieee; use ieee.std_logic_1164.all; entity Nine is end;\n"
                          "architecture a of Nine is signal Data: std_logic_vector(8 downto 0);\n"
                          "signal n: integer := 1; signal r: real := 0.5;\n"
                          "begin Data <= \"UX01ZWLH-\" after 1 ps; end;\n");
    RUN("ghdl", "-c", "nine.vhd", "-r", "nine", "--vcd=nine.vcd", "--fst=nine.fst");
    CHECK_HAS(wave_text(scratch("nine.vcd")),
              "nine.data/8:0 nine.n/31:0 nine.r/0:0\n#0 xxxxxxxxx ");
    CHECK_HAS(wave_text(scratch("nine.vcd")), "\n#1000 xx01zx01x ");
    CHECK_HAS(wave_text(scratch("nine.fst")),
              "data/8:0 n[0]/0:0\n#0 xxxxxxxxx 1\n#1000 xx01zx01x 1\n");
}

TEST(WaveReader, Sigrok) {
    save_text("pins.csv", "clk,D[0],D[1]\n0,1,0\n1,0,1\n");
    const outcome *o =
        RUN("sigrok-cli", "-I", "csv:samplerate=1000000", "-i", "pins.csv", "-O", "vcd");
    CHECK_HAS(read_as(o->out),
              "libsigrok.clk/0:0 libsigrok.D/1:0\n#0 0 01\n#1 1 10\n#2 1 10\nend 2");
    CHECK(is_wave_file(scratch("snippet.vcd")));
    CHECK_HAS(read_as("$version libsigrok 0.5.2 $end " TWO_WIRES "#0 1!\nA0: -1.0 V DC\n#2 0!\n"),
              "\n#0 1 xxxx\n#2 0 xxxx\nend 2");
}
