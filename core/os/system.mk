# What the build does differently for each SYSTEM: linux, windows, macos, or posix for any other.

MACHINE := $(shell $(CC) -dumpmachine)
SYSTEM ?= $(strip $(if $(findstring mingw,$(MACHINE)),windows,$(if $(findstring darwin,$(MACHINE)),macos,\
          $(if $(findstring linux,$(MACHINE)),linux,posix))))

# Both libraries show a program only the names in overfly.h. The shared one's number rises only if a program built with an
# older header would break.
SONAME := liboverfly.so.0
SHARED_LIBRARY := liboverfly.so
AS_SHARED = -shared -Wl,-soname,$(SONAME),--version-script,api/exports.map
HIDE_OUR_NAMES = $$($(CC) -print-prog-name=objcopy) --wildcard --keep-global-symbol 'overfly_*'
SYSTEM_DEFINES := -D_GNU_SOURCE
SYSTEM_LIBRARIES := -lcjson -ldl
LEFT_OUT := core/os/windows/% $(if $(filter linux,$(SYSTEM)),core/os/posix/other.c,%.linux.c)

# $(call name_to_load,pkg-config name,library's stem)
folders_of = $(patsubst -L%,%,$(shell PKG_CONFIG_ALLOW_SYSTEM_LIBS=1 $(PKG_CONFIG) --libs-only-L $1))
file_of = $(firstword $(wildcard $(addsuffix /$2,$(call folders_of,$1))))
name_to_load = $(shell objdump -p $(call file_of,$1,lib$2.so) | awk '/SONAME/ { print $$2; exit }')

ifeq ($(SYSTEM),macos)
SONAME := liboverfly.0.dylib
SHARED_LIBRARY := liboverfly.dylib
AS_SHARED = -dynamiclib -install_name @rpath/$(SONAME) -Wl,-exported_symbol,'_overfly_*'
HIDE_OUR_NAMES = sh -c 'ld -r -exported_symbol "_overfly_*" "$$0" -o "$$0.hidden" && mv "$$0.hidden" "$$0"'
SYSTEM_DEFINES := -D_DARWIN_C_SOURCE
SYSTEM_LIBRARIES := -lcjson -liconv
name_to_load = $(call file_of,$1,lib$2.dylib)
endif

ifeq ($(SYSTEM),windows)
EXE := .exe
SONAME := overfly.dll
AS_SHARED = -shared -Wl,--version-script,api/exports.map,--out-implib,$(BUILD)/liboverfly.dll.a,--output-def,$(BUILD)/overfly.def
SYSTEM_DEFINES := -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DCJSON_HIDE_SYMBOLS -isystem $(BUILD)/include \
                  -include core/os/windows/c_library.h
# gcc keeps wide vectors on a stack that Windows aligns to only 16 bytes.
SYSTEM_CFLAGS := -Wa,-muse-unaligned-vector-move
SYSTEM_LIBRARIES := $(BUILD)/cJSON.o -static -Wl,--stack,8388608,--no-insert-timestamp
LEFT_OUT := core/os/posix/%
name_to_load = $2
# GDAL's C interface is the same on every system, so this machine's headers serve.
override LIBXML2 := no
override OPENEXR := no
override PANGO := no
override ISAL := no
endif
