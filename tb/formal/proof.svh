// What every harness is written with. Include it in a module that has `clk`, `rst` and `Induction`.
//
// A run that begins with `rst` is a real one. Any other begins in whatever states satisfy every rule
// and lemma for `Induction` clocks, which is how covers and faults reach what lies deep.

logic [4:0] age_q = '0;
logic from_reset_q, from_reset, trusted, checked;

assign from_reset = $initstate ? rst : from_reset_q;
assign trusted = !from_reset && age_q < Induction;
assign checked = !trusted && !$initstate;

always_ff @(posedge clk) begin
  from_reset_q <= from_reset;
  if (trusted) age_q <= age_q + 5'd1;
end

// A rule is the hardware's. A lemma ties the RTL's state to the harness's, for induction. Both are proved.
`define CLAIM(label, holds) \
  always_comb if (trusted) assume (holds); else if (checked) label: assert (holds);
`define RULE(name, holds) `CLAIM(rule_``name, holds)
`define LEMMA(name, holds) `CLAIM(lemma_``name, holds)

`define COVER(name, happens) always_comb cover_``name: cover (checked && from_reset && (happens));
`define DEEP_COVER(name, happens) always_comb deep_cover_``name: cover (checked && (happens));

// A signal inside the RTL, which Yosys joins up as it flattens. A path that names none is an error.
`define PEEK(bits, name, path) (* hierconn *) wire [bits-1:0] path ; wire [bits-1:0] name = path ;
