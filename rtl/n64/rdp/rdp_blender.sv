// The blender and colour dither, in stages 2 to 7 of the back end. The first of two cycles runs
// before this pixel's memory has been unpacked, and so sees the last pixel's, as on a console.
`default_nettype none
`include "rdp_defs.svh"

module rdp_blender (
    input  logic        clk_i,

    input  rdp_modes_t  modes_i,
    input  logic [23:0] blend_color_i,
    input  logic [31:0] fog_color_i,
    input  logic [3:0]  dz_i,

    input  rdp_pixel_t  pixel_i,  // stage 1

    // Stage 2.
    input  logic [23:0] memory_i,
    input  logic [2:0]  memory_coverage_i,
    input  logic [3:0]  memory_dz_i,

    input  logic        blends_i, overflows_i,  // stage 4
    output logic [23:0] color_o                 // stage 7
);

  logic [47:0] unused_first_colors;
  logic [32:0] first_sums, sums;
  logic [23:0] p, m, first_color;
  logic [3:0] unused_first_weights, weights;
  logic [1:0] p_code, a_code, m_code, b_code;
  logic two_cycle;

  assign two_cycle = modes_i.cycle_type == TWO_CYCLE;
  assign {p_code, a_code, m_code, b_code} = two_cycle ?
      {modes_i.p1, modes_i.a1, modes_i.m1, modes_i.b1} :
      {modes_i.p0, modes_i.a0, modes_i.m0, modes_i.b0};

  rdp_blend_cycle u_first (
      .clk_i, .p_code_i(modes_i.p0), .a_code_i(modes_i.a0), .m_code_i(modes_i.m0),
      .b_code_i(modes_i.b0), .pixel_i(pixel_i.color), .memory_i, .blend_color_i, .fog_color_i,
      .alpha_i(pixel_i.alpha), .shade_alpha_i(pixel_i.shade_alpha), .memory_coverage_i, .dz_i,
      .memory_dz_i(modes_i.z_compare ? memory_dz_i : 4'd15), .p_o(unused_first_colors[47:24]),
      .m_o(unused_first_colors[23:0]), .sums_o(first_sums), .weights_o(unused_first_weights)
  );

  assign first_color = {first_sums[32:25], first_sums[21:14], first_sums[10:3]};

  logic [23:0] color2_q, color3_q, memory_q, plain5_q, plain6_q, plain7_q;
  logic [7:0] alpha2_q, alpha3_q, shade2_q, shade3_q;
  logic [3:0] memory_dz_q;
  logic [2:0] memory_coverage_q;
  logic [53:0] dithers_q;
  logic opaque_q, shows_m, mixes, divides5_q, divides6_q, divides7_q, forces_q;

  rdp_blend_cycle u_last (
      .clk_i, .p_code_i(p_code), .a_code_i(a_code), .m_code_i(m_code), .b_code_i(b_code),
      .pixel_i(two_cycle ? first_color : color3_q), .memory_i(memory_q), .blend_color_i,
      .fog_color_i, .alpha_i(alpha3_q), .shade_alpha_i(shade3_q),
      .memory_coverage_i(memory_coverage_q), .dz_i, .memory_dz_i(memory_dz_q), .p_o(p), .m_o(m),
      .sums_o(sums), .weights_o(weights)
  );

  assign shows_m = modes_i.color_on_coverage && !overflows_i;
  assign mixes = blends_i && !opaque_q && !shows_m;

  always_ff @(posedge clk_i) begin
    {color2_q, alpha2_q} <= {pixel_i.color, pixel_i.alpha};
    shade2_q <= two_cycle ? pixel_i.next_shade_alpha : pixel_i.shade_alpha;
    dithers_q <= {dithers_q[44:0], pixel_i.dither};

    {color3_q, alpha3_q, shade3_q} <= {color2_q, alpha2_q, shade2_q};
    {memory_q, memory_coverage_q, memory_dz_q} <= {memory_i, memory_coverage_i, memory_dz_i};

    opaque_q <= a_code == A_PIXEL && b_code == B_INVERSE && alpha3_q == 8'hFF;

    plain5_q <= shows_m ? m : p;
    {forces_q, divides5_q} <= {mixes && modes_i.force_blend, mixes && !modes_i.force_blend};

    plain6_q <= forces_q ? {sums[32:25], sums[21:14], sums[10:3]} : plain5_q;
    {plain7_q, divides7_q, divides6_q} <= {plain6_q, divides6_q, divides5_q};
  end

  for (genvar i = 0; i < 3; i++) begin : g_channel
    logic [7:0] quotient, blended;

    rdp_blend_divide u_divide (
        .clk_i, .dividend_i(sums[11*i+:11]), .divisor_i(weights), .quotient_o(quotient)
    );

    assign blended = divides7_q ? quotient : plain7_q[8*i+:8];
    assign color_o[8*i+:8] = blended[2:0] <= dithers_q[45+3*i+:3] ? blended :
                             blended[7:3] == '1 ? 8'hFF : {blended[7:3] + 5'd1, 3'd0};
  end

  logic unused_bits;
  assign unused_bits = ^{modes_i, pixel_i, first_sums};

endmodule

`default_nettype wire
