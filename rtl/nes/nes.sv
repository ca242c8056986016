// The console without its APU, on its master clock. Work RAM is block RAM; the
// cartridge's memories and the nametables are outside, on two asynchronous ports.
`default_nettype none
`include "ppu_defs.svh"

module nes (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        soft_rst_i,
    input  logic [1:0]  alignment_i,  // taken during either reset
    input  logic [1:0]  region_i,     // region_e
    input  logic [7:0]  pad1_i,
    input  logic [7:0]  pad2_i,
    // The cartridge
    input  logic [11:0] mapper_i,
    input  logic [3:0]  submapper_i,
    input  logic [1:0]  mirroring_i,
    input  logic [7:0]  prg_banks_i,
    input  logic [7:0]  chr_banks_i,
    input  logic [2:0]  prg_ram_banks_i,
    output logic [21:0] cpu_mem_addr_o,
    output logic        cpu_mem_we_o,
    input  logic [7:0]  cpu_mem_din_i,
    output logic [21:0] ppu_mem_addr_o,
    output logic        ppu_mem_we_o,
    input  logic [7:0]  ppu_mem_din_i,
    // The CPU's bus
    output logic        cpu_ce_o,
    output logic [15:0] addr_o,
    output logic [7:0]  data_o,
    output logic        we_o,
    output logic        sync_o,
    output logic        nmi_o,
    output logic        irq_o,
    output logic [15:0] pc_o,
    output logic [7:0]  a_o, x_o, y_o, s_o, p_o,
    // The PPU's
    output logic        ppu_ce_o,
    output logic [13:0] vram_addr_o,
    output logic        vram_rd_o,
    output logic        vram_wr_o,
    output logic [7:0]  vram_dout_o,
    output logic [8:0]  line_o,
    output logic [8:0]  dot_o,
    output logic [5:0]  color_o,
    output logic [2:0]  emphasis_o
);

  logic rst, m2;
  logic [3:0] cpu_clock_q;
  logic [2:0] ppu_clock_q;

  assign rst = rst_i || soft_rst_i;
  assign cpu_ce_o = cpu_clock_q == (region_i == NTSC ? 4'd11 : region_i == PAL ? 4'd15 : 4'd14);
  assign ppu_ce_o = ppu_clock_q == (region_i == NTSC ? 3'd3 : 3'd4);
  assign m2 = cpu_clock_q >= (region_i == NTSC ? 4'd4 : 4'd6);

  always_ff @(posedge clk_i) begin
    cpu_clock_q <= rst || cpu_ce_o ? '0 : cpu_clock_q + 4'd1;
    ppu_clock_q <= rst ? 3'(alignment_i) : ppu_ce_o ? '0 : ppu_clock_q + 3'd1;
  end

  logic [15:0] cpu_addr, dma_addr;
  logic [7:0] cpu_dout, dma_dout, dout, ppu_dout, ram_q, open_bus_q;
  logic [7:0] ram[2048];
  logic cpu_we, cpu_sync, cpu_rdy, dma_we, dma_owns_bus, strobe_q, pad1_data, pad2_data;
  logic ram_selected, ppu_selected, cart_selected, pad_selected, apu_status_read;

  assign {addr_o, dout, we_o} = dma_owns_bus ? {dma_addr, dma_dout, dma_we}
                                             : {cpu_addr, cpu_dout, cpu_we};
  assign sync_o = cpu_sync && !dma_owns_bus;
  assign ram_selected = addr_o[15:13] == 3'd0;
  assign ppu_selected = addr_o[15:13] == 3'd1;
  assign pad_selected = {addr_o[15:1], 1'b0} == 16'h4016;
  assign apu_status_read = addr_o == 16'h4015 && !we_o;
  assign ppu_mem_we_o = ppu_ce_o && vram_wr_o;

  always_comb begin
    data_o = open_bus_q;
    if (we_o) data_o = dout;
    else if (ram_selected) data_o = ram_q;
    else if (ppu_selected) data_o = ppu_dout;
    else if (cart_selected) data_o = cpu_mem_din_i;
    else if (pad_selected) data_o[4:0] = {4'd0, addr_o[0] ? pad2_data : pad1_data};
    else if (apu_status_read) data_o = open_bus_q & 8'h20;
  end

  initial for (int i = 0; i < 2048; i++) ram[i] = '0;

  always_ff @(posedge clk_i) begin
    ram_q <= ram[addr_o[10:0]];
    if (cpu_ce_o && we_o && ram_selected && !rst) ram[addr_o[10:0]] <= dout;
  end

  always_ff @(posedge clk_i) begin
    if (rst) begin
      {open_bus_q, strobe_q} <= '0;
    end else if (cpu_ce_o) begin
      if (!apu_status_read) open_bus_q <= data_o;  // $4015 is read inside the 2A03
      if (we_o && addr_o == 16'h4016) strobe_q <= dout[0];
    end
  end

  cpu u_cpu (
      .clk_i, .rst_i, .soft_rst_i, .ce_i(cpu_ce_o), .nmi_i(nmi_o), .irq_i(irq_o), .rdy_i(cpu_rdy),
      .din_i(data_o), .addr_o(cpu_addr), .dout_o(cpu_dout), .we_o(cpu_we), .sync_o(cpu_sync),
      .pc_o, .a_o, .x_o, .y_o, .s_o, .p_o
  );

  dma u_dma (
      .clk_i, .rst_i(rst), .ce_i(cpu_ce_o), .start_i(we_o && addr_o == 16'h4014), .cpu_we_i(cpu_we),
      .data_i(data_o), .cpu_rdy_o(cpu_rdy), .owns_bus_o(dma_owns_bus), .addr_o(dma_addr),
      .dout_o(dma_dout), .we_o(dma_we)
  );

  ppu u_ppu (
      .clk_i, .rst_i, .soft_rst_i, .ce_i(ppu_ce_o), .cs_i(ppu_selected && m2), .we_i(we_o),
      .addr_i(addr_o[2:0]), .din_i(dout), .dout_o(ppu_dout), .nmi_o, .vram_addr_o, .vram_rd_o,
      .region_i, .vram_wr_o, .vram_din_i(ppu_mem_din_i), .vram_dout_o, .line_o, .dot_o, .color_o, .emphasis_o
  );

  cart u_cart (
      .clk_i, .rst_i, .m2_stopped_i(rst), .cpu_ce_i(cpu_ce_o), .ppu_ce_i(ppu_ce_o), .mapper_i,
      .submapper_i, .mirroring_i, .prg_banks_i, .chr_banks_i, .prg_ram_banks_i, .cpu_addr_i(addr_o),
      .cpu_we_i(we_o), .cpu_data_i(dout), .ppu_addr_i(vram_addr_o), .ppu_rd_i(vram_rd_o),
      .cpu_selected_o(cart_selected), .irq_o, .cpu_mem_addr_o, .cpu_mem_we_o, .cpu_mem_din_i,
      .ppu_mem_addr_o
  );

  pad u_pad1 (
      .clk_i, .rst_i, .ce_i(cpu_ce_o), .strobe_i(strobe_q),
      .read_i(pad_selected && !we_o && !addr_o[0]), .buttons_i(pad1_i), .data_o(pad1_data)
  );

  pad u_pad2 (
      .clk_i, .rst_i, .ce_i(cpu_ce_o), .strobe_i(strobe_q),
      .read_i(pad_selected && !we_o && addr_o[0]), .buttons_i(pad2_i), .data_o(pad2_data)
  );

endmodule

`default_nettype wire
