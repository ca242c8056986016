// For --from-frame, and for simulation only: as power-on reset ends, the APU takes the model's state.
`ifdef VERILATOR
`default_nettype none

bind apu load_apu u_load ();

`define LOAD_LENGTH(index, name) \
  g_channel[index].u_length.count_q = model({name, ".length.count"}); \
  g_channel[index].u_length.enabled_q = model({name, ".length.enabled"})

`define LOAD_ENVELOPE(channel, name) \
  channel.u_envelope.loop_o = model({name, ".length.halted"}); \
  channel.u_envelope.constant_q = model({name, ".envelope.constant"}); \
  channel.u_envelope.setting_q = model({name, ".envelope.volume"}); \
  channel.u_envelope.decay_q = model({name, ".envelope.decay"}); \
  channel.u_envelope.start_q = model({name, ".envelope.start"}); \
  channel.u_envelope.u_divider.count_q = model({name, ".envelope.divider"})

`define LOAD_PULSE(channel, index, name) \
  `LOAD_LENGTH(index, name); \
  `LOAD_ENVELOPE(channel, name); \
  channel.duty_q = model({name, ".duty"}); \
  channel.step_q = model({name, ".step"}); \
  channel.u_timer.count_q = model({name, ".timer"}); \
  channel.u_sweep.period_o = model({name, ".period"}); \
  channel.u_sweep.enabled_q = model({name, ".sweep.enabled"}); \
  channel.u_sweep.rate_q = model({name, ".sweep.period"}); \
  channel.u_sweep.negate_q = model({name, ".sweep.negate"}); \
  channel.u_sweep.shift_q = model({name, ".sweep.shift"}); \
  channel.u_sweep.written_q = model({name, ".sweep.reload"}); \
  channel.u_sweep.u_divider.count_q = model({name, ".sweep.divider"})

// verilator tracing_off
// verilator lint_off WIDTH
module load_apu;
  import model_state::*;

  task automatic load_frame_counter();
    u_frame.count_q = model("apu.frame.count");
    u_frame.five_step_q = model("apu.frame.five_step");
    u_frame.inhibit_q = model("apu.frame.inhibit");
    u_frame.flag_o = model("apu.frame.irq");
    u_frame.read_q = model("apu.frame.irq_read");
    u_frame.restart_asked_q = model("apu.frame.restart_asked");
    u_frame.restart_due_q = model("apu.frame.restart_due");
  endtask

  task automatic load_triangle();
    `LOAD_LENGTH(2, "apu.triangle");
    u_triangle.halt_o = model("apu.triangle.length.halted");
    u_triangle.period_q = model("apu.triangle.period");
    u_triangle.u_timer.count_q = model("apu.triangle.timer");
    u_triangle.step_q = model("apu.triangle.step");
    u_triangle.linear_q = model("apu.triangle.linear");
    u_triangle.linear_start_q = model("apu.triangle.linear_period");
    u_triangle.reload_q = model("apu.triangle.reload");
  endtask

  task automatic load_noise();
    `LOAD_LENGTH(3, "apu.noise");
    `LOAD_ENVELOPE(u_noise, "apu.noise");
    u_noise.u_timer.count_q = model("apu.noise.timer");
    u_noise.shift_q = model("apu.noise.shifter");
    u_noise.rate_q = model("apu.noise.rate");
    u_noise.short_q = model("apu.noise.short_mode");
  endtask

  task automatic load_dmc();
    u_dmc.u_timer.count_q = model("apu.dmc.timer");
    u_dmc.rate_q = model("apu.dmc.rate");
    u_dmc.level_o = model("apu.dmc.level");
    u_dmc.shift_q = model("apu.dmc.shifter");
    u_dmc.bit_q = model("apu.dmc.bit");
    u_dmc.buffer_q = model("apu.dmc.buffer");
    u_dmc.full_o = model("apu.dmc.buffer_full");
    u_dmc.sounding_q = !model("apu.dmc.silent");

    u_sample.addr_q = model("apu.dmc.address");
    u_sample.remaining_q = model("apu.dmc.remaining");
    u_sample.start_q = model("apu.dmc.start");
    u_sample.length_q = model("apu.dmc.length");
    u_sample.loop_q = model("apu.dmc.loop");
    u_sample.irq_enabled_q = model("apu.dmc.irq_enabled");
    u_sample.irq_o = model("apu.dmc.irq");
    u_sample.playing_q = model("apu.dmc.playing");
    u_sample.dma_enabled_o = model("apu.dmc.dma_enabled");
  endtask

  initial answer_to("apu");

  always @(negedge apu.rst_i) begin
    if (is_given()) begin
      load_frame_counter();
      `LOAD_PULSE(u_pulse1, 0, "apu.pulses[0]");
      `LOAD_PULSE(u_pulse2, 1, "apu.pulses[1]");
      load_triangle();
      load_noise();
      load_dmc();
    end
  end

endmodule

`undef LOAD_LENGTH
`undef LOAD_ENVELOPE
`undef LOAD_PULSE

`default_nettype wire
`endif
