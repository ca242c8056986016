# Draws on a frame that is aligned to 8 bytes, and not to 64.
.include "shell.inc"
begin_list "MISALIGNED IMAGE", FRAME_0+8
end_list
