// The APU, up to the inputs of its DACs. docs/apu.md has the schedule.
//
// Between its units every strobe is one clock long, in the last clock of a CPU cycle.
`default_nettype none

module apu (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        soft_rst_i,
    input  logic        ce_i,
    input  logic        pal_i,
    output logic        put_o,        // the second half of the APU's clock, in which DMA writes
    output logic        irq_o,
    // The registers
    input  logic [4:0]  addr_i,
    input  logic        we_i,
    input  logic        status_read_i,
    input  logic [7:0]  data_i,
    input  logic        undriven_i,   // bit 5 of the status
    output logic [7:0]  status_o,
    // DMA
    output logic        wants_sample_o,
    output logic [15:0] sample_addr_o,
    input  logic        fetch_i,
    // The levels
    output logic [3:0]  pulse1_o, pulse2_o, triangle_o, noise_o,
    output logic [6:0]  dmc_o
);

  localparam int Pulse1 = 'h00, Pulse2 = 'h04, Triangle = 'h08, Noise = 'h0C;
  localparam int DmcControl = 'h10, DmcLevel = 'h11, DmcStart = 'h12, DmcLength = 'h13;
  localparam int Enable = 'h15, Frame = 'h17;

  logic [Frame:0] write;
  logic [3:0] running, halt;
  logic get, fetch, quarter, half, frame_flag, frame_irq, dmc_irq, dmc_running, dma_enabled, full;
  logic unused_writes;

  assign write = (Frame + 1)'(ce_i && we_i) << addr_i;
  assign unused_writes = ^{write[Triangle+1], write[Noise+1], write[Enable-1], write[Enable+1]};
  assign get = ce_i && !put_o;
  assign fetch = ce_i && fetch_i;
  assign irq_o = frame_irq || dmc_irq;
  assign status_o = {dmc_irq, frame_flag, undriven_i, dmc_running, running};
  assign wants_sample_o = dma_enabled && !full;

  apu_frame u_frame (
      .clk_i, .rst_i, .soft_rst_i, .ce_i, .pal_i, .write_i(write[Frame]), .data_i(data_i[7:6]),
      .read_i(status_read_i), .put_o, .quarter_o(quarter), .half_o(half), .flag_o(frame_flag),
      .irq_o(frame_irq)
  );

  for (genvar i = 0; i < 4; i++) begin : g_channel
    apu_length u_length (
        .clk_i, .rst_i(rst_i || soft_rst_i), .half_i(half), .halt_i(halt[i]),
        .write_enable_i(write[Enable]), .enable_i(data_i[i]), .load_i(write[4*i+3]),
        .index_i(data_i[7:3]), .running_o(running[i])
    );
  end

  apu_pulse #(.SWEEP_CARRY(1'b0)) u_pulse1 (
      .clk_i, .rst_i, .get_i(get), .quarter_i(quarter), .half_i(half), .write_i(write[Pulse1+:4]),
      .data_i, .running_i(running[0]), .halt_o(halt[0]), .level_o(pulse1_o)
  );

  apu_pulse #(.SWEEP_CARRY(1'b1)) u_pulse2 (
      .clk_i, .rst_i, .get_i(get), .quarter_i(quarter), .half_i(half), .write_i(write[Pulse2+:4]),
      .data_i, .running_i(running[1]), .halt_o(halt[1]), .level_o(pulse2_o)
  );

  apu_triangle u_triangle (
      .clk_i, .rst_i, .soft_rst_i, .ce_i, .quarter_i(quarter), .write_linear_i(write[Triangle]),
      .write_i(write[Triangle+2+:2]), .data_i, .running_i(running[2]), .halt_o(halt[2]),
      .level_o(triangle_o)
  );

  apu_noise u_noise (
      .clk_i, .rst_i, .pal_i, .get_i(get), .quarter_i(quarter), .write_volume_i(write[Noise]),
      .write_i(write[Noise+2+:2]), .data_i, .running_i(running[3]), .halt_o(halt[3]),
      .level_o(noise_o)
  );

  apu_dmc u_dmc (
      .clk_i, .rst_i, .soft_rst_i, .pal_i, .get_i(get), .write_rate_i(write[DmcControl]),
      .write_level_i(write[DmcLevel]), .fetch_i(fetch), .data_i, .full_o(full), .level_o(dmc_o)
  );

  apu_sample u_sample (
      .clk_i, .rst_i, .soft_rst_i, .get_i(get), .put_i(ce_i && put_o),
      .write_control_i(write[DmcControl]), .write_start_i(write[DmcStart]),
      .write_length_i(write[DmcLength]), .write_enable_i(write[Enable]), .fetch_i(fetch), .data_i,
      .addr_o(sample_addr_o), .running_o(dmc_running), .dma_enabled_o(dma_enabled), .irq_o(dmc_irq)
  );

endmodule

`default_nettype wire
