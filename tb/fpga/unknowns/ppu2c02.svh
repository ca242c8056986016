// The data bus while the PPU is not selected, and a palette entry that is not yet written.
assign dout_matters = {8{cs}};
assign color_matters = {6{!`UNWRITTEN(core.u_ppu.u_pixel.palette, core.u_ppu.u_pixel.entry)}};
