// What the loaders read: the model's state, which --from-frame gives as plusargs. The names
// are those of the fields of its structs. docs/long-runs.md has the rest.
`ifdef VERILATOR
`default_nettype none

package model_state;

  function automatic logic is_given();
    is_given = $test$plusargs("goldpin_loads") != 0;
  endfunction

  // Goldpin learns that a core has a loader by stopping it.
  function automatic void answer_to(input string chip);
    if ($test$plusargs({"goldpin_has_loader=", chip}) != 0) $finish;
  endfunction

  function automatic int model(input string name);
    /* verilator no_inline_task */
    int value;
    if ($value$plusargs({name, "=%h"}, value) == 0) $stop;
    model = value;
  endfunction

  function automatic logic [7:0] model_byte(input string name, input int index);
    /* verilator no_inline_task */
    string bytes, digits;
    if ($value$plusargs({name, "=%s"}, bytes) == 0) $stop;
    digits = bytes.substr(2 * index, 2 * index + 1);
    model_byte = 8'(digits.atohex());
  endfunction

  // Of an array whose words have `size` bytes.
  function automatic logic [63:0] model_word(input string name, input int index, size);
    /* verilator no_inline_task */
    model_word = '0;
    for (int i = 0; i < size; i++)
      model_word = {model_word[55:0], model_byte(name, size * index + i)};
  endfunction

endpackage

`default_nettype wire
`endif
