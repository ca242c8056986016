// Data whose strobe or mask is low.
logic host_answers, xbus_answers;
always @(posedge clk) {host_answers, xbus_answers} <= {host_rd && host_ready, xbus_rd};

assign host_rdata_matters = {32{host_answers}};
assign xbus_rdata_matters = {64{xbus_answers}};
assign rdram_dout_matters = {64{rdram_wr}};
assign dp_reg_matters = {3{dp_rd || dp_we}};
assign su_pc_matters = {12{su_valid}};
assign vu_pc_matters = {12{vu_valid}};
for (genvar i = 0; i < 16; i++) begin : g_byte
  assign su_data_matters[8*i+:8] = {8{su_mask[i]}};
  assign vu_data_matters[8*i+:8] = {8{vu_mask[i/2]}};
end
