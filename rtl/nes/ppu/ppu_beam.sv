// The line and dot counters, and the windows decoded from them.
`default_nettype none
`include "ppu_defs.svh"

module ppu_beam (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       ce_i,
    input  logic [1:0] region_i,
    input  logic       enabled_i,        // either layer is on
    output logic [8:0] line_o,
    output logic [8:0] dot_o,
    output logic [2:0] slot_o,           // the dot's place in its group of four fetches
    output logic       rendering_o,
    output logic       working_o,        // the same a dot later, for the units behind the bus
    output logic       drawing_o,        // working, in dots 1 to 256 of a visible line
    // While rendering
    output logic       fetch_read_o,     // the second dot of a fetch
    output logic       line_setup_o,     // dot 339
    // Whether rendering or not
    output logic       tile_fetch_o,     // dots 1 to 256 and 321 to 336
    output logic       sprite_fetch_o,   // dots 257 to 320
    output logic       prerender_o,
    output logic       refresh_o,        // the 2C07's lines 265 to 310
    // The dot at whose end vblank changes
    output logic       vblank_begins_o,
    output logic       vblank_ends_o
);

  localparam logic [8:0] LastDot = 9'd340;

  logic [8:0] line_q, dot_q;
  logic [8:0] index;  // the dot, counted from the line's first fetch
  logic odd_frame_q, skipped_q, working_q, skip;

  assign line_o = line_q;
  assign dot_o = dot_q;
  assign index = dot_q - 9'd1;
  assign slot_o = index[2:0];
  assign prerender_o = line_q == (region_i == NTSC ? 9'd261 : 9'd311);
  assign rendering_o = enabled_i && (line_q < 9'd240 || prerender_o);
  assign working_o = working_q;
  assign drawing_o = working_q && !prerender_o && !index[8];
  assign tile_fetch_o = !index[8] || index[7:3] == 5'd8 || index[7:3] == 5'd9;
  assign sprite_fetch_o = index[8:6] == 3'b100;
  assign fetch_read_o = rendering_o && !dot_q[0] && (dot_q != 9'd0 || skipped_q);
  assign vblank_begins_o = line_q == (region_i == DENDY ? 9'd291 : 9'd241) && dot_q == 9'd0;
  assign vblank_ends_o = prerender_o && dot_q == 9'd0;
  assign line_setup_o = rendering_o && dot_q == LastDot - 9'd1;
  assign refresh_o = region_i == PAL && line_q >= 9'd265 && !prerender_o;
  assign skip = region_i == NTSC && odd_frame_q && prerender_o && line_setup_o;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {line_q, dot_q, skipped_q, odd_frame_q, working_q} <= '0;
    end else if (ce_i) begin
      skipped_q <= skip;
      working_q <= rendering_o;
      dot_q <= dot_q + 9'd1;
      if (skip || dot_q == LastDot) begin
        dot_q <= '0;
        line_q <= prerender_o ? '0 : line_q + 9'd1;
        odd_frame_q <= odd_frame_q ^ prerender_o;
      end
    end
  end

endmodule

`default_nettype wire
