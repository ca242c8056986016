// The volume of a pulse or the noise: constant, or a ramp down from 15.
`default_nettype none

module apu_envelope (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       quarter_i,
    input  logic       write_i,   // the channel's first register
    input  logic       start_i,   // its fourth
    input  logic [5:0] data_i,
    output logic       loop_o,    // the same bit halts the length counter
    output logic [3:0] volume_o
);

  logic [3:0] setting_q, decay_q;
  logic constant_q, start_q, step;

  apu_timer #(.WIDTH(4)) u_divider (
      .clk_i, .rst_i, .clock_i(quarter_i), .restart_i(start_q), .period_i(setting_q), .step_o(step)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {loop_o, constant_q, setting_q, decay_q, start_q} <= '0;
    end else begin
      if (quarter_i && start_q) {start_q, decay_q} <= {1'b0, 4'd15};
      else if (step && (decay_q != '0 || loop_o)) decay_q <= decay_q - 4'd1;
      if (write_i) {loop_o, constant_q, setting_q} <= data_i;
      if (start_i) start_q <= 1'b1;
    end
  end

  assign volume_o = constant_q ? setting_q : decay_q;

endmodule

`default_nettype wire
