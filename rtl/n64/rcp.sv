// The RSP and the RDP joined. docs/rcp.md gives the pins and the rules of a cycle.
//
//   host --+-------------> rsp <-> rdram
//          |       COP0 8-15 | | DMEM
//          +---> DPC port <--+ xbus
//                    +--> rdp <-+-> mem
`default_nettype none

module rcp (
    input  logic         clk_i, rst_i,
    input  logic [23:0]  skipped_i,  // for simulation: tie it to 0

    input  logic [20:0]  host_addr_i,
    input  logic         host_we_i, host_rd_i,
    input  logic [31:0]  host_wdata_i,
    output logic         host_ready_o,
    output logic [31:0]  host_rdata_o,
    output logic         halted_o, sp_irq_o, dp_irq_o,

    output logic [23:0]  rdram_addr_o,
    output logic         rdram_rd_o, rdram_wr_o,
    input  logic [63:0]  rdram_din_i,
    output logic [63:0]  rdram_dout_o,

    output logic         mem_valid_o, mem_we_o, mem_last_o,
    output logic [23:0]  mem_addr_o,
    output logic [63:0]  mem_wdata_o,
    output logic [7:0]   mem_whidden_o, mem_wmask_o,
    input  logic         mem_ready_i, mem_rvalid_i,
    input  logic [63:0]  mem_rdata_i,
    input  logic [7:0]   mem_rhidden_i,

    // From here on, probes.
    output logic         dp_rd_o, dp_we_o, xbus_valid_o, cmd_valid_o,
    output logic [2:0]   dp_reg_o,
    output logic [31:0]  dp_wdata_o,
    output logic [11:0]  xbus_addr_o,
    output logic [63:0]  cmd_word_o,
    output logic [10:0]  status_o,

    output logic         su_valid_o, vu_valid_o,
    output logic [11:0]  su_pc_o, su_addr_o, vu_pc_o,
    output logic [4:0]   su_reg_o,
    output logic [31:0]  su_value_o,
    output logic [15:0]  su_mask_o, vco_o, vcc_o,
    output logic [7:0]   vu_mask_o, vce_o,
    output logic [127:0] su_data_o, vu_data_o, acc_high_o, acc_mid_o, acc_low_o
);

  // The DPC registers have one port, and the RSP comes first.
  logic [31:0] sp_rdata, dp_rdata;
  logic for_rdp, was_for_rdp_q, sp_ready, rsp_has_dpc;

  assign for_rdp = host_addr_i[20];
  assign rsp_has_dpc = dp_rd_o || dp_we_o;
  assign host_ready_o = for_rdp ? !rsp_has_dpc : sp_ready;
  assign host_rdata_o = was_for_rdp_q ? dp_rdata : sp_rdata;

  always_ff @(posedge clk_i) was_for_rdp_q <= for_rdp;

  // The RDP has one burst under way at most when it fetches, so replies cannot cross.
  logic [63:0] xbus_rdata, dmem_rdata;
  logic [11:0] dmem_addr;
  logic requests, xbus_ready, xbus_rvalid, dmem_rd;

  assign mem_valid_o = requests && !xbus_valid_o;
  assign xbus_addr_o = mem_addr_o[11:0];

  rcp_xbus u_xbus (
      .clk_i, .rst_i, .valid_i(xbus_valid_o), .last_i(mem_last_o), .addr_i(xbus_addr_o),
      .ready_o(xbus_ready), .rvalid_o(xbus_rvalid), .rdata_o(xbus_rdata),
      .dmem_rd_o(dmem_rd), .dmem_addr_o(dmem_addr), .dmem_rdata_i(dmem_rdata)
  );

  rsp u_rsp (
      .clk_i, .rst_i, .host_addr_i(host_addr_i[19:0]), .host_we_i(host_we_i && !for_rdp),
      .host_rd_i(host_rd_i && !for_rdp), .host_wdata_i, .host_rdata_o(sp_rdata),
      .host_ready_o(sp_ready), .halted_o, .irq_o(sp_irq_o),
      .dp_rd_o, .dp_we_o, .dp_reg_o, .dp_wdata_o, .dp_rdata_i(dp_rdata),
      .xbus_rd_i(dmem_rd), .xbus_addr_i(dmem_addr), .xbus_rdata_o(dmem_rdata),
      .rdram_addr_o, .rdram_rd_o, .rdram_wr_o, .rdram_din_i, .rdram_dout_o,
      .su_valid_o, .su_pc_o, .su_reg_o, .su_value_o, .su_mask_o, .su_data_o, .su_addr_o,
      .vu_valid_o, .vu_pc_o, .vu_mask_o, .vu_data_o, .acc_high_o, .acc_mid_o, .acc_low_o,
      .vco_o, .vcc_o, .vce_o
  );

  rdp u_rdp (
      .clk_i, .rst_i, .skipped_i,
      .host_addr_i(rsp_has_dpc ? {dp_reg_o, 2'd0} : host_addr_i[4:0]),
      .host_we_i(rsp_has_dpc ? dp_we_o : host_we_i && for_rdp),
      .host_wdata_i(rsp_has_dpc ? dp_wdata_o : host_wdata_i),
      .host_rdata_o(dp_rdata), .irq_o(dp_irq_o),
      .mem_valid_o(requests), .mem_dmem_o(xbus_valid_o), .mem_we_o, .mem_last_o, .mem_addr_o,
      .mem_wdata_o, .mem_whidden_o, .mem_wmask_o,
      .mem_ready_i(xbus_valid_o ? xbus_ready : mem_ready_i),
      .mem_rvalid_i(xbus_rvalid || mem_rvalid_i),
      .mem_rdata_i(xbus_rvalid ? xbus_rdata : mem_rdata_i), .mem_rhidden_i,
      .cmd_valid_o, .cmd_word_o, .status_o
  );

endmodule

`default_nettype wire
