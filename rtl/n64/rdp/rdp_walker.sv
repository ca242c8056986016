// The edge walker: a subline in each cycle, through three stages (step, scissor, gather). It hands
// over a line every fourth cycle, and holds that line until the next, for the stepper to look at.
`default_nettype none
`include "rdp_defs.svh"

module rdp_walker (
    input  logic         clk_i, rst_i,
    input  logic         starts_i, advance_i, may_hand_over_i,

    input  rdp_scissor_t scissor_i,
    input  logic         copies_i, leftward_i, latches_last_i,
    input  logic [13:0]  y_high_i, y_middle_i, y_low_i,
    input  logic [26:0]  x_high_i, x_middle_i, x_low_i, slope_high_i, slope_middle_i, slope_low_i,

    output logic         walks_o, hands_over_o,
    output logic [7:0]   x_fraction_o,  // of the major edge, a cycle before its line is handed over
    output rdp_line_t    line_o,        // as it is handed over

    // The line that is held. In quarters of a pixel, a subline covers from left up to right.
    output rdp_line_t    held_o,
    output logic [11:0]  clipped_o,     // pixels between the major edge and the first step
    output logic [47:0]  lefts_o, rights_o
);

  // Gives whether x is left and right of the scissor, then x held to it: 10.2 and a sticky bit.
  function automatic logic [14:0] clip(input logic [26:0] x, input logic [11:0] left, right);
    logic under, over;
    under = x[26] || x[25:13] < {1'b0, left};
    over = under ? left >= right : x[25:13] >= {1'b0, right};
    clip = {under, over, over ? {right, 1'b0} : under ? {left, 1'b0} : {x[24:13], x[12:0] != '0}};
  endfunction

  logic active_q, line_ready_q;

  assign hands_over_o = walks_o && line_ready_q;
  assign walks_o = active_q && advance_i && (!line_ready_q || may_hand_over_i);

  // Step.
  logic signed [13:0] y_q, y_d, top_q, bottom_q, scissor_top, scissor_bottom;
  logic [26:0] major_q, minor_q, minor_slope_q;
  logic [11:0] major_x_q;

  assign scissor_top = {2'd0, scissor_i.top};
  assign scissor_bottom = {2'd0, scissor_i.bottom};
  assign y_d = starts_i ? {y_high_i[13:2], 2'd0} : y_q + 14'd1;

  always_ff @(posedge clk_i) begin
    if (starts_i) begin
      top_q <= $signed(y_high_i) > scissor_top ? y_high_i : scissor_top;
      bottom_q <= $signed(y_low_i) < scissor_bottom ? y_low_i : scissor_bottom;
      {major_q, minor_q} <= {x_high_i, x_middle_i};
      minor_slope_q <= slope_middle_i;
    end else if (walks_o) begin
      major_q <= major_q + slope_high_i;
      minor_q <= minor_q + minor_slope_q;
      if (y_q[1:0] == {2{latches_last_i}})
        {major_x_q, x_fraction_o} <= {major_q[26:15], copies_i ? 8'd0 : major_q[14:7]};
    end
    if (starts_i || walks_o) begin
      y_q <= y_d;
      if (y_d == y_middle_i) {minor_q, minor_slope_q} <= {x_low_i, slope_low_i};
    end
  end

  // Scissor.
  logic [26:0] left, right;
  logic [14:0] left_q, right_q;
  logic [11:0] subline_q, edge_x_q;
  logic counts_q, below_q;

  assign left = leftward_i ? minor_q : major_q;
  assign right = leftward_i ? major_q : minor_q;

  always_ff @(posedge clk_i) begin
    if (walks_o) begin
      left_q <= clip(left, scissor_i.left, scissor_i.right);
      right_q <= clip(right, scissor_i.left, scissor_i.right);
      counts_q <= y_q >= top_q && y_q < bottom_q && $signed(left[26:13]) <= $signed(right[26:13]);
      below_q <= y_q >= bottom_q;
      {subline_q, edge_x_q} <= {y_q[11:0], major_x_q};
    end
    if (starts_i) subline_q <= '0;
  end

  // Gather.
  logic [47:0] lefts_q, rights_q;
  logic [9:0] lowest_q, highest_q, line_y_q, first_x;
  logic any_q, all_under_q, all_over_q, ends_q, opens, seen, is_span;

  assign opens = subline_q[1:0] == '0;
  assign seen = any_q && !opens;

  always_ff @(posedge clk_i) begin
    if (walks_o) begin
      lefts_q <= {lefts_q[35:0], left_q[12:1] + 12'(left_q[0])};
      rights_q <= {rights_q[35:0], counts_q ? right_q[12:1] + 12'(right_q[0]) : 12'd0};
      if (counts_q && (!seen || left_q[12:3] < lowest_q)) lowest_q <= left_q[12:3];
      if (counts_q && (!seen || right_q[12:3] > highest_q)) highest_q <= right_q[12:3];
      any_q <= seen || counts_q;
      all_under_q <= (opens || all_under_q) && left_q[14] && right_q[14];
      all_over_q <= (opens || all_over_q) && left_q[13] && right_q[13];
      if (opens) {ends_q, line_y_q} <= {below_q, subline_q[11:2]};
      line_ready_q <= subline_q[1:0] == 2'd3;
    end

    if (hands_over_o) begin
      held_o <= line_o;
      lefts_o <= lefts_q;
      rights_o <= rights_q;
      clipped_o <= copies_i ? '0 : leftward_i ? edge_x_q - 12'(first_x) : 12'(first_x) - edge_x_q;
      if (ends_q) active_q <= 1'b0;
    end

    if (starts_i) {active_q, line_ready_q} <= 2'b10;
    if (rst_i) {active_q, held_o} <= '0;
  end

  assign is_span = any_q && !all_under_q && !all_over_q && !ends_q &&
                   (!scissor_i.interlaced || scissor_i.keeps_odd == line_y_q[0]);
  assign first_x = leftward_i ? highest_q : lowest_q;
  assign line_o = {ends_q, line_y_q, 12'(first_x),
                   is_span ? 12'(highest_q) - 12'(lowest_q) + 12'd1 : 12'd0};

endmodule

`default_nettype wire
