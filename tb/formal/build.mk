FORMAL := $(BUILD)/formal
PROOFS ?= $(shell sed -n 's/^\([a-z_]*\)\t.*/\1/p' tb/formal/proofs.tsv)
PROOF_CHECKS ?= bounded induction cover faults

.PHONY: formal

formal: $(PROOFS:%=prove-%)
	@awk '/^pass / {passed++} /^FAIL / {failed++} \
	    END {printf "%d passed, %d failed\n", passed, failed; exit failed || !passed}' \
	    /dev/null $(PROOFS:%=$(FORMAL)/%.txt)

prove-%: | packages-formal
	@mkdir -p $(FORMAL)
	@bash tb/formal/prove.sh $(FORMAL)/$* $* $(PROOF_CHECKS) >$(FORMAL)/$*.txt || \
	    echo "FAIL  $*: stopped early" >>$(FORMAL)/$*.txt
	@cat $(FORMAL)/$*.txt
