// DMEM: 4 KiB as 16 byte lanes. Each lane has its own row address, so any 16 consecutive bytes are
// in reach in one cycle, and an access that runs off the end wraps. The core, DMA and the host
// share one port. The second only reads, for the RDP.
`default_nettype none

module rsp_dmem (
    input  logic         clk_i,

    // The core's side. A byte's place is its address modulo 16. A mask of 0 reads.
    input  logic         core_enable_i,
    input  logic [11:0]  core_addr_i,
    input  logic [15:0]  core_mask_i,
    input  logic [127:0] core_data_i,
    output logic [127:0] core_data_o,

    // The side of DMA and the host, which wins: an aligned doubleword, written by words.
    input  logic         bus_enable_i,
    input  logic [8:0]   bus_addr_i,
    input  logic [1:0]   bus_write_i,
    input  logic [63:0]  bus_data_i,
    output logic [63:0]  bus_data_o,

    // An aligned doubleword, as it was before this clock's write.
    input  logic         xbus_rd_i,
    input  logic [11:0]  xbus_addr_i,
    output logic [63:0]  xbus_rdata_o
);

  logic [11:0] addr;
  logic [15:0] mask, bus_mask;
  logic [127:0] data, xbus_row_q;
  logic enable, bus_odd_q, xbus_odd_q, unused_alignment;

  assign bus_mask = {{4{bus_write_i[1]}}, {4{bus_write_i[0]}}, 8'd0} >> {bus_addr_i[0], 3'd0};
  assign enable = bus_enable_i || core_enable_i;
  assign addr = bus_enable_i ? {bus_addr_i, 3'd0} : core_addr_i;
  assign mask = bus_enable_i ? bus_mask : core_mask_i;
  assign data = bus_enable_i ? {2{bus_data_i}} : core_data_i;

  for (genvar lane = 0; lane < 16; lane++) begin : g_lane
    logic [7:0] bytes_q[256];
    logic [7:0] row;

    initial for (int i = 0; i < 256; i++) bytes_q[i] = '0;

    // The lanes before the first byte's are on the next row.
    assign row = 8'((addr + 12'(15 - lane)) >> 4);

    always_ff @(posedge clk_i) begin
      if (enable) begin
        if (mask[15-lane]) bytes_q[row] <= data[127-8*lane-:8];
        core_data_o[127-8*lane-:8] <= bytes_q[row];
      end
      if (xbus_rd_i) xbus_row_q[127-8*lane-:8] <= bytes_q[xbus_addr_i[11:4]];
    end
  end

  always_ff @(posedge clk_i) {bus_odd_q, xbus_odd_q} <= {bus_addr_i[0], xbus_addr_i[3]};

  assign bus_data_o = bus_odd_q ? core_data_o[63:0] : core_data_o[127:64];
  assign xbus_rdata_o = xbus_odd_q ? xbus_row_q[63:0] : xbus_row_q[127:64];
  assign unused_alignment = ^xbus_addr_i[2:0];

endmodule

`default_nettype wire
