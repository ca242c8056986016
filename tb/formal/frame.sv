// A frame's length in dots, for each region, and the dividers that make dots and CPU cycles.
`default_nettype none
`include "ppu_defs.svh"

module frame #(parameter int Induction = 1) (input logic clk, rst);
  `include "proof.svh"
  `include "ppu_bench.svh"

  logic cpu_ce, ppu_ce, m2;

  clocks u_clocks (
      .clk_i(clk), .rst_i(rst), .region_i(region), .alignment_i(alignment),
      .ppu_selected_i(addressed), .status_read_i(!we && addr == PPUSTATUS), .line_i(line[8:1]),
      .cpu_ce_o(cpu_ce), .ppu_ce_o(ppu_ce), .m2_o(m2)
  );

  logic [16:0] dots_q, length;
  logic [2:0] on_q;  // either layer: as written, a dot later, and as this dot sees it
  logic odd_q, short, ends;

  assign short = region == NTSC && odd_q && on_q[2] && dots_q == 261 * 341 + 339;
  assign length = region != NTSC ? 106392 : short ? 89341 : 89342;
  assign ends = dot_ends && dots_q == length - 17'd1;

  always_ff @(posedge clk) begin
    if (begins && we && addr == PPUMASK && warm_q) on_q[0] <= din[4:3] != '0;
    if (dot_ends) {on_q[2:1], dots_q} <= {on_q[1:0], dots_q + 17'd1};
    if (ends) {odd_q, dots_q} <= {!odd_q, 17'd0};
    if (rst) {on_q, odd_q, dots_q} <= '0;
  end

  `RULE(length, dots_q == 17'(line) * 17'd341 + 17'(dot))
  `RULE(dividers, {cpu_ce, ppu_ce, m2} == {cycle_ends, dot_ends, cycle_clock_q >= first_selected})

  `COVER(counts, cpu_ce && dots_q == 3)
  `DEEP_COVER(even, ends && region == NTSC && !odd_q && on_q[2])
  `DEEP_COVER(odd_rendered, ends && length == 89341)
  `DEEP_COVER(odd_blank, ends && length == 89342 && odd_q)
  `DEEP_COVER(pal, ends && region == PAL && odd_q && on_q[2])
  `DEEP_COVER(dendy, ends && region == DENDY && odd_q && on_q[2])

  `PEEK(1, odd, \dut.u_beam.odd_frame_q )
  `PEEK(4, written, \dut.layers_q )
  `PEEK(4, sampled, \dut.u_access.layers_sample_q )
  `PEEK(4, seen, \dut.u_access.layers_q )
  `PEEK(4, cpu_clock, \u_clocks.cpu_clock_q )
  `PEEK(3, ppu_clock, \u_clocks.ppu_clock_q )

  `LEMMA(odd, odd == odd_q)
  `LEMMA(layers, on_q == {|seen[3:2], |sampled[3:2], |written[3:2]})
  `LEMMA(dividers, cpu_clock == cycle_clock_q && ppu_clock == dot_clock_q)

endmodule
