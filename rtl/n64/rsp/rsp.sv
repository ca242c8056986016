// The N64's Reality Signal Processor: the pipeline, IMEM, DMEM, COP0 and DMA. docs/rsp.md and
// docs/rcp.md describe the ports. Reset halts it, and leaves the memories and register files alone.
`default_nettype none
`include "rsp_defs.svh"

module rsp (
    input  logic         clk_i, rst_i,

    input  logic [19:0]  host_addr_i,
    input  logic         host_we_i, host_rd_i,
    input  logic [31:0]  host_wdata_i,
    output logic [31:0]  host_rdata_o,
    output logic         host_ready_o, halted_o, irq_o,

    // The RDP's registers, and its reads of DMEM. Data comes a clock later in both.
    output logic         dp_rd_o, dp_we_o,
    output logic [2:0]   dp_reg_o,
    output logic [31:0]  dp_wdata_o,
    input  logic [31:0]  dp_rdata_i,
    input  logic         xbus_rd_i,
    input  logic [11:0]  xbus_addr_i,
    output logic [63:0]  xbus_rdata_o,

    output logic [23:0]  rdram_addr_o,
    output logic         rdram_rd_o, rdram_wr_o,
    input  logic [63:0]  rdram_din_i,
    output logic [63:0]  rdram_dout_o,

    // The retire port: the group in WB.
    output logic         su_valid_o, vu_valid_o,
    output logic [11:0]  su_pc_o, su_addr_o, vu_pc_o,
    output logic [4:0]   su_reg_o,
    output logic [31:0]  su_value_o,
    output logic [15:0]  su_mask_o, vco_o, vcc_o,
    output logic [7:0]   vu_mask_o, vce_o,
    output logic [127:0] su_data_o, vu_data_o, acc_high_o, acc_mid_o, acc_low_o
);

  rsp_access_t host_access, core_access;
  logic [31:0] register_data, first, second;
  logic execute, breaks, pc_write, core_dmem, core_cop0, for_rdp;
  logic [9:0] pc, fetch_pc;
  logic [8:0] even_row;
  logic [1:0] are_vector;
  logic [11:0] core_addr;
  logic [15:0] core_mask;
  logic [127:0] core_wdata, core_rdata;

  logic host_dmem, host_imem, dmem_enable, imem_enable;
  logic [8:0] dmem_addr, imem_addr;
  logic [1:0] dmem_write, imem_write;
  logic [63:0] dmem_wdata, dmem_rdata, imem_wdata, imem_rdata;

  logic dma_busy, dma_full, dma_move, dma_to_rdram;
  logic [3:0] dma_write;
  logic [31:0] dma_sp_addr, dma_ram_addr, dma_length;

  // DMEM and COP0 have one port each, and the core comes first.
  rsp_access_t access;

  assign core_cop0 = core_access.read || core_access.write;
  assign host_ready_o = !(core_dmem || core_cop0 || breaks);
  assign access = core_cop0 && !for_rdp ? core_access : host_access;

  assign dp_rd_o = for_rdp && core_access.read;
  assign dp_we_o = for_rdp && core_access.write;
  assign dp_reg_o = core_access.index;
  assign dp_wdata_o = core_access.data;

  rsp_pipeline u_pipeline (
      .clk_i, .rst_i, .halted_i(halted_o), .execute_o(execute), .break_o(breaks),
      .cop0_o(core_access), .cop0_for_rdp_o(for_rdp), .cop0_data_i(register_data), .dp_rdata_i,
      .pc_write_i(pc_write), .pc_i(host_wdata_i[11:2]), .pc_o(pc),
      .imem_pc_o(fetch_pc), .imem_even_row_o(even_row), .imem_first_i(first),
      .imem_second_i(second), .imem_are_vector_i(are_vector),
      .dmem_enable_o(core_dmem), .dmem_addr_o(core_addr), .dmem_mask_o(core_mask),
      .dmem_data_o(core_wdata), .dmem_data_i(core_rdata),
      .su_valid_o, .su_pc_o, .su_reg_o, .su_value_o, .su_mask_o, .su_data_o, .su_addr_o,
      .vu_valid_o, .vu_pc_o, .vu_mask_o, .vu_data_o, .acc_high_o, .acc_mid_o, .acc_low_o,
      .vco_o, .vcc_o, .vce_o
  );

  rsp_imem u_imem (
      .clk_i, .pc_i(fetch_pc), .even_row_i(even_row), .first_o(first), .second_o(second),
      .are_vector_o(are_vector),
      .bus_enable_i(imem_enable && !rst_i), .bus_addr_i(imem_addr), .bus_write_i(imem_write),
      .bus_data_i(imem_wdata), .bus_data_o(imem_rdata)
  );

  rsp_dmem u_dmem (
      .clk_i, .core_enable_i(core_dmem && !rst_i), .core_addr_i(core_addr), .core_mask_i(core_mask),
      .core_data_i(core_wdata), .core_data_o(core_rdata),
      .bus_enable_i(dmem_enable && !rst_i), .bus_addr_i(dmem_addr), .bus_write_i(dmem_write),
      .bus_data_i(dmem_wdata), .bus_data_o(dmem_rdata),
      .xbus_rd_i, .xbus_addr_i, .xbus_rdata_o
  );

  rsp_cop0 u_cop0 (
      .clk_i, .rst_i, .access_i(access), .data_o(register_data),
      .execute_i(execute), .break_i(breaks), .halted_o, .irq_o, .dma_write_o(dma_write),
      .dma_sp_addr_i(dma_sp_addr), .dma_ram_addr_i(dma_ram_addr), .dma_length_i(dma_length),
      .dma_busy_i(dma_busy), .dma_full_i(dma_full)
  );

  rsp_dma u_dma (
      .clk_i, .rst_i, .write_i(dma_write), .data_i(access.data),
      .sp_addr_o(dma_sp_addr), .ram_addr_o(dma_ram_addr), .length_o(dma_length),
      .busy_o(dma_busy), .full_o(dma_full),
      .dmem_taken_i(core_dmem || host_dmem), .imem_taken_i(host_imem),
      .move_o(dma_move), .to_rdram_o(dma_to_rdram), .rdram_addr_o, .rdram_rd_o, .rdram_wr_o
  );

  rsp_bus u_bus (
      .clk_i, .host_addr_i, .host_we_i(host_we_i && host_ready_o),
      .host_rd_i(host_rd_i && host_ready_o), .host_wdata_i, .host_rdata_o,
      .cop0_o(host_access), .cop0_data_i(register_data), .pc_write_o(pc_write), .pc_i(pc),
      .host_dmem_o(host_dmem), .host_imem_o(host_imem), .dma_move_i(dma_move),
      .dma_to_rdram_i(dma_to_rdram), .dma_sp_addr_i(dma_sp_addr), .rdram_din_i, .rdram_dout_o,
      .dmem_enable_o(dmem_enable), .dmem_addr_o(dmem_addr), .dmem_write_o(dmem_write),
      .dmem_data_o(dmem_wdata), .dmem_data_i(dmem_rdata),
      .imem_enable_o(imem_enable), .imem_addr_o(imem_addr), .imem_write_o(imem_write),
      .imem_data_o(imem_wdata), .imem_data_i(imem_rdata)
  );

endmodule

`default_nettype wire
