// Sprite memory, and the search that copies the next line's sprites into secondary OAM.
`default_nettype none

module ppu_oam (
    input  logic       clk_i,
    input  logic       power_i,
    input  logic       rst_i,           // either reset
    input  logic       ce_i,
    // From the beam
    input  logic       rendering_i,
    input  logic       working_i,
    input  logic       drawing_i,
    input  logic       fetch_i,
    input  logic       line_setup_i,
    input  logic       refresh_i,
    input  logic       corrupts_i,      // not a 2C07
    input  logic [2:0] slot_i,
    input  logic [7:0] line_i,
    input  logic [8:0] dot_i,
    input  logic       tall_i,
    // From and to the CPU
    input  logic       set_addr_i,      // one clock
    input  logic [7:0] addr_i,
    input  logic       write_i,         // one dot
    input  logic [7:0] write_data_i,
    output logic [7:0] read_data_o,
    // To the sprite units
    output logic [7:0] secondary_o,
    output logic       sprite0_found_o,
    output logic       overflow_o
);

  logic [63:0] oam[32];  // in rows, each of which shares its select line with a secondary byte
  logic [7:0] secondary[32];
  logic [7:0] addr_q, addr_d, oam_byte, buffer_q;
  logic [63:0] row_q;
  logic [5:0] pointer_q;  // into secondary OAM; the top bit says that it is full
  logic [1:0] copied_q;
  logic done_q, sprite0_q;

  logic clearing, reading, comparing, in_range, copying, full, storing, counting, stepping, smearing;
  logic [8:0] distance, next_byte, search_addr;
  logic [6:0] next_sprite;

  initial begin
    for (int i = 0; i < 32; i++) oam[i] = '0;
    for (int i = 0; i < 32; i++) secondary[i] = '1;
  end

  assign oam_byte = row_q[8*addr_q[2:0]+:8];
  // The first row that rendering selects takes on the last row that OAMADDR selected.
  assign smearing = corrupts_i && rendering_i && !working_i;
  assign full = pointer_q[5];
  assign distance = {1'b0, line_i} - {1'b0, buffer_q};
  assign next_byte = {1'b0, addr_q} + 9'd1;
  assign next_sprite = {1'b0, addr_q[7:2]} + 7'd1;

  // What this dot does.
  always_comb begin
    {clearing, reading, comparing, storing, counting, stepping} = '0;
    {in_range, copying, overflow_o, search_addr} = '0;
    if (!working_i) begin
      // A copy that has begun counts its four bytes even if rendering stops.
      if (copied_q != 2'd0) {counting, stepping} = {2{!dot_i[0]}};
    end else if (dot_i != 9'd0 && dot_i <= 9'd64) begin
      clearing = 1'b1;
      stepping = !dot_i[0];
      storing  = drawing_i && stepping && !full;
    end else if (!drawing_i) begin
      stepping = fetch_i && (slot_i < 3'd3 || slot_i == 3'd7);
    end else if (dot_i[0]) begin
      reading = 1'b1;
    end else begin
      comparing = 1'b1;
      in_range = !done_q && distance < (tall_i ? 9'd16 : 9'd8);
      copying = in_range || copied_q != 2'd0;
      storing = !full && !done_q;
      {counting, stepping} = {2{copying}};
      overflow_o = full && in_range && copied_q == 2'd0;
      // Once secondary OAM is full, a miss steps both halves of the address: the overflow bug.
      if (copying) search_addr = {next_byte[8:2], copied_q == 2'd3 && !in_range ? 2'd0 : next_byte[1:0]};
      else search_addr = {next_sprite, full && !done_q ? next_byte[1:0] : 2'd0};
    end
  end

  always_comb begin
    addr_d = addr_q;
    if (ce_i && !rst_i) begin
      if (fetch_i) addr_d = '0;
      else if (refresh_i) addr_d = !dot_i[0] && dot_i != 9'd0 ? next_byte[7:0] : addr_q;
      else if (write_i && working_i) addr_d = {next_sprite[5:0], 2'd0};
      else if (write_i && !rendering_i) addr_d = next_byte[7:0];
      else if (comparing) addr_d = search_addr[7:0];
    end
    if (set_addr_i) addr_d = addr_i;
    if (power_i) addr_d = '0;
  end

  // Reading at the next address keeps the block RAM's output in step with addr_q.
  always_ff @(posedge clk_i) begin
    addr_q <= addr_d;
    row_q <= oam[addr_d[7:3]];
    if (ce_i && !rst_i) begin
      if (smearing) oam[pointer_q[4:0]] <= row_q;
      else if (write_i) begin
        if (!rendering_i && !working_i && !refresh_i)
          oam[addr_q[7:3]][8*addr_q[2:0]+:8] <= write_data_i & (addr_q[1:0] == 2'd2 ? 8'hE3 : 8'hFF);
      end
      if (storing) secondary[pointer_q[4:0]] <= clearing ? 8'hFF : buffer_q;
      else if (smearing) secondary[pointer_q[4:0]] <= secondary_o;
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {buffer_q, pointer_q, copied_q, done_q, sprite0_q} <= '0;
    end else if (ce_i) begin
      if (clearing) buffer_q <= 8'hFF;
      else if (reading) buffer_q <= oam_byte;
      else if (working_i && !storing) buffer_q <= secondary_o;

      if (comparing) begin
        if (dot_i == 9'd66) sprite0_q <= in_range;
        if (overflow_o || search_addr[8]) done_q <= 1'b1;
      end
      if (counting) copied_q <= copied_q + 2'd1;
      if (stepping && !full) pointer_q <= pointer_q + 6'd1;
      if (line_setup_i || (working_i && (dot_i == 9'd64 || dot_i == 9'd256)))
        {pointer_q, copied_q, done_q} <= '0;
    end
  end

  assign secondary_o = secondary[smearing ? addr_q[7:3] : pointer_q[4:0]];
  assign read_data_o = rendering_i ? buffer_q : oam_byte;
  assign sprite0_found_o = sprite0_q;

endmodule

`default_nettype wire
