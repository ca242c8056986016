// Puts your RSP in the rsp socket, whose rules are in Goldpin's docs/rsp.md.
// Every signal is active high.
module wrapper (
    input  logic         clk, rst,
    input  logic [19:0]  host_addr,         // the CPU's view, from $04000000
    input  logic         host_we, host_rd,  // high for one clock
    input  logic [31:0]  host_wdata,
    output logic [31:0]  host_rdata,        // taken in the next clock
    output logic         halted,            // SP_STATUS's HALT bit
    output logic [23:0]  rdram_addr,        // 8-byte aligned
    output logic         rdram_rd, rdram_wr,
    input  logic [63:0]  rdram_din,         // asynchronous, big-endian
    output logic [63:0]  rdram_dout

    // Optional. Uncomment only what the core has: an output that is here is compared.
    // , output logic         host_ack          // ends an access that takes longer
    // , output logic         irq
    // The retire port: these six together, two cycles after a group executes.
    // , output logic         su_valid, vu_valid
    // , output logic [11:0]  su_pc, vu_pc
    // , output logic [4:0]   su_reg
    // , output logic [31:0]  su_value
    // More of what retired. A mask counts only with its data.
    // , output logic [11:0]  su_addr
    // , output logic [15:0]  su_mask, vco, vcc
    // , output logic [7:0]   vu_mask, vce
    // , output logic [127:0] su_data, vu_data, acc_high, acc_mid, acc_low
    // To run ROMs, beside the model's RDP: see rcp.md.
    // , output logic         host_ready
    // , output logic         dp_rd, dp_we      // MFC0 or MTC0 to register 8 + dp_reg
    // , output logic [2:0]   dp_reg
    // , output logic [31:0]  dp_wdata
    // , input  logic [31:0]  dp_rdata
    // , input  logic         xbus_rd
    // , input  logic [11:0]  xbus_addr
    // , output logic [63:0]  xbus_rdata
);

  // Your core goes here, as in:
  //
  //   my_rsp core (.clk, .reset_n(!rst), .bus_addr(host_addr), .bus_write(host_we), ...);

endmodule
