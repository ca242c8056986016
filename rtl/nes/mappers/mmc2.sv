// The MMC2: two banks for each pattern table, and a latch that tiles $FD and $FE throw between them.
`default_nettype none
`include "mapper_defs.svh"

module mmc2 (
    input  logic         clk_i,
    input  logic         cpu_clk_i,
    input  logic         rst_i,
    input  logic         write_i,     // the last clock of a CPU write to $8000 and above
    input  logic [14:12] cpu_addr_i,
    input  logic [4:0]   cpu_data_i,
    input  logic         ppu_read_i,  // the last clock of a PPU read
    input  logic [13:0]  ppu_addr_i,
    output lines_t       lines_o
);

  logic [4:0] left_fd_q, left_fe_q, right_fd_q, right_fe_q, left, right;
  logic [3:0] prg_q;
  logic horizontal_q, left_is_fe_q, right_is_fe_q;

  always_ff @(posedge cpu_clk_i) begin
    if (write_i) begin
      case (cpu_addr_i)
        3'd2: prg_q <= cpu_data_i[3:0];
        3'd3: left_fd_q <= cpu_data_i;
        3'd4: left_fe_q <= cpu_data_i;
        3'd5: right_fd_q <= cpu_data_i;
        3'd6: right_fe_q <= cpu_data_i;
        3'd7: horizontal_q <= cpu_data_i[0];
        default: ;
      endcase
    end
    if (rst_i) {prg_q, left_fd_q, left_fe_q, right_fd_q, right_fe_q, horizontal_q} <= '0;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {left_is_fe_q, right_is_fe_q} <= '0;
    end else if (ppu_read_i) begin
      casez (ppu_addr_i)
        14'h0FD8: left_is_fe_q <= 1'b0;
        14'h0FE8: left_is_fe_q <= 1'b1;
        14'b01_1111_1101_1???: right_is_fe_q <= 1'b0;
        14'b01_1111_1110_1???: right_is_fe_q <= 1'b1;
        default: ;
      endcase
    end
  end

  assign left = left_is_fe_q ? left_fe_q : left_fd_q;
  assign right = right_is_fe_q ? right_fe_q : right_fd_q;

  assign lines_o.prg = {4'd0, cpu_addr_i[14:13] == 2'd0 ? prg_q : {2'b11, cpu_addr_i[14:13]}};
  assign lines_o.chr = {3'd0, ppu_addr_i[12] ? right : left, ppu_addr_i[11:10]};
  assign lines_o.ram = '0;
  assign lines_o.ram_enable = 1'b1;
  assign lines_o.ram_writable = 1'b1;
  assign lines_o.nametable = horizontal_q ? ppu_addr_i[11] : ppu_addr_i[10];

endmodule

`default_nettype wire
