// A byte of work RAM or a palette entry that is not yet written. Three ports show the one data bus.
wire reads_unwritten = !we && addr < 16'h2000 && `UNWRITTEN(core.u_nes.ram, addr[10:0]);
assign din_matters = {8{cyc && !reads_unwritten}};
assign dout_matters = {8{we}};
assign cpu_mem_dout_matters = {8{we}};
assign color_matters =
    {6{!`UNWRITTEN(core.u_nes.u_ppu.u_pixel.palette, core.u_nes.u_ppu.u_pixel.entry)}};
