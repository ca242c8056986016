socket: rcp
top: rcp_core
level: bus
sources:
  - rcp_core.sv
  - load/model_state.sv
  - load/load_rsp.sv
  - load/load_rdp.sv
  - ../n64/rcp.sv
  - ../n64/rcp_xbus.sv
# The two chips' modules are found by name.
includes:
  - ../n64/rsp
  - ../n64/rdp
