// A divider: it counts its clocks down, and the one that finds it at 0 reloads it and is passed on.
`default_nettype none

module apu_timer #(
    parameter int WIDTH = 11
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             clock_i,
    input  logic             restart_i,  // a clock reloads it, whatever it holds
    input  logic [WIDTH-1:0] period_i,
    output logic             step_o
);

  logic [WIDTH-1:0] count_q;

  assign step_o = clock_i && count_q == '0;

  always_ff @(posedge clk_i) begin
    if (rst_i) count_q <= '0;
    else if (clock_i) count_q <= step_o || restart_i ? period_i : count_q - WIDTH'(1);
  end

endmodule

`default_nettype wire
