// The bundled RSP in the rsp socket.
`default_nettype none

module rsp_core (
    input  logic         clk, rst, host_we, host_rd,
    input  logic [19:0]  host_addr,
    input  logic [31:0]  host_wdata,
    input  logic [63:0]  rdram_din,
    output logic [31:0]  host_rdata,
    output logic         host_ready, halted, irq, rdram_rd, rdram_wr,
    output logic [23:0]  rdram_addr,
    output logic [63:0]  rdram_dout,
    output logic         dp_rd, dp_we,
    output logic [2:0]   dp_reg,
    output logic [31:0]  dp_wdata,
    input  logic [31:0]  dp_rdata,
    input  logic         xbus_rd,
    input  logic [11:0]  xbus_addr,
    output logic [63:0]  xbus_rdata,
    output logic         su_valid, vu_valid,
    output logic [11:0]  su_pc, su_addr, vu_pc,
    output logic [4:0]   su_reg,
    output logic [31:0]  su_value,
    output logic [15:0]  su_mask, vco, vcc,
    output logic [7:0]   vu_mask, vce,
    output logic [127:0] su_data, vu_data, acc_high, acc_mid, acc_low
);

  rsp u_rsp (
      .clk_i(clk), .rst_i(rst), .host_addr_i(host_addr), .host_we_i(host_we), .host_rd_i(host_rd),
      .host_wdata_i(host_wdata), .host_rdata_o(host_rdata), .host_ready_o(host_ready),
      .halted_o(halted), .irq_o(irq), .dp_rd_o(dp_rd), .dp_we_o(dp_we), .dp_reg_o(dp_reg),
      .dp_wdata_o(dp_wdata), .dp_rdata_i(dp_rdata), .xbus_rd_i(xbus_rd), .xbus_addr_i(xbus_addr),
      .xbus_rdata_o(xbus_rdata),
      .rdram_addr_o(rdram_addr), .rdram_rd_o(rdram_rd), .rdram_wr_o(rdram_wr),
      .rdram_din_i(rdram_din), .rdram_dout_o(rdram_dout),
      .su_valid_o(su_valid), .su_pc_o(su_pc), .su_reg_o(su_reg), .su_value_o(su_value),
      .su_mask_o(su_mask), .su_data_o(su_data), .su_addr_o(su_addr),
      .vu_valid_o(vu_valid), .vu_pc_o(vu_pc), .vu_mask_o(vu_mask), .vu_data_o(vu_data),
      .acc_high_o(acc_high), .acc_mid_o(acc_mid), .acc_low_o(acc_low),
      .vco_o(vco), .vcc_o(vcc), .vce_o(vce)
  );

endmodule

`default_nettype wire
