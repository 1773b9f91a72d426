# Programs that the tests of the formats and protocols run.
unit: | $(BUILD)/transcode
$(BUILD)/transcode: $(BUILD)/obj/tests/tools/transcode.c.o $(BUILD)/libdaemon.a $(BUILD)/libchshift.a
	$(CC) $(OPT) $(LDFLAGS) -o $@ $^ $(LDLIBS)
