// A step of fill or copy mode: up to 8 bytes, which reach the write buffer in the next cycle.
`default_nettype none
`include "rdp_defs.svh"

module rdp_block (
    input  logic        clk_i,

    input  rdp_plan_t   plan_i,
    input  logic [1:0]  size_i,
    input  logic        alpha_compare_i, noise_threshold_i,
    input  logic [31:0] fill_color_i,

    input  rdp_step_t   step_i,
    input  logic [63:0] copied_i,
    input  logic [7:0]  threshold_i,

    output logic [7:0]  occupies_o, enables_o,
    output logic [63:0] data_o
);

  logic [63:0] copied, copied_backward;
  logic [31:0] fill;
  logic [7:0] passes, enables, enables_backward;
  logic [1:0] phase;

  assign phase = 2'(step_i.address);
  assign fill = 32'({fill_color_i, fill_color_i} >> {3'd4 - 3'(phase), 3'd0});
  assign copied = size_i == SIZE_4 ? '0 : copied_i;

  // Bytes pass in pairs. In an 8-bit image, it is the word's second half that decides for them.
  for (genvar pair = 0; pair < 4; pair++) begin : g_pair
    logic [7:0] threshold;
    assign threshold = noise_threshold_i ? 8'({threshold_i, threshold_i} >> 2 * pair) : threshold_i;
    assign passes[7-2*pair-:2] = {2{plan_i.fills || !alpha_compare_i ||
        (size_i == SIZE_8 ? copied[31-8*pair-:8] >= threshold : copied[48-16*pair])}};
  end

  assign enables = passes & (8'hFF << ~step_i.extent);

  for (genvar i = 0; i < 8; i++) begin : g_byte
    assign copied_backward[8*i+:8] = copied[63-8*i-:8];
    assign enables_backward[i] = enables[7-i];
  end

  always_ff @(posedge clk_i) begin
    occupies_o <= {8{step_i.valid && (plan_i.fills || plan_i.copies)}};
    if (step_i.valid) begin
      enables_o <= plan_i.leftward ? enables_backward : enables;
      data_o <= plan_i.fills ? {fill, fill} : plan_i.leftward ? copied_backward : copied;
    end
  end

  logic unused_fields;
  assign unused_fields = ^{plan_i, step_i};

endmodule

`default_nettype wire
