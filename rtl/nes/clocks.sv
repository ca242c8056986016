// Divides the master clock into CPU cycles and dots.
`default_nettype none
`include "ppu_defs.svh"

module clocks #(
    // For simulation: go straight to the next clock that has an enable, except around a PPU access
    // that could show it.
    parameter logic SkipsIdle = 1'b0
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic [1:0] region_i,
    input  logic [1:0] alignment_i,
    // What SkipsIdle goes by
    input  logic       ppu_selected_i,
    input  logic       status_read_i,
    input  logic [8:1] line_i,
    // The clocks
    output logic       cpu_ce_o,
    output logic       ppu_ce_o,
    output logic       m2_o
);

  logic [3:0] cpu_clock_q, cpu_left, ppu_left, dot_clocks, skipped;
  logic [2:0] ppu_clock_q;
  logic settling_q;  // an access is sampled on fixed clocks of the dots that follow it
  logic near_vblank, timed, skips;

  // A cycle's last clock is known a clock ahead, so that only this register is behind the gate of
  // gating.sv. Verilator takes that use of it for an asynchronous one.
  // verilator lint_off SYNCASYNCNET
  logic last_q;
  // verilator lint_on SYNCASYNCNET

  assign dot_clocks = region_i == NTSC ? 4'd4 : 4'd5;
  assign cpu_left = (region_i == NTSC ? 4'd11 : region_i == PAL ? 4'd15 : 4'd14) - cpu_clock_q;
  assign ppu_left = dot_clocks - 4'd1 - 4'(ppu_clock_q);
  assign near_vblank = line_i == (region_i == DENDY ? 8'(290 / 2) : 8'(240 / 2));

  // A $2002 read can tell a dot's clocks apart only in its race with the start of vblank.
  always_comb begin
    timed = 1'b0;
    if (ppu_selected_i) timed = !status_read_i || near_vblank;
    skips = SkipsIdle && !(rst_i || timed || settling_q);
  end

  assign cpu_ce_o = SkipsIdle ? last_q : cpu_left == '0;
  assign skipped = !SkipsIdle ? '0 : last_q ? cpu_left : skips ? ppu_left : '0;
  assign ppu_ce_o = ppu_left == skipped;
  assign m2_o = cpu_clock_q + skipped >= (region_i == NTSC ? 4'd4 : 4'd6);

  always_ff @(posedge clk_i) begin
    ppu_clock_q <= ppu_ce_o ? '0 : ppu_clock_q + 3'(skipped) + 3'd1;
    if (cpu_ce_o) begin
      {cpu_clock_q, settling_q, last_q} <= {4'd0, timed, 1'b0};
    end else begin
      cpu_clock_q <= cpu_clock_q + skipped + 4'd1;
      last_q <= cpu_left - skipped <= (skips ? dot_clocks : 4'd1);
      if (timed) settling_q <= 1'b1;
    end
    if (rst_i) {cpu_clock_q, ppu_clock_q, settling_q, last_q} <= {4'd0, 3'(alignment_i), 2'b10};
  end

endmodule

`default_nettype wire
