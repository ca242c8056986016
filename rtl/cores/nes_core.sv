// The bundled console in the nes socket.
`default_nettype none

module nes_core #(
    parameter logic SkipsIdleClocks = 1'b1
) (
    input  logic        clk, rst, soft_rst,
    input  logic [1:0]  alignment, region, mirroring,
    input  logic [2:0]  prg_ram_banks,
    input  logic [11:0] mapper,
    input  logic [3:0]  submapper,
    input  logic [7:0]  prg_banks, chr_banks,
    input  logic [7:0]  pad1, pad2, cpu_mem_din, ppu_mem_din,
    output logic [21:0] cpu_mem_addr, ppu_mem_addr,
    output logic        cpu_mem_we, ppu_mem_we,
    output logic [7:0]  cpu_mem_dout, ppu_mem_dout,
    output logic        cyc, we, sync, nmi, irq, dot_ce, vram_rd, vram_wr,
    output logic [15:0] addr, pc,
    output logic [7:0]  din, dout, a, x, y, s, p, vram_dout,
    output logic [3:0]  pulse1, pulse2, triangle, noise,
    output logic [6:0]  dmc,
    output logic [13:0] vram_addr,
    output logic [8:0]  line, dot,
    output logic [5:0]  color,
    output logic [2:0]  emphasis
);

  assign dout = din;  // the board has one data bus
  assign cpu_mem_dout = din;
  assign ppu_mem_dout = vram_dout;

  nes #(.SkipsIdleClocks(SkipsIdleClocks)) u_nes (
      .clk_i(clk), .rst_i(rst), .soft_rst_i(soft_rst), .alignment_i(alignment), .pad1_i(pad1),
      .pad2_i(pad2), .mapper_i(mapper), .mirroring_i(mirroring), .prg_ram_banks_i(prg_ram_banks),
      .region_i(region), .submapper_i(submapper), .prg_banks_i(prg_banks),
      .chr_banks_i(chr_banks), .irq_o(irq),
      .cpu_mem_addr_o(cpu_mem_addr), .cpu_mem_we_o(cpu_mem_we), .cpu_mem_din_i(cpu_mem_din),
      .ppu_mem_addr_o(ppu_mem_addr), .ppu_mem_we_o(ppu_mem_we), .ppu_mem_din_i(ppu_mem_din),
      .cpu_ce_o(cyc), .addr_o(addr), .data_o(din), .we_o(we), .sync_o(sync), .nmi_o(nmi),
      .pulse1_o(pulse1), .pulse2_o(pulse2), .triangle_o(triangle), .noise_o(noise), .dmc_o(dmc),
      .pc_o(pc), .a_o(a), .x_o(x), .y_o(y), .s_o(s), .p_o(p), .ppu_ce_o(dot_ce),
      .vram_addr_o(vram_addr), .vram_rd_o(vram_rd), .vram_wr_o(vram_wr), .vram_dout_o(vram_dout),
      .line_o(line), .dot_o(dot), .color_o(color), .emphasis_o(emphasis)
  );

endmodule

`default_nettype wire
