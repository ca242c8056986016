// Stages 9 to 11 for S or for T: shift, clamp, mirror and mask.
`default_nettype none
`include "rdp_defs.svh"

module rdp_tile_axis (
    input  logic           clk_i, advance_i, copies_i,

    input  logic [15:0]    coordinate_i,
    input  rdp_tile_axis_t axis_i,

    output logic [51:0]    texels_o,  // four in a row, signed; filtering uses the first two
    output logic [4:0]     fraction_o,
    output logic           masked_o
);

  logic signed [15:0] shifted;
  logic [11:0] low, high;

  // Shifts from 11 up go left.
  assign shifted = axis_i.shift < 4'd11 ? $signed(coordinate_i) >>> axis_i.shift
                                        : $signed(coordinate_i) <<< 4'(-axis_i.shift);
  assign {low, high} = {axis_i.low, axis_i.high};

  logic [16:0] relative_q;
  logic [12:0] texel_q;
  logic [9:0] last_q, kept_q;
  logic [4:0] fraction_q;
  logic [3:0] mask_q, mirror_bit_q;
  logic clamps_q, beyond_q, mirror9_q, mirror10_q;

  function automatic logic [12:0] wrap(input logic [12:0] texel, input logic [9:0] kept,
                                       input logic mirror, input logic [3:0] mirror_bit);
    wrap = kept == '0 ? texel : {3'd0, (texel[9:0] ^ {10{mirror && texel[mirror_bit]}}) & kept};
  endfunction

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      relative_q <= {shifted[15], shifted} - {2'd0, low, 3'd0};
      beyond_q <= !shifted[15] && shifted[14:3] >= high;
      last_q <= high[11:2] - low[11:2];
      clamps_q <= !copies_i && (axis_i.clamp || axis_i.mask == '0);
      {mask_q, mirror9_q} <= {axis_i.mask > 4'd10 ? 4'd10 : axis_i.mask, axis_i.mirror};

      {texel_q, fraction_q} <= {relative_q[16], relative_q};
      if (clamps_q && relative_q[16]) texel_q <= '0;
      if (clamps_q && beyond_q) texel_q <= 13'(last_q);
      if (copies_i || (clamps_q && (beyond_q || relative_q[16]))) fraction_q <= '0;
      {kept_q, mirror_bit_q, mirror10_q} <= {~(10'h3FF << mask_q), mask_q, mirror9_q};

      for (int i = 0; i < 4; i++)
        texels_o[51-13*i-:13] <= wrap(texel_q + 13'(i), kept_q, mirror10_q, mirror_bit_q);
      {fraction_o, masked_o} <= {fraction_q, kept_q != '0};
    end
  end

endmodule

`default_nettype wire
