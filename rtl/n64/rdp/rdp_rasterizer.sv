// From a primitive's words to its lines, and to a fragment in each cycle. Texture coordinates leave
// in stage 0 of the front end, and coverage, shade and Z in stage 2.
`default_nettype none
`include "rdp_defs.svh"

module rdp_rasterizer (
    input  logic          clk_i, rst_i, starts_i, advance_i,

    input  rdp_take_t     take_i,
    input  logic [63:0]   word_i,
    input  rdp_plan_t     plan_i,
    input  logic          whole_lines_i, prim_depth_i,
    input  logic [14:0]   prim_z_i,
    input  rdp_scissor_t  scissor_i,

    output logic          leftward_o,
    output logic [2:0]    tile_o, max_level_o,
    output logic [15:0]   z_per_x_o, z_per_y_o,

    input  logic          line_room_i,
    output logic          line_valid_o,
    output rdp_line_t     line_o,

    output logic          valid_o,  // not for the pixel past the end of a span
    output logic          both_axes_o, second_texel_o,
    output logic [47:0]   point_o, near_o, far_o,  // S, T and W
    output rdp_fragment_t fragment_o,
    output logic [31:0]   shade_o
);

  localparam int S = 4, Z = 7;

  rdp_line_t held;
  logic [47:0] lefts, rights;
  logic [26:0] x_high, x_middle, x_low, slope_high, slope_middle, slope_low;
  logic [13:0] y_high, y_middle, y_low;
  logic [11:0] clipped;
  logic [7:0] x_fraction, samples;
  logic [1:0] x, y, far;
  logic latches_last, walks, busy, steps, first, ahead, both_axes, second_texel;
  logic samples_next_line, origin_next_line, near_at_origin;

  rdp_edges u_edges (
      .clk_i, .take_i, .word_i, .whole_lines_i, .leftward_o, .latches_last_o(latches_last),
      .tile_o, .max_level_o, .y_high_o(y_high), .y_middle_o(y_middle), .y_low_o(y_low),
      .x_high_o(x_high), .x_middle_o(x_middle), .x_low_o(x_low), .slope_high_o(slope_high),
      .slope_middle_o(slope_middle), .slope_low_o(slope_low)
  );

  rdp_walker u_walker (
      .clk_i, .rst_i, .starts_i, .advance_i, .may_hand_over_i(line_room_i && !busy), .scissor_i,
      .copies_i(plan_i.copies), .leftward_i(leftward_o), .latches_last_i(latches_last),
      .y_high_i(y_high), .y_middle_i(y_middle), .y_low_i(y_low), .x_high_i(x_high),
      .x_middle_i(x_middle), .x_low_i(x_low), .slope_high_i(slope_high),
      .slope_middle_i(slope_middle), .slope_low_i(slope_low), .walks_o(walks),
      .hands_over_o(line_valid_o), .x_fraction_o(x_fraction), .line_o, .held_o(held),
      .clipped_o(clipped), .lefts_o(lefts), .rights_o(rights)
  );

  rdp_stepper u_stepper (
      .clk_i, .rst_i, .advance_i, .plan_i, .interlaced_i(scissor_i.interlaced),
      .hands_over_i(line_valid_o), .held_i(held), .clipped_i(clipped), .lefts_i(lefts),
      .rights_i(rights), .busy_o(busy), .steps_o(steps), .first_o(first), .ahead_o(ahead),
      .x_o(x), .y_o(y), .samples_o(samples), .samples_next_line_o(samples_next_line),
      .origin_next_line_o(origin_next_line), .near_at_origin_o(near_at_origin), .far_o(far),
      .both_axes_o(both_axes), .second_texel_o(second_texel)
  );

  logic [7:0] samples_q;
  logic [4:0] place0_q, place1_q;
  logic [3:0] coverage, coverage_q;
  logic [1:0] quarters_x, quarters_y;
  logic [17:0] z;
  logic sampled_q;

  always_comb begin
    {coverage, quarters_x, quarters_y} = '0;
    for (int sample = 7; sample >= 0; sample--) begin
      coverage = coverage + 4'(samples_q[7-sample]);
      if (samples_q[7-sample])
        {quarters_y, quarters_x} = {2'(sample / 2), 1'(sample % 2), 1'(sample / 2 % 2)};
    end
  end

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      {valid_o, both_axes_o, second_texel_o} <= {busy && !ahead, both_axes, second_texel};
      {place0_q, samples_q} <= {first, x, y, samples};
      {place1_q, coverage_q, sampled_q} <= {place0_q, coverage, samples_q[7]};
      fragment_o <= {place1_q, coverage_q, sampled_q, prim_depth_i ? {prim_z_i, 3'd0} : z};
    end
    if (rst_i) valid_o <= 1'b0;
  end

  for (genvar i = 0; i <= Z; i++) begin : g_attribute
    logic [31:0] start, per_x, along_edge, per_y, per_step, value, next_line;

    rdp_gradient #(.Attribute(i)) u_gradient (
        .clk_i, .take_i, .word_i, .start_o(start), .per_x_o(per_x), .along_edge_o(along_edge),
        .per_y_o(per_y)
    );

    rdp_attribute #(.StepZeros(i == Z ? 0 : 5)) u_attribute (
        .clk_i, .starts_i, .walks_i(walks), .hands_over_i(line_valid_o), .steps_i(steps),
        .start_i(start), .per_x_i(per_x), .along_edge_i(along_edge), .per_y_i(per_y),
        .leftward_i(leftward_o), .latches_last_i(latches_last), .x_fraction_i(x_fraction),
        .clipped_i(clipped), .per_step_o(per_step), .value_o(value), .next_line_o(next_line)
    );

    if (i < S) begin : g_shade
      logic [12:0] moved;
      logic unused_bits;

      rdp_centroid #(.Bits(13)) u_centroid (
          .clk_i, .advance_i, .value_i(value[24:14]), .per_x_i(per_x[26:14]),
          .per_y_i(per_y[26:14]), .quarters_x_i(quarters_x), .quarters_y_i(quarters_y),
          .value_o(moved)
      );
      always_ff @(posedge clk_i) if (advance_i) shade_o[31-8*i-:8] <= rdp_clamp(moved[12:4]);
      assign unused_bits = ^{per_step, value, next_line, moved};
    end else if (i < Z) begin : g_texture
      rdp_lod_points u_points (
          .clk_i, .advance_i, .value_i(value), .next_line_i(next_line), .per_step_i(per_step),
          .per_y_i(per_y[31:15]), .samples_next_line_i(samples_next_line),
          .origin_next_line_i(origin_next_line), .near_at_origin_i(near_at_origin), .far_i(far),
          .point_o(point_o[47-16*(i-S)-:16]), .near_o(near_o[47-16*(i-S)-:16]),
          .far_o(far_o[47-16*(i-S)-:16])
      );
    end else begin : g_z
      logic [23:0] moved;
      logic unused_bits;

      rdp_centroid #(.Bits(24)) u_centroid (
          .clk_i, .advance_i, .value_i(value[31:10]), .per_x_i({{2{per_x[31]}}, per_x[31:10]}),
          .per_y_i({{2{per_y[31]}}, per_y[31:10]}), .quarters_x_i(quarters_x),
          .quarters_y_i(quarters_y), .value_o(moved)
      );
      assign z = moved[23] ? {18{!moved[22]}} : moved[22:5];
      assign {z_per_x_o, z_per_y_o} = {per_x[31:16], per_y[31:16]};
      assign unused_bits = ^{per_step, value, next_line, moved};
    end
  end

endmodule

`default_nettype wire
