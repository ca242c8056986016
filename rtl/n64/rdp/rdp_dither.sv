// The noise, and the dither values of the pixel in stage 20.
`default_nettype none
`include "rdp_defs.svh"

module rdp_dither (
    input  logic       clk_i, rst_i, shifts_i,

    input  logic [1:0] color_mode_i, alpha_mode_i, x_i, y_i,

    output logic [2:0] noise_o, alpha_o,
    output logic [8:0] color_o,
    output logic [7:0] threshold_o
);

  // A row in each group of digits.
  localparam logic [47:0] Magic = 48'o0617_4253_3524_7160, Bayer = 48'o0415_4051_3726_7362;

  logic [28:0] a_q;
  logic [27:0] b_q;
  logic [26:0] c_q;

  always_ff @(posedge clk_i) begin
    if (shifts_i) begin
      a_q <= {a_q[27:0], a_q[28] ^ a_q[1]};
      b_q <= {b_q[26:0], b_q[27] ^ b_q[2]};
      c_q <= {c_q[25:0], c_q[26] ^ c_q[4] ^ c_q[1] ^ c_q[0]};
    end
    if (rst_i) begin
      a_q <= '1;
      b_q <= '1;
      c_q <= '1;
    end
  end

  logic [47:0] matrix;
  logic [3:0] from_end;
  logic [2:0] pattern;

  // Alpha takes the magic square if colour has noise, and Bayer's matrix if colour has nothing.
  assign matrix = color_mode_i == DITHER_MAGIC || color_mode_i == DITHER_NOISE ? Magic : Bayer;
  assign from_end = ~{y_i, x_i};
  assign pattern = 3'(matrix >> ({1'b0, from_end, 1'b0} + {2'd0, from_end}));

  assign noise_o = {a_q[0], b_q[0], c_q[0]};
  assign threshold_o = a_q[23:16];
  assign color_o = color_mode_i == DITHER_NONE ? '1 : color_mode_i != DITHER_NOISE ? {3{pattern}} :
      {a_q[8], b_q[8], c_q[8], a_q[16], b_q[16], c_q[16], a_q[24], b_q[24], c_q[24]};
  assign alpha_o = alpha_mode_i == ALPHA_PATTERN ? pattern :
                   alpha_mode_i == ALPHA_INVERSE ? ~pattern :
                   alpha_mode_i == ALPHA_NOISE ? noise_o : '0;

endmodule

`default_nettype wire
