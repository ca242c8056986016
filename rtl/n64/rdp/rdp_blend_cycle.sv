// One cycle of the blender, in two stages: chooses P, A, M and B, and makes P * A + M * B.
`default_nettype none
`include "rdp_defs.svh"

module rdp_blend_cycle (
    input  logic        clk_i,

    input  logic [1:0]  p_code_i, a_code_i, m_code_i, b_code_i,
    input  logic [23:0] pixel_i, memory_i, blend_color_i,
    input  logic [31:0] fog_color_i,
    input  logic [7:0]  alpha_i, shade_alpha_i,
    input  logic [2:0]  memory_coverage_i,
    input  logic [3:0]  dz_i, memory_dz_i,

    output logic [23:0] p_o, m_o,  // after the first stage
    output logic [32:0] sums_o,    // 8.3 for each channel
    output logic [3:0]  weights_o  // A + B, in eighths
);

  function automatic logic [23:0] choose(input logic [1:0] code);
    case (code)
      BLEND_PIXEL:  choose = pixel_i;
      BLEND_MEMORY: choose = memory_i;
      BLEND_COLOR:  choose = blend_color_i;
      default:      choose = fog_color_i[31:8];
    endcase
  endfunction

  // Against memory's coverage, the surface that is steeper in Z counts for less.
  function automatic logic [2:0] weaken(input logic [2:0] weight, input logic [3:0] own, other);
    weaken = own > other ? weight >> (own - other) : weight;
  endfunction

  logic [4:0] a, a_q, b_q;

  assign a = a_code_i == A_PIXEL ? alpha_i[7:3] : a_code_i == A_FOG ? fog_color_i[7:3] :
             a_code_i == A_SHADE ? shade_alpha_i[7:3] : '0;

  always_ff @(posedge clk_i) begin
    {p_o, m_o} <= {choose(p_code_i), choose(m_code_i)};
    case (b_code_i)
      B_INVERSE: {a_q, b_q} <= {a, ~a};
      B_ONE:     {a_q, b_q} <= {a, 5'd31};
      B_ZERO:    {a_q, b_q} <= {a, 5'd0};
      default: begin
        a_q <= {weaken(a[4:2], dz_i, memory_dz_i), 2'd0};
        b_q <= {weaken(memory_coverage_i, memory_dz_i, dz_i), 2'd3};
      end
    endcase

    for (int i = 0; i < 3; i++) begin
      sums_o[11*i+:11] <=
          11'((13'(p_o[8*i+:8]) * 13'(a_q) + 13'(m_o[8*i+:8]) * (13'(b_q) + 13'd1)) >> 2);
    end
    weights_o <= 4'(a_q[4:2]) + 4'(b_q[4:2]) + 4'd1;
  end

  logic unused_fractions;
  assign unused_fractions = ^{alpha_i[2:0], shade_alpha_i[2:0], fog_color_i[2:0]};

endmodule

`default_nettype wire
