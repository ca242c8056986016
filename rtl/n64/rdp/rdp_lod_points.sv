// Stage 0 for one of S, T and W: its value where the texel is sampled, and at LOD's two points.
`default_nettype none
`include "rdp_defs.svh"

module rdp_lod_points (
    input  logic        clk_i, advance_i,

    input  logic [31:0] value_i, next_line_i, per_step_i,
    input  logic [16:0] per_y_i,
    input  logic        samples_next_line_i, origin_next_line_i, near_at_origin_i,
    input  logic [1:0]  far_i,  // rdp_far_e

    output logic [15:0] point_o, near_o, far_o
);

  logic [31:0] origin, to_far;

  assign origin = origin_next_line_i ? next_line_i : value_i;

  always_comb begin
    case (far_i)
      FAR_TWO_ON:   to_far = per_step_i << 1;
      FAR_ONE_ON:   to_far = per_step_i;
      FAR_ONE_BACK: to_far = ~per_step_i;
      default:      to_far = {per_y_i, 15'd0};
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      point_o <= samples_next_line_i ? next_line_i[31:16] : value_i[31:16];
      near_o <= 16'((origin + (near_at_origin_i ? '0 : per_step_i)) >> 16);
      far_o <= 16'((origin + to_far + 32'(far_i == FAR_ONE_BACK)) >> 16);
    end
  end

endmodule

`default_nettype wire
