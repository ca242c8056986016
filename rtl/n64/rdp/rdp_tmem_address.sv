// Stages 12 and 13: the addresses, in nibbles, of four texels. They make a square for the filter,
// or a row in copy mode. The halves of TMEM differ only for YUV, whose chroma is half as dense.
`default_nettype none
`include "rdp_defs.svh"

module rdp_tmem_address (
    input  logic        clk_i, advance_i, copies_i, four_texels_i,

    input  rdp_tile_t   tile_i,
    input  logic [51:0] columns_i,
    input  logic [25:0] rows_i,
    input  logic        rows_masked_i,

    output logic [51:0] low_o, high_o
);

  logic [12:0] s0, s1, s2, s3, chroma_step, t0, t1;
  logic [8:0] upper_row, lower_row;
  logic [1:0] shift;
  logic carries;

  assign s0 = columns_i[51:39];
  assign s1 = copies_i || four_texels_i ? columns_i[38:26] : s0;
  assign s2 = copies_i ? columns_i[25:13] : s0;
  assign s3 = copies_i ? columns_i[12:0] : s1;
  assign chroma_step = tile_i.format == FORMAT_YUV ? s1 - s0 : '0;
  assign shift = rdp_texel_shift(tile_i.format, tile_i.size);

  // The upper row is cut to 8 bits before the step to the lower, which may carry or borrow.
  assign {t0, t1} = rows_i;
  assign carries = (t0[7:0] == 8'hFF && t1[7:0] == '0 && !(rows_masked_i && t1 == '0)) ||
                   (t0[7:0] == '0 && t1[7:0] == 8'hFF);
  assign upper_row = {copies_i && t0[8], t0[7:0]};
  assign lower_row = four_texels_i && !copies_i ? {carries, t1[7:0]} : upper_row;

  logic [12:0] s0_q, s1_q, s2_q, s3_q, chroma1_q, chroma3_q;
  logic [9:0] upper_q, lower_q;  // whether the row is odd, and its first word

  // Odd rows have the halves of each word swapped, so a square's texels never share a bank.
  function automatic logic [12:0] locate(input logic [9:0] row, input logic [12:0] nibbles);
    locate = ({row[8:0], 4'd0} + nibbles) ^ {9'd0, row[9], 3'd0};
  endfunction

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      upper_q <= {upper_row[0], 9'(tile_i.line * upper_row + tile_i.tmem)};
      lower_q <= {lower_row[0], 9'(tile_i.line * lower_row + tile_i.tmem)};
      {s0_q, s1_q, s2_q, s3_q} <= {s0 << shift, s1 << shift, s2 << shift, s3 << shift};
      chroma1_q <= (s1 + chroma_step) << shift;
      chroma3_q <= (s3 + (chroma_step << copies_i)) << shift;

      low_o <= {locate(upper_q, s0_q), locate(upper_q, chroma1_q),
                locate(lower_q, s2_q), locate(lower_q, chroma3_q)};
      high_o <= {locate(upper_q, s0_q), locate(upper_q, s1_q),
                 locate(lower_q, s2_q), locate(lower_q, s3_q)};
    end
  end

  logic unused_fields;
  assign unused_fields = ^{tile_i.palette, t0[12:9]};

endmodule

`default_nettype wire
