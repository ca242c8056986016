// Puts your RSP and RDP in the rcp socket, whose rules are in Goldpin's docs/rcp.md.
// Every signal is active high.
module wrapper (
    input  logic         clk, rst,
    input  logic [20:0]  host_addr,         // the CPU's view, from $04000000
    input  logic         host_we, host_rd,  // held until host_ready
    input  logic [31:0]  host_wdata,
    output logic         host_ready,
    output logic [31:0]  host_rdata,
    output logic         halted,            // SP_STATUS's HALT bit
    output logic         sp_irq, dp_irq,    // a level, and a pulse
    // The RSP's port to RDRAM.
    output logic [23:0]  rdram_addr,        // 8-byte aligned
    output logic         rdram_rd, rdram_wr,
    input  logic [63:0]  rdram_din,         // asynchronous, big-endian
    output logic [63:0]  rdram_dout,
    // The RDP's.
    output logic         mem_valid, mem_we,
    output logic [23:0]  mem_addr,
    output logic [63:0]  mem_wdata,
    output logic [7:0]   mem_whidden, mem_wmask,// the lowest address is in bit 7
    input  logic         mem_ready,         // a request is held until this is high
    input  logic         mem_rvalid,        // read data comes in order, at least a cycle later
    input  logic [63:0]  mem_rdata,
    input  logic [7:0]   mem_rhidden

    // Optional. Uncomment only what the core has: an output that is here is compared.
    // , output logic         host_ack          // ends an access that takes longer
    // , output logic         mem_last          // a burst's last word
    // , output logic         cmd_valid         // a command word is taken
    // , output logic [63:0]  cmd_word
    // , output logic [10:0]  status            // DPC_STATUS
    // , input  logic [23:0]  skipped           // idle cycles that were not clocked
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
    // The link between the two.
    // , output logic         dp_rd, dp_we      // MFC0 or MTC0 to register 8 + dp_reg
    // , output logic [2:0]   dp_reg
    // , output logic [31:0]  dp_wdata
    // , output logic         xbus_valid
    // , output logic [11:0]  xbus_addr
);

  // Your core goes here, as in:
  //
  //   my_rcp core (.clk, .reset_n(!rst), .bus_addr(host_addr), .bus_write(host_we), ...);

endmodule
