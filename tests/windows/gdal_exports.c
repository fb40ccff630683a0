/* Gives the stand-in for GDAL every function that Overfly asks for. Those that stand_in_gdal.c lacks return 0. */
#include "core/geo/session_gdal.h"

#define RETURNS_ZERO(name) __asm__(".text\n.globl " #name "\n" #name ": xorl %eax, %eax\npxor %xmm0, %xmm0\nret");
GDAL_FUNCTIONS(RETURNS_ZERO)
