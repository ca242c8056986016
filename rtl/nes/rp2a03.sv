// The 2A03, or with pal_i the 2A07: CPU, APU, DMA and controller ports, as docs/apu.md has them.
`default_nettype none

module rp2a03 (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        soft_rst_i,
    input  logic        ce_i,
    input  logic        pal_i,
    input  logic        nmi_i,
    input  logic        irq_i,
    // The board's bus
    input  logic [7:0]  din_i,
    output logic [15:0] addr_o,
    output logic [7:0]  dout_o,
    output logic        we_o,
    // The controllers
    output logic        pad_strobe_o,
    output logic [1:0]  pad_read_o,
    // The levels
    output logic [3:0]  pulse1_o, pulse2_o, triangle_o, noise_o,
    output logic [6:0]  dmc_o,
    // Probes
    output logic [7:0]  data_o,  // the bus inside the chip
    output logic        irq_o,
    output logic        sync_o,
    output logic [15:0] pc_o,
    output logic [7:0]  a_o, x_o, y_o, s_o, p_o
);

  localparam logic [4:0] OamDma = 5'h14, Status = 5'h15, Pad1 = 5'h16, Pad2 = 5'h17;
  localparam logic [2:0] ResetCycles = 3'd7;

  logic [15:0] cpu_addr, dma_addr, sample_addr;
  logic [7:0] cpu_dout, dma_dout, status;
  logic [2:0] reset_cycles_q;
  logic rst, run, put, cpu_we, cpu_sync, cpu_rdy, dma_we, dma_owns_bus, apu_irq, wants_sample, fetch;
  logic selected, reads, writes, status_read, undriven_q, pad_latch_d, pad_latch_q;

  assign rst = rst_i || soft_rst_i;
  assign run = ce_i && reset_cycles_q == ResetCycles;
  assign irq_o = irq_i || apu_irq;
  assign sync_o = cpu_sync && !dma_owns_bus;
  assign addr_o = dma_owns_bus ? dma_addr : cpu_addr;
  assign dout_o = dma_owns_bus ? dma_dout : cpu_dout;
  assign we_o = dma_owns_bus ? dma_we : cpu_we;

  // The CPU's address turns the registers on and the pins' address picks one, even during DMA.
  assign selected = cpu_addr[15:5] == 11'(16'h4000 >> 5);
  assign reads = selected && !we_o;
  assign writes = selected && cpu_we;
  assign status_read = reads && addr_o[4:0] == Status;
  assign pad_read_o = {reads && addr_o[4:0] == Pad2, reads && addr_o[4:0] == Pad1};
  assign data_o = status_read ? status : din_i;
  assign pad_latch_d = writes && addr_o[4:0] == Pad1 ? cpu_dout[0] : pad_latch_q;

  always_ff @(posedge clk_i) begin
    if (rst) begin
      {reset_cycles_q, undriven_q, pad_latch_q, pad_strobe_o} <= '0;
    end else if (ce_i) begin
      if (!run) reset_cycles_q <= reset_cycles_q + 3'd1;
      if (!fetch) undriven_q <= data_o[5];
      pad_latch_q <= pad_latch_d;
      if (!put) pad_strobe_o <= pad_latch_d;
    end
  end

  cpu u_cpu (
      .clk_i, .rst_i, .soft_rst_i, .ce_i, .nmi_i, .irq_i(irq_o), .rdy_i(cpu_rdy), .din_i(data_o),
      .addr_o(cpu_addr), .dout_o(cpu_dout), .we_o(cpu_we), .sync_o(cpu_sync), .pc_o, .a_o, .x_o,
      .y_o, .s_o, .p_o
  );

  // The 2A07 halts only on an opcode fetch, and so never repeats a register's read.
  dma u_dma (
      .clk_i, .rst_i(rst), .ce_i(run), .put_i(put), .may_halt_i(cpu_sync || !pal_i),
      .cpu_we_i(cpu_we), .cpu_rdy_o(cpu_rdy), .oam_start_i(writes && addr_o[4:0] == OamDma),
      .wants_sample_i(wants_sample), .sample_addr_i(sample_addr), .fetch_o(fetch), .data_i(data_o),
      .owns_bus_o(dma_owns_bus), .addr_o(dma_addr), .dout_o(dma_dout), .we_o(dma_we)
  );

  apu u_apu (
      .clk_i, .rst_i, .soft_rst_i, .ce_i(run), .pal_i, .put_o(put), .irq_o(apu_irq),
      .addr_i(addr_o[4:0]), .we_i(writes), .status_read_i(status_read), .data_i(data_o),
      .undriven_i(undriven_q), .status_o(status), .wants_sample_o(wants_sample),
      .sample_addr_o(sample_addr), .fetch_i(fetch), .pulse1_o, .pulse2_o, .triangle_o, .noise_o,
      .dmc_o
  );

endmodule

`default_nettype wire
