// The data pins' latch: bits that a read does not drive keep their last value, for about 0.6 s.
`default_nettype none

module ppu_open_bus (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       frame_tick_i,
    input  logic       access_ended_i,
    input  logic [7:0] value_i,
    input  logic [2:0] driven_i,  // bits 7 and 6; bit 5; bits 4 to 0
    output logic [7:0] data_o
);

  localparam logic [5:0] DecayFrames = 6'd36;

  logic [7:0] latch_q, value_q;
  logic [2:0] driven_q;
  logic [17:0] age_q;  // in frames, of each of the three parts
  logic frame_tick_q;

  function automatic int part_of(input int index);
    part_of = index < 5 ? 0 : index < 6 ? 1 : 2;
  endfunction

  assign data_o = {
    driven_i[2] ? value_i[7:6] : latch_q[7:6],
    driven_i[1] ? value_i[5] : latch_q[5],
    driven_i[0] ? value_i[4:0] : latch_q[4:0]
  };

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {latch_q, age_q} <= '0;
    end else if (access_ended_i || frame_tick_i) begin
      for (int part = 0; part < 3; part++) begin
        if (access_ended_i && driven_q[part]) begin
          for (int i = 0; i < 8; i++) if (part_of(i) == part) latch_q[i] <= value_q[i];
          age_q[6*part+:6] <= 6'(frame_tick_i || frame_tick_q);
        end else if (frame_tick_i && age_q[6*part+:6] == DecayFrames) begin
          for (int i = 0; i < 8; i++) if (part_of(i) == part) latch_q[i] <= 1'b0;
        end else if (frame_tick_i) begin
          age_q[6*part+:6] <= age_q[6*part+:6] + 6'd1;
        end
      end
    end
    {value_q, driven_q, frame_tick_q} <= {value_i, driven_i, frame_tick_i};
  end

endmodule

`default_nettype wire
