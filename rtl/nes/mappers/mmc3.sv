// The MMC3: its bank registers, and the line counter that filtered rises of the PPU's A12 clock.
`default_nettype none
`include "mapper_defs.svh"

module mmc3 (
    input  logic         clk_i,
    input  logic         cpu_clk_i,
    input  logic         rst_i,
    input  logic         m2_stopped_i,
    input  logic         m2_falls_i,   // the last clock of a CPU cycle
    input  logic         dot_ends_i,
    input  logic         old_irq_i,    // the MMC3A's and NEC's
    input  logic         vertical_i,   // the mirroring at power-on
    input  logic         write_i,      // the last clock of a CPU write to $8000 and above
    input  logic [14:13] cpu_addr_i,
    input  logic         cpu_a0_i,
    input  logic [7:0]   cpu_data_i,
    input  logic [12:10] ppu_addr_i,
    output lines_t       lines_o,
    output logic         irq_o
);

  logic [2:0] port;  // from $8000 to $E001

  assign port = {cpu_addr_i, cpu_a0_i};

  // ---- Banks ----

  logic [63:0] banks_q;  // R0 in the lowest byte
  logic [2:0] target_q;
  logic invert_chr_q, swap_prg_q, horizontal_q, ram_enable_q, ram_locked_q, small_chr;
  logic [7:0] chr;
  logic [5:0] prg;

  always_ff @(posedge cpu_clk_i) begin
    if (write_i) begin
      case (port)
        3'd0: {invert_chr_q, swap_prg_q, target_q} <= {cpu_data_i[7:6], cpu_data_i[2:0]};
        3'd1: banks_q[8*target_q+:8] <= cpu_data_i;
        3'd2: horizontal_q <= cpu_data_i[0];
        3'd3: {ram_enable_q, ram_locked_q} <= cpu_data_i[7:6];
        default: ;
      endcase
    end
    if (rst_i) begin
      banks_q <= 64'h01_00_07_06_05_04_02_00;
      {invert_chr_q, swap_prg_q, target_q, ram_locked_q} <= '0;
      {horizontal_q, ram_enable_q} <= {!vertical_i, 1'b1};
    end
  end

  assign small_chr = ppu_addr_i[12] != invert_chr_q;
  assign chr = small_chr ? banks_q[16+8*ppu_addr_i[11:10]+:8]
                         : {ppu_addr_i[11] ? banks_q[15:9] : banks_q[7:1], ppu_addr_i[10]};
  assign prg = cpu_addr_i[13] ? (cpu_addr_i[14] ? 6'h3F : banks_q[56+:6])
                              : (cpu_addr_i[14] == swap_prg_q ? banks_q[48+:6] : 6'h3E);

  assign lines_o.prg = 8'(prg);
  assign lines_o.chr = 10'(chr);
  assign lines_o.ram = '0;
  assign lines_o.ram_enable = ram_enable_q;
  assign lines_o.ram_writable = !ram_locked_q;
  assign lines_o.nametable = horizontal_q ? ppu_addr_i[11] : ppu_addr_i[10];

  // ---- The line counter ----

  logic [7:0] latch_q, count_q, count_d;
  logic [2:0] low_q;  // M2 shifts ones in while A12 is low
  logic a12, a12_q, clocked, reload_q, enable_q, irq_q;

  assign a12 = dot_ends_i ? ppu_addr_i[12] : a12_q;
  assign clocked = a12 && low_q[2];

  always_comb begin
    count_d = count_q;
    irq_o = irq_q;
    if (clocked) begin
      count_d = reload_q || count_q == '0 ? latch_q : count_q - 8'd1;
      if (enable_q && count_d == '0 && (!old_irq_i || reload_q || count_q != '0)) irq_o = 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    a12_q <= a12;
    if (a12 || m2_stopped_i) low_q <= '0;
    else if (m2_falls_i) low_q <= {low_q[1:0], 1'b1};
    if (clocked) {count_q, reload_q} <= {count_d, 1'b0};
    irq_q <= irq_o;
    if (write_i) begin
      case (port)
        3'd4: latch_q <= cpu_data_i;
        3'd5: reload_q <= 1'b1;
        3'd6: {enable_q, irq_q} <= '0;
        3'd7: enable_q <= 1'b1;
        default: ;
      endcase
    end
    if (rst_i) {a12_q, low_q, latch_q, count_q, reload_q, enable_q, irq_q} <= '0;
  end

endmodule

`default_nettype wire
