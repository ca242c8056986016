socket: rsp
top: rsp_core
sources:
  - rsp_core.sv
  - ../n64/rsp/rsp.sv
  - ../n64/rsp/rsp_bus.sv
  - ../n64/rsp/rsp_cop0.sv
  - ../n64/rsp/rsp_divide.sv
  - ../n64/rsp/rsp_dma.sv
  - ../n64/rsp/rsp_dmem.sv
  - ../n64/rsp/rsp_fetch.sv
  - ../n64/rsp/rsp_imem.sv
  - ../n64/rsp/rsp_issue.sv
  - ../n64/rsp/rsp_lane.sv
  - ../n64/rsp/rsp_lane_alu.sv
  - ../n64/rsp/rsp_load_align.sv
  - ../n64/rsp/rsp_pipeline.sv
  - ../n64/rsp/rsp_scalar.sv
  - ../n64/rsp/rsp_scalar_alu.sv
  - ../n64/rsp/rsp_scalar_decode.sv
  - ../n64/rsp/rsp_scalar_regs.sv
  - ../n64/rsp/rsp_store_align.sv
  - ../n64/rsp/rsp_vector.sv
  - ../n64/rsp/rsp_vector_column.sv
  - ../n64/rsp/rsp_vector_decode.sv
  - ../n64/rsp/rsp_vector_regs.sv
includes:
  - ../n64/rsp
