.PHONY: installed
installed: all libretro | packages-deb packages-installed
	@bash tb/installed/run.sh
