rsp_program_SEEDS := $(RSP_PROGRAMS) $(RSP_PROGRAMS:.elf=.rsp)
rsp_program_RUNS := 5000
