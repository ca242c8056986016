// Puts your CPU in the cpu6502 socket, whose rules are in Goldpin's docs/sockets.md.
// Every signal is active high.
module wrapper (
    input  logic         clk, rst,          // rst is power-on
    input  logic         nmi, irq,          // they hold for a whole CPU cycle
    input  logic         rdy,               // a read with rdy low is repeated
    input  logic [7:0]   din,               // the byte at addr, as the cycle ends
    output logic         cyc,               // the last clock of each CPU cycle, or always 1
    output logic [15:0]  addr,
    output logic         we,
    output logic [7:0]   dout

    // Optional. Uncomment only what the core has: an output that is here is compared.
    // , input  logic         soft_rst          // the reset button
    // , output logic         sync              // an opcode fetch
    // , output logic [15:0]  pc
    // , output logic [7:0]   a, x, y, s, p
);

  // Your core goes here, as in:
  //
  //   wire rw;
  //   assign cyc = 1'b1, we = !rw;
  //   my_cpu core (.clk, .res_n(!rst), .nmi_n(!nmi), .irq_n(!irq), .rdy, .a(addr), .di(din),
  //                .d_out(dout), .rw);

endmodule
