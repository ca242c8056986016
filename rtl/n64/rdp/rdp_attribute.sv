// Interpolates one attribute: down the major edge, back to the pixel's corner, past what the
// scissor hides, and then along the span.
`default_nettype none

module rdp_attribute #(
    parameter int StepZeros = 5  // the low bits of the slope that a span ignores
) (
    input  logic        clk_i,
    input  logic        starts_i, walks_i, hands_over_i, steps_i,

    input  logic [31:0] start_i, per_x_i, along_edge_i, per_y_i,
    input  logic        leftward_i, latches_last_i,
    input  logic [7:0]  x_fraction_i,
    input  logic [11:0] clipped_i,

    output logic [31:0] per_step_o, value_o,
    output logic [31:0] next_line_o  // at the major edge of the line that the walker holds
);

  localparam int StepBits = 32 - StepZeros;

  logic [31:0] on_edge_q, to_line_top_q, at_corner;
  logic [StepBits-1:0] per_step_q, skipped_q;
  logic signed [30:0] to_corner_q;
  logic signed [24:0] down_a_line;

  assign down_a_line = 25'($signed(along_edge_i[31:9])) - 25'($signed(per_y_i[31:9]));
  assign at_corner = {on_edge_q[31:9], 9'd0} + to_line_top_q - {to_corner_q, 1'b0};
  assign per_step_o = 32'(per_step_q) << StepZeros;

  always_ff @(posedge clk_i) begin
    if (starts_i) begin
      on_edge_q <= start_i;
      per_step_q <= leftward_i ? -per_x_i[31:StepZeros] : per_x_i[31:StepZeros];
      // The last subline is three quarters of the way down.
      to_line_top_q <= latches_last_i ? {down_a_line + (down_a_line << 1), 7'd0} : '0;
    end
    if (walks_i) begin
      to_corner_q <= $signed(per_x_i[31:9]) * $signed({1'b0, x_fraction_i});
      skipped_q <= per_step_q * StepBits'(clipped_i);
    end
    if (hands_over_i) begin
      on_edge_q <= on_edge_q + along_edge_i;
      next_line_o <= {at_corner[31:10], 10'd0};
      value_o <= next_line_o + (32'(skipped_q) << StepZeros);
    end else if (steps_i) begin
      value_o <= value_o + per_step_o;
    end
  end

  logic unused_fractions;
  assign unused_fractions = ^{per_x_i[8:0], per_y_i[8:0], at_corner[9:0]};

endmodule

`default_nettype wire
