#pragma once

/* Gives the console back the settings that system_start found. */
void console_restore(void);
