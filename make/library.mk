# libchshift for other programs. Both forms show only the names in rewrite/public/chshift.h.
SONAME := libchshift.so.0

.PHONY: library install-library

library: $(BUILD)/lib/libchshift.a $(BUILD)/lib/$(SONAME)

$(BUILD)/lib/libchshift.a: $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(LD) -r --force-group-allocation -o $(@D)/chshift.o $^
	objcopy --wildcard --keep-global-symbol='chshift_*' $(@D)/chshift.o
	@$(RM) $@ && $(AR) rcs $@ $(@D)/chshift.o

$(BUILD)/lib/$(SONAME): $(LIBRARY_OBJECTS) rewrite/public/exports.map
	@mkdir -p $(@D)
	$(CC) $(OPT) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script=rewrite/public/exports.map -o $@ \
	    $(LIBRARY_OBJECTS) $(LIBRARY_LIBS) -pthread

install:: install-library
install-library: library
	install -Dm644 -t $(INSTALL_ROOT)/include rewrite/public/chshift.h
	install -Dm644 -t $(INSTALL_ROOT)/lib $(BUILD)/lib/libchshift.a $(BUILD)/lib/$(SONAME)
	ln -sf $(SONAME) $(INSTALL_ROOT)/lib/libchshift.so
	install -d $(INSTALL_ROOT)/lib/pkgconfig
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(LIBRARY_LIBS)|' rewrite/public/chshift.pc.in \
	    >$(INSTALL_ROOT)/lib/pkgconfig/chshift.pc
