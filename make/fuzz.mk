# `make fuzz` runs each libFuzzer target in tests/fuzz for FUZZ_SECONDS, and keeps what it learns in build/fuzz.
# FUZZ_TARGETS picks some, such as `statement config`.
FUZZ_SECONDS ?= 60
FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZERS = $(addprefix build/fuzz/fuzz_,$(FUZZ_TARGETS))

# Empty lists are NULL plus zero, which only clang takes for a pointer overflow.
.PHONY: fuzz
fuzz:
	@scripts/install-packages build demo fuzz
	@$(MAKE) -s -j$(JOBS) BUILD=build/fuzz CC=clang CXX=clang++ WARNINGS= OPT='$(SANITIZE) -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow' $(FUZZERS)
	@python3 tests/fuzz/seed.py build/fuzz
	@set -e; for fuzzer in $(FUZZERS); do mkdir -p $$fuzzer.corpus; \
	    $$fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -artifact_prefix=$$fuzzer. $$fuzzer.corpus; done

build/fuzz/fuzz_%: build/fuzz/obj/tests/fuzz/fuzz_%.c.o build/fuzz/libdaemon.a build/fuzz/libchshift.a
	$(CC) $(OPT) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)
