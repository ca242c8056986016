// The MMC1: four registers behind a serial port, and the SxROM boards' wiring of its bank lines.
`default_nettype none
`include "mapper_defs.svh"

module mmc1 (
    input  logic         clk_i,
    input  logic         cpu_clk_i,
    input  logic         rst_i,
    input  logic         ce_i,
    input  logic         dot_ends_i,
    // The board
    input  logic         fixed_prg_i,
    input  logic         much_prg_i,      // over 256 KiB
    input  logic         much_chr_rom_i,  // over 8 KiB
    input  logic [2:0]   ram_banks_i,
    // The buses
    input  logic         write_i,         // to $8000 and above
    input  logic [14:13] cpu_addr_i,
    input  logic         reset_bit_i,
    input  logic         data_bit_i,
    input  logic [12:10] ppu_addr_i,
    output lines_t       lines_o
);

  localparam logic [4:0] Empty = 5'b10000;  // the marker reaches bit 0 after four writes

  logic [4:0] shift_q, shifted, chr0_q, chr1_q, prg_q;
  logic [1:0] mirroring_q;
  logic chr_4k_q, prg_16k_q, fix_last_q, wrote_q;

  assign shifted = {data_bit_i, shift_q[4:1]};

  always_ff @(posedge cpu_clk_i) begin
    if (rst_i) begin
      {chr0_q, chr1_q, prg_q, mirroring_q, chr_4k_q, wrote_q} <= '0;
      {shift_q, prg_16k_q, fix_last_q} <= {Empty, 2'b11};
    end else if (ce_i) begin
      wrote_q <= write_i;
      if (write_i && reset_bit_i) begin
        {shift_q, prg_16k_q, fix_last_q} <= {Empty, 2'b11};
      end else if (write_i && !wrote_q) begin
        shift_q <= shift_q[0] ? Empty : shifted;
        if (shift_q[0]) begin
          case (cpu_addr_i)
            2'd0: {chr_4k_q, prg_16k_q, fix_last_q, mirroring_q} <= shifted;
            2'd1: chr0_q <= shifted;
            2'd2: chr1_q <= shifted;
            default: prg_q <= shifted;
          endcase
        end
      end
    end
  end

  // The upper CHR lines as the CPU's memories see them: like all else, A12 acts as a dot ends.
  logic [16:14] spare;
  logic [3:0] prg;
  logic a12, a12_q, snrom;

  assign a12 = dot_ends_i ? ppu_addr_i[12] : a12_q;
  always_ff @(posedge clk_i) a12_q <= a12 && !rst_i;

  assign spare = chr_4k_q && a12 ? chr1_q[4:2] : chr0_q[4:2];
  assign snrom = !much_prg_i && !much_chr_rom_i && ram_banks_i <= 3'd1;
  assign prg = !prg_16k_q ? {prg_q[3:1], cpu_addr_i[14]}
             : cpu_addr_i[14] == fix_last_q ? {4{fix_last_q}} : prg_q[3:0];

  assign lines_o.prg = fixed_prg_i ? 8'(cpu_addr_i) : 8'({much_prg_i && spare[16], prg, cpu_addr_i[13]});
  assign lines_o.chr = {3'd0, !chr_4k_q ? {chr0_q[4:1], ppu_addr_i[12]} : ppu_addr_i[12] ? chr1_q : chr0_q,
                        ppu_addr_i[11:10]};
  assign lines_o.ram = ram_banks_i != 3'd2 ? spare[15:14] : {1'b0, much_chr_rom_i ? spare[16] : spare[15]};
  assign lines_o.ram_enable = !prg_q[4] && !(snrom && spare[16]);
  assign lines_o.ram_writable = 1'b1;
  assign lines_o.nametable = !mirroring_q[1] ? mirroring_q[0]
                           : mirroring_q[0] ? ppu_addr_i[11] : ppu_addr_i[10];

endmodule

`default_nettype wire
