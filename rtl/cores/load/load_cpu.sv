// For --from-frame, and for simulation only: as power-on reset ends, the CPU takes the model's state.
// That is at an opcode fetch, or jammed.
`ifdef VERILATOR
`default_nettype none
`include "cpu_defs.svh"

bind cpu load_cpu u_load ();

// verilator tracing_off
// verilator lint_off WIDTH
module load_cpu;
  import model_state::*;

  // The model has finished the last instruction, so the fetch is left nothing to retire.
  localparam logic [7:0] OpcodeNop = 8'hEA;

  initial answer_to("cpu");

  always @(negedge cpu.rst_i) begin
    if (is_given()) begin
      cpu.data_q = '0;
      u_sequencer.state_q = model("cpu.bus.sync") ? T_FETCH : T_JAMMED;
      u_sequencer.opcode_q = model("cpu.bus.sync") ? OpcodeNop : model("cpu.opcode");
      {u_sequencer.repeated_q, u_sequencer.carried_q} = '0;

      u_address.pc_q = model("cpu.reg.pc");
      u_address.addr_q = model("cpu.bus.addr");
      u_registers.a_q = model("cpu.reg.a");
      u_registers.x_q = model("cpu.reg.x");
      u_registers.y_q = model("cpu.reg.y");
      u_registers.s_q = model("cpu.reg.s");
      u_registers.p_q = {2'(model("cpu.reg.p") >> 6), 4'(model("cpu.reg.p"))};

      u_interrupts.irq_q = model("cpu.interrupts.irq_sample");
      u_interrupts.nmi_q = model("cpu.interrupts.nmi_sample");
      u_interrupts.nmi_seen_q = model("cpu.interrupts.nmi_edge_used");
      u_interrupts.nmi_pending_q = model("cpu.interrupts.nmi_pending");
      u_interrupts.take_q = model("cpu.interrupts.taken");
      u_interrupts.resetting_q = 1'b0;
    end
  end

endmodule

`default_nettype wire
`endif
