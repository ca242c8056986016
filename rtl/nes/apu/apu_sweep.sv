// A pulse's period, and the unit that bends it.
`default_nettype none

module apu_sweep #(
    parameter logic CARRY = 1'b0  // pulse 1 subtracts without one, and so by 1 more
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        half_i,
    input  logic [3:1]  write_i,
    input  logic [7:0]  data_i,
    output logic [10:0] period_o,
    output logic        mute_o    // even while the unit is disabled
);

  logic [11:0] target;
  logic [10:0] change;
  logic [2:0] rate_q, shift_q;
  logic enabled_q, negate_q, written_q, step;

  assign change = period_o >> shift_q;
  assign target = 12'(period_o) + {1'b0, negate_q ? ~change : change} + 12'(negate_q && CARRY);
  assign mute_o = period_o < 11'd8 || (!negate_q && target[11]);

  apu_timer #(.WIDTH(3)) u_divider (
      .clk_i, .rst_i, .clock_i(half_i), .restart_i(written_q), .period_i(rate_q), .step_o(step)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {enabled_q, rate_q, negate_q, shift_q, written_q, period_o} <= '0;
    end else begin
      if (half_i) written_q <= 1'b0;
      if (step && enabled_q && shift_q != '0 && !mute_o) period_o <= target[10:0];
      if (write_i[1]) {written_q, enabled_q, rate_q, negate_q, shift_q} <= {1'b1, data_i};
      if (write_i[2]) period_o[7:0] <= data_i;
      if (write_i[3]) period_o[10:8] <= data_i[2:0];
    end
  end

endmodule

`default_nettype wire
