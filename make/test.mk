# Tests, checks, the demo and the benchmarks. Each installs what it lacks, and only then builds in a second
# make, which sees the new libraries.
VENV := build/venv
JOBS ?= $(shell nproc)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
THREADS := BUILD=build/threads OPT='-O1 -g -fsanitize=thread'
PYTEST = CHSHIFT=$(BUILD)/chshift PUBLIC_SUITES=$(PUBLIC_SUITES) $(VENV)/bin/pytest -q $(PYTEST_FLAGS)
BENCH = CHSHIFT=$(BUILD)/chshift PUBLIC_SUITES=$(PUBLIC_SUITES) $(VENV)/bin/python
# The analyzer's default budget for each function would take the whole of CI's half hour.
TIDY = clang-tidy --quiet % -- $(CPPFLAGS) -Xclang -analyzer-config -Xclang max-nodes=15000
tracked = $(wildcard $(shell git ls-files -co --exclude-standard $(1)))

.PHONY: unit test test-long test-sanitized test-threads test-races demo bench format lint lint-c lint-python venv

venv: $(VENV)/installed
$(VENV)/installed: $(wildcard tests/requirements/*.txt)
	@echo "Installing Python packages into $(VENV)"
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install -q --disable-pip-version-check $(addprefix -r ,$^)
	@touch $@

unit: $(UNIT_TESTS)
	@set -e; for program in $^; do $$program; done

test:
	@scripts/install-packages build demo test
	@$(MAKE) -s -j$(JOBS) all library venv unit
	$(PYTEST) -m 'not long'

test-long:
	@scripts/install-packages build demo test long
	@$(MAKE) -s -j$(JOBS) all venv
	$(PYTEST) -m long
	@$(MAKE) -s test-races
	@$(MAKE) -s fuzz FUZZ_SECONDS=20

test-sanitized:
	@$(MAKE) test BUILD=build/sanitized OPT='$(SANITIZE)'

test-threads:
	@$(MAKE) test $(THREADS)

test-races:
	@scripts/install-packages build demo test
	@$(MAKE) -s -j$(JOBS) all venv $(THREADS)
	CHSHIFT=build/threads/chshift $(VENV)/bin/pytest -q -m 'concurrent and not long' $(PYTEST_FLAGS)

ifneq ($(findstring sanitize=thread,$(OPT)),)
$(BUILD)/chshift: $(BUILD)/obj/tests/support/visible_close.c.o
endif

demo:
	@scripts/install-packages build demo
	@echo "Building" && $(MAKE) -s -j$(JOBS) all
	@CHSHIFT=$(BUILD)/chshift exec python3 scripts/demo.py $(DEMO_FLAGS)

bench:
	@scripts/install-packages build demo test bench
	@$(MAKE) -s -j$(JOBS) all library venv
	@$(RM) $(BUILD)/bench.jsonl
	@test -n "$(BENCH_FLAGS)" || $(BENCH) scripts/bench_sql.py
	@test -n "$(BENCH_FLAGS)" || $(BENCH) scripts/bench_rewrite.py
	@$(BENCH) scripts/bench.py $(BENCH_FLAGS)
	@test -n "$(BENCH_FLAGS)" || $(BENCH) scripts/bench_migration.py
	@test -n "$(BENCH_FLAGS)" || $(BENCH) scripts/bench_writes.py
	@test -n "$(BENCH_FLAGS)" || $(BENCH) scripts/bench_goals.py

format:
	@clang-format -i $(call tracked,'*.c' '*.h' '*.cc')
	@test ! -x $(VENV)/bin/ruff || $(VENV)/bin/ruff format -q

lint:
	@scripts/install-packages build test lint
	@$(MAKE) -s lint-python lint-c

lint-python: venv
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy $(call tracked,'*.py' ':!tests') tests/support/servers.py

lint-c:
	clang-format --dry-run --Werror $(call tracked,'*.c' '*.h' '*.cc')
	printf '%s\n' $(call tracked,'*.c') | xargs -P$(JOBS) -I% $(TIDY) -std=gnu17 -fno-caret-diagnostics
	printf '%s\n' $(call tracked,'*.cc') | xargs -P$(JOBS) -I% $(TIDY) -std=c++17 -fno-caret-diagnostics
