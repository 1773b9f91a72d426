# The report's page is assembled into the program.
$(BUILD)/obj/daemon/migrate/report.c.o: daemon/migrate/report.html

.PHONY: demo-migration
demo-migration:
	@scripts/install-packages build demo test
	@echo "Building" && $(MAKE) -s -j$(JOBS) all
	@CHSHIFT=$(BUILD)/chshift exec python3 scripts/demo_migration.py $(DEMO_FLAGS)
