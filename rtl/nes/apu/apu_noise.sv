// The noise channel.
`default_nettype none

module apu_noise (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       pal_i,
    input  logic       get_i,
    input  logic       quarter_i,
    input  logic       write_volume_i,
    input  logic [3:2] write_i,
    input  logic [7:0] data_i,
    input  logic       running_i,  // the length counter
    output logic       halt_o,
    output logic [3:0] level_o
);

  logic [14:0] shift_q;
  logic [11:0] cycles;
  logic [10:0] period;
  logic [3:0] rate_q, volume;
  logic short_q, step, unused_data;

  assign unused_data = data_i[6];

  // In CPU cycles; the timer counts pairs of them.
  always_comb begin
    case (rate_q)
      4'd0:    cycles = pal_i ? 12'd4 : 12'd4;
      4'd1:    cycles = pal_i ? 12'd8 : 12'd8;
      4'd2:    cycles = pal_i ? 12'd14 : 12'd16;
      4'd3:    cycles = pal_i ? 12'd30 : 12'd32;
      4'd4:    cycles = pal_i ? 12'd60 : 12'd64;
      4'd5:    cycles = pal_i ? 12'd88 : 12'd96;
      4'd6:    cycles = pal_i ? 12'd118 : 12'd128;
      4'd7:    cycles = pal_i ? 12'd148 : 12'd160;
      4'd8:    cycles = pal_i ? 12'd188 : 12'd202;
      4'd9:    cycles = pal_i ? 12'd236 : 12'd254;
      4'd10:   cycles = pal_i ? 12'd354 : 12'd380;
      4'd11:   cycles = pal_i ? 12'd472 : 12'd508;
      4'd12:   cycles = pal_i ? 12'd708 : 12'd762;
      4'd13:   cycles = pal_i ? 12'd944 : 12'd1016;
      4'd14:   cycles = pal_i ? 12'd1890 : 12'd2034;
      default: cycles = pal_i ? 12'd3778 : 12'd4068;
    endcase
  end

  assign period = 11'(cycles >> 1) - 11'd1;

  apu_timer u_timer (
      .clk_i, .rst_i, .clock_i(get_i), .restart_i(1'b0), .period_i(period), .step_o(step)
  );

  apu_envelope u_envelope (
      .clk_i, .rst_i, .quarter_i, .write_i(write_volume_i), .start_i(write_i[3]),
      .data_i(data_i[5:0]), .loop_o(halt_o), .volume_o(volume)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      shift_q <= 15'd1;
      {short_q, rate_q} <= '0;
    end else begin
      if (step) shift_q <= {shift_q[0] ^ (short_q ? shift_q[6] : shift_q[1]), shift_q[14:1]};
      if (write_i[2]) {short_q, rate_q} <= {data_i[7], data_i[3:0]};
    end
  end

  assign level_o = running_i && !shift_q[0] ? volume : '0;

endmodule

`default_nettype wire
