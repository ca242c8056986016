// The DMC's output unit: it plays the bytes of a one-byte buffer as steps up and down.
`default_nettype none

module apu_dmc (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       soft_rst_i,
    input  logic       pal_i,
    input  logic       get_i,
    input  logic       write_rate_i,
    input  logic       write_level_i,
    input  logic       fetch_i,  // DMA has brought data_i
    input  logic [7:0] data_i,
    output logic       full_o,
    output logic [6:0] level_o
);

  logic [8:0] cycles;
  logic [7:0] period, buffer_q, shift_q;
  logic [3:0] rate_q;
  logic [2:0] bit_q;
  logic sounding_q, step;

  // In CPU cycles; the timer counts pairs of them.
  always_comb begin
    case (rate_q)
      4'd0:    cycles = pal_i ? 9'd398 : 9'd428;
      4'd1:    cycles = pal_i ? 9'd354 : 9'd380;
      4'd2:    cycles = pal_i ? 9'd316 : 9'd340;
      4'd3:    cycles = pal_i ? 9'd298 : 9'd320;
      4'd4:    cycles = pal_i ? 9'd276 : 9'd286;
      4'd5:    cycles = pal_i ? 9'd236 : 9'd254;
      4'd6:    cycles = pal_i ? 9'd210 : 9'd226;
      4'd7:    cycles = pal_i ? 9'd198 : 9'd214;
      4'd8:    cycles = pal_i ? 9'd176 : 9'd190;
      4'd9:    cycles = pal_i ? 9'd148 : 9'd160;
      4'd10:   cycles = pal_i ? 9'd132 : 9'd142;
      4'd11:   cycles = pal_i ? 9'd118 : 9'd128;
      4'd12:   cycles = pal_i ? 9'd98 : 9'd106;
      4'd13:   cycles = pal_i ? 9'd78 : 9'd84;
      4'd14:   cycles = pal_i ? 9'd66 : 9'd72;
      default: cycles = pal_i ? 9'd50 : 9'd54;
    endcase
  end

  assign period = 8'(cycles >> 1) - 8'd1;

  apu_timer #(.WIDTH(8)) u_timer (
      .clk_i, .rst_i, .clock_i(get_i), .restart_i(1'b0), .period_i(period), .step_o(step)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {buffer_q, full_o, shift_q, rate_q, bit_q, sounding_q, level_o} <= '0;
    end else if (soft_rst_i) begin
      level_o[6:1] <= '0;
    end else begin
      if (step) begin
        if (sounding_q && level_o[6:1] != {6{shift_q[0]}})
          level_o <= shift_q[0] ? level_o + 7'd2 : level_o - 7'd2;
        shift_q <= &bit_q ? buffer_q : shift_q >> 1;
        bit_q <= bit_q + 3'd1;
        if (&bit_q) {sounding_q, full_o} <= {full_o, 1'b0};
      end
      if (fetch_i) {full_o, buffer_q} <= {1'b1, data_i};
      if (write_rate_i) rate_q <= data_i[3:0];
      if (write_level_i) level_o <= data_i[6:0];
    end
  end

endmodule

`default_nettype wire
