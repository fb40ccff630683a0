# make          builds build/overfly, and the library beside it
# make deps     installs what the build and the tests need, on Debian or Ubuntu; deps-build leaves out the tests'
# make demo     renders a flight and says where it is
# make d3d11    cross-builds the Direct3D 11 helper; `make deps-d3d11` installs what that and running it need
# make windows  cross-builds for Windows; see cli/install/windows.mk
# make test     runs the tests; tests/tests.mk has the other checks and the benchmark
# make install  installs it; cli/install/install.mk has the rest of the packaging
# CC, CFLAGS, LDFLAGS and BUILD may be set. No setting changes a pixel.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:

DEPS_GOALS := $(filter deps deps-%,$(MAKECMDGOALS))
ifneq ($(DEPS_GOALS),)
# What is installed decides how the rest is built, so the other goals get a make of their own, afterwards.
OTHER_GOALS := $(filter-out $(DEPS_GOALS),$(MAKECMDGOALS))
.PHONY: $(MAKECMDGOALS) install-then-make
$(MAKECMDGOALS): install-then-make; @:
install-then-make:
	@.ci/install-packages $(DEPS_GOALS)
	$(if $(OTHER_GOALS),@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc)) $(OTHER_GOALS))
else

# The flags that the pixels depend on come last, so that they win. Fused multiply-adds round differently, and
# gcc's vectoriser emits them whatever it is told. Fast maths would also switch off denormals at link time.
USER_CFLAGS := $(patsubst -Ofast,-O3,$(filter-out -ffast-math -funsafe-math-optimizations,$(CFLAGS)))
STRICT := -std=c11 -fno-fast-math -fno-math-errno -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-unused-parameter

include core/os/system.mk

# These libraries are not linked, but loaded by their sonames when a file needs them. With GDAL=no, say, the build
# takes the *.no_gdal.c files in place of the *.gdal.c ones.
is_installed = $(shell $(PKG_CONFIG) --exists '$1' 2>/dev/null && echo yes)
# $(call loaded_library,VARIABLE,file suffix,pkg-config name,library's stem,oldest version)
define loaded_library
$1 ?= $$(call is_installed,$3 >= $5)
ifeq ($$($1),yes)
$1_SONAME := $$(call name_to_load,$3,$4)
LOADED_DEFINES += -DOVERFLY_$1=\"$$($1_SONAME)\" $$(patsubst -I%,-isystem %,$$(shell $(PKG_CONFIG) --cflags-only-I $3))
LEFT_OUT += %.no_$2.c
else
LEFT_OUT += %.$2.c
endif
endef
LOADED_DEFINES :=
$(eval $(call loaded_library,GDAL,gdal,gdal,gdal,3.4))
$(eval $(call loaded_library,LIBXML2,libxml2,libxml-2.0,xml2,2.9))
$(eval $(call loaded_library,OPENEXR,openexr,OpenEXR,OpenEXRCore,3.1))
$(eval $(call loaded_library,PANGO,pango,pangoft2,pangoft2-1.0,1.48))
ISAL ?= $(call is_installed,libisal)
# The tiers take most of a build's time, so some checks leave out the last one or two.
SIMD_TIERS ?= baseline $(if $(findstring x86_64,$(MACHINE)),avx2 avx512)
DEFINES := -I. $(SYSTEM_DEFINES) $(if $(filter yes,$(ISAL)),-DOVERFLY_ISAL) $(LOADED_DEFINES) \
           $(addprefix -DWITHOUT_,$(filter-out $(SIMD_TIERS),avx2 avx512))
COMPILE = $(CC) $(DEFINES) $(CPPFLAGS) $(WARNINGS) $(USER_CFLAGS) $(STRICT) $(SYSTEM_CFLAGS) -pthread -fPIC \
          -fno-semantic-interposition
LINK = $(CC) $(USER_CFLAGS) $(LDFLAGS) -pthread
LIBRARIES := $(SYSTEM_LIBRARIES) $(if $(filter yes,$(ISAL)),-lisal) -lm $(LDLIBS)

# raster/kernels.c checks the CPU for these same features.
TIER_baseline := -fwrapv
TIER_avx2 := $(TIER_baseline) -DTIER_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt
TIER_avx512 := $(TIER_avx2) -DTIER_avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl

