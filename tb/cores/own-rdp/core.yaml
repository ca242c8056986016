socket: rdp
top: own_rdp
sources: [own_rdp.sv, ../../../rtl/cores/rdp_core.sv]
includes: [../../../rtl/n64/rdp]
