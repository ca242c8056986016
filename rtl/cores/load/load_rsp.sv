// For --from-frame, and for simulation only: as reset ends, the RSP takes the model's state. DMA is
// idle. The next group is left in RD with nothing ahead of it, and so executes a clock later.
`ifdef VERILATOR
`default_nettype none

bind rsp load_rsp u_load ();

// verilator tracing_off
// verilator lint_off WIDTH
// verilator lint_off UNUSEDSIGNAL
module load_rsp;
  import model_state::*;

  initial answer_to("rsp");

  // With the bit that says whether it is the vector unit's.
  function automatic logic [32:0] instruction(input logic [9:0] index);
    instruction = model_word("rsp.imem", index, 4);
    instruction[32] = instruction[31:25] == 7'b010010_1;
  endfunction

  always @(negedge rsp.rst_i) begin : registers
    logic [14:0] status;

    if (is_given()) begin
      for (int i = 0; i < 32; i++) u_pipeline.u_scalar.u_regs.regs_q[i] = model_word("rsp.r", i, 4);

      u_pipeline.u_vector.vco_o = model("rsp.vco");
      u_pipeline.u_vector.vcc_o = model("rsp.vcc");
      u_pipeline.u_vector.vce_o = model("rsp.vce");
      u_pipeline.u_vector.u_divide.high_loaded_q = model("rsp.vu.divide_in_loaded");
      u_pipeline.u_vector.u_divide.high_in_q = model("rsp.vu.divide_in");
      u_pipeline.u_vector.u_divide.high_out_q = model("rsp.vu.divide_out");

      status = model("rsp.status");
      {u_cop0.signals_q, u_cop0.break_irq_q, u_cop0.single_step_q} = status[14:5];
      {u_cop0.broke_q, u_cop0.halted_o} = status[1:0];
      u_cop0.semaphore_q = model("rsp.semaphore");
      u_cop0.irq_o = model("rsp.irq");

      u_dma.imem_q = model("rsp.dma.running.mem_addr") >> 12;
      u_dma.sp_q = model("rsp.dma.running.mem_addr") >> 3;
      u_dma.ram_q = model("rsp.dma.running.dram_addr") >> 3;
      u_dma.length_q = model("rsp.dma.running.length") >> 3;
      u_dma.skip_q = model("rsp.dma.running.skip") >> 3;
      u_dma.count_q = model("rsp.dma.running.count");
      u_dma.next_sp_q = model("rsp.dma.waiting.mem_addr") >> 3;
      u_dma.next_ram_q = model("rsp.dma.waiting.dram_addr") >> 3;
    end
  end

  always @(negedge rsp.rst_i) begin : pipeline
    logic [9:0] pc;
    logic [32:0] first, second;
    logic [63:0] one_ago, two_ago, three_ago;

    if (is_given()) begin
      pc = model("rsp.pc") >> 2;
      {u_pipeline.u_fetch.pc_o, u_pipeline.u_fetch.rd_pc_o} = {pc, pc};
      u_pipeline.u_fetch.fetched_q = !1'(model("rsp.status"));
      u_pipeline.u_fetch.at_target_q = model("rsp.odd_target");
      u_pipeline.u_fetch.in_slot_q = model("rsp.in_delay_slot");
      u_pipeline.u_fetch.taken_q = model("rsp.jumps");
      u_pipeline.u_fetch.target_q = model("rsp.target") >> 2;

      first = instruction(pc);
      second = instruction(pc + 10'd1);
      u_imem.fetched_q = {first[31:0], second[31:0]};
      u_imem.are_vector_q = {first[32], second[32]};
      u_imem.odd_q = 1'b0;

      // The last three groups have had their effects, but they still cause their stalls. Each is a
      // gp_rsp_set, with one scalar register at most.
      one_ago = model_word("rsp.written", 0, 8);
      two_ago = model_word("rsp.written", 1, 8);
      three_ago = model_word("rsp.written", 2, 8);
      u_pipeline.u_issue.ex_writes_q = one_ago[63:32];
      u_pipeline.u_issue.df_writes_q = two_ago[63:32];
      u_pipeline.u_issue.wb_writes_q = three_ago[63:32];
      u_pipeline.u_issue.ex_late_q = $clog2({one_ago[31:1], 1'b0});
      u_pipeline.u_issue.df_late_q = $clog2({two_ago[31:1], 1'b0});
      u_pipeline.u_issue.ex_load_q = one_ago[0];
      u_pipeline.u_issue.df_load_q = two_ago[0];
    end
  end

  for (genvar lane = 0; lane < 8; lane++) begin : g_load_lane
    always @(negedge rsp.rst_i) begin
      if (is_given())
        u_pipeline.u_vector.g_lane[lane].u_lane.acc_o = {
          16'(model_word("rsp.vu.acc", lane, 2)), 16'(model_word("rsp.vu.acc", 8 + lane, 2)),
          16'(model_word("rsp.vu.acc", 16 + lane, 2))
        };
    end

    for (genvar i = 14 - 2 * lane; i < 16 - 2 * lane; i++) begin : g_load_byte
      always @(negedge rsp.rst_i) begin
        // A loop with a constant end would be unrolled, which slows every build.
        for (int v = 0; is_given() && v < 32; v++) begin
          u_pipeline.u_vector_regs.g_lane[lane].g_byte[i].u_column.was_loaded_q[v] = 1'b0;
          u_pipeline.u_vector_regs.g_lane[lane].g_byte[i].u_column.computed_q[v] =
              model_byte("rsp.vu.v", 16 * v + 15 - i);
        end
      end
    end
  end

  for (genvar lane = 0; lane < 16; lane++) begin : g_load_dmem
    always @(negedge rsp.rst_i) begin
      if (is_given())
        for (int row = 0; row < 256; row++)
          u_dmem.g_lane[lane].bytes_q[row] = model_byte("rsp.dmem", 16 * row + lane);
    end
  end

  for (genvar bank = 0; bank < 2; bank++) begin : g_load_imem
    always @(negedge rsp.rst_i) begin
      if (is_given())
        for (int row = 0; row < 512; row++)
          u_imem.g_bank[bank].words_q[row] = instruction(2 * row + bank);
    end
  end

endmodule

`default_nettype wire
`endif
