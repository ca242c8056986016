// Stages 1 to 7: projects three points, and from the distances between them chooses the tile and
// the fraction between levels.
`default_nettype none
`include "rdp_defs.svh"

module rdp_lod (
    input  logic        clk_i, advance_i,

    input  rdp_modes_t  modes_i,
    input  logic [2:0]  tile_i, max_level_i,
    input  logic [4:0]  min_lod_i,

    // With both axes, near and far are measured from the point; otherwise from each other.
    input  logic [47:0] point_i, near_i, far_i,
    input  logic        both_axes_i, second_texel_i,

    output logic [15:0] s_o, t_o,  // 10.5
    output logic [2:0]  tile_o,
    output logic [8:0]  fraction_o
);

  logic [16:0] s, t, near_s, near_t, far_s, far_t, from_s, from_t;
  logic [1:0] over, under, near_over, near_under, far_over, far_under;

  rdp_perspective u_point (
      .clk_i, .advance_i, .enable_i(modes_i.perspective), .point_i, .s_o(s), .t_o(t),
      .over_o(over), .under_o(under)
  );
  rdp_perspective u_near (
      .clk_i, .advance_i, .enable_i(modes_i.perspective), .point_i(near_i), .s_o(near_s),
      .t_o(near_t), .over_o(near_over), .under_o(near_under)
  );
  rdp_perspective u_far (
      .clk_i, .advance_i, .enable_i(modes_i.perspective), .point_i(far_i), .s_o(far_s),
      .t_o(far_t), .over_o(far_over), .under_o(far_under)
  );

  function automatic logic [15:0] saturate(input logic [16:0] value, input logic above, below);
    if (above || (!below && value[16:15] == 2'b01)) saturate = 16'h7FFF;
    else if (below || value[16:15] == 2'b10) saturate = 16'h8000;
    else saturate = value[15:0];
  endfunction

  // In ones' complement. The top bit stands for anything too far to measure.
  function automatic logic [14:0] distance(input logic [16:0] from, to);
    logic [17:0] change;
    change = {to[16], to} - {from[16], from};
    change = change ^ {18{change[17]}};
    distance = {change[17:14] != '0, change[13:0]};
  endfunction

  function automatic logic [14:0] larger(input logic [14:0] a, b);
    larger = a > b ? a : b;
  endfunction

  logic [31:0] st5_q, st6_q;
  logic [14:0] near_s_q, near_t_q, far_s_q, far_t_q, lod_q;
  logic [5:0] second_q;
  logic [3:0] both_axes_q;
  logic lost_q;

  assign from_s = both_axes_q[3] ? s : near_s;
  assign from_t = both_axes_q[3] ? t : near_t;

  logic [8:0] fraction;
  logic [4:0] least;
  logic [2:0] exponent, level;
  logic magnifies, distant, plain, first_is_up, second_is_up;

  always_comb begin
    exponent = '0;
    for (int i = 1; i < 8; i++) if (lod_q[5+i]) exponent = 3'(i);
  end

  assign magnifies = lod_q[14:5] == '0;
  assign distant = lod_q[14:13] != '0 || exponent >= max_level_i;
  assign level = distant ? max_level_i : exponent;
  assign plain = !modes_i.sharpen && !modes_i.detail;
  assign least = lod_q[4:0] < min_lod_i ? min_lod_i : lod_q[4:0];
  assign fraction = lod_q[14] || (plain && distant) ? 9'hFF :
                    !magnifies ? {1'b0, 8'({lod_q[11:0], 3'd0} >> exponent)} :
                    plain ? '0 : {modes_i.sharpen, least, 3'd0};

  // The detail texture is the primitive's tile, and the levels follow it.
  assign first_is_up = modes_i.detail && !magnifies;
  assign second_is_up = second_q[5] && (magnifies ? modes_i.detail || (modes_i.sharpen && !distant)
                                                  : !distant);

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      both_axes_q <= {both_axes_q[2:0], both_axes_i};
      second_q <= {second_q[4:0], second_texel_i};

      st5_q <= {saturate(s, over[1], under[1]), saturate(t, over[0], under[0])};
      {near_s_q, near_t_q} <= {distance(from_s, near_s), distance(from_t, near_t)};
      {far_s_q, far_t_q} <= {distance(from_s, far_s), distance(from_t, far_t)};
      lost_q <= {near_over, near_under, far_over, far_under} != '0 ||
                (both_axes_q[3] && {over, under} != '0);

      st6_q <= st5_q;
      lod_q <= larger(larger(near_s_q, near_t_q), larger(far_s_q, far_t_q)) | {lost_q, 14'd0};

      {s_o, t_o} <= st6_q;
      fraction_o <= fraction;
      tile_o <= tile_i + (modes_i.lod ? level + 3'(first_is_up) + 3'(second_is_up)
                                      : 3'(second_q[5]));
    end
  end

  logic unused_modes;
  assign unused_modes = ^modes_i;

endmodule

`default_nettype wire
