// The frame counter and its IRQ. The count's low bit is the APU's clock: a get, then a put.
`default_nettype none

module apu_frame (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       soft_rst_i,
    input  logic       ce_i,
    input  logic       pal_i,
    input  logic       write_i,  // $4017
    input  logic [7:6] data_i,
    input  logic       read_i,   // $4015
    output logic       put_o,
    output logic       quarter_o,
    output logic       half_o,
    output logic       flag_o,
    output logic       irq_o
);

  localparam logic [15:0] FirstFetchCount = 16'd6;

  logic [15:0] count_q;
  logic [14:0] pairs, last;
  logic five_step_q, inhibit_q, restart_asked_q, restart_due_q, read_q;
  logic clocks, odd_step, at_last, before_last, restart_clocks;

  assign {pairs, put_o} = count_q;
  assign last = five_step_q ? (pal_i ? 15'd20782 : 15'd18640) : (pal_i ? 15'd16626 : 15'd14914);
  assign at_last = pairs == last;
  assign before_last = put_o && pairs == last - 15'd1;
  assign odd_step = pal_i ? pairs == 15'd4156 || pairs == 15'd12469
                          : pairs == 15'd3728 || pairs == 15'd11185;
  assign clocks = ce_i && !put_o;
  assign restart_clocks = restart_asked_q && five_step_q;
  assign half_o = clocks && (at_last || pairs == (pal_i ? 15'd8313 : 15'd7456) || restart_clocks);
  assign quarter_o = half_o || (clocks && odd_step);
  assign irq_o = flag_o && !inhibit_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) {five_step_q, inhibit_q} <= '0;
    else if (write_i) {five_step_q, inhibit_q} <= data_i;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || soft_rst_i) begin
      count_q <= FirstFetchCount;
      {restart_asked_q, restart_due_q, read_q, flag_o} <= '0;
    end else if (ce_i) begin
      count_q <= put_o && (at_last || restart_due_q) ? '0 : count_q + 16'd1;
      restart_asked_q <= write_i || (restart_asked_q && put_o);
      restart_due_q <= restart_asked_q && !put_o;
      read_q <= read_i;
      // $4015 shows the flag for two cycles even when it is inhibited (AccuracyCoin).
      if (!five_step_q && (before_last || (at_last && (!put_o || !inhibit_q)))) flag_o <= 1'b1;
      else if (inhibit_q || (put_o && (read_i || read_q))) flag_o <= 1'b0;
    end
  end

endmodule

`default_nettype wire
