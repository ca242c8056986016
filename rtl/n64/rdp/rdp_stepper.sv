// Steps along a span, with a slot in the pipeline for each cycle of each pixel, and one pixel more,
// at which its neighbour looks. Near the end of a long enough span, a console's texture unit is
// already seeing the next line, and this chooses the points that give the same result.
`default_nettype none
`include "rdp_defs.svh"

module rdp_stepper (
    input  logic        clk_i, rst_i, advance_i,
    input  rdp_plan_t   plan_i,
    input  logic        interlaced_i,

    // The walker's line. It is taken at a hand-over, and from then on is the next line.
    input  logic        hands_over_i,
    input  rdp_line_t   held_i,
    input  logic [11:0] clipped_i,
    input  logic [47:0] lefts_i, rights_i,

    output logic        busy_o, steps_o, first_o, ahead_o,
    output logic [1:0]  x_o, y_o,
    output logic [7:0]  samples_o,  // two for each subline, the first in the top bits

    // The texel is sampled here or on the next line. LOD compares a near and a far point.
    output logic        samples_next_line_o, origin_next_line_o, near_at_origin_o,
    output logic [1:0]  far_o,      // rdp_far_e
    output logic        both_axes_o, second_texel_o
);

  logic signed [11:0] to_go_q;  // steps after this one
  logic [47:0] lefts_q, rights_q;
  logic [12:0] length;
  logic [11:0] last_pixel;
  logic [9:0] x_q, y;
  logic [3:0] length_q;  // from the major edge, less one, and at most 8
  logic signed [11:0] overlap;
  logic next_is_span, overlaps, crosses;

  assign last_pixel = held_i.pixels - 12'd1;
  assign length = 13'(last_pixel) + 13'(clipped_i);
  assign y = held_i.y;
  assign ahead_o = to_go_q[11];
  assign steps_o = advance_i && busy_o && !first_o;
  assign x_o = x_q[1:0];

  always_ff @(posedge clk_i) begin
    if (hands_over_i) begin
      busy_o <= held_i.pixels != '0 && !plan_i.fills;
      first_o <= plan_i.two_cycle;
      to_go_q <= last_pixel >> (plan_i.step_shift - plan_i.pixel_shift);
      length_q <= length > 13'd8 ? 4'd8 : length[3:0];
      x_q <= 10'(held_i.x);
      y_o <= interlaced_i ? y[2:1] : y[1:0];
      lefts_q <= lefts_i;
      rights_q <= rights_i;
    end else if (advance_i && busy_o) begin
      first_o <= plan_i.two_cycle && !first_o;
      if (steps_o) begin
        to_go_q <= to_go_q - 12'd1;
        x_q <= plan_i.leftward ? x_q - 10'd1 : x_q + 10'd1;
        busy_o <= !ahead_o;
      end
    end
    if (rst_i) busy_o <= 1'b0;
  end

  // The samples make a chequerboard.
  for (genvar sample = 0; sample < 8; sample++) begin : g_sample
    localparam int Subline = sample / 2;
    logic [11:0] quarter;
    assign quarter = {x_q, 1'(sample % 2), 1'(Subline % 2)};
    assign samples_o[7-sample] = !ahead_o && quarter >= lefts_q[47-12*Subline-:12] &&
                                 quarter < rights_q[47-12*Subline-:12];
  end

  assign next_is_span = held_i.pixels != '0;
  assign overlaps = next_is_span && plan_i.blends && !plan_i.two_cycle;
  assign overlap = 12'(length_q) - 12'd7 - to_go_q;
  assign crosses = next_is_span && plan_i.two_cycle && ahead_o && length_q >= 4'd3;

  assign origin_next_line_o = crosses || (overlaps && overlap > 12'sd0);
  assign samples_next_line_o = crosses ? !first_o : overlaps && overlap == 12'sd2;
  assign near_at_origin_o = origin_next_line_o && !samples_next_line_o;
  assign far_o = plan_i.two_cycle ? FAR_BELOW : near_at_origin_o ? FAR_ONE_ON :
                 overlaps && overlap == 12'sd0 ? FAR_ONE_BACK : FAR_TWO_ON;
  assign both_axes_o = plan_i.two_cycle && !near_at_origin_o;
  assign second_texel_o = plan_i.two_cycle && !first_o && !crosses;

  logic unused_fields;
  assign unused_fields = ^{plan_i, held_i, y[9:3]};

endmodule

`default_nettype wire
