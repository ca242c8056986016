// What the settings ask of the command that runs. It is ready from the command's second cycle.
`default_nettype none
`include "rdp_defs.svh"

module rdp_plan (
    input  logic         clk_i,

    input  logic         loads_i, loads_tlut_i, leftward_i,
    input  rdp_modes_t   modes_i,
    input  rdp_combine_t combine0_i, combine1_i,
    input  logic [1:0]   color_size_i, texture_size_i,
    output rdp_plan_t    plan_o
);

  logic blends, copies, fills, two_cycle, shows_m, shows_memory, noisy_threshold, noisy_pixels;
  logic fill_hangs;
  logic [1:0] size, pixel_shift;

  assign two_cycle = !loads_i && modes_i.cycle_type == TWO_CYCLE;
  assign blends = two_cycle || (!loads_i && modes_i.cycle_type == ONE_CYCLE);
  assign copies = !loads_i && modes_i.cycle_type == COPY;
  assign fills = !loads_i && modes_i.cycle_type == FILL;

  // A 4-bit image is drawn with a byte for each pixel.
  assign size = loads_i ? texture_size_i : color_size_i;
  assign pixel_shift = size == SIZE_4 ? 2'd0 : size - 2'd1;

  assign shows_m = modes_i.force_blend || modes_i.antialias || modes_i.color_on_coverage;
  assign shows_memory = modes_i.p0 == BLEND_MEMORY ||
      (modes_i.m0 == BLEND_MEMORY && (two_cycle || shows_m)) ||
      (two_cycle && (modes_i.p1 == BLEND_MEMORY || (modes_i.m1 == BLEND_MEMORY && shows_m)));

  assign noisy_threshold = modes_i.alpha_compare && modes_i.noise_threshold;
  assign noisy_pixels = noisy_threshold || modes_i.color_dither == DITHER_NOISE ||
      modes_i.alpha_dither == ALPHA_NOISE || combine1_i.color_a == IN_NOISE_OR_K4 ||
      (two_cycle && combine0_i.color_a == IN_NOISE_OR_K4);

  assign fill_hangs = size == SIZE_4 || modes_i.image_read || modes_i.z_compare ||
                      (modes_i.z_update && !modes_i.prim_depth);

  always_ff @(posedge clk_i) begin
    plan_o.loads <= loads_i;
    plan_o.blends <= blends;
    plan_o.copies <= copies;
    plan_o.fills <= fills;
    plan_o.two_cycle <= two_cycle;
    plan_o.leftward <= leftward_i && !loads_i;
    plan_o.reads_color <= loads_i || (blends && (modes_i.image_read || shows_memory));
    plan_o.reads_z <= blends && modes_i.z_compare;
    plan_o.writes_z <= blends && modes_i.z_update;
    plan_o.uses_noise <= blends ? noisy_pixels : copies && noisy_threshold && size == SIZE_8;
    plan_o.hangs_at_span <= (fills && fill_hangs) || (copies && size == SIZE_32);
    plan_o.pixel_shift <= pixel_shift;
    plan_o.step_shift <= blends ? pixel_shift :
                         loads_i && loads_tlut_i && size == SIZE_16 ? 2'd1 : 2'd3;
  end

  logic unused_fields;
  assign unused_fields = ^{modes_i, combine0_i, combine1_i};

endmodule

`default_nettype wire
