# make install     installs under PREFIX (default /usr/local) and LIBDIR (PREFIX/lib), inside DESTDIR if that is set
# make uninstall   removes those files
# make dist        packs the source
# make deb         packs the program and the library for Debian or Ubuntu
# make python      builds the Python package in BUILD/python; `pip install .` calls this

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
BUILT_TO_INSTALL := $(addprefix $(BUILD)/,overfly overfly.1 overfly.schema.json $(SONAME) liboverfly.a)
DISTRIBUTED := Makefile README.md CONTRIBUTING.md LICENSE .ci .clang-format .clang-tidy .gitignore \
               pyproject.toml setup.py MANIFEST.in api cli core python raster scenes tests golden docs

.PHONY: install uninstall dist deb python
SETTINGS = BUILD='$(BUILD)' VERSION=$(VERSION) SONAME=$(SONAME) LIBRARIES='$(strip $(LIBRARIES))'
# These pass through the environment, so that they may hold any character.
install uninstall: export INSTALL_ROOT = $(DESTDIR)
install uninstall: export INSTALL_PREFIX = $(PREFIX)
install uninstall: export INSTALL_LIBDIR = $(LIBDIR)
PLACE = "$$INSTALL_ROOT" "$$INSTALL_PREFIX" "$$INSTALL_LIBDIR"
# The loader finds a library in /usr/local/lib only through its cache, which is root's.
UPDATE_LOADER = if [ -z "$$INSTALL_ROOT" ] && [ "$$(id -u)" = 0 ]; then PATH="$$PATH:/sbin" ldconfig || true; fi
install: $(BUILT_TO_INSTALL)
	@$(SETTINGS) cli/install/files.sh copy $(PLACE)
	@$(UPDATE_LOADER)
	@echo "Installed in $$INSTALL_ROOT$$INSTALL_PREFIX."
uninstall:
	@$(SETTINGS) cli/install/files.sh remove $(PLACE)
	@$(UPDATE_LOADER)

$(BUILD)/overfly.1: $(BUILD)/overfly cli/install/man_page.sh
	@cli/install/man_page.sh $< > $@
$(BUILD)/overfly.schema.json: $(BUILD)/overfly
	@$< schema > $@

dist:
	@mkdir -p $(BUILD)
	@tar --create --gzip --sort=name --owner=0 --group=0 --exclude=__pycache__ --exclude='*.egg-info' \
	    --exclude=python/overfly/lib \
	    --transform 's,^,overfly-$(VERSION)/,' --file $(BUILD)/overfly-$(VERSION).tar.gz $(DISTRIBUTED)
	@echo "The source is in $(BUILD)/overfly-$(VERSION).tar.gz."

deb: $(BUILT_TO_INSTALL)
	@$(SETTINGS) cli/install/deb.sh $(GDAL_SONAME) $(LIBXML2_SONAME) $(OPENEXR_SONAME) $(PANGO_SONAME)

# The package's own copy of the library looks beside itself for cJSON and ISA-L, so a wheel needs neither installed.
PYTHON_LIBRARY := $(BUILD)/python/overfly/lib/liboverfly-python.so
python: $(PYTHON_LIBRARY) $(addprefix $(BUILD)/,$(wildcard python/overfly/*.py) python/overfly/py.typed)
$(PYTHON_LIBRARY): $(ENGINE_OBJECTS) $(BUILD)/python/stop_flag.o api/exports.map cli/install/bundle.sh
	@echo "link $@"
	@rm -rf $(@D) && mkdir -p $(@D)
	@$(LINK) -shared -Wl,--strip-debug,--version-script,api/exports.map,-rpath,'$$ORIGIN' $(filter %.o,$^) \
	    $(LIBRARIES) -o $@
	@cli/install/bundle.sh $@
$(BUILD)/python/overfly/%: python/overfly/%
	@install -D -m 644 $< $@
