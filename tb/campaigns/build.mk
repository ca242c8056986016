.PHONY: campaigns

campaigns: export GOLDPIN_CACHE ?= $(abspath $(BUILD))/cache
campaigns: all $(BUILD)/faults/two-habits/planted | packages-campaigns
	@bash tb/campaigns/run.sh $(BUILD)
