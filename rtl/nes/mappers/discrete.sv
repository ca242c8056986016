// Boards made of a latch and a few gates: NROM, UxROM, CNROM, AxROM, Color Dreams, BNROM, GxROM,
// and the NINA-001 with its three latches under the top of its RAM.
`default_nettype none
`include "mapper_defs.svh"

module discrete (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic [11:0]  mapper_i,
    input  logic [3:0]   submapper_i,
    input  logic         vertical_i,
    input  logic         much_chr_rom_i,  // over 8 KiB
    input  logic         write_i,         // the last clock of a CPU write
    input  logic [15:0]  cpu_addr_i,
    input  logic [7:0]   cpu_data_i,
    input  logic [7:0]   rom_data_i,
    input  logic [12:10] ppu_addr_i,
    output lines_t       lines_o
);

  logic [7:0] latch_q;
  logic [3:0] nina_left_q, nina_right_q;
  logic nina, rom_fights;

  assign nina = mapper_i == BNROM_NINA && (submapper_i == 4'd1 || submapper_i == 4'd0 && much_chr_rom_i);
  assign rom_fights = mapper_i == GXROM || mapper_i == BNROM_NINA || submapper_i == 4'd2;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {latch_q, nina_left_q, nina_right_q} <= '0;
    end else if (write_i && nina) begin
      if (cpu_addr_i == 16'h7FFD) latch_q <= 8'(cpu_data_i[1:0]);
      if (cpu_addr_i == 16'h7FFE) nina_left_q <= cpu_data_i[3:0];
      if (cpu_addr_i == 16'h7FFF) nina_right_q <= cpu_data_i[3:0];
    end else if (write_i && cpu_addr_i[15]) begin
      latch_q <= rom_fights ? cpu_data_i & rom_data_i : cpu_data_i;
    end
  end

  logic [20:14] prg;
  logic [19:12] chr;
  logic cpu_a14, ppu_a12;

  assign cpu_a14 = cpu_addr_i[14];
  assign ppu_a12 = ppu_addr_i[12];

  assign prg = mapper_i == UXROM ? latch_q[6:0] | {7{cpu_a14}}
             : mapper_i == AXROM ? 7'({latch_q[3:0], cpu_a14})
             : mapper_i == COLOR_DREAMS ? 7'({latch_q[1:0], cpu_a14})
             : mapper_i == BNROM_NINA ? {latch_q[5:0], cpu_a14}
             : mapper_i == GXROM ? 7'({latch_q[7:4], cpu_a14}) : 7'(cpu_a14);
  assign chr = nina ? {4'd0, ppu_a12 ? nina_right_q : nina_left_q}
             : mapper_i == CNROM ? {latch_q[6:0], ppu_a12}
             : mapper_i == COLOR_DREAMS ? 8'({latch_q[7:4], ppu_a12})
             : mapper_i == GXROM ? 8'({latch_q[3:0], ppu_a12}) : 8'(ppu_a12);

  assign lines_o.prg = {prg, cpu_addr_i[13]};
  assign lines_o.chr = {chr, ppu_addr_i[11:10]};
  assign lines_o.ram = '0;
  assign lines_o.ram_enable = 1'b1;
  assign lines_o.ram_writable = 1'b1;
  assign lines_o.nametable = mapper_i == AXROM ? latch_q[4] : vertical_i ? ppu_addr_i[10] : ppu_addr_i[11];

endmodule

`default_nettype wire
