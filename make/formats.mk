# Programs that the tests of the formats and protocols run.
unit: | $(BUILD)/transcode
$(BUILD)/transcode: $(BUILD)/obj/tests/tools/transcode.c.o $(BUILD)/libdaemon.a $(BUILD)/libchshift.a
	$(CC) $(OPT) $(LDFLAGS) -o $@ $^ $(LDLIBS)

# `make fuzz` runs each libFuzzer target in tests/fuzz for FUZZ_SECONDS, and keeps what it learns in build/fuzz.
FUZZ_SECONDS ?= 60
FUZZERS := $(patsubst tests/fuzz/%.c,build/fuzz/%,$(wildcard tests/fuzz/fuzz_*.c))

.PHONY: fuzz
fuzz:
	@scripts/install-packages build fuzz
	@$(MAKE) -s -j$(JOBS) BUILD=build/fuzz CC=clang CXX=clang++ WARNINGS= OPT='$(SANITIZE) -fsanitize=fuzzer-no-link' $(FUZZERS)
	@set -e; for fuzzer in $(FUZZERS); do mkdir -p $$fuzzer.corpus; \
	    $$fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -artifact_prefix=$$fuzzer. $$fuzzer.corpus; done

build/fuzz/fuzz_%: build/fuzz/obj/tests/fuzz/fuzz_%.c.o $(call objects,core proto) $(filter $(BUILD)/obj/llhttp/%,$(DAEMON_OBJECTS))
	$(CC) $(OPT) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)
