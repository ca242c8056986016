// The lines that the walker has done and the schedule has not reached. Sixteen take the schedule at
// least 64 cycles, which is longer than the front end's latency, so a full queue never starves it.
`default_nettype none
`include "rdp_defs.svh"

module rdp_line_queue (
    input  logic      clk_i, rst_i,

    input  logic      push_i,
    input  rdp_line_t line_i,
    output logic      room_o,

    input  logic      pop_i,
    output logic      valid_o,
    output rdp_line_t line_o
);

  logic [34:0] lines_q[16];
  logic [4:0] head_q, tail_q;

  assign valid_o = head_q != tail_q;
  assign room_o = (head_q ^ tail_q) != 5'd16;
  assign line_o = lines_q[head_q[3:0]];

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      lines_q[tail_q[3:0]] <= line_i;
      tail_q <= tail_q + 5'd1;
    end
    if (pop_i && valid_o) head_q <= head_q + 5'd1;
    if (rst_i) {head_q, tail_q} <= '0;
  end

endmodule

`default_nettype wire
