// A delay of 2 to 32 stages, kept in a ring of RAM rather than in flip-flops.
`default_nettype none

module rdp_delay #(
    parameter int Bits = 1,
    parameter int Stages = 2
) (
    input  logic            clk_i, rst_i, advance_i,
    input  logic [Bits-1:0] data_i,
    output logic [Bits-1:0] data_o
);

  logic [Bits-1:0] ring_q[32];
  logic [4:0] newest_q, oldest;

  assign oldest = newest_q - 5'(Stages - 1);

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      ring_q[newest_q] <= data_i;
      data_o <= ring_q[oldest];
      newest_q <= newest_q + 5'd1;
    end
    if (rst_i) newest_q <= '0;
  end

endmodule

`default_nettype wire
