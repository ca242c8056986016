// Carries the CPU's accesses into the dot clock. Each is sampled on a fixed master clock of the
// dot, which is all that makes the four CPU/PPU alignments differ.
`default_nettype none
`include "ppu_defs.svh"

module ppu_access (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        ce_i,
    input  logic        cs_i,
    input  logic        we_i,
    input  logic [2:0]  addr_i,
    input  ppu_tables_t tables_i,
    input  ppu_layers_t layers_i,
    output logic        begins_o,      // the first clock of an access
    output logic        ended_o,       // the first clock after one
    output ppu_tables_t tables_o,
    output ppu_layers_t layers_o,
    // One dot long
    output logic        address_written_o,
    output logic        vram_read_o,
    output logic        vram_write_o,
    output logic        vram_step_o,
    output logic        oam_write_o
);

  typedef struct packed {
    logic vram_read;
    logic vram_write;
    logic oam_write;
  } transfer_t;

  logic [2:0] clock_q;  // one-hot: a dot's first three
  logic cs_q, writing_address, writing_address_q, address_written_q;
  transfer_t transfer, transfer_q, ended_q;
  logic [2:0] reads_q, writes_q;  // one stage a dot
  ppu_tables_t tables_sample_q, tables_early_q, tables_q;
  ppu_layers_t layers_sample_q, layers_q;

  assign begins_o = cs_i && !cs_q;
  assign ended_o = cs_q && !cs_i;

  always_comb begin
    {writing_address, transfer} = '0;
    if (cs_i) begin
      writing_address = we_i && addr_i == PPUADDR;
      transfer.vram_read = !we_i && addr_i == PPUDATA;
      transfer.vram_write = we_i && addr_i == PPUDATA;
      transfer.oam_write = we_i && addr_i == OAMDATA;
    end
  end

  always_ff @(posedge clk_i) begin
    if (ce_i) begin
      {layers_q, layers_sample_q} <= {layers_sample_q, layers_i};
      {tables_q, tables_early_q, tables_sample_q} <= {tables_early_q, tables_sample_q, tables_i};
      reads_q <= {reads_q[1:0], ended_q.vram_read};
      writes_q <= {writes_q[1:0], ended_q.vram_write};
    end
    if (clock_q[2]) begin
      ended_q <= transfer_q & ~transfer;
      transfer_q <= transfer;
    end
    if (clock_q[0]) begin
      address_written_q <= writing_address_q && !writing_address;
      writing_address_q <= writing_address;
    end
    clock_q <= {clock_q[1:0], ce_i};
    cs_q <= cs_i;
    if (rst_i) begin
      {clock_q, cs_q, writing_address_q, address_written_q} <= '0;
      {transfer_q, ended_q, reads_q, writes_q} <= '0;
      {tables_sample_q, tables_early_q, tables_q, layers_sample_q, layers_q} <= '0;
    end
  end

  assign tables_o = tables_q;
  assign layers_o = layers_q;
  assign address_written_o = address_written_q;
  assign vram_read_o = reads_q[2];
  assign vram_write_o = writes_q[1];
  assign vram_step_o = reads_q[2] || writes_q[2];
  assign oam_write_o = ended_q.oam_write;

endmodule

`default_nettype wire
