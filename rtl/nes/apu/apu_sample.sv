// The DMC's memory reader: where the sample is, how much of it is left, and its IRQ.
`default_nettype none

module apu_sample (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        soft_rst_i,
    input  logic        get_i,
    input  logic        put_i,
    input  logic        write_control_i,
    input  logic        write_start_i,
    input  logic        write_length_i,
    input  logic        write_enable_i,
    input  logic        fetch_i,
    input  logic [7:0]  data_i,
    output logic [15:0] addr_o,
    output logic        running_o,
    output logic        dma_enabled_o,  // running_o, an APU cycle later: so DMA can be aborted
    output logic        irq_o
);

  logic [14:0] addr_q;
  logic [11:0] remaining_q;
  logic [7:0] start_q, length_q;
  logic irq_enabled_q, loop_q, playing_q, ends;

  assign addr_o = {1'b1, addr_q};
  assign running_o = remaining_q != '0;
  assign ends = fetch_i && remaining_q == 12'd1;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {irq_enabled_q, loop_q, start_q, length_q} <= '0;
    end else begin
      if (write_control_i) {irq_enabled_q, loop_q} <= data_i[7:6];
      if (write_start_i) start_q <= data_i;
      if (write_length_i) length_q <= data_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || soft_rst_i) begin
      {remaining_q, playing_q, dma_enabled_o, irq_o} <= '0;
      if (rst_i) addr_q <= '0;
    end else begin
      if (get_i) playing_q <= running_o;
      if (put_i) dma_enabled_o <= playing_q;
      if (fetch_i && running_o) begin
        addr_q <= addr_q + 15'd1;
        remaining_q <= remaining_q - 12'd1;
      end
      if (write_enable_i && !data_i[4]) remaining_q <= '0;
      if ((ends && loop_q) || (write_enable_i && data_i[4] && !running_o)) begin
        addr_q <= {1'b1, start_q, 6'd0};
        remaining_q <= {length_q, 4'd1};
      end
      if (write_enable_i || (write_control_i && !data_i[7])) irq_o <= 1'b0;
      else if (ends && !loop_q && irq_enabled_q) irq_o <= 1'b1;
    end
  end

endmodule

`default_nettype wire
