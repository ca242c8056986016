# X is not cleared by reset, which shows only if registers do not start as 0.
s/x_q <= 8'h00;//
