// The front end, from a fragment in stage 0 to a pixel in stage 25. It knows nothing of memory, so
// it runs ahead of the schedule, and stalls as a whole while a step waits at its end. Stage 0 is
// reached in a primitive's 13th cycle, which leaves three cycles in hand.
`default_nettype none
`include "rdp_defs.svh"

module rdp_front (
    input  logic           clk_i, rst_i,
    output logic           advance_o,

    input  rdp_plan_t      plan_i,
    input  rdp_modes_t     modes_i,
    input  rdp_combine_t   combine0_i, combine1_i,
    input  logic [31:0]    prim_color_i, env_color_i,
    input  logic [7:0]     blend_alpha_i, prim_lod_fraction_i,
    input  logic [4:0]     min_lod_i,
    input  logic [35:0]    key_width_i,
    input  logic [23:0]    key_center_i, key_scale_i,
    input  logic [53:0]    convert_i,
    input  logic [2:0]     prim_tile_i, max_level_i,

    // From the rasterizer.
    input  logic           valid_i, both_axes_i, second_texel_i,
    input  logic [47:0]    point_i, near_i, far_i,
    input  rdp_fragment_t  fragment_i,
    input  logic [31:0]    shade_i,

    output logic [2:0]     tile_index_o,
    input  rdp_tile_t      tile_i,
    input  rdp_tile_axis_t s_axis_i, t_axis_i,

    input  logic [7:0]     tmem_write_i,
    input  logic [31:0]    tmem_rows_i,
    input  logic [63:0]    tmem_low_i, tmem_high_i,

    input  logic           takes_i,
    output rdp_pixel_t     pixel_o,
    output logic [17:0]    z_o,
    output logic [63:0]    copied_o,
    output logic [7:0]     threshold_o
);

  localparam int RasterStage = 2, LodStage = 7, UnpackStage = 17, CopyStage = 18;
  localparam int CombineStage = 20, AlphaStage = 23, PixelStage = 25;

  rdp_fragment_t fragment, alpha_fragment;
  logic [PixelStage:1] counts_q;  // a stage holds a step of the span
  logic [UnpackStage:1] second_texel_q;
  logic offers, advance, completes;

  assign offers = plan_i.copies ? counts_q[CopyStage] : counts_q[PixelStage];
  assign advance = takes_i || !offers;
  assign advance_o = advance;
  assign completes = counts_q[CombineStage] && !fragment.first;

  always_ff @(posedge clk_i) begin
    if (advance) begin
      counts_q <= {counts_q[PixelStage-1:1], valid_i};
      counts_q[CopyStage+1] <= counts_q[CopyStage] && !plan_i.copies;
      counts_q[CombineStage+1] <= completes;
      second_texel_q <= {second_texel_q[UnpackStage-1:1], second_texel_i};
    end
    if (rst_i) counts_q <= '0;
  end

  logic [15:0] s, t;
  logic [8:0] early_fraction, lod_fraction;
  logic [35:0] texel, last_texel_q;
  logic [31:0] shade;

  rdp_lod u_lod (
      .clk_i, .advance_i(advance), .modes_i, .tile_i(prim_tile_i), .max_level_i, .min_lod_i,
      .point_i, .near_i, .far_i, .both_axes_i, .second_texel_i, .s_o(s), .t_o(t),
      .tile_o(tile_index_o), .fraction_o(early_fraction)
  );

  rdp_texture u_texture (
      .clk_i, .rst_i, .advance_i(advance), .modes_i, .copies_i(plan_i.copies),
      .convert_i(convert_i[53:18]), .s_i(s), .t_i(t), .tile_i, .s_axis_i, .t_axis_i,
      .second_texel_i(second_texel_q[UnpackStage]), .copied_o, .texel_o(texel),
      .write_i(rst_i ? '0 : tmem_write_i), .write_rows_i(tmem_rows_i), .write_low_i(tmem_low_i),
      .write_high_i(tmem_high_i)
  );

  always_ff @(posedge clk_i) if (advance) last_texel_q <= texel;

  rdp_delay #(.Bits(9), .Stages(CombineStage - LodStage)) u_lod_fraction (
      .clk_i, .rst_i, .advance_i(advance), .data_i(early_fraction), .data_o(lod_fraction)
  );
  rdp_delay #(.Bits(60), .Stages(CombineStage - RasterStage)) u_fragment (
      .clk_i, .rst_i, .advance_i(advance), .data_i({fragment_i, shade_i}),
      .data_o({fragment, shade})
  );

  logic [23:0] color, key_alphas;
  logic [8:0] early_color_dither, color_dither;
  logic [7:0] noise_threshold, threshold, alpha, shade_alpha;
  logic [2:0] noise, early_alpha_dither, alpha_dither;

  rdp_dither u_dither (
      .clk_i, .rst_i,
      .shifts_i(plan_i.uses_noise && (plan_i.copies ? takes_i : advance && completes)),
      .color_mode_i(modes_i.color_dither), .alpha_mode_i(modes_i.alpha_dither), .x_i(fragment.x),
      .y_i(fragment.y), .noise_o(noise), .alpha_o(early_alpha_dither),
      .color_o(early_color_dither), .threshold_o(noise_threshold)
  );

  assign threshold_o = modes_i.noise_threshold ? noise_threshold : blend_alpha_i;

  rdp_combiner u_combiner (
      .clk_i, .rst_i, .advance_i(advance), .key_i(modes_i.key), .prim_color_i, .env_color_i,
      .prim_lod_fraction_i, .key_width_i, .key_center_i, .key_scale_i, .k4_i(convert_i[17:9]),
      .k5_i(convert_i[8:0]), .combine_i(fragment.first ? combine0_i : combine1_i),
      .carries_i(counts_q[CombineStage]), .texel0_i(last_texel_q), .texel1_i(texel),
      .shade_i(shade), .lod_fraction_i(lod_fraction), .noise_i(noise), .color_o(color),
      .alpha_o(alpha), .key_alphas_o(key_alphas)
  );

  rdp_delay #(.Bits(56), .Stages(AlphaStage - CombineStage)) u_past_combiner (
      .clk_i, .rst_i, .advance_i(advance),
      .data_i({fragment, shade[7:0], threshold_o, early_color_dither, early_alpha_dither}),
      .data_o({alpha_fragment, shade_alpha, threshold, color_dither, alpha_dither})
  );

  rdp_alpha u_alpha (
      .clk_i, .advance_i(advance), .modes_i, .fragment_i(alpha_fragment), .color_i(color),
      .key_alphas_i(key_alphas), .alpha_i(alpha), .shade_alpha_i(shade_alpha),
      .threshold_i(threshold), .color_dither_i(color_dither), .alpha_dither_i(alpha_dither),
      .pixel_o, .z_o
  );

  // The schedule never waits: the step that it takes must be here.
  always_ff @(posedge clk_i) if (!rst_i && takes_i) assert (offers);

  logic unused_plan;
  assign unused_plan = ^plan_i;

endmodule

`default_nettype wire
