// Maps CPU and PPU addresses into the board memory that docs/sockets.md lays out, through the
// mapper that the header names.
`default_nettype none
`include "mapper_defs.svh"

module cart (
    input  logic        clk_i,
    input  logic        cpu_clk_i,     // clk_i, or at least its edges in reset and with cpu_ce_i
    input  logic        rst_i,
    input  logic        m2_stopped_i,  // while the console is held in reset
    input  logic        cpu_ce_i,
    input  logic        ppu_ce_i,
    // From the ROM's header
    input  logic [11:0] mapper_i,
    input  logic [3:0]  submapper_i,
    input  logic [1:0]  mirroring_i,  // horizontal, vertical, four-screen
    input  logic [7:0]  prg_banks_i,
    input  logic [7:0]  chr_banks_i,
    input  logic [2:0]  prg_ram_banks_i,
    // The console's buses
    input  logic [15:0] cpu_addr_i,
    input  logic        cpu_we_i,
    input  logic [7:0]  cpu_data_i,
    input  logic [13:0] ppu_addr_i,
    input  logic        ppu_rd_i,
    output logic        cpu_selected_o,
    output logic        irq_o,
    // The memories
    output logic [21:0] cpu_mem_addr_o,
    output logic        cpu_mem_we_o,
    input  logic [7:0]  cpu_mem_din_i,
    output logic [21:0] ppu_mem_addr_o
);

  localparam logic [21:0] ChrBase = 22'h200000, NametableBase = 22'h300000, PrgRamBase = 22'h3C0000;

  lines_t discrete_lines, mmc1_lines, mmc2_lines, mmc3_lines, lines;
  logic write, dot_ends, much_chr_rom, mmc3_irq;

  assign write = cpu_ce_i && cpu_we_i;
  assign dot_ends = ppu_ce_i && !m2_stopped_i;
  assign much_chr_rom = chr_banks_i > 8'd1;

  discrete u_discrete (
      .clk_i(cpu_clk_i), .rst_i, .mapper_i, .submapper_i, .vertical_i(mirroring_i[0]),
      .much_chr_rom_i(much_chr_rom), .write_i(write), .cpu_addr_i, .cpu_data_i,
      .rom_data_i(cpu_mem_din_i), .ppu_addr_i(ppu_addr_i[12:10]), .lines_o(discrete_lines)
  );

  mmc1 u_mmc1 (
      .clk_i, .cpu_clk_i, .rst_i, .ce_i(cpu_ce_i), .dot_ends_i(dot_ends),
      .fixed_prg_i(submapper_i == 4'd5), .much_prg_i(prg_banks_i > 8'd16),
      .much_chr_rom_i(much_chr_rom), .ram_banks_i(prg_ram_banks_i),
      .write_i(cpu_we_i && cpu_addr_i[15]), .cpu_addr_i(cpu_addr_i[14:13]),
      .reset_bit_i(cpu_data_i[7]), .data_bit_i(cpu_data_i[0]), .ppu_addr_i(ppu_addr_i[12:10]),
      .lines_o(mmc1_lines)
  );

  mmc2 u_mmc2 (
      .clk_i, .cpu_clk_i, .rst_i, .write_i(write && cpu_addr_i[15]), .cpu_addr_i(cpu_addr_i[14:12]),
      .cpu_data_i(cpu_data_i[4:0]), .ppu_read_i(dot_ends && ppu_rd_i), .ppu_addr_i,
      .lines_o(mmc2_lines)
  );

  mmc3 u_mmc3 (
      .clk_i, .cpu_clk_i, .rst_i, .m2_stopped_i, .m2_falls_i(cpu_ce_i), .dot_ends_i(dot_ends),
      .old_irq_i(submapper_i == 4'd4), .vertical_i(mirroring_i[0]), .write_i(write && cpu_addr_i[15]),
      .cpu_addr_i(cpu_addr_i[14:13]), .cpu_a0_i(cpu_addr_i[0]), .cpu_data_i,
      .ppu_addr_i(ppu_addr_i[12:10]), .lines_o(mmc3_lines), .irq_o(mmc3_irq)
  );

  assign lines = mapper_i == SXROM ? mmc1_lines
               : mapper_i == PXROM ? mmc2_lines
               : mapper_i == TXROM ? mmc3_lines : discrete_lines;
  assign irq_o = mapper_i == TXROM && mmc3_irq;

  // NROM-368 lays 48 KiB of ROM from $4000, and decodes it from $4800.
  logic nrom_368, rom_selected, ram_selected;
  logic [1:0] nametable;

  assign nrom_368 = mapper_i == NROM && prg_banks_i == 8'd3;
  assign rom_selected = nrom_368 ? cpu_addr_i >= 16'h4800 : cpu_addr_i[15];
  assign ram_selected = !rom_selected && &cpu_addr_i[14:13] && prg_ram_banks_i != '0 && lines.ram_enable;
  assign nametable = mirroring_i[1] ? ppu_addr_i[11:10] : 2'(lines.nametable);

  assign cpu_selected_o = rom_selected || ram_selected;
  assign cpu_mem_we_o = write && ram_selected && lines.ram_writable;
  assign cpu_mem_addr_o = !rom_selected ? PrgRamBase | 22'({lines.ram, cpu_addr_i[12:0]})
                        : nrom_368 ? {6'd0, cpu_addr_i - 16'h4000} : 22'({lines.prg, cpu_addr_i[12:0]});
  assign ppu_mem_addr_o = ppu_addr_i[13] ? NametableBase | 22'({nametable, ppu_addr_i[9:0]})
                                         : ChrBase | 22'({lines.chr, ppu_addr_i[9:0]});

endmodule

`default_nettype wire
