// Z compare, in stages 2 to 4 of the back end, and what follows from it: whether the pixel blends,
// and its coverage. A depth is stored as the count of its leading ones and the 11 bits after them.
`default_nettype none
`include "rdp_defs.svh"

module rdp_depth (
    input  logic        clk_i, rst_i,

    input  rdp_modes_t  modes_i,
    input  logic [15:0] z_per_x_i, z_per_y_i, prim_dz_i,
    output logic [3:0]  dz_exponent_o,

    // Stage 1.
    input  logic        valid_i,
    input  logic [17:0] z_i, stored_i,
    input  logic [3:0]  coverage_i,
    input  logic        sampled_i, passes_alpha_i,

    // Stage 2. It keeps the last pixel's dz until the next arrives.
    output logic [3:0]  memory_dz_o,
    input  logic [2:0]  memory_coverage_i,

    // Stage 4.
    output logic        writes_o, blends_o, overflows_o,
    output logic [2:0]  new_coverage_o,
    output logic [13:0] compressed_o
);

  function automatic logic [3:0] top_bit(input logic [15:0] value);
    top_bit = '0;
    for (int i = 1; i < 16; i++) if (value[i]) top_bit = 4'(i);
  endfunction

  function automatic logic [3:0] larger(input logic [3:0] a, b);
    larger = a > b ? a : b;
  endfunction

  // The primitive's dz settles during set-up. Its encoder takes the primitive depth's for one-hot.
  logic [15:0] slope_q;
  logic [3:0] slope_exponent, dz_top_q;

  assign slope_exponent = top_bit({slope_q[15] || slope_q[14], slope_q[13:0], 1'b0});

  always_ff @(posedge clk_i) begin
    slope_q <= (z_per_x_i ^ {16{z_per_x_i[15]}}) + (z_per_y_i ^ {16{z_per_y_i[15]}});
    dz_top_q <= modes_i.prim_depth ? top_bit(prim_dz_i) : slope_exponent;
    dz_exponent_o <= !modes_i.prim_depth ? slope_exponent :
        {|(prim_dz_i & 16'hFF00), |(prim_dz_i & 16'hF0F0), |(prim_dz_i & 16'hCCCC),
         |(prim_dz_i & 16'hAAAA)};
  end

  function automatic logic [2:0] dropped_bits(input logic [2:0] ones);
    dropped_bits = ones == 3'd7 ? 3'd0 : 3'd6 - ones;
  endfunction

  // Stage 2. Where depths are coarse, memory's dz is widened.
  logic [17:0] z2_q, memory_z_q;
  logic [3:0] stored_dz, widened_dz, margin_q, coverage2_q;
  logic [2:0] stored_ones;
  logic [1:0] flags2_q, flags3_q;

  assign {stored_ones, stored_dz} = {stored_i[17:15], stored_i[3:0]};
  assign widened_dz = stored_ones >= 3'd3 || stored_dz == 4'd15 ? stored_dz :
                      larger(stored_dz + 4'd1, 4'd4 - 4'(stored_ones));

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      memory_z_q <= ~(18'h3FFFF >> stored_ones) |
                    (18'(stored_i[14:4]) << dropped_bits(stored_ones));
      memory_dz_o <= modes_i.z_compare ? stored_dz : 4'd15;
      margin_q <= larger(widened_dz, dz_top_q);
      {z2_q, coverage2_q, flags2_q} <= {z_i, coverage_i, sampled_i, passes_alpha_i};
    end
    if (rst_i) memory_dz_o <= '0;
  end

  // Stage 3.
  logic [18:0] gap, margin;
  logic [17:0] z3_q;
  logic [3:0] coverage3_q, share_q;
  logic [2:0] ones, ones_q, memory_coverage_q;
  logic in_front, farther, nearer, cleared, overflows, passes_q, cuts_q, overflows_q, blends_q;

  assign gap = {1'b0, z2_q} - {1'b0, memory_z_q};
  assign margin = 19'd8 << margin_q;
  assign in_front = gap[18];
  assign farther = !in_front || ~gap < margin;
  assign nearer = in_front || gap <= margin;
  assign cleared = memory_z_q == '1;
  assign overflows = coverage2_q + 4'(memory_coverage_i) >= 4'd8;

  always_comb begin
    ones = 3'd7;
    for (int i = 6; i >= 0; i--) if (!z2_q[17-i]) ones = 3'(i);
  end

  always_ff @(posedge clk_i) begin
    case (modes_i.z_mode)
      Z_TRANSPARENT: passes_q <= cleared || in_front;
      Z_DECAL:       passes_q <= !cleared && farther && nearer;
      default:       passes_q <= cleared || (overflows ? in_front : nearer);
    endcase
    if (!modes_i.z_compare) passes_q <= 1'b1;
    cuts_q <= modes_i.z_compare && modes_i.z_mode == Z_INTERPENETRATING && in_front && farther &&
              overflows;
    share_q <= 4'(memory_z_q >> margin_q) - 4'(z2_q >> margin_q);
    blends_q <= modes_i.force_blend ||
                (modes_i.antialias && !overflows && (farther || !modes_i.z_compare));
    {z3_q, ones_q, coverage3_q, flags3_q} <= {z2_q, ones, coverage2_q, flags2_q};
    {overflows_q, memory_coverage_q} <= {overflows, memory_coverage_i};
  end

  // Stage 4.
  logic [3:0] coverage, total, clamped;

  assign coverage = cuts_q ? 4'((7'(share_q) * 7'(coverage3_q)) >> 3) : coverage3_q;
  assign total = coverage + 4'(memory_coverage_q);
  assign clamped = blends_q ? total : coverage - 4'd1;

  always_ff @(posedge clk_i) begin
    writes_o <= passes_q && flags3_q[0] && (modes_i.antialias ? coverage != '0 : flags3_q[1]);
    {blends_o, overflows_o} <= {blends_q, overflows_q};
    compressed_o <= {ones_q, 11'(z3_q >> dropped_bits(ones_q))};
    case (modes_i.coverage_mode)
      COVERAGE_CLAMP: new_coverage_o <= clamped[3] ? 3'd7 : clamped[2:0];
      COVERAGE_WRAP:  new_coverage_o <= total[2:0];
      COVERAGE_FULL:  new_coverage_o <= 3'd7;
      default:        new_coverage_o <= memory_coverage_q;
    endcase
  end

  logic unused_modes;
  assign unused_modes = ^modes_i;

endmodule

`default_nettype wire
