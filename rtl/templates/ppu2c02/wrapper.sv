// Puts your PPU in the ppu2c02 socket, whose rules are in Goldpin's docs/sockets.md.
// Every signal is active high.
module wrapper (
    input  logic         clk, rst,          // the master clock, four to a dot; rst is power-on
    input  logic         ce,                // the last clock of each dot
    input  logic         cs,                // the last eight clocks of a cycle that selects it
    input  logic         we,
    input  logic [2:0]   addr,
    input  logic [7:0]   din,
    input  logic [7:0]   vram_din,          // the byte at vram_addr
    output logic [7:0]   dout,
    output logic         nmi,
    output logic         vram_rd, vram_wr,
    output logic [13:0]  vram_addr,
    output logic [7:0]   vram_dout,
    output logic [8:0]   line, dot,         // where the pixel goes; not compared
    output logic [5:0]   color              // the palette's value

    // Optional. Uncomment only what the core has: an output that is here is compared.
    // , input  logic         soft_rst          // the reset button
    // , input  logic [1:0]   region            // 0 NTSC, 1 PAL, 2 Dendy
    // , output logic [2:0]   emphasis
);

  // Your core goes here, as in:
  //
  //   wire int_n;
  //   assign nmi = !int_n;
  //   my_ppu core (.clk, .reset(rst), .ce, .cs_n(!cs), .rw(!we), .int_n, ...);

endmodule
