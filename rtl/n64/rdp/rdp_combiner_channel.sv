// One channel of (A - B) * C + D. Stage 21 chooses the operands, and stage 22 does the sum, with
// COMBINED going round that stage alone.
`default_nettype none
`include "rdp_defs.svh"

module rdp_combiner_channel (
    input  logic        clk_i, rst_i, advance_i,

    input  logic [3:0]  a_code_i, b_code_i,
    input  logic [4:0]  c_code_i,
    input  logic [2:0]  d_code_i,
    input  logic [8:0]  texel0_i, texel1_i, noise_i, key_center_i, k4_i,
    input  logic [7:0]  prim_i, shade_i, env_i, key_scale_i,
    input  logic [8:0]  scalar_i,  // C, where it is the same for every channel

    // Stage 21.
    input  logic        carries_i,
    input  logic [8:0]  combined_alpha_i,
    output logic [8:0]  combined_o,

    output logic [16:0] sum_o,
    output logic [8:0]  a_o
);

  localparam logic [8:0] One = 9'h100;

  function automatic logic [8:0] choose(input logic [4:0] code, input logic [8:0] sixth, others);
    case (code)
      IN_TEXEL0:     choose = texel0_i;
      IN_TEXEL1:     choose = texel1_i;
      IN_PRIM:       choose = 9'(prim_i);
      IN_SHADE:      choose = 9'(shade_i);
      IN_ENV:        choose = 9'(env_i);
      IN_KEY_OR_ONE: choose = sixth;
      default:       choose = others;
    endcase
  endfunction

  function automatic logic [10:0] extend(input logic [8:0] value);
    extend = {{2{value[8] && value[7]}}, value};
  endfunction

  logic [8:0] a_q, b_q, c_q, d_q, a, b, d;
  logic signed [8:0] c;
  logic signed [10:0] difference;
  logic signed [16:0] product;
  logic [16:0] sum;
  logic a_combined_q, b_combined_q, c_combined_q, c_combined_alpha_q, d_combined_q;

  assign a = a_combined_q ? combined_o : a_q;
  assign b = b_combined_q ? combined_o : b_q;
  assign c = c_combined_q ? combined_o : c_combined_alpha_q ? combined_alpha_i : c_q;
  assign d = d_combined_q ? combined_o : d_q;
  assign difference = extend(a) - extend(b);
  assign product = difference * c;
  assign sum = product + {d, 8'h80};

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      a_q <= choose(5'(a_code_i), One, a_code_i == IN_NOISE_OR_K4 ? noise_i : '0);
      b_q <= choose(5'(b_code_i), key_center_i, b_code_i == IN_NOISE_OR_K4 ? k4_i : '0);
      c_q <= choose(c_code_i, 9'(key_scale_i), scalar_i);
      d_q <= choose(5'(d_code_i), One, '0);
      a_combined_q <= 5'(a_code_i) == IN_COMBINED;
      b_combined_q <= 5'(b_code_i) == IN_COMBINED;
      c_combined_q <= c_code_i == IN_COMBINED;
      c_combined_alpha_q <= c_code_i == IN_COMBINED_ALPHA;
      d_combined_q <= 5'(d_code_i) == IN_COMBINED;

      {sum_o, a_o} <= {sum, a};
      if (carries_i) combined_o <= sum[16:8];
    end
    if (rst_i) combined_o <= '0;
  end

endmodule

`default_nettype wire
