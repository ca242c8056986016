// The bundled PPU in the ppu2c02 socket.
`default_nettype none

module ppu2c02_core (
    input  logic        clk, rst, soft_rst, ce, cs, we,
    input  logic [1:0]  region,
    input  logic [2:0]  addr,
    input  logic [7:0]  din, vram_din,
    output logic        nmi, vram_rd, vram_wr,
    output logic [7:0]  dout, vram_dout,
    output logic [13:0] vram_addr,
    output logic [8:0]  line, dot,
    output logic [5:0]  color,
    output logic [2:0]  emphasis
);

  ppu u_ppu (
      .clk_i(clk), .rst_i(rst), .soft_rst_i(soft_rst), .ce_i(ce), .region_i(region), .cs_i(cs),
      .we_i(we), .addr_i(addr), .din_i(din), .dout_o(dout), .nmi_o(nmi), .vram_addr_o(vram_addr),
      .vram_rd_o(vram_rd), .vram_wr_o(vram_wr), .vram_din_i(vram_din), .vram_dout_o(vram_dout),
      .line_o(line), .dot_o(dot), .color_o(color), .emphasis_o(emphasis)
  );

endmodule

`default_nettype wire
