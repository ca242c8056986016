# The fuzzers of text. Each starts from tb/parsers/seeds/NAME-*, which are small samples of our own.
TEXT_PARSERS := cpu_log cpu_trace debug_info diff init_file manifest movie netlist ports rdp_trace \
    rsp_trace scene_index shard vectors vhdl

$(foreach name,$(TEXT_PARSERS),$(eval $(name)_SEEDS := $(wildcard tb/parsers/seeds/$(name)-*)))
init_file_SEEDS := tb/cores/vhdl-zoo/rom.mif tb/cores/vhdl-zoo/rom.hex

$(TEXT_PARSERS:%=$(BUILD)/parsers/%_fuzzer): $(call sanitized,tb/parsers/command.c $(BUILD)/source_digest.c)

cpu_log_RUNS := 300
cpu_trace_RUNS := 300
debug_info_RUNS := 300
diff_RUNS := 300
init_file_RUNS := 300
manifest_RUNS := 300
movie_RUNS := 300
netlist_RUNS := 300
ports_RUNS := 300
rdp_trace_RUNS := 300
rsp_trace_RUNS := 300
scene_index_RUNS := 300
shard_RUNS := 300
vectors_RUNS := 300
vhdl_RUNS := 300
