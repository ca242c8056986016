// Puts your console in the nes socket, whose rules are in Goldpin's docs/sockets.md.
// Every signal is active high.
module wrapper (
    input  logic         clk, rst,          // rst is power-on
    // Two ports to the board's memory, with asynchronous reads. The page has the map.
    output logic [21:0]  cpu_mem_addr, ppu_mem_addr,
    output logic         cpu_mem_we, ppu_mem_we,
    output logic [7:0]   cpu_mem_dout, ppu_mem_dout,
    input  logic [7:0]   cpu_mem_din, ppu_mem_din,
    // Taps on the board's CPU bus, so with DMA's cycles.
    output logic         cyc,               // the last clock of each CPU cycle
    output logic [15:0]  addr,
    output logic         we,
    output logic [7:0]   din, dout,         // to the CPU, and from it
    // Taps on the PPU.
    output logic         dot_ce,            // the last clock of each dot
    output logic         vram_rd, vram_wr,
    output logic [13:0]  vram_addr,
    output logic [7:0]   vram_dout,
    output logic [8:0]   line, dot,         // where the pixel goes; not compared
    output logic [5:0]   color              // the palette's value

    // Optional. Uncomment only what the core has: an output that is here is compared.
    // , input  logic         soft_rst          // the reset button
    // , input  logic [1:0]   region            // 0 NTSC, 1 PAL, 2 Dendy
    // , input  logic [1:0]   alignment
    // , input  logic [7:0]   pad1, pad2        // from bit 0: A, B, Select, Start, U, D, L, R
    // From the ROM's header.
    // , input  logic [11:0]  mapper
    // , input  logic [3:0]   submapper
    // , input  logic [1:0]   mirroring         // 0 horizontal, 1 vertical, 2 four-screen
    // , input  logic [7:0]   prg_banks, chr_banks // of 16 and 8 KiB; no CHR banks means CHR RAM
    // , input  logic [2:0]   prg_ram_banks     // of 8 KiB
    // More taps.
    // , output logic         nmi, irq
    // , output logic         sync              // an opcode fetch
    // , output logic [15:0]  pc
    // , output logic [7:0]   a, x, y, s, p
    // , output logic [2:0]   emphasis
    // , output logic [3:0]   pulse1, pulse2, triangle, noise
    // , output logic [6:0]   dmc
);

  // Your core goes here, as in:
  //
  //   my_nes core (.clk, .reset(rst), .prg_addr(cpu_mem_addr), .prg_data(cpu_mem_din), ...);
  //   assign cyc = core.cpu_ce, addr = core.cpu_addr;  // taps go by hierarchical names

endmodule
