/* Builds a text file into the program as the string `name`. The path is from the project's root. The compiler
 * does not report the file as a dependency, so the Makefile must. */
#pragma once

#define EMBED_TEXT(name, path) \
    __asm__(".data\n.globl " #name "\n" #name ": .incbin \"" path "\"\n.byte 0\n.text"); \
    extern const char name[] __asm__(#name) // NOLINT(bugprone-macro-parentheses)
