// The PPU on the clocks and the bus of docs/ppu-timing.md, in any region and alignment, with any
// access in each CPU cycle. The reset button is not pressed.

(* anyseq *) logic [12:0] next_access;
(* anyseq *) logic [7:0] vram_din;
(* anyseq *) logic [1:0] alignment;
(* anyconst *) logic [1:0] region;

logic [8:0] line, dot, vblank_line, prerender_line;
logic [7:0] din, dout;
logic [4:0] cycle_clocks, cycle_clock_q, first_selected;
logic [2:0] dot_clocks, dot_clock_q, addr;
logic addressed, we, cs, nmi, cycle_ends, dot_ends, begins, reading, warm_q;

always_comb assume (region <= DENDY);

assign cycle_clocks = region == NTSC ? 12 : region == PAL ? 16 : 15;
assign first_selected = cycle_clocks - (region == NTSC ? 8 : region == PAL ? 10 : 9);
assign dot_clocks = region == NTSC ? 4 : 5;
assign vblank_line = region == DENDY ? 291 : 241;
assign prerender_line = region == NTSC ? 261 : 311;

assign cycle_ends = cycle_clock_q == cycle_clocks - 5'd1;
assign dot_ends = dot_clock_q == dot_clocks - 3'd1;
assign cs = addressed && cycle_clock_q >= first_selected;
assign begins = addressed && cycle_clock_q == first_selected;
assign reading = cs && !we && addr == PPUSTATUS;

always_ff @(posedge clk) begin
  cycle_clock_q <= cycle_ends ? '0 : cycle_clock_q + 5'd1;
  dot_clock_q <= dot_ends ? '0 : dot_clock_q + 3'd1;
  if (cycle_ends) {addressed, we, addr, din} <= next_access;
  if (dot_ends && line == prerender_line && dot == 0) warm_q <= 1'b1;  // writes count from here
  if (rst) {cycle_clock_q, dot_clock_q, warm_q} <= {5'd0, 3'(alignment), 1'b0};
end

ppu dut (
    .clk_i(clk), .rst_i(rst), .soft_rst_i(1'b0), .ce_i(dot_ends), .region_i(region), .cs_i(cs),
    .we_i(we), .addr_i(addr), .din_i(din), .dout_o(dout), .nmi_o(nmi), .vram_din_i(vram_din),
    .line_o(line), .dot_o(dot)
);

`PEEK(1, warm, \dut.warm_q )
`PEEK(1, was_selected, \dut.u_access.cs_q )

`LEMMA(clocks, cycle_clock_q < cycle_clocks && dot_clock_q < dot_clocks)
`LEMMA(beam, dot <= 340 && line <= prerender_line)
`LEMMA(warm, warm == warm_q)
`LEMMA(selected, cycle_clock_q == 0 || was_selected == (cs && !begins))
