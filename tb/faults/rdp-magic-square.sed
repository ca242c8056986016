# The magic square has 0 for 5 in column 2 of row 1. The noise also starts elsewhere, which is no fault.
s/48'o0617_4253_3524_7160/48'o0617_4203_3524_7160/
s/\(a_q <= \)'1;/\129'd1234567;/
