// Reciprocals and reciprocal square roots, for one lane at a time. EX normalises the operand and
// addresses the ROM. DF shifts the ROM's mantissa back.
`default_nettype none
`include "rsp_defs.svh"

module rsp_divide (
    input  logic        clk_i, rst_i,

    input  logic        ex_valid_i,
    input  logic [5:0]  ex_function_i,
    input  logic [15:0] ex_operand_i,

    output logic [15:0] df_result_o
);

  // The ROM holds 16 bits of mantissa, below a leading 1 that is not stored.
  function automatic logic [15:0] reciprocal(input int index);
    logic [63:0] quotient;
    quotient = (64'd1 << 34) / (64'd512 + 64'(index));
    reciprocal = index == 0 ? 16'hFFFF : 16'((quotient + 64'd1) >> 8);
  endfunction

  // The largest mantissa whose square, times the operand, is below 1. The upper half of the table
  // is for odd exponents, whose operand is doubled.
  function automatic logic [15:0] reciprocal_root(input int index);
    logic [63:0] operand, root, trial;
    operand = index < 256 ? 64'd256 + 64'(index) : 64'd2 * 64'(index);
    root = 64'd1 << 16;
    for (int i = 15; i >= 0; i--) begin
      trial = root | 64'd1 << i;
      if (operand * trial * trial < 64'd1 << 42) root = trial;
    end
    reciprocal_root = root[15:0];
  endfunction

  logic [15:0] rom[1024];

  initial begin
    for (int i = 0; i < 512; i++) begin
      rom[i] = reciprocal(i);
      rom[512+i] = reciprocal_root(i);
    end
  end

  // EX

  logic divides, loads_high, takes_low, root, high_loaded_q, use_high;
  logic [15:0] high_in_q;
  logic [31:0] operand, magnitude;
  logic [14:0] negated;
  logic [12:0] window;
  logic [8:0] fraction;  // the bits below the leading 1
  logic [4:0] exponent;
  logic [2:0] nibble;

  assign takes_low = ex_function_i == VRCPL || ex_function_i == VRSQL;
  assign root = ex_function_i == VRSQ || ex_function_i == VRSQL;
  assign divides = ex_valid_i && (takes_low || root || ex_function_i == VRCP);
  assign loads_high = ex_valid_i && (ex_function_i == VRCPH || ex_function_i == VRSQH);

  // A high half serves one divide only (n64-systemtest, VRCPHSetsInputForVRCPL).
  assign use_high = takes_low && high_loaded_q;
  assign operand = {use_high ? high_in_q : {16{ex_operand_i[15]}}, ex_operand_i};

  // The negation's carry covers only 16-bit values. Larger ones get a ones' complement.
  assign magnitude = !operand[31] ? operand : operand[30:15] == '1 ? {17'd0, negated} : ~operand;
  assign negated = -ex_operand_i[14:0];

  // First the nibble that holds the leading 1, and then its place there.
  always_comb begin
    nibble = '0;
    for (int i = 1; i < 8; i++) if (magnitude[4*i+:4] != '0) nibble = 3'(i);
  end

  assign window = 13'({magnitude, 9'd0} >> {nibble, 2'd0});
  assign exponent = {nibble, window[12] ? 2'd3 : window[11] ? 2'd2 : window[10] ? 2'd1 : 2'd0};
  assign fraction = 9'(window >> exponent[1:0]);

  logic df_divides_q, df_negative_q, df_zero_q, df_minimum_q;
  logic [4:0] df_shift_q;
  logic [15:0] df_mantissa_q, high_out_q;
  logic [31:0] quotient;

  always_ff @(posedge clk_i) begin
    df_divides_q <= divides;
    if (divides) begin
      df_mantissa_q <= rom[root ? {1'b1, exponent[0], fraction[8:1]} : {1'b0, fraction}];
      df_shift_q <= exponent >> root;
      df_negative_q <= operand[31];
      df_zero_q <= operand == '0;
      df_minimum_q <= operand == 32'hFFFF_8000;
      high_loaded_q <= 1'b0;
    end
    if (loads_high) {high_loaded_q, high_in_q} <= {1'b1, ex_operand_i};
    if (df_divides_q) high_out_q <= quotient[31:16];
    if (rst_i) {df_divides_q, high_loaded_q, high_in_q, high_out_q} <= '0;
  end

  // DF

  always_comb begin
    if (df_zero_q) quotient = 32'h7FFF_FFFF;
    else if (df_minimum_q) quotient = 32'hFFFF_0000;
    else quotient = ({2'b01, df_mantissa_q, 14'd0} >> df_shift_q) ^ {32{df_negative_q}};
  end

  assign df_result_o = df_divides_q ? quotient[15:0] : high_out_q;

endmodule

`default_nettype wire
