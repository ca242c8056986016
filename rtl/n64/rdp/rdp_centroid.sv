// Moves an attribute from the pixel's corner to its first covered sample. It takes stages 0 and 1,
// and the sample's place arrives in stage 0.
`default_nettype none

module rdp_centroid #(
    parameter int Bits = 13
) (
    input  logic            clk_i, advance_i,
    input  logic [Bits-3:0] value_i,
    input  logic [Bits-1:0] per_x_i, per_y_i,
    input  logic [1:0]      quarters_x_i, quarters_y_i,
    output logic [Bits-1:0] value_o  // with two more bits of fraction
);

  logic [Bits-3:0] value_q;

  function automatic logic [Bits-1:0] times(input logic [Bits-1:0] slope, input logic [1:0] count);
    times = (count[0] ? slope : '0) + (count[1] ? slope << 1 : '0);
  endfunction

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      value_q <= value_i;
      value_o <= {value_q, 2'd0} + times(per_x_i, quarters_x_i) + times(per_y_i, quarters_y_i);
    end
  end

endmodule

`default_nettype wire
