// The bundled RSP and RDP in the rcp socket.
`default_nettype none

module rcp_core (
    input  logic         clk, rst, host_we, host_rd, mem_ready, mem_rvalid,
    input  logic [20:0]  host_addr,
    input  logic [31:0]  host_wdata,
    input  logic [23:0]  skipped,
    input  logic [63:0]  rdram_din, mem_rdata,
    input  logic [7:0]   mem_rhidden,
    output logic         host_ready, halted, sp_irq, dp_irq, rdram_rd, rdram_wr,
    output logic         mem_valid, mem_we, mem_last, cmd_valid,
    output logic         dp_rd, dp_we, xbus_valid, su_valid, vu_valid,
    output logic [2:0]   dp_reg,
    output logic [4:0]   su_reg,
    output logic [7:0]   mem_whidden, mem_wmask, vu_mask, vce,
    output logic [10:0]  status,
    output logic [11:0]  xbus_addr, su_pc, su_addr, vu_pc,
    output logic [15:0]  su_mask, vco, vcc,
    output logic [23:0]  rdram_addr, mem_addr,
    output logic [31:0]  host_rdata, dp_wdata, su_value,
    output logic [63:0]  rdram_dout, mem_wdata, cmd_word,
    output logic [127:0] su_data, vu_data, acc_high, acc_mid, acc_low
);

  rcp u_rcp (
      .clk_i(clk), .rst_i(rst), .skipped_i(skipped),
      .host_addr_i(host_addr), .host_we_i(host_we), .host_rd_i(host_rd), .host_wdata_i(host_wdata),
      .host_ready_o(host_ready), .host_rdata_o(host_rdata),
      .halted_o(halted), .sp_irq_o(sp_irq), .dp_irq_o(dp_irq),
      .rdram_addr_o(rdram_addr), .rdram_rd_o(rdram_rd), .rdram_wr_o(rdram_wr),
      .rdram_din_i(rdram_din), .rdram_dout_o(rdram_dout),
      .mem_valid_o(mem_valid), .mem_we_o(mem_we), .mem_last_o(mem_last), .mem_addr_o(mem_addr),
      .mem_wdata_o(mem_wdata), .mem_whidden_o(mem_whidden), .mem_wmask_o(mem_wmask),
      .mem_ready_i(mem_ready), .mem_rvalid_i(mem_rvalid), .mem_rdata_i(mem_rdata),
      .mem_rhidden_i(mem_rhidden),
      .dp_rd_o(dp_rd), .dp_we_o(dp_we), .dp_reg_o(dp_reg), .dp_wdata_o(dp_wdata),
      .xbus_valid_o(xbus_valid), .xbus_addr_o(xbus_addr),
      .cmd_valid_o(cmd_valid), .cmd_word_o(cmd_word), .status_o(status),
      .su_valid_o(su_valid), .su_pc_o(su_pc), .su_reg_o(su_reg), .su_value_o(su_value),
      .su_mask_o(su_mask), .su_data_o(su_data), .su_addr_o(su_addr),
      .vu_valid_o(vu_valid), .vu_pc_o(vu_pc), .vu_mask_o(vu_mask), .vu_data_o(vu_data),
      .acc_high_o(acc_high), .acc_mid_o(acc_mid), .acc_low_o(acc_low),
      .vco_o(vco), .vcc_o(vcc), .vce_o(vce)
  );

endmodule

`default_nettype wire
