// The texture unit, stages 8 to 19: from a coordinate and a tile to a texel, or copy mode's word.
`default_nettype none
`include "rdp_defs.svh"

module rdp_texture (
    input  logic           clk_i, rst_i, advance_i,

    input  rdp_modes_t     modes_i,
    input  logic           copies_i,
    input  logic [35:0]    convert_i,

    // Stage 7.
    input  logic [15:0]    s_i, t_i,
    input  rdp_tile_t      tile_i,

    input  rdp_tile_axis_t s_axis_i, t_axis_i,  // stage 8
    input  logic           second_texel_i,      // stage 17
    output logic [63:0]    copied_o,            // stage 18
    output logic [35:0]    texel_o,

    // From a load, by bank. The low half's enables are the top four.
    input  logic [7:0]     write_i,
    input  logic [31:0]    write_rows_i,
    input  logic [63:0]    write_low_i, write_high_i
);

  rdp_tile_t tile;
  logic [15:0] s_q, t_q;
  logic [51:0] columns, rows, low_addresses, high_addresses;
  logic [4:0] s_fraction, t_fraction, chroma_fraction;
  logic rows_masked;

  always_ff @(posedge clk_i) if (advance_i) {s_q, t_q} <= {s_i, t_i};

  rdp_delay #(.Bits(27), .Stages(4)) u_tile (
      .clk_i, .rst_i, .advance_i, .data_i(tile_i), .data_o(tile)
  );

  logic unused_columns_masked, unused_bits;
  assign unused_bits = ^{modes_i, rows[25:0]};

  rdp_tile_axis u_s (
      .clk_i, .advance_i, .copies_i, .coordinate_i(s_q), .axis_i(s_axis_i), .texels_o(columns),
      .fraction_o(s_fraction), .masked_o(unused_columns_masked)
  );
  rdp_tile_axis u_t (
      .clk_i, .advance_i, .copies_i, .coordinate_i(t_q), .axis_i(t_axis_i), .texels_o(rows),
      .fraction_o(t_fraction), .masked_o(rows_masked)
  );
  rdp_tmem_address u_address (
      .clk_i, .advance_i, .copies_i, .four_texels_i(modes_i.four_texels), .tile_i(tile),
      .columns_i(columns), .rows_i(rows[51:26]), .rows_masked_i(rows_masked),
      .low_o(low_addresses), .high_o(high_addresses)
  );

  // A format is followed by its size and palette, and the fractions are S, chroma's S and T.
  logic [8:0] format14, format15_q, format16_q;
  logic [14:0] fractions14, fractions15_q, fractions16_q, fractions17_q;
  logic [1:0] unequal_q;
  logic luma_upper, chroma_upper, crosses_q, copies_halfwords_q, biased_q;

  assign chroma_fraction = tile.format == FORMAT_YUV ? {columns[39], s_fraction[4:1]} : s_fraction;

  rdp_delay #(.Bits(24), .Stages(3)) u_format (
      .clk_i, .rst_i, .advance_i,
      .data_i({tile.format, tile.size, tile.palette, s_fraction, chroma_fraction, t_fraction}),
      .data_o({format14, fractions14})
  );

  assign luma_upper = 6'(fractions14[14:10]) + 6'(fractions14[4:0]) >= 6'd32;
  assign chroma_upper = 6'(fractions14[9:5]) + 6'(fractions14[4:0]) >= 6'd32;

  logic [39:0] low_reads, high_reads;
  logic [63:0] low, high, halfwords;
  logic [31:0] bytes;

  rdp_tmem_half u_low (
      .clk_i, .read_i(advance_i), .addresses_i(low_reads), .data_o(low), .write_i(write_i[7:4]),
      .write_rows_i, .write_data_i(write_low_i)
  );
  rdp_tmem_half u_high (
      .clk_i, .read_i(advance_i), .addresses_i(high_reads), .data_o(high), .write_i(write_i[3:0]),
      .write_rows_i, .write_data_i(write_high_i)
  );

  for (genvar i = 0; i < 4; i++) begin : g_texel
    logic [35:0] texel;

    assign low_reads[39-10*i-:10] = low_addresses[50-13*i-:10];
    assign bytes[31-8*i-:8] = texel[34:27] ^ {biased_q, 7'd0};

    rdp_texel u_texel (
        .clk_i, .advance_i, .tlut_i(modes_i.tlut), .tlut_is_ia_i(modes_i.tlut_is_ia),
        .low_address_i(low_addresses[51-13*i-:13]), .high_address_i(high_addresses[51-13*i-:13]),
        .low_i(low[63-16*i-:16]), .indexes_nibble_i(format14[5:4] == SIZE_4),
        .index_palette_i(format14[3:0]), .palette_bank_i(2'(i) ^ {2{chroma_upper}}),
        .high_address_o(high_reads[39-10*i-:10]), .high_i(high[63-16*i-:16]),
        .format_i(format16_q[8:6]), .size_i(format16_q[5:4]), .palette_i(format16_q[3:0]),
        .texel_o(texel), .halfword_o(halfwords[63-16*i-:16])
    );
  end

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      {format15_q, format16_q} <= {format14, format15_q};
      {fractions15_q, fractions16_q, fractions17_q} <= {fractions14, fractions15_q, fractions16_q};
      unequal_q <= {unequal_q[0], luma_upper != chroma_upper};

      // Where luma and chroma share a read, it is chroma that chooses the triangle's corners.
      crosses_q <= unequal_q[1] && (modes_i.tlut || format16_q[5:4] < SIZE_16);
      copies_halfwords_q <= modes_i.tlut || format16_q[5:4] == SIZE_16;
      biased_q <= format16_q[8:6] == FORMAT_YUV;

      copied_o <= {copies_halfwords_q ? halfwords[63:32] : bytes, halfwords[31:0]};
    end
  end

  rdp_filter u_filter (
      .clk_i, .advance_i, .filters_i(second_texel_i ? modes_i.filters1 : modes_i.filters0),
      .mid_texel_i(modes_i.mid_texel), .converts_last_i(second_texel_i && modes_i.convert_one),
      .convert_i, .texel0_i(g_texel[0].texel), .texel1_i(g_texel[1].texel),
      .texel2_i(g_texel[2].texel), .texel3_i(g_texel[3].texel),
      .s_fraction_i(fractions17_q[14:10]), .chroma_fraction_i(fractions17_q[9:5]),
      .t_fraction_i(fractions17_q[4:0]), .crosses_i(crosses_q), .texel_o
  );

endmodule

`default_nettype wire
