/* Tidying up for threads that cannot be waited for. What there is to tidy is asked of the system, so no other
 * code has to keep a list. */
#pragma once

/* Ends our children and theirs, and removes our part files. From then on no file can be opened, and standard
 * error goes nowhere, so the process must end. */
void leftovers_clear(void);
