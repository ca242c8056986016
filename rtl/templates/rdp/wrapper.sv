// Puts your RDP in the rdp socket, whose rules are in Goldpin's docs/rdp-schedule.md.
// Every signal is active high.
module wrapper (
    input  logic         clk, rst,
    input  logic [4:0]   host_addr,         // the eight DPC registers, by byte address
    input  logic         host_we,
    input  logic [31:0]  host_wdata,
    output logic [31:0]  host_rdata,        // taken in the next clock
    output logic         irq,               // the last cycle of a Sync Full
    output logic         mem_valid, mem_we,
    output logic         mem_dmem,          // the read is of DMEM
    output logic [23:0]  mem_addr,
    output logic [63:0]  mem_wdata,
    output logic [7:0]   mem_whidden, mem_wmask,// the lowest address is in bit 7
    input  logic         mem_ready,         // a request is held until this is high
    input  logic         mem_rvalid,        // read data comes in order, at least a cycle later
    input  logic [63:0]  mem_rdata,
    input  logic [7:0]   mem_rhidden

    // Optional. Uncomment only what the core has: an output that is here is compared.
    // , input  logic         host_rd
    // , output logic         mem_last          // a burst's last word
    // , output logic         cmd_valid         // a command word is taken
    // , output logic [63:0]  cmd_word
    // , output logic [10:0]  status            // DPC_STATUS
    // , input  logic [23:0]  skipped           // idle cycles that were not clocked
);

  // Your core goes here, as in:
  //
  //   my_rdp core (.clk, .reset_n(!rst), .bus_addr(host_addr), .bus_write(host_we), ...);

endmodule
