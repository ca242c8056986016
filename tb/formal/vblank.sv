// The vblank flag, $2002 and the NMI line. The rules see only the pins.
`default_nettype none
`include "ppu_defs.svh"

module vblank #(parameter int Induction = 1) (input logic clk, rst);
  `include "proof.svh"
  `include "ppu_bench.svh"

  logic unread_q, was_reading_q, enabled_q, answer_q, flag, in_dot_1, in_vblank;

  assign in_dot_1 = line == vblank_line && dot == 1;
  assign in_vblank = {line, dot} > {vblank_line, 9'd0} && {line, dot} <= {prerender_line, 9'd0};
  assign flag = unread_q && in_vblank && !was_reading_q;

  always_ff @(posedge clk) begin
    was_reading_q <= reading;
    // A read that ends in dot 1's first two clocks only delays the flag.
    if (!in_vblank) unread_q <= 1'b1;
    else if (reading && !(in_dot_1 && dot_clock_q < 2)) unread_q <= 1'b0;
    if (begins) answer_q <= flag;
    if (begins && we && addr == PPUCTRL && warm_q) enabled_q <= din[7];
    if (rst) enabled_q <= 1'b0;
  end

  `RULE(nmi, nmi == (flag && enabled_q))
  `RULE(read, !(reading && cycle_ends) || dout[7] == answer_q)

  `COVER(read_clear, reading && cycle_ends && !dout[7])
  `DEEP_COVER(set, nmi && in_dot_1 && dot_clock_q == 0 && region == DENDY)
  `DEEP_COVER(cleared, unread_q && enabled_q && line == prerender_line && dot == 1 && region == PAL)
  `DEEP_COVER(read_set, reading && cycle_ends && dout[7])

  // ---- The table of docs/ppu-timing.md: NTSC, NMI enabled, and one read near the flag ----

  // Clocks count from dot 336 of line 240.
  localparam int FirstRow = 16, FlagClock = 24, Verdict = 43;
  // A row for each dot from 340 to 3, and in it a bit for each alignment from 0 to 3.
  localparam logic [0:19] Returns = 20'b0000_0000_1111_1111_1111;
  localparam logic [0:19] Interrupts = 20'b1110_0000_0000_0111_1111;

  logic [5:0] now, began_q;
  logic [4:0] entry;
  logic racing, alone_q, read_q, returned_q, interrupted_q, judged;

  assign racing = region == NTSC && (line == 240 ? dot >= 336 : line == 241 && dot <= 7);
  assign now = {4'(line == 240 ? dot - 9'd336 : dot + 9'd5), dot_clock_q[1:0]};
  assign entry = 5'(began_q - 6'(FirstRow));
  assign judged = racing && alone_q && read_q && now == Verdict;

  always_ff @(posedge clk) begin
    if (reading && begins) {read_q, began_q} <= {1'b1, now};
    if (reading && cycle_ends) returned_q <= dout[7];
    if (cycle_ends && nmi) interrupted_q <= 1'b1;
    if (!enabled_q || (reading && begins && (read_q || now < FirstRow || now >= FirstRow + 20)))
      alone_q <= 1'b0;
    if (!racing) {alone_q, read_q, interrupted_q} <= {!reading, 2'b00};
  end

  `RULE(race, !judged || {returned_q, interrupted_q} == {Returns[entry], Interrupts[entry]})

  `DEEP_COVER(flag_lost, judged && !returned_q && !interrupted_q)
  `DEEP_COVER(nmi_lost, judged && returned_q && !interrupted_q)
  `DEEP_COVER(just_before, judged && !returned_q && interrupted_q)
  `DEEP_COVER(just_after, judged && returned_q && interrupted_q)

  // ---- Lemmas ----

  `PEEK(1, vblank_flag, \dut.u_status.vblank_q )
  `PEEK(1, answer, \dut.u_status.vblank_read_q )
  `PEEK(3, set_tail, \dut.u_status.set_tail_q )
  `PEEK(1, enabled, \dut.nmi_enable_q )

  `LEMMA(flag, vblank_flag == flag && enabled == enabled_q)
  `LEMMA(pulse, set_tail == (in_dot_1 ? 3'(5'd1 << dot_clock_q) : '0))
  `LEMMA(unread, in_dot_1 && dot_clock_q <= 2 ? unread_q : !(in_vblank && was_reading_q && unread_q))
  `LEMMA(answer, !cs || begins || answer == answer_q)
  `LEMMA(was_reading, cycle_clock_q == 0 || was_reading_q == (reading && !begins))

  logic [5:0] since;
  logic watched, early;

  assign watched = racing && alone_q;
  assign since = now - began_q;
  assign early = began_q + 8 <= FlagClock + 2;

  `LEMMA(before_read, !watched || read_q ||
         ((!reading || begins) && (!was_reading_q) && (!in_vblank || unread_q) &&
          interrupted_q == (now > FlagClock + cycle_clock_q)))
  `LEMMA(read_timing, !watched || !read_q ||
         (began_q >= FirstRow && began_q < FirstRow + 20 && began_q < now &&
          cycle_clock_q == (since + 6'd4) % 6'd12 && (since < 8) == (reading && !begins) &&
          (since == 8 || cycle_clock_q != 0 || !was_reading_q)))
  `LEMMA(after_read, !watched || !read_q ||
         ((since < 8 ? answer_q : returned_q) == (began_q >= FlagClock) &&
          (!in_vblank || unread_q == (early || now <= FlagClock + 2)) &&
          interrupted_q == (began_q >= FlagClock + 5 || (early && since >= 20))))

endmodule
