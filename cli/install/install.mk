# make install     installs under PREFIX (default /usr/local), inside DESTDIR if that is set
# make uninstall   removes those files
# make dist        packs the source
# make deb         packs the program for Debian or Ubuntu

PREFIX ?= /usr/local
BUILT_TO_INSTALL := $(addprefix $(BUILD)/,overfly overfly.1 overfly.schema.json)
DISTRIBUTED := Makefile README.md CONTRIBUTING.md LICENSE .ci .clang-format .clang-tidy .gitignore \
               api cli core raster scenes tests golden docs

.PHONY: install uninstall dist deb
install uninstall: export INSTALL_FOLDER = $(DESTDIR)$(PREFIX)
install: $(BUILT_TO_INSTALL)
	@cli/install/files.sh copy $(BUILD) "$$INSTALL_FOLDER"
	@echo "Installed in $$INSTALL_FOLDER."
uninstall:
	@cli/install/files.sh remove $(BUILD) "$$INSTALL_FOLDER"

$(BUILD)/overfly.1: $(BUILD)/overfly cli/install/man_page.sh
	@cli/install/man_page.sh $< > $@
$(BUILD)/overfly.schema.json: $(BUILD)/overfly
	@$< schema > $@

dist:
	@mkdir -p $(BUILD)
	@tar --create --gzip --sort=name --owner=0 --group=0 --exclude=__pycache__ \
	    --transform 's,^,overfly-$(VERSION)/,' --file $(BUILD)/overfly-$(VERSION).tar.gz $(DISTRIBUTED)
	@echo "The source is in $(BUILD)/overfly-$(VERSION).tar.gz."

deb: $(BUILT_TO_INSTALL)
	@cli/install/deb.sh $(BUILD) $(VERSION) $(GDAL_SONAME)
