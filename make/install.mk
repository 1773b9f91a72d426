# Installation and the Debian package.
PREFIX ?= /usr/local
SYSCONFDIR ?= /etc
VERSION = $(shell sed -n 's/^\#define CHSHIFT_VERSION "\(.*\)"/\1/p' daemon/commands/commands.h)
INSTALL_ROOT = $(DESTDIR)$(PREFIX)
INSTALLED_CONFIG = $(DESTDIR)$(SYSCONFDIR)/chshift/chshift.yaml
DEB = $(abspath $(BUILD))/deb

.PHONY: install deb

install:: all
	install -D $(BUILD)/chshift $(INSTALL_ROOT)/bin/chshift
	install -Dm644 packaging/chshift.1 $(INSTALL_ROOT)/share/man/man1/chshift.1
	install -Dm644 packaging/completion.bash $(INSTALL_ROOT)/share/bash-completion/completions/chshift
	install -Dm644 -t $(INSTALL_ROOT)/share/doc/chshift README.md LICENSE CHANGELOG.md docs/*.md conf/monitoring/*
	install -Dm644 systemd/chshift.sysusers $(INSTALL_ROOT)/lib/sysusers.d/chshift.conf
	install -d $(INSTALL_ROOT)/lib/systemd/system
	sed 's|/usr/bin/chshift|$(PREFIX)/bin/chshift|; s|/etc/chshift|$(SYSCONFDIR)/chshift|' systemd/chshift.service \
	    >$(INSTALL_ROOT)/lib/systemd/system/chshift.service
	test -e $(INSTALLED_CONFIG) || install -Dm644 conf/chshift.yaml $(INSTALLED_CONFIG)

# dpkg-shlibdeps runs only beside a debian/control, which may be empty.
deb:
	@scripts/install-packages build deb
	$(RM) -r $(DEB)
	$(MAKE) -s -j$(JOBS) install DESTDIR=$(DEB)/root PREFIX=/usr
	strip --strip-unneeded $(DEB)/root/usr/bin/chshift $(DEB)/root/usr/lib/$(SONAME)
	strip --strip-debug $(DEB)/root/usr/lib/libchshift.a
	install -Dm644 LICENSE $(DEB)/root/usr/share/doc/chshift/copyright
	install -D -t $(DEB)/root/DEBIAN packaging/postinst packaging/prerm
	echo activate-noawait ldconfig >$(DEB)/root/DEBIAN/triggers
	echo /etc/chshift/chshift.yaml >$(DEB)/root/DEBIAN/conffiles
	install -Dm644 /dev/null $(DEB)/debian/control
	depends=$$(cd $(DEB) && dpkg-shlibdeps -O root/usr/bin/chshift) && \
	    sed "s/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$$(dpkg --print-architecture)/; s/@DEPENDS@/$${depends#*=}/" \
	    packaging/control >$(DEB)/root/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB)/root $(BUILD)
