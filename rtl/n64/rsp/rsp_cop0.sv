// The eight registers that the host and the core share, with SP_STATUS and the semaphore.
`default_nettype none
`include "rsp_defs.svh"

module rsp_cop0 (
    input  logic        clk_i, rst_i,

    input  rsp_access_t access_i,
    output logic [31:0] data_o,

    input  logic        execute_i, break_i,
    output logic        halted_o, irq_o,

    output logic [3:0]  dma_write_o,
    input  logic [31:0] dma_sp_addr_i, dma_ram_addr_i, dma_length_i,
    input  logic        dma_busy_i, dma_full_i
);

  localparam logic IoBusy = 1'b0;  // the host's accesses take one clock, so nothing sees one under way

  logic broke_q, single_step_q, break_irq_q, semaphore_q;
  logic [7:0] signals_q;
  logic [31:0] status;

  // A write has a clear bit and a set bit for each flag. Both together change nothing.
  function automatic logic switched(input logic flag, input logic [1:0] set_clear);
    switched = set_clear[1] != set_clear[0] ? set_clear[1] : flag;
  endfunction

  function automatic logic [12:0] written(input logic [12:0] flags, input logic [24:0] data);
    written[0] = switched(flags[0], data[1:0]);
    written[1] = flags[1] && !data[2];  // only BREAK can set BROKE
    for (int i = 2; i < 13; i++) written[i] = switched(flags[i], data[2*i-1+:2]);
  endfunction

  logic [12:0] flags_d;
  logic [24:0] command;
  logic [6:0] unused_bits;

  assign {unused_bits, command} = access_i.data;

  always_comb begin
    flags_d = {signals_q, break_irq_q, single_step_q, irq_o, broke_q, halted_o};
    if (access_i.write && access_i.index == SP_STATUS) flags_d = written(flags_d, command);
  end

  always_ff @(posedge clk_i) begin
    {signals_q, break_irq_q, single_step_q, irq_o, broke_q, halted_o} <= flags_d;
    if (execute_i && single_step_q) halted_o <= 1'b1;
    if (break_i) {broke_q, halted_o} <= 2'b11;
    if (break_i && break_irq_q) irq_o <= 1'b1;

    // Any read takes the semaphore, and any write frees it.
    if (access_i.index == SP_SEMAPHORE && access_i.read) semaphore_q <= 1'b1;
    if (access_i.index == SP_SEMAPHORE && access_i.write) semaphore_q <= 1'b0;

    if (rst_i) begin
      {signals_q, break_irq_q, single_step_q, irq_o, broke_q, semaphore_q} <= '0;
      halted_o <= 1'b1;
    end
  end

  assign status = {17'd0, signals_q, break_irq_q, single_step_q, IoBusy,
                   dma_full_i, dma_busy_i, broke_q, halted_o};

  always_comb begin
    case (access_i.index)
      SP_DMA_SPADDR:              data_o = dma_sp_addr_i;
      SP_DMA_RAMADDR:             data_o = dma_ram_addr_i;
      SP_DMA_RDLEN, SP_DMA_WRLEN: data_o = dma_length_i;
      SP_STATUS:                  data_o = status;
      SP_DMA_FULL:                data_o = {31'd0, dma_full_i};
      SP_DMA_BUSY:                data_o = {31'd0, dma_busy_i};
      default:                    data_o = {31'd0, semaphore_q};
    endcase
  end

  assign dma_write_o = {3'd0, access_i.write} << access_i.index;

endmodule

`default_nettype wire
