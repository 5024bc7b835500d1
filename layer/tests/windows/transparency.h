/* Runs the Windows test programs under Wine, from native tests. */
#ifndef LAYER_TESTS_WINDOWS_TRANSPARENCY_H
#define LAYER_TESTS_WINDOWS_TRANSPARENCY_H

#include "layer/tests/harness/harness.h"

/* Makes the folders bare/ and layered/, each with application.exe. The second has the drop-in DLL too. */
void install_application(void);

/* Runs a shell script, which stops at its first failure, in one Wine session. */
void run_with_wine(const char *script);

/* Runs the script `preparation`, then both programs, and compares what they print. */
void assert_transparent(const char *preparation);

#endif