sources_in = $(sort $(wildcard $(addsuffix /*.c,$1) $(addsuffix /*/*.c,$1) $(addsuffix /*/*/*.c,$1)))
KERNEL_SOURCES := $(filter %.lanes.c,$(call sources_in,raster))
HELPER_SOURCES := $(wildcard raster/d3d11/helper/*.c)
ENGINE_SOURCES := $(filter-out $(KERNEL_SOURCES) $(HELPER_SOURCES) $(LEFT_OUT),$(call sources_in,api core raster))
CLI_SOURCES := $(call sources_in,cli)
ENGINE_OBJECTS := $(ENGINE_SOURCES:%.c=$(BUILD)/%.o) \
                  $(foreach tier,$(SIMD_TIERS),$(KERNEL_SOURCES:%.lanes.c=$(BUILD)/%.$(tier).o))
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/%.o)

.PHONY: all d3d11 demo clean always
VERSION := $(shell sed -n 's/.*OVERFLY_VERSION "\(.*\)"/\1/p' core/base/version.h)
all: $(BUILD)/overfly$(EXE) $(BUILD)/$(SHARED_LIBRARY) $(BUILD)/liboverfly.a

$(BUILD)/overfly$(EXE): $(CLI_OBJECTS) $(ENGINE_OBJECTS)
	@echo "link $@"
	@$(LINK) $^ $(LIBRARIES) -o $@

$(BUILD)/$(SONAME): $(ENGINE_OBJECTS) api/exports.map
	@echo "link $@"
	@$(LINK) $(AS_SHARED) $(ENGINE_OBJECTS) $(LIBRARIES) -o $@
$(BUILD)/$(SHARED_LIBRARY): $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $@
$(BUILD)/liboverfly.a: $(ENGINE_OBJECTS)
	@echo "link $@"
	@$(CC) -r -nostdlib $^ -o $(BUILD)/overfly.o
	@$(HIDE_OUR_NAMES) $(BUILD)/overfly.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/overfly.o

define compile
@echo "compile $@"
@mkdir -p $(@D)
@$(COMPILE) $1 -MMD -MP -c $< -o $@
endef

$(BUILD)/%.o: %.c $(BUILD)/flags Makefile
	$(call compile,$(EXTRA))
$(BUILD)/%.baseline.o: %.lanes.c $(BUILD)/flags Makefile
	$(call compile,$(TIER_baseline))
$(BUILD)/%.avx2.o: %.lanes.c $(BUILD)/flags Makefile
	$(call compile,$(TIER_avx2))
$(BUILD)/%.avx512.o: %.lanes.c $(BUILD)/flags Makefile
	$(call compile,$(TIER_avx512))

# PNG's filters and codes are integer loops that the compiler may safely vectorise. stb shifts negative numbers, and a
# damaged file may overflow its sums; but -fwrapv would keep the encoder's loops from being vectorised.
$(BUILD)/core/image/stb_decoder.o: EXTRA := -O3 -ftree-vectorize -fwrapv
$(BUILD)/core/image/stb_encoder.o: EXTRA := -O3 -ftree-vectorize -fno-sanitize=shift-base
$(BUILD)/core/image/strip_deflate.o: EXTRA := -O3 -ftree-vectorize

$(BUILD)/cli/checks/report.o: cli/checks/report_head.html

# Rewritten only when the command changes, which then rebuilds everything.
$(BUILD)/flags: export COMMAND = $(COMPILE) $(LINK) $(LIBRARIES)
$(BUILD)/flags: always
	@mkdir -p $(@D)
	@echo "$$COMMAND" | cmp -s - $@ || echo "$$COMMAND" > $@

MINGW_CC ?= x86_64-w64-mingw32-gcc
d3d11: $(BUILD)/overfly $(BUILD)/overfly-d3d11.exe
$(BUILD)/overfly-d3d11.exe: $(wildcard raster/d3d11/helper/*) raster/d3d11/protocol.h
	@command -v $(MINGW_CC) >/dev/null || { echo '$(MINGW_CC) is missing: run `make deps-d3d11`' >&2; false; }
	@echo "link $@"
	@mkdir -p $(@D)
	@$(MINGW_CC) -I. -std=c11 -O2 -s $(WARNINGS) $(filter -Werror,$(CFLAGS)) $(HELPER_SOURCES) \
	    -ld3d11 -ld3dcompiler -ldxguid -o $@

demo: $(BUILD)/overfly
	$(BUILD)/overfly render scenes/tour.json --size 1280x720 -o $(BUILD)/demo.mp4
	@echo "The film is $(BUILD)/demo.mp4."

clean:
	rm -rf $(BUILD)

include cli/install/install.mk cli/install/windows.mk tests/tests.mk
-include $(CLI_OBJECTS:.o=.d) $(ENGINE_OBJECTS:.o=.d)
endif
