// Load Tile, Load Block and Load TLUT: offers the rows, and writes each step's 8 bytes to TMEM.
`default_nettype none
`include "rdp_defs.svh"

module rdp_loader (
    input  logic        clk_i, rst_i, starts_i,

    input  rdp_take_t   take_i,
    input  logic [55:0] word_i,
    input  logic [1:0]  image_size_i,
    output logic [2:0]  tile_index_o,
    input  rdp_tile_t   tile_i,
    output logic        tlut_o, hangs_o,

    input  logic        pop_i,
    output logic        line_valid_o,
    output rdp_line_t   line_o,

    input  logic        steps_i, odd_address_i, span_ends_i,
    input  logic [63:0] data_i,

    // By bank. The low half's enables are the top four.
    output logic [7:0]  write_o,
    output logic [31:0] rows_o,
    output logic [63:0] low_o, high_o
);

  // A block's bounds are whole texels, and its last field is the step in T.
  logic [11:0] s_low_q, t_low_q, s_high_q, t_high_q, first_x, last_x;
  logic [10:0] row_q;
  logic [9:0] first_row, last_row;
  logic block_q, no_subline, ends;

  assign first_row = block_q ? t_low_q[9:0] : t_low_q[11:2];
  assign last_row = block_q ? t_low_q[9:0] : t_high_q[11:2];
  assign hangs_o = image_size_i == SIZE_4 || (tlut_o && last_row > first_row);

  // A console walks a load as it does a rectangle, and a lone row that starts on its last subline
  // never finds its right edge.
  assign no_subline = !block_q && t_low_q == {last_row, 2'd3};
  assign first_x = block_q ? s_low_q : s_low_q >> 2;
  assign last_x = block_q ? s_high_q : no_subline ? '0 : s_high_q >> 2;
  assign ends = row_q > 11'(last_row);
  assign line_o = {ends, row_q[9:0], first_x, last_x - first_x + 12'd1};

  always_ff @(posedge clk_i) begin
    if (take_i.taken && take_i.place == PLACE_FIRST) begin
      {s_low_q, t_low_q, tile_index_o, s_high_q, t_high_q} <= {word_i[55:32], word_i[26:0]};
      {block_q, tlut_o} <= {take_i.op == RDP_LOAD_BLOCK, take_i.op == RDP_LOAD_TLUT};
    end
    if (pop_i && line_valid_o) {line_valid_o, row_q} <= {!ends, row_q + 11'd1};
    if (starts_i) {line_valid_o, row_q} <= {1'b1, 11'(first_row)};
    if (rst_i) line_valid_o <= 1'b0;
  end

  // The step's place in the tile. S wraps at 16 bits before the tile's corner is taken from it.
  logic [15:0] s_q;
  logic [19:0] t_q;  // 9.11
  logic [17:0] relative;
  logic [12:0] column;
  logic [10:0] halfwords_q;
  logic [8:0] row_start_q;
  logic [63:0] data_q;
  logic valid_q, odd_row_q;

  assign relative = {{2{s_q[15]}}, s_q} - {3'd0, s_low_q, 3'd0};
  assign column = block_q || tlut_o ? relative[15:3] : relative[17:5];

  always_ff @(posedge clk_i) begin
    valid_q <= steps_i && !rst_i;
    if (steps_i) begin
      s_q <= s_q + ((block_q ? 16'h80 : 16'h200) >> image_size_i);
      if (block_q) t_q <= t_q + 20'(t_high_q);
      halfwords_q <= 11'(column >> (2'd2 - rdp_texel_shift(tile_i.format, tile_i.size)));
      row_start_q <= tile_i.line * t_q[19:11] + tile_i.tmem;
      odd_row_q <= t_q[11];
      data_q <= tlut_o && !odd_address_i ? {4{data_i[63:48]}} : data_i;
    end
    if (starts_i || span_ends_i) begin
      s_q <= {1'b0, s_low_q, 3'd0};
      t_q <= starts_i ? '0 : t_q + 20'h800;
    end
  end

  logic [8:0] word;
  logic [7:0] row, spilled;
  logic [3:0] pair;
  logic [31:0] low, high;
  logic [63:0] swapped;
  logic split;

  // From an odd halfword, the bank of the word's first halfword is written a row further on.
  assign word = row_start_q + halfwords_q[10:2];
  assign row = word[7:0];
  assign spilled = row + 8'(halfwords_q[0]);
  assign split = rdp_is_split(tile_i.format, tile_i.size);
  assign pair = halfwords_q[1] != odd_row_q ? 4'b0011 : 4'b1100;
  assign swapped = odd_row_q ? {data_q[31:0], data_q[63:32]} : data_q;
  assign {low, high} = tile_i.format == FORMAT_YUV ?
      {data_q[63:56], data_q[47:40], data_q[31:24], data_q[15:8],
       data_q[55:48], data_q[39:32], data_q[23:16], data_q[7:0]} :
      {data_q[63:48], data_q[31:16], data_q[47:32], data_q[15:0]};

  always_ff @(posedge clk_i) begin
    write_o <= !valid_q || rst_i ? '0 : split ? {pair, pair} : word[8] ? 8'h0F : 8'hF0;
    if (valid_q) begin
      rows_o <= odd_row_q ? {row, row, spilled, row} : {spilled, row, row, row};
      low_o <= split ? {low, low} : swapped;
      high_o <= split ? {high, high} : swapped;
    end
  end

  logic unused_bits;
  assign unused_bits = ^{word_i[31:27], relative[2:0], tile_i.palette};

endmodule

`default_nettype wire
