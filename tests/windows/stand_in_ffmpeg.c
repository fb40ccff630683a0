/* Copies its input to the file that its last argument names. STAND_IN may have it "fail" or "hang" instead. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int wmain(int count, wchar_t **arguments);

int wmain(int count, wchar_t **arguments) {
    const wchar_t *target = arguments[count - 1], *protocol = L"file:";
    const char *mood = getenv("STAND_IN");
    const int is_a_trial = wcsncmp(target, protocol, wcslen(protocol)) != 0;
    FILE *file = _wfopen(is_a_trial ? L"NUL" : target + wcslen(protocol), L"wb");
    if (!file) return 2;
    if (!is_a_trial && mood && strcmp(mood, "hang") == 0) Sleep(INFINITE);
    if (!is_a_trial && mood) {
        fputs("the stand-in has failed\n", stderr);
        return 1;
    }
    _setmode(_fileno(stdin), _O_BINARY);
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, stdin)) > 0;)
        fwrite(block, 1, size, file);
    return fclose(file) != 0;
}
