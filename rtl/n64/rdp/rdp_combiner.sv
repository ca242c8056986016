// The colour combiner and the chroma key, stages 21 to 23. Both cycles of a pixel use it in turn.
// TEXEL1 is whatever texel comes next down the pipeline, as on a console.
`default_nettype none
`include "rdp_defs.svh"

module rdp_combiner (
    input  logic         clk_i, rst_i, advance_i,

    input  logic         key_i,
    input  logic [31:0]  prim_color_i, env_color_i,
    input  logic [7:0]   prim_lod_fraction_i,
    input  logic [35:0]  key_width_i,
    input  logic [23:0]  key_center_i, key_scale_i,
    input  logic [8:0]   k4_i, k5_i,

    // Stage 20.
    input  rdp_combine_t combine_i,
    input  logic         carries_i,  // the result is to be the next COMBINED
    input  logic [35:0]  texel0_i, texel1_i,
    input  logic [31:0]  shade_i,
    input  logic [8:0]   lod_fraction_i,
    input  logic [2:0]   noise_i,

    output logic [23:0]  color_o,
    output logic [7:0]   alpha_o,
    output logic [23:0]  key_alphas_o
);

  logic [35:0] combined;
  logic [8:0] color_scalar, alpha_scalar;
  logic [7:0] prim_alpha, shade_alpha, env_alpha;
  logic [8:0] texel0_alpha, texel1_alpha;
  logic [4:0] color_c;
  logic carries_q;

  assign {prim_alpha, shade_alpha, env_alpha} = {prim_color_i[7:0], shade_i[7:0], env_color_i[7:0]};
  assign {texel0_alpha, texel1_alpha} = {texel0_i[8:0], texel1_i[8:0]};
  assign color_c = combine_i.color_c;

  always_comb begin
    case (color_c)
      IN_TEXEL0_ALPHA:      color_scalar = texel0_alpha;
      IN_TEXEL1_ALPHA:      color_scalar = texel1_alpha;
      IN_PRIM_ALPHA:        color_scalar = 9'(prim_alpha);
      IN_SHADE_ALPHA:       color_scalar = 9'(shade_alpha);
      IN_ENV_ALPHA:         color_scalar = 9'(env_alpha);
      IN_LOD_FRACTION:      color_scalar = lod_fraction_i;
      IN_PRIM_LOD_FRACTION: color_scalar = 9'(prim_lod_fraction_i);
      IN_K5:                color_scalar = k5_i;
      default:              color_scalar = '0;
    endcase
  end

  // Alpha's codes are colour's, but that 7 is zero, and that C has the LOD fractions at 0 and 6.
  logic [4:0] alpha_c;
  assign alpha_c = combine_i.alpha_c == 3'd0 ? IN_LOD_FRACTION :
                   combine_i.alpha_c == 3'd7 ? IN_ZERO : 5'(combine_i.alpha_c);
  assign alpha_scalar = alpha_c == IN_LOD_FRACTION ? lod_fraction_i : '0;

  always_ff @(posedge clk_i) begin
    if (advance_i) carries_q <= carries_i;
    if (rst_i) carries_q <= 1'b0;
  end

  // How far inside the key's width a sum lies.
  function automatic logic [7:0] key_alpha(input logic [16:0] sum, input logic [11:0] width);
    logic [17:0] margin;
    if (sum[16]) margin = {2'd0, width, 4'd0} + {1'b1, sum};
    else margin = {1'b0, 13'(width) + 13'(sum[3:0] == 4'd8), 4'd0} - {1'b0, sum};
    key_alpha = margin[17] ? 8'd0 : margin[16:8] != '0 ? 8'hFF : margin[7:0];
  endfunction

  for (genvar i = 0; i < 3; i++) begin : g_color
    logic [16:0] sum;
    logic [8:0] a;

    rdp_combiner_channel u_channel (
        .clk_i, .rst_i, .advance_i, .a_code_i(combine_i.color_a), .b_code_i(combine_i.color_b),
        .c_code_i(color_c), .d_code_i(combine_i.color_d), .texel0_i(texel0_i[35-9*i-:9]),
        .texel1_i(texel1_i[35-9*i-:9]), .noise_i({noise_i, 6'h20}),
        .key_center_i({1'b0, key_center_i[23-8*i-:8]}), .k4_i, .prim_i(prim_color_i[31-8*i-:8]),
        .shade_i(shade_i[31-8*i-:8]), .env_i(env_color_i[31-8*i-:8]),
        .key_scale_i(key_scale_i[23-8*i-:8]), .scalar_i(color_scalar), .carries_i(carries_q),
        .combined_alpha_i(combined[8:0]), .combined_o(combined[35-9*i-:9]), .sum_o(sum), .a_o(a)
    );

    always_ff @(posedge clk_i) begin
      if (advance_i) begin
        color_o[23-8*i-:8] <= rdp_clamp(key_i ? a : sum[16:8]);
        key_alphas_o[23-8*i-:8] <= key_alpha(sum, key_width_i[35-12*i-:12]);
      end
    end
  end

  logic [16:0] alpha_sum;
  logic [8:0] unused_a;
  logic unused_bits;

  rdp_combiner_channel u_alpha (
      .clk_i, .rst_i, .advance_i, .a_code_i(4'(combine_i.alpha_a)),
      .b_code_i(4'(combine_i.alpha_b)), .c_code_i(alpha_c), .d_code_i(combine_i.alpha_d),
      .texel0_i(texel0_alpha), .texel1_i(texel1_alpha), .noise_i(9'd0), .key_center_i(9'h100),
      .k4_i(9'd0), .prim_i(prim_alpha), .shade_i(shade_alpha), .env_i(env_alpha),
      .key_scale_i(prim_lod_fraction_i), .scalar_i(alpha_scalar), .carries_i(carries_q),
      .combined_alpha_i(9'd0), .combined_o(combined[8:0]), .sum_o(alpha_sum), .a_o(unused_a)
  );

  always_ff @(posedge clk_i) if (advance_i) alpha_o <= rdp_clamp(alpha_sum[16:8]);

  assign unused_bits = ^{alpha_sum[7:0], combined[35:9]};

endmodule

`default_nettype wire
