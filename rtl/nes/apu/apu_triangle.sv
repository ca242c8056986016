// The triangle channel, with its linear counter. When it stops, it holds its level.
`default_nettype none

module apu_triangle (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       soft_rst_i,
    input  logic       ce_i,
    input  logic       quarter_i,
    input  logic       write_linear_i,
    input  logic [3:2] write_i,
    input  logic [7:0] data_i,
    input  logic       running_i,  // the length counter
    output logic       halt_o,
    output logic [3:0] level_o
);

  logic [10:0] period_q;
  logic [6:0] linear_q, linear_start_q;
  logic [4:0] step_q;
  logic reload_q, step;

  apu_timer u_timer (
      .clk_i, .rst_i, .clock_i(ce_i), .restart_i(1'b0), .period_i(period_q), .step_o(step)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i || soft_rst_i) step_q <= '0;
    else if (step && running_i && linear_q != '0) step_q <= step_q + 5'd1;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {halt_o, linear_start_q, linear_q, reload_q, period_q} <= '0;
    end else begin
      if (quarter_i) begin
        if (reload_q) linear_q <= linear_start_q;
        else if (linear_q != '0) linear_q <= linear_q - 7'd1;
        reload_q <= reload_q && halt_o;
      end
      if (write_linear_i) {halt_o, linear_start_q} <= data_i;
      if (write_i[2]) period_q[7:0] <= data_i;
      if (write_i[3]) {reload_q, period_q[10:8]} <= {1'b1, data_i[2:0]};
    end
  end

  assign level_o = step_q[4] ? step_q[3:0] : ~step_q[3:0];

endmodule

`default_nettype wire
