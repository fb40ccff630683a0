# make windows   cross-builds BUILD/windows/overfly.exe, the DLL and the Direct3D helper, and packs them as a zip;
#                `make deps-windows` installs what that needs

WINDOWS_CC ?= x86_64-w64-mingw32-gcc-posix
CJSON_SOURCE ?= $(BUILD)/cjson-source
FOR_WINDOWS = $(MAKE) BUILD=$(BUILD)/windows CC=$(WINDOWS_CC) CJSON_SOURCE=$(CJSON_SOURCE)

.PHONY: windows windows-zip
windows: $(BUILD)/windows/include
	+@$(FOR_WINDOWS) windows-zip

# Only these of this machine's headers may be seen.
$(BUILD)/windows/include:
	@command -v $(WINDOWS_CC) >/dev/null && [ -d $(CJSON_SOURCE) ] || { echo 'run `make deps-windows` first' >&2; false; }
	@mkdir -p $@.part && ln -sfn /usr/include/cglm /usr/include/stb $@.part/
	@ln -sfn $(abspath $(CJSON_SOURCE)) $@.part/cjson && mv $@.part $@

ifeq ($(SYSTEM),windows)
windows-zip: $(addprefix $(BUILD)/,overfly.exe overfly.dll overfly-d3d11.exe)
	@$(SETTINGS) CJSON_SOURCE='$(CJSON_SOURCE)' cli/install/zip.sh
$(BUILD)/overfly.exe $(BUILD)/overfly.dll: | $(BUILD)/cJSON.o
$(BUILD)/cJSON.o: $(CJSON_SOURCE)/cJSON.c
	@$(CC) -O2 -D_GNU_SOURCE -DCJSON_HIDE_SYMBOLS -c $< -o $@
endif
