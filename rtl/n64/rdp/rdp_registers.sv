// The DPC registers: the transfer that runs and the one that waits, the flags and the counters.
`default_nettype none
`include "rdp_defs.svh"

module rdp_registers (
    input  logic        clk_i, rst_i,
    input  logic [23:0] skipped_i,

    input  logic [2:0]  host_index_i,
    input  logic        host_we_i,
    input  logic [23:0] host_wdata_i,
    output logic [23:0] host_rdata_o,

    // Addresses count words. `fetched_i` is 0 but in a fetch's last cycle.
    output logic [20:0] current_o, limit_o,
    output logic        xbus_o, freeze_o, flush_o,
    input  logic        fetching_i, will_fetch_i,
    input  logic [4:0]  fetched_i,

    input  logic        takes_word_i, sync_full_ends_i, tmem_busy_i, cmd_busy_i,
    output logic [10:0] status_o
);

  logic [20:0] start_q, end_q, current_q, limit_q, current_d;
  logic [23:0] clock_q, cmd_count_q, pipe_count_q, tmem_count_q;
  logic start_pending_q, end_pending_q, pipe_busy_q;
  logic running, flushes, promotes, start_pending, will_run;

  assign running = current_q < limit_q || fetching_i;
  assign flushes = flush_o && !fetching_i;
  assign promotes = end_pending_q && !running && !flushes;
  assign current_o = promotes ? start_q : current_q;
  assign limit_o = flushes ? current_q : promotes ? end_q : limit_q;
  assign start_pending = start_pending_q && !flushes && !promotes;

  assign current_d = current_o + 21'(fetched_i);
  assign will_run = current_d < limit_o || will_fetch_i;

  assign status_o = {start_pending_q, end_pending_q, running, !fetching_i, cmd_busy_i, pipe_busy_q,
                     tmem_busy_i, pipe_busy_q, flush_o, freeze_o, xbus_o};

  // The counters, with the cycles that a simulation has not clocked. Hardware has none.
  logic [23:0] skipped, clock, cmd_count, pipe_count, tmem_count;

`ifdef SYNTHESIS
  assign skipped = '0;
`else
  assign skipped = skipped_i;
`endif
  assign clock = clock_q + skipped;
  assign cmd_count = cmd_count_q + (cmd_busy_i ? skipped : '0);
  assign pipe_count = pipe_count_q + (pipe_busy_q ? skipped : '0);
  assign tmem_count = tmem_count_q + (tmem_busy_i ? skipped : '0);

  always_ff @(posedge clk_i) begin
    current_q <= current_d;
    limit_q <= limit_o;
    start_pending_q <= start_pending;
    if (flushes || promotes) end_pending_q <= 1'b0;
    if (takes_word_i) pipe_busy_q <= 1'b1;
    if (sync_full_ends_i) pipe_busy_q <= 1'b0;

    clock_q <= clock + 24'd1;
    cmd_count_q <= cmd_count + 24'(cmd_busy_i);
    pipe_count_q <= pipe_count + 24'(pipe_busy_q);
    tmem_count_q <= tmem_count + 24'(tmem_busy_i);

    // A write lands after all else.
    if (host_we_i && host_index_i == DPC_START && !start_pending) begin
      start_q <= host_wdata_i[23:3];
      start_pending_q <= 1'b1;
    end
    if (host_we_i && host_index_i == DPC_END) begin
      end_q <= host_wdata_i[23:3];
      pipe_busy_q <= 1'b1;
      if (!start_pending) begin
        limit_q <= host_wdata_i[23:3];
      end else if (will_run) begin
        end_pending_q <= 1'b1;
      end else begin
        {current_q, limit_q} <= {start_q, host_wdata_i[23:3]};
        {start_pending_q, end_pending_q} <= '0;
      end
    end
    if (host_we_i && host_index_i == DPC_STATUS) begin
      xbus_o <= host_wdata_i[1] || (xbus_o && !host_wdata_i[0]);
      freeze_o <= host_wdata_i[3] || (freeze_o && !host_wdata_i[2]);
      flush_o <= host_wdata_i[5] || (flush_o && !host_wdata_i[4]);
      if (host_wdata_i[6]) tmem_count_q <= '0;
      if (host_wdata_i[7]) pipe_count_q <= '0;
      if (host_wdata_i[8]) cmd_count_q <= '0;
      if (host_wdata_i[9]) clock_q <= '0;
    end

    case (host_index_i)
      DPC_START:     host_rdata_o <= {start_q, 3'd0};
      DPC_END:       host_rdata_o <= {end_q, 3'd0};
      DPC_CURRENT:   host_rdata_o <= {current_q, 3'd0};
      DPC_STATUS:    host_rdata_o <= 24'(status_o);
      DPC_CLOCK:     host_rdata_o <= clock;
      DPC_CMD_BUSY:  host_rdata_o <= cmd_count;
      DPC_PIPE_BUSY: host_rdata_o <= pipe_count;
      default:       host_rdata_o <= tmem_count;
    endcase

    if (rst_i) begin
      {start_q, end_q, current_q} <= '0;
      {limit_q, host_rdata_o} <= '0;
      {clock_q, cmd_count_q} <= '0;
      {pipe_count_q, tmem_count_q} <= '0;
      {start_pending_q, end_pending_q, pipe_busy_q, xbus_o, freeze_o, flush_o} <= '0;
    end
  end

endmodule

`default_nettype wire
