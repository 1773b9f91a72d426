# `make conformance BACKEND=starrocks://user@host:9030` runs the suites through a private chshift against that
# backend. It drops and creates the suites' databases there (docs/starrocks-and-doris.md).
.PHONY: conformance
conformance:
	@test -n '$(BACKEND)' || { echo 'Name the backend: make conformance BACKEND=starrocks://user@host:9030' >&2; exit 2; }
	@scripts/install-packages build conformance
	@$(MAKE) -s -j$(JOBS) all
	@CHSHIFT=$(BUILD)/chshift python3 scripts/conformance.py '$(BACKEND)' $(CONFORMANCE_FLAGS)
