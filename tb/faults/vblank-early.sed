# The vblank flag is set a dot early.
s/9'd241) && dot_q == 9'd0/9'd241) - 9'd1 \&\& dot_q == 9'd340/
