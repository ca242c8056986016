# The fuzzers of text. Each starts from tb/parsers/seeds/NAME-*, which are small samples of our own.
TEXT_PARSERS := cpu_log cpu_trace debug_info diff init_file manifest movie netlist ports rdp_trace \
    rsp_trace scene_index shard vectors vhdl

$(foreach name,$(TEXT_PARSERS),$(eval $(name)_SEEDS := $(wildcard tb/parsers/seeds/$(name)-*)))
init_file_SEEDS := tb/cores/vhdl-zoo/rom.mif tb/cores/vhdl-zoo/rom.hex

$(TEXT_PARSERS:%=$(BUILD)/%_fuzzer): $(call sanitized,tb/parsers/command.c) \
    $(call objects,$(BUILD)/source_digest)

# About a second each. Leaks are looked for once, at the end, as each search takes long.
$(foreach name,$(TEXT_PARSERS),$(eval $(name)_FLAGS := -detect_leaks=0 -print_funcs=0))
cpu_log_RUNS := 600
cpu_trace_RUNS := 300
debug_info_RUNS := 2000
diff_RUNS := 1200
init_file_RUNS := 2000
manifest_RUNS := 800
movie_RUNS := 2000
netlist_RUNS := 1000
ports_RUNS := 150
rdp_trace_RUNS := 20
rsp_trace_RUNS := 100
scene_index_RUNS := 4000
shard_RUNS := 1000
vectors_RUNS := 1500
vhdl_RUNS := 300
