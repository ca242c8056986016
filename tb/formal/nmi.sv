// The CPU takes each NMI edge once, and within a bound. The rules see only the pins.
// An instruction's cycles count from 0. An entry pushes in 2 to 4, and reads its vector in 5 and 6.
`default_nettype none
`include "cpu_defs.svh"

module nmi #(parameter int Induction = 1) (
    input logic       clk, rst, soft_rst, ce, line, irq, rdy,
    input logic [7:0] din
);
  `include "proof.svh"

  // An edge in an entry's cycle 4 waits for the last 3 cycles of that, for an instruction of 8, and
  // for the first 5 of its own entry.
  localparam int MostCycles = 3 + 8 + 5;

  logic [15:0] addr;
  logic we, sync;

  cpu dut (
      .clk_i(clk), .rst_i(rst), .soft_rst_i(soft_rst), .ce_i(ce), .nmi_i(line), .irq_i(irq),
      .rdy_i(rdy), .din_i(din), .addr_o(addr), .we_o(we), .sync_o(sync)
  );

  // ---- Where the CPU is. Only an entry writes three times running ----

  logic [7:0] opcode_q;
  logic [2:0] cycle_q, cycle;
  logic [1:0] writes_q;
  logic resetting_q, low_q, high_q, jammed_q, advances, chooses, reads_third, is_branch, is_jam;

  assign advances = rdy || we;
  assign cycle = sync ? '0 : cycle_q;
  assign chooses = resetting_q ? cycle == 4 : we && writes_q == 2;
  assign reads_third = cycle == 2 && !we && !resetting_q;
  assign is_branch = opcode_q[4:0] == 5'h10;
  assign is_jam = opcode_q[3:0] == 4'h2 && (!opcode_q[7] || opcode_q[4]);

  always_ff @(posedge clk) begin
    if (ce) begin
      cycle_q <= cycle + 3'(advances);
      writes_q <= we ? writes_q + 2'd1 : '0;
      if (sync) opcode_q <= din;
      low_q <= chooses ? advances : low_q && !advances;
      high_q <= low_q && advances;  // not its repeats
      if (high_q) resetting_q <= 1'b0;
      if (reads_third && is_jam && advances) jammed_q <= 1'b1;
    end
    if (rst || soft_rst) {resetting_q, writes_q, low_q, high_q, jammed_q} <= 6'b100000;
  end

  // ---- What it owes ----

  logic [4:0] waited_q;  // cycles since the edge, but for those that RDY repeats
  logic line_q, owed_q, owed, serving_q, polled_q, due_q, due, rises, chosen;

  assign rises = line && !line_q;
  assign chosen = chooses && advances;
  assign due = sync ? polled_q : due_q;

  always_comb begin
    if (chosen) owed = rises && !owed_q;  // a second edge by cycle 5 merges
    else if (low_q) owed = (rises || owed_q) && line && !serving_q;
    else if (high_q) owed = rises || (owed_q && line);  // a pulse within cycles 4 and 5 is lost
    else owed = rises || owed_q;
  end

  always_ff @(posedge clk) begin
    if (ce) begin
      {line_q, owed_q, due_q} <= {line, owed, due && !chosen};
      if (chosen) serving_q <= owed_q;
      waited_q <= !owed ? '0 : (chosen ? '0 : waited_q) + 5'(advances);
      // A taken branch's third cycle does not poll, and the handler's first instruction runs.
      if (advances && !(reads_third && is_branch)) polled_q <= owed_q && !high_q;
    end
    if (rst || soft_rst) {line_q, owed_q, polled_q, due_q, waited_q} <= '0;
  end

  `RULE(once, !low_q || addr == (resetting_q ? 16'hFFFC : serving_q ? 16'hFFFA : 16'hFFFE))
  `RULE(next, !(due && cycle >= 2) || (we && writes_q == cycle - 3'd2))
  `RULE(bound, jammed_q || waited_q < MostCycles)

  `COVER(taken, low_q && addr == 16'hFFFA)
  `DEEP_COVER(slowest, !jammed_q && chosen && waited_q == MostCycles - 1)
  `DEEP_COVER(takes_over, chosen && owed_q && !due && !resetting_q)
  `DEEP_COVER(merged, low_q && serving_q && rises)
  `DEEP_COVER(lost, high_q && owed_q && !owed)
  `DEEP_COVER(jammed, jammed_q && waited_q > MostCycles)

  // ---- Lemmas ----

  `PEEK(5, state, \dut.u_sequencer.state_q )
  `PEEK(5, mode, \dut.u_sequencer.mode_i )
  `PEEK(8, opcode, \dut.u_sequencer.opcode_q )
  `PEEK(1, repeated, \dut.u_sequencer.repeated_q )
  `PEEK(1, sampled, \dut.u_interrupts.nmi_q )
  `PEEK(1, seen, \dut.u_interrupts.nmi_seen_q )
  `PEEK(1, pending, \dut.u_interrupts.nmi_pending_q )
  `PEEK(1, take, \dut.u_interrupts.take_q )
  `PEEK(1, resetting, \dut.u_interrupts.resetting_q )

  logic [1:0] most_writes;
  logic placed, brk, jsr, by_x, by_y, unseen, in_entry;

  assign {brk, jsr} = {mode == AM_BRK, mode == AM_JSR};
  assign {by_x, by_y} = {mode == AM_INDIRECT_X, mode == AM_INDIRECT_Y};
  assign unseen = sampled && !seen;
  assign in_entry = state == T_OPERAND || state == T_PUSH_PCH || state == T_PUSH_PCL ||
                    state == T_PUSH || low_q || state == T_VECTOR_HIGH;

  always_comb begin
    most_writes = '0;
    case (state)
      T_FETCH: {placed, most_writes} = {1'b1, 2'd2};
      T_OPERAND: placed = cycle == 1;
      T_ZP_INDEX, T_ADDRESS_HIGH, T_STACK_IDLE: placed = cycle == 2;
      T_POINTER_LOW: placed = by_y ? cycle == 2 : cycle == 3 && (by_x || mode == AM_JMP_INDIRECT);
      T_POINTER_HIGH: placed = by_y ? cycle == 3 : cycle == 4 && by_x;
      T_PAGE_FIX, T_PULL_PCL: placed = cycle == 3 || cycle == 4;
      T_READ: placed = cycle >= 2 && cycle <= 5;
      T_MODIFY: placed = cycle >= 3 && cycle <= 6;
      T_WRITE: {placed, most_writes} = {cycle >= 2, 2'd1};
      T_BRANCH: placed = cycle == 2;
      T_BRANCH_FIX, T_PULL_P: placed = cycle == 3;
      T_PUSH_PCH: placed = brk ? cycle == 2 : cycle == 3 && jsr;
      T_PUSH_PCL: {placed, most_writes} = {brk ? cycle == 3 : cycle == 4 && jsr, 2'd1};
      T_PUSH: {placed, most_writes} = brk ? {cycle == 4, 2'd2} : {cycle == 2, 2'd0};
      T_JUMP: {placed, most_writes} = {cycle >= 2 && cycle <= 5, 2'd2};
      T_RETURN: placed = cycle >= 3 && cycle <= 6;
      T_VECTOR_LOW: {placed, most_writes} = {cycle == 5 && brk, 2'd3};
      T_VECTOR_HIGH: placed = cycle == 6 && brk;
      T_JAM_1: placed = cycle == 2;
      default: placed = state <= T_JAMMED;
    endcase
  end

  `LEMMA(cycle, placed && (sync || !brk || in_entry))
  `LEMMA(writes, writes_q <= most_writes &&
                 (!(brk && we) || writes_q == most_writes) && (!resetting_q || writes_q == 0))
  `LEMMA(opcode, sync || opcode == (brk ? '0 : opcode_q))
  `LEMMA(branch, (state == T_BRANCH || state == T_BRANCH_FIX) ==
                 (mode == AM_BRANCH && state > T_OPERAND))
  `LEMMA(jam, jammed_q == (state > T_JAM_1) &&
              (state >= T_JAM_1) == (mode == AM_JAM && state > T_OPERAND))
  `LEMMA(vector, low_q == (state == T_VECTOR_LOW) && high_q == (state == T_VECTOR_HIGH && !repeated))
  `LEMMA(reset, resetting == resetting_q &&
                (!resetting || (take && brk && !due && (state != T_VECTOR_HIGH || high_q))))
  `LEMMA(line, sampled == line_q)
  `LEMMA(owed, low_q || high_q ? pending == serving_q && owed_q == (unseen && !serving_q)
                               : owed_q == (pending || unseen))
  `LEMMA(due, !due || (owed_q && take && (sync || (brk && cycle <= 4))))
  `LEMMA(polled, state != T_BRANCH || (polled_q ? take && owed_q : waited_q <= 1))
  `LEMMA(waited, !owed_q ? waited_q == 0 : jammed_q ||
                 waited_q <= (due ? 11 + cycle : brk && cycle >= 5 ? cycle - 4 : 3 + cycle))

endmodule
