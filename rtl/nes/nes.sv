// The console, on its master clock. Work RAM is block RAM; the cartridge's memories
// and the nametables are outside, on two asynchronous ports.
`default_nettype none

module nes #(
    // For simulation: the same events in the same order, without the clock edges that do nothing.
    parameter logic SkipsIdleClocks = 1'b0
) (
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
    // The APU's levels
    output logic [3:0]  pulse1_o, pulse2_o, triangle_o, noise_o,
    output logic [6:0]  dmc_o,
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

  logic power, button, cpu_clk, cpu_ce;

  if (SkipsIdleClocks) begin : g_gated
    gating u_gating (
        .clk_i, .rst_i, .soft_rst_i, .cpu_ce_i(cpu_ce_o), .rst_o(power), .soft_rst_o(button),
        .cpu_clk_o(cpu_clk), .cpu_ce_o(cpu_ce)
    );
  end else begin : g_one_clock
    assign {power, button} = {rst_i, soft_rst_i};
    assign cpu_clk = clk_i;
    assign cpu_ce = cpu_ce_o;
  end

  // The straps are read through registers, which keeps a simulator from working out all that hangs
  // on them again whenever another input changes. Reset must last two clocks.
  logic [11:0] mapper_q;
  logic [7:0] prg_banks_q, chr_banks_q;
  logic [3:0] submapper_q;
  logic [2:0] prg_ram_banks_q;
  logic [1:0] region_q, mirroring_q;

  always_ff @(posedge cpu_clk) begin
    {region_q, mirroring_q} <= {region_i, mirroring_i};
    {mapper_q, submapper_q} <= {mapper_i, submapper_i};
    {prg_banks_q, chr_banks_q, prg_ram_banks_q} <= {prg_banks_i, chr_banks_i, prg_ram_banks_i};
  end

  logic rst, m2;
  logic [7:0] data, dout, ppu_dout, ram_q, open_bus_q;
  logic [7:0] ram[2048];
  logic [1:0] pad_read, pad_data;
  logic pad_strobe, ram_selected, ppu_selected, cart_selected, cart_irq;

  assign rst = power || button;
  assign ram_selected = addr_o[15:13] == 3'd0;
  assign ppu_selected = addr_o[15:13] == 3'd1;
  assign ppu_mem_we_o = ppu_ce_o && vram_wr_o;

  always_comb begin
    data = open_bus_q;
    if (we_o) data = dout;
    else if (ram_selected) data = ram_q;
    else if (ppu_selected) data = ppu_dout;
    else if (cart_selected) data = cpu_mem_din_i;
    // During DMA a port can answer along with memory, and its five bits win.
    if (pad_read != '0) data[4:0] = {4'd0, |(pad_read & pad_data)};
  end

  initial for (int i = 0; i < 2048; i++) ram[i] = '0;

  always_ff @(posedge clk_i) ram_q <= ram[addr_o[10:0]];

  always_ff @(posedge cpu_clk) begin
    if (cpu_ce && we_o && ram_selected && !rst) ram[addr_o[10:0]] <= dout;
  end

  always_ff @(posedge cpu_clk) begin
    if (rst) open_bus_q <= '0;
    else if (cpu_ce) open_bus_q <= data;
  end

  clocks #(.SkipsIdle(SkipsIdleClocks)) u_clocks (
      .clk_i, .rst_i(rst), .region_i(region_q), .alignment_i, .ppu_selected_i(ppu_selected),
      .status_read_i(!we_o && addr_o[2:0] == PPUSTATUS), .line_i(line_o[8:1]), .cpu_ce_o,
      .ppu_ce_o, .m2_o(m2)
  );

  rp2a03 u_2a03 (
      .clk_i(cpu_clk), .rst_i(power), .soft_rst_i(button), .ce_i(cpu_ce), .pal_i(region_q == PAL),
      .nmi_i(nmi_o), .irq_i(cart_irq), .din_i(data), .addr_o, .dout_o(dout), .we_o,
      .pad_strobe_o(pad_strobe), .pad_read_o(pad_read), .pulse1_o, .pulse2_o, .triangle_o, .noise_o,
      .dmc_o, .data_o, .irq_o, .sync_o, .pc_o, .a_o, .x_o, .y_o, .s_o, .p_o
  );

  ppu u_ppu (
      .clk_i, .rst_i(power), .soft_rst_i(button), .ce_i(ppu_ce_o), .region_i(region_q),
      .cs_i(ppu_selected && m2), .we_i(we_o), .addr_i(addr_o[2:0]), .din_i(dout), .dout_o(ppu_dout),
      .nmi_o, .vram_addr_o, .vram_rd_o, .vram_wr_o, .vram_din_i(ppu_mem_din_i), .vram_dout_o,
      .line_o, .dot_o, .color_o, .emphasis_o
  );

  cart u_cart (
      .clk_i, .cpu_clk_i(cpu_clk), .rst_i(power), .m2_stopped_i(rst), .cpu_ce_i(cpu_ce_o),
      .ppu_ce_i(ppu_ce_o), .mapper_i(mapper_q), .submapper_i(submapper_q),
      .mirroring_i(mirroring_q), .prg_banks_i(prg_banks_q), .chr_banks_i(chr_banks_q),
      .prg_ram_banks_i(prg_ram_banks_q), .cpu_addr_i(addr_o), .cpu_we_i(we_o), .cpu_data_i(dout),
      .ppu_addr_i(vram_addr_o), .ppu_rd_i(vram_rd_o), .cpu_selected_o(cart_selected),
      .irq_o(cart_irq), .cpu_mem_addr_o, .cpu_mem_we_o, .cpu_mem_din_i, .ppu_mem_addr_o
  );

  pad u_pad1 (
      .clk_i(cpu_clk), .rst_i(power), .ce_i(cpu_ce), .strobe_i(pad_strobe), .read_i(pad_read[0]),
      .buttons_i(pad1_i), .data_o(pad_data[0])
  );

  pad u_pad2 (
      .clk_i(cpu_clk), .rst_i(power), .ce_i(cpu_ce), .strobe_i(pad_strobe), .read_i(pad_read[1]),
      .buttons_i(pad2_i), .data_o(pad_data[1])
  );

endmodule

`default_nettype wire
