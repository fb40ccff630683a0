# make test            the unit, command-line, golden and Python tests
# make test-released   what release 0.1.0 promised, against a corpus that it wrote
# make test-portable   the same pixels and poses from other compilers, settings and CPUs
# make test-mutants    the goldens catch faults put in on purpose
# make test-sanitized  all but the Python tests and a few long ones, under AddressSanitizer and UndefinedBehaviorSanitizer
# make test-threads    the work that threads share, under ThreadSanitizer
# make test-d3d11      the Direct3D back end, under Wine
# make test-gpu        the plain style, against OpenGL on a GPU
# make test-windows    the build for Windows, under Wine
# make test-newest     the tests, with conda-forge's newest gcc, GDAL and ffmpeg; needs micromamba
# make test-cluster    the scripts for Slurm and GNU parallel, against the real programs; needs root
# make test-install    installing, the man page, completion, the libraries and the packages
# make test-judges     what other programs make of our exports
# make test-data       checks on the real elevation files in DATA
# make fuzz            libFuzzer on each parser, for FUZZ_SECONDS
# make lint            formatting, linters, and both compilers with warnings as errors
# make bench           speed and memory, beside the peers; PARTS picks some of its tables

PYTHON ?= /usr/bin/python3
DATA ?= ../shared/data
TEST_ENVIRONMENT = OVERFLY='$(abspath $(BUILD))/overfly' BUILD='$(abspath $(BUILD))' PYTHON='$(PYTHON)' \
                   PYTHONDONTWRITEBYTECODE=1
UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))
-include $(wildcard $(BUILD)/tests/*/*.d)

.PHONY: test test-unit test-cli test-golden test-released test-portable test-mutants test-d3d11 test-cluster
.PHONY: test-sanitized test-threads test-data test-install test-python test-judges test-windows test-newest test-gpu
.PHONY: fuzz run-fuzzers lint lint-style lint-compilers lint-tidy format bench
test: test-unit test-cli test-golden test-python

test-unit: $(BUILD)/tests/unit-tests
	$<

test-cli: $(BUILD)/overfly $(BUILD)/tests/llvmpipe $(BUILD)/tests/overfly-faulty $(BUILD)/tests/library-faulty
	$(TEST_ENVIRONMENT) tests/run-bats tests/cli

test-golden: $(BUILD)/overfly
	$< test scenes -o $(BUILD)/failures

test-python: $(BUILD)/overfly python
	$(TEST_ENVIRONMENT) PYTHONPATH='$(abspath $(BUILD))/python' $(PYTHON) -m pytest --quiet

test-released: $(BUILD)/overfly
	$(TEST_ENVIRONMENT) tests/run-bats tests/released

test-portable: $(BUILD)/overfly lint-compilers
	+$(TEST_ENVIRONMENT) tests/portable

test-d3d11: d3d11
	$(TEST_ENVIRONMENT) tests/run-bats tests/d3d11

test-gpu: $(BUILD)/overfly $(BUILD)/tests/gpu
	$(TEST_ENVIRONMENT) OPENGL=gpu tests/run-bats tests/cli/reference.bats

test-windows: $(BUILD)/overfly windows
	+@$(FOR_WINDOWS) windows-stand-ins
	$(TEST_ENVIRONMENT) VERSION=$(VERSION) tests/windows/run

ifeq ($(SYSTEM),windows)
STAND_INS := $(BUILD)/tests/windows
.PHONY: windows-stand-ins
windows-stand-ins: $(addprefix $(STAND_INS)/,stand_in_gdal.dll stand_in_ffmpeg.exe converting.exe)
$(STAND_INS)/stand_in_gdal.dll: $(STAND_INS)/stand_in_gdal.o $(STAND_INS)/gdal_exports.o
	@$(LINK) -shared -static -Wl,--allow-multiple-definition $^ -o $@
$(STAND_INS)/stand_in_ffmpeg.exe: $(STAND_INS)/stand_in_ffmpeg.o
	@$(LINK) -municode -static $^ -o $@
$(STAND_INS)/converting.exe: $(STAND_INS)/converting.o $(ENGINE_OBJECTS)
	@$(LINK) $^ $(LIBRARIES) -o $@
endif

test-newest:
	+$(TEST_ENVIRONMENT) tests/newest

test-cluster: $(BUILD)/overfly
	$(TEST_ENVIRONMENT) tests/run-bats tests/cluster

test-install: d3d11 all
	+$(TEST_ENVIRONMENT) tests/run-bats tests/install

test-judges: $(BUILD)/overfly
	$(TEST_ENVIRONMENT) tests/run-bats tests/judges

test-mutants: d3d11
	$(TEST_ENVIRONMENT) tests/run-bats tests/mutants

test-data: d3d11 $(BUILD)/tests/llvmpipe
	$(TEST_ENVIRONMENT) DATA='$(abspath $(DATA))' tests/run-bats tests/data

# A build that is made only to be run here has no use for a tier that this CPU lacks.
RUNNABLE_TIERS = baseline $(shell $(CC) -march=native -dM -E -x c /dev/null | \
                              sed -n 's/.*__AVX2__.*/avx2/p; s/.*__AVX512VL__.*/avx512/p' | sort)

# GDAL throws C++ exceptions, which ASan can only follow if their library is there from the start.
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
test-sanitized:
	LSAN_OPTIONS='suppressions=$(abspath tests/leaks.supp):print_suppressions=0' $(MAKE) BUILD=$(BUILD)/sanitized CC=clang CFLAGS='-O1 -g1 $(SANITIZERS)' LDLIBS=-l:libstdc++.so.6 \
	    SIMD_TIERS='$(RUNNABLE_TIERS)' TAGS='!not-sanitized' test-unit test-cli test-golden

test-threads:
	$(MAKE) BUILD=$(BUILD)/threads CC=clang CFLAGS='-O1 -g1 -fsanitize=thread' GDAL=no SIMD_TIERS=baseline \
	    $(addprefix $(BUILD)/threads/,overfly tests/api-tests)
	$(TEST_ENVIRONMENT) OVERFLY='$(abspath $(BUILD))/threads/overfly' tests/run-bats tests/threads

FUZZ_SECONDS ?= 600
FUZZERS := $(addprefix $(BUILD)/tests/fuzz/,script pgm pfm raw grids pictures tracks poses options)
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' GDAL=no run-fuzzers
run-fuzzers: $(FUZZERS:%=%.run)
$(FUZZERS:%=%.run): %.run: %
	@tests/fuzz/run $< $(FUZZ_SECONDS)
$(FUZZERS): %: %.o $(BUILD)/tests/fuzz/fuzz.o $(BUILD)/tests/overfly.a
	@$(LINK) -fsanitize=fuzzer $^ $(LIBRARIES) -o $@
$(BUILD)/tests/overfly.a: $(filter-out %/main.o,$(CLI_OBJECTS)) $(ENGINE_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/tests/unit-tests: $(UNIT_OBJECTS)
$(BUILD)/tests/api-tests: $(addprefix $(BUILD)/tests/,threads/api_tests.o unit/test_api.o unit/support.o)
$(BUILD)/tests/unit-tests $(BUILD)/tests/api-tests: $(ENGINE_OBJECTS)
	@echo "link $@"
	@$(LINK) $^ $(LIBRARIES) -lcmocka -o $@

FALLIBLE := malloc calloc realloc posix_memalign pthread_create mkdir rename fdopen
$(BUILD)/tests/overfly-faulty: $(CLI_OBJECTS)
$(BUILD)/tests/library-faulty: $(BUILD)/tests/faults/library_user.o
$(BUILD)/tests/overfly-faulty $(BUILD)/tests/library-faulty: $(BUILD)/tests/faults/inject.o $(ENGINE_OBJECTS)
	@echo "link $@"
	@$(LINK) $(FALLIBLE:%=-Wl,--wrap=%) $^ $(LIBRARIES) -o $@

$(BUILD)/tests/png_cost: $(BUILD)/tests/bench/png_cost.o $(ENGINE_OBJECTS)
	@$(LINK) $^ $(LIBRARIES) -o $@
$(BUILD)/tests/bench/png_cost.o: EXTRA := -O2 -ftree-vectorize # stock stb, at the compiler's usual settings

# The peers are built as their users would build them, whatever CC and CFLAGS say.
$(BUILD)/tests/llvmpipe $(BUILD)/tests/gpu: tests/reference/opengl.c
$(BUILD)/tests/llvmpipe: PEER_OPTIONS = -lEGL -lOpenGL
$(BUILD)/tests/gpu: PEER_OPTIONS = -lEGL -lOpenGL -DON_GPU
$(BUILD)/tests/embree: tests/reference/embree.c
$(BUILD)/tests/embree: PEER_OPTIONS = -fopenmp -l$(if $(wildcard /usr/include/embree4),embree4,embree3)
$(addprefix $(BUILD)/tests/,llvmpipe gpu embree): tests/reference/peer.h
	@mkdir -p $(@D)
	cc -O3 -march=native $(filter %.c,$^) $(PEER_OPTIONS) -lm -o $@

bench: $(BUILD)/overfly python $(addprefix $(BUILD)/tests/,llvmpipe embree png_cost)
	PYTHONDONTWRITEBYTECODE=1 $(PYTHON) tests/bench/bench.py $(BUILD) $(DATA) $(PARTS)

C_FILES = $(sort $(shell find api cli core python raster tests -name '*.[ch]'))
SHELL_FILES = .ci/run .ci/install-packages tests/run-bats tests/portable tests/newest tests/fuzz/run tests/windows/run tests/windows/overfly \
              cli/install/completion.bash $(wildcard cli/install/*.sh docs/cluster/*.sh tests/*/*.bats tests/*/*.bash)
TIDY_GOALS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))

lint: lint-style lint-compilers lint-tidy

lint-style:
	@clang-format --dry-run --Werror $(C_FILES)
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_FILES)
	@yamllint --strict -d '{extends: default, rules: {document-start: disable, line-length: {max: 120}}}' docs/ci
	@$(PYTHON) -m flake8 --max-line-length 120 python scenes tests setup.py
	@$(PYTHON) -m mypy --cache-dir $(BUILD)/mypy --no-error-summary
	@$(PYTHON) tests/includes.py

# The oldest gcc that is supported also builds what macOS and the BSDs would.
lint-compilers: strict-gcc-11 strict-clang
strict-gcc-11: STRICT_SYSTEM = SYSTEM=posix
strict-%: always
	@$(MAKE) -s BUILD=$(BUILD)/$* CC=$* CFLAGS='-O2 -Werror' $(STRICT_SYSTEM) all $(BUILD)/$*/tests/unit-tests >/dev/null

# At its default depth, the analyzer alone takes five minutes of CPU.
TIDY_DEPTH := -Xclang -analyzer-config -Xclang max-nodes=40000
lint-tidy: $(TIDY_GOALS)
tidy/raster/d3d11/helper/%: TIDY_TARGET = --target=x86_64-w64-mingw32
tidy/core/os/windows/% tidy/tests/windows/%: TIDY_TARGET = --target=x86_64-w64-mingw32 -D_FILE_OFFSET_BITS=64
tidy/%: always
	@clang-tidy --quiet $* -- $(DEFINES) -std=c11 $(TIDY_TARGET) $(TIDY_DEPTH) 2>&1 | \
	    grep -v 'warnings\? generated' | { ! grep .; }

format:
	clang-format -i $(C_FILES)
