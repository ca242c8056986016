// Data whose strobe or mask is low. A halfword's hidden bits are written with its second byte.
assign cmd_word_matters = {64{cmd_valid}};
assign mem_addr_matters = {24{mem_valid}};
assign mem_last_matters = mem_valid;
for (genvar i = 0; i < 8; i++) begin : g_byte
  assign mem_wdata_matters[8*i+:8] = {8{mem_valid && mem_we && mem_wmask[i]}};
  assign mem_whidden_matters[i] = mem_valid && mem_we && mem_wmask[i/2*2];
end
