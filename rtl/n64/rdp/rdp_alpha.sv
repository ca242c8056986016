// Stages 24 and 25: the pixel's final alpha and coverage, and alpha compare. In 2-cycle mode, a
// console compares the alpha one stage behind, which is the next pixel's from its first cycle. The
// blender's second cycle has that pixel's shade alpha too, and both have this pixel's dither.
`default_nettype none
`include "rdp_defs.svh"

module rdp_alpha (
    input  logic          clk_i, advance_i,
    input  rdp_modes_t    modes_i,

    // Stage 23.
    input  rdp_fragment_t fragment_i,
    input  logic [23:0]   color_i, key_alphas_i,
    input  logic [7:0]    alpha_i, shade_alpha_i, threshold_i,
    input  logic [8:0]    color_dither_i,
    input  logic [2:0]    alpha_dither_i,

    output rdp_pixel_t    pixel_o,
    output logic [17:0]   z_o
);

  function automatic logic [7:0] saturate(input logic [8:0] value);
    saturate = value[8] ? 8'hFF : value[7:0];
  endfunction

  function automatic logic [7:0] smaller(input logic [7:0] a, b);
    smaller = a < b ? a : b;
  endfunction

  logic [8:0] alpha, scaled, covered;
  logic [7:0] key_alpha;
  logic [2:0] last_dither_q, dither;

  assign dither = fragment_i.first ? last_dither_q : alpha_dither_i;
  assign alpha = alpha_i == 8'hFF ? 9'h100 : 9'(alpha_i);
  assign scaled = 9'((12'(alpha) * 12'(fragment_i.coverage) + 12'd4) >> 3);
  assign covered = modes_i.coverage_times_alpha ? scaled : {fragment_i.coverage, 5'd0};
  assign key_alpha = smaller(smaller(key_alphas_i[23:16], key_alphas_i[15:8]), key_alphas_i[7:0]);

  logic [23:0] color24_q, color25_q;
  logic [17:0] z24_q;
  logic [13:0] rest24_q, rest25_q;  // dither, coverage and the first sample
  logic [7:0] alpha24_q, alpha25_q, shade24_q, shade25_q, threshold24_q, threshold25_q;

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      last_dither_q <= alpha_dither_i;
      alpha24_q <= modes_i.alpha_from_coverage ? saturate(covered) :
                   modes_i.key && !fragment_i.first ? key_alpha : saturate(alpha + 9'(dither));
      shade24_q <= saturate(9'(shade_alpha_i) + 9'(dither));
      rest24_q <= {color_dither_i, covered[8:5], fragment_i.sampled};
      {color24_q, z24_q, threshold24_q} <= {color_i, fragment_i.z, threshold_i};

      {alpha25_q, shade25_q, rest25_q} <= {alpha24_q, shade24_q, rest24_q};
      {color25_q, z_o, threshold25_q} <= {color24_q, z24_q, threshold24_q};
    end
  end

  logic [7:0] compared;

  assign compared = modes_i.cycle_type == TWO_CYCLE ? alpha24_q : alpha25_q;
  assign pixel_o = {color25_q, alpha25_q, shade25_q, shade24_q, rest25_q,
                    !modes_i.alpha_compare || compared >= threshold25_q};

  logic unused_fields;
  assign unused_fields = ^{modes_i, fragment_i};

endmodule

`default_nettype wire
