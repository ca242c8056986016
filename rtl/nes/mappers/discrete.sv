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
  logic [19:12] left, right;  // the pattern tables' banks

  always_comb begin
    prg = 7'(cpu_addr_i[14]);
    {left, right} = {8'd0, 8'd1};
    case (mapper_i)
      UXROM: prg = latch_q[6:0] | {7{cpu_addr_i[14]}};
      CNROM: {left, right} = {latch_q[6:0], 1'b0, latch_q[6:0], 1'b1};
      AXROM: prg[18:15] = latch_q[3:0];
      COLOR_DREAMS: {prg[16:15], left[16:13], right[16:13]} = {latch_q[1:0], {2{latch_q[7:4]}}};
      GXROM: {prg[18:15], left[16:13], right[16:13]} = {latch_q[7:4], {2{latch_q[3:0]}}};
      BNROM_NINA: begin
        prg[20:15] = latch_q[5:0];
        if (nina) {left, right} = {8'(nina_left_q), 8'(nina_right_q)};
      end
      default: ;
    endcase
  end

  assign lines_o.prg = {prg, cpu_addr_i[13]};
  assign lines_o.chr = {ppu_addr_i[12] ? right : left, ppu_addr_i[11:10]};
  assign lines_o.ram = '0;
  assign lines_o.ram_enable = 1'b1;
  assign lines_o.ram_writable = 1'b1;
  assign lines_o.nametable = mapper_i == AXROM ? latch_q[4] : vertical_i ? ppu_addr_i[10] : ppu_addr_i[11];

endmodule

`default_nettype wire
