GPUSPEC ?= cargo run --quiet --manifest-path ../../Cargo.toml -p gpuspec-cli --
GENERATE = $(GPUSPEC) spec generate ../../specs/pm4 --lang c --gen gfx11 -o build
CFLAGS ?= -O1 -std=c99 -Wall -Wextra -Wconversion -Werror
CAPTURE = ../../samples/pm4/gfx11-radv-mixed.pm4

all: build/submit build/repack

build/pm4_gfx11.h: $(wildcard ../../specs/pm4/*.yaml)
	$(GENERATE)

build/%: %.c build/pm4_gfx11.h
	$(CC) $(CFLAGS) -Ibuild -o $@ $<

check: all
	$(GENERATE) --check
	build/submit > build/submit.pm4
	$(GPUSPEC) dump --gen gfx11 build/submit.pm4
	build/repack < $(CAPTURE) | cmp - $(CAPTURE)

clean:
	rm -rf build

.PHONY: all check clean
