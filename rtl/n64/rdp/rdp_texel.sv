// Stages 14 to 17 for one of the four texels. The high half of TMEM is read two stages after the
// low, so that it can be the palette.
`default_nettype none
`include "rdp_defs.svh"

module rdp_texel (
    input  logic        clk_i, advance_i,
    input  logic        tlut_i, tlut_is_ia_i,

    input  logic [12:0] low_address_i, high_address_i,  // stage 13

    // Stage 14.
    input  logic [15:0] low_i,
    input  logic        indexes_nibble_i,
    input  logic [3:0]  index_palette_i,
    input  logic [1:0]  palette_bank_i,

    output logic [9:0]  high_address_o,  // stage 15

    // Stage 16.
    input  logic [15:0] high_i,
    input  logic [2:0]  format_i,
    input  logic [1:0]  size_i,
    input  logic [3:0]  palette_i,

    output logic [35:0] texel_o,  // signed channels
    output logic [15:0] halfword_o
);

  function automatic logic [7:0] byte_of(input logic [15:0] pair, input logic second);
    byte_of = second ? pair[7:0] : pair[15:8];
  endfunction

  function automatic logic [3:0] nibble_of(input logic [15:0] pair, input logic [1:0] which);
    nibble_of = pair[{~which, 2'd0}+:4];
  endfunction

  function automatic logic [7:0] widen(input logic [4:0] five);
    widen = {five, five[4:2]};
  endfunction

  logic [15:0] low15_q, low16_q, halfword;
  logic [9:0] high14_q;
  logic [3:0] place14_q, place15_q, place16_q, nibble;
  logic [7:0] index, eight, ia4, luma;
  logic [31:0] rgba, rgba16, ia16;
  logic [1:0] which;
  logic in_high, odd_luma, yuv;

  assign index = indexes_nibble_i ? {index_palette_i, nibble_of(low_i, place14_q[1:0])}
                                  : byte_of(low_i, place14_q[1]);

  assign {in_high, odd_luma, which} = place16_q;
  assign halfword = tlut_i || (in_high && !rdp_is_split(format_i, size_i)) ? high_i : low16_q;
  assign eight = byte_of(halfword, which[1]);
  assign nibble = nibble_of(halfword, which);
  assign ia4 = {nibble[3:1], nibble[3:1], nibble[3:2]};
  assign luma = byte_of(high_i, odd_luma);
  assign rgba16 = {widen(halfword[15:11]), widen(halfword[10:6]), widen(halfword[5:1]),
                   {8{halfword[0]}}};
  assign ia16 = {{3{halfword[15:8]}}, halfword[7:0]};
  assign yuv = format_i == FORMAT_YUV && !tlut_i;

  assign rgba =
      tlut_i ? (tlut_is_ia_i ? ia16 : rgba16) :
      size_i == SIZE_4 ? (format_i == FORMAT_CI ? {4{palette_i, nibble}} :
                          format_i == FORMAT_IA ? {{3{ia4}}, {8{nibble[0]}}} : {8{nibble}}) :
      size_i == SIZE_8 ? (format_i == FORMAT_IA ? {{6{eight[7:4]}}, {2{eight[3:0]}}} : {4{eight}}) :
      size_i == SIZE_16 ? (format_i == FORMAT_RGBA ? rgba16 : format_i == FORMAT_IA ? ia16 :
                           yuv ? {halfword, luma, luma} : {2{halfword}}) :
      format_i == FORMAT_RGBA ? {halfword, high_i} :
      yuv ? {halfword, luma, high_i[7:4], luma[3:0]} : {2{halfword}};

  // Chroma is stored with 128 added.
  function automatic logic [8:0] unbias(input logic [7:0] stored, input logic biased);
    unbias = {biased && !stored[7], stored[7] ^ biased, stored[6:0]};
  endfunction

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      place14_q <= {low_address_i[12], high_address_i[1], low_address_i[1:0]};
      high14_q <= high_address_i[11:2];

      {place15_q, low15_q} <= {place14_q, low_i};
      high_address_o <= tlut_i ? {index, palette_bank_i} : high14_q;

      {place16_q, low16_q} <= {place15_q, low15_q};

      texel_o <= {unbias(rgba[31:24], yuv), unbias(rgba[23:16], yuv), 1'b0, rgba[15:8],
                  1'b0, rgba[7:0]};
      halfword_o <= halfword;
    end
  end

  logic unused_address;
  assign unused_address = ^{low_address_i[11:2], high_address_i[12], high_address_i[0]};

endmodule

`default_nettype wire
