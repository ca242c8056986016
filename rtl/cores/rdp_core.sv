// The bundled RDP in the rdp socket.
`default_nettype none

module rdp_core (
    input  logic        clk, rst, host_we,
    input  logic [4:0]  host_addr,
    input  logic [31:0] host_wdata,
    input  logic [23:0] skipped,
    output logic [31:0] host_rdata,
    output logic        irq,
    output logic        mem_valid, mem_we, mem_last, mem_dmem,
    output logic [23:0] mem_addr,
    output logic [63:0] mem_wdata,
    output logic [7:0]  mem_whidden, mem_wmask,
    input  logic        mem_ready, mem_rvalid,
    input  logic [63:0] mem_rdata,
    input  logic [7:0]  mem_rhidden,
    output logic        cmd_valid,
    output logic [63:0] cmd_word,
    output logic [10:0] status
);

  rdp u_rdp (
      .clk_i(clk), .rst_i(rst), .host_addr_i(host_addr), .host_we_i(host_we),
      .host_wdata_i(host_wdata), .host_rdata_o(host_rdata), .irq_o(irq), .skipped_i(skipped),
      .mem_valid_o(mem_valid), .mem_we_o(mem_we), .mem_last_o(mem_last), .mem_dmem_o(mem_dmem),
      .mem_addr_o(mem_addr), .mem_wdata_o(mem_wdata), .mem_whidden_o(mem_whidden),
      .mem_wmask_o(mem_wmask), .mem_ready_i(mem_ready), .mem_rvalid_i(mem_rvalid),
      .mem_rdata_i(mem_rdata), .mem_rhidden_i(mem_rhidden),
      .cmd_valid_o(cmd_valid), .cmd_word_o(cmd_word), .status_o(status)
  );

endmodule

`default_nettype wire
