// A length counter, which silences its channel after a number of half frames.
`default_nettype none

module apu_length (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       half_i,
    input  logic       halt_i,
    input  logic       write_enable_i,  // a write to $4015
    input  logic       enable_i,        // the channel's bit in it
    input  logic       load_i,
    input  logic [4:0] index_i,
    output logic       running_o
);

  // Odd indices are a plain count but for the first; even ones are notes at two tempos.
  function automatic logic [7:0] half_frames(input logic [4:0] index);
    case (index)
      5'd0:    half_frames = 8'd10;
      5'd1:    half_frames = 8'd254;
      5'd2:    half_frames = 8'd20;
      5'd4:    half_frames = 8'd40;
      5'd6:    half_frames = 8'd80;
      5'd8:    half_frames = 8'd160;
      5'd10:   half_frames = 8'd60;
      5'd12:   half_frames = 8'd14;
      5'd14:   half_frames = 8'd26;
      5'd16:   half_frames = 8'd12;
      5'd18:   half_frames = 8'd24;
      5'd20:   half_frames = 8'd48;
      5'd22:   half_frames = 8'd96;
      5'd24:   half_frames = 8'd192;
      5'd26:   half_frames = 8'd72;
      5'd28:   half_frames = 8'd16;
      5'd30:   half_frames = 8'd32;
      default: half_frames = {3'd0, index[4:1], 1'b0};
    endcase
  endfunction

  logic [7:0] count_q;
  logic enabled_q;

  assign running_o = count_q != '0;

  always_ff @(posedge clk_i) begin
    if (rst_i || (write_enable_i && !enable_i)) begin
      {count_q, enabled_q} <= '0;
    end else begin
      if (write_enable_i) enabled_q <= 1'b1;
      // A load that meets a count is lost (blargg's len_reload_timing).
      if (half_i && running_o && !halt_i) count_q <= count_q - 8'd1;
      else if (load_i && enabled_q) count_q <= half_frames(index_i);
    end
  end

endmodule

`default_nettype wire
