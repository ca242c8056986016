// A pulse channel.
`default_nettype none

module apu_pulse #(
    parameter logic SWEEP_CARRY = 1'b0
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       get_i,
    input  logic       quarter_i,
    input  logic       half_i,
    input  logic [3:0] write_i,
    input  logic [7:0] data_i,
    input  logic       running_i,  // the length counter
    output logic       halt_o,
    output logic [3:0] level_o
);

  logic [10:0] period;
  logic [3:0] volume;
  logic [2:0] step_q;
  logic [1:0] duty_q;
  logic step, mute, high;

  apu_envelope u_envelope (
      .clk_i, .rst_i, .quarter_i, .write_i(write_i[0]), .start_i(write_i[3]), .data_i(data_i[5:0]),
      .loop_o(halt_o), .volume_o(volume)
  );

  apu_sweep #(.CARRY(SWEEP_CARRY)) u_sweep (
      .clk_i, .rst_i, .half_i, .write_i(write_i[3:1]), .data_i, .period_o(period), .mute_o(mute)
  );

  apu_timer u_timer (
      .clk_i, .rst_i, .clock_i(get_i), .restart_i(1'b0), .period_i(period), .step_o(step)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {duty_q, step_q} <= '0;
    end else begin
      if (write_i[0]) duty_q <= data_i[7:6];
      if (write_i[3]) step_q <= '0;
      else if (step) step_q <= step_q + 3'd1;
    end
  end

  always_comb begin
    case (duty_q)
      2'd0:    high = step_q == 3'd1;
      2'd1:    high = step_q == 3'd1 || step_q == 3'd2;
      2'd2:    high = step_q >= 3'd1 && step_q <= 3'd4;
      default: high = step_q != 3'd1 && step_q != 3'd2;
    endcase
  end

  assign level_o = high && running_i && !mute ? volume : '0;

endmodule

`default_nettype wire
