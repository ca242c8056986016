// For simulation alone. A simulator works out a register's whole fan-out on each edge of its clock,
// enabled or not, and a top-level input's on each evaluation. So the CPU's side gets a clock with
// only the edges that it acts on, and the resets come through registers that follow them at once.
`default_nettype none

module gating (
    input  logic clk_i,
    input  logic rst_i,       // neither reset may begin in a clock that has cpu_ce_i
    input  logic soft_rst_i,
    input  logic cpu_ce_i,
    output logic rst_o,
    output logic soft_rst_o,
    output logic cpu_clk_o,
    output logic cpu_ce_o     // for cpu_clk_o
);

  logic rst_q, soft_rst_q, resets_settled;

  // The first clock rises before any has fallen, and must not write to a memory.
  initial {rst_q, soft_rst_q} = 2'b10;

  // Each gate is an OR, so it is deaf to what changes after clk_i has risen.
  assign resets_settled = clk_i || (rst_i == rst_q && soft_rst_i == soft_rst_q);
  assign cpu_clk_o = clk_i || !(cpu_ce_i || rst_i || soft_rst_i);

  always @(negedge resets_settled) {rst_q, soft_rst_q} <= {rst_i, soft_rst_i};

  assign {rst_o, soft_rst_o} = {rst_q, soft_rst_q};
  assign cpu_ce_o = !rst_q && !soft_rst_q;

endmodule

`default_nettype wire
