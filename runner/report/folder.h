/* Guards a run's --out folder: the user's files in it, and reports that are out of date. */
#ifndef RUNNER_REPORT_FOLDER_H
#define RUNNER_REPORT_FOLDER_H

#include "runner/base/error.h"
#include "runner/base/text.h"

#define RESULTS_CSV_FILE "results.csv"
#define FAILURES_FILE "failures.csv"
#define JUNIT_FILE "junit.xml"
#define HTML_FILE "index.html"

/* Makes the folder and locks it. Fails if it is in use, or if a report would replace a file of the user's. */
bool claim_folder(const char *folder, struct error *error);

/* The same for a comparison. Also fails if the folder holds a run, whose own page would be replaced. */
bool claim_folder_for_comparison(const char *folder, struct error *error);

/* Claims the folder, and removes the files that an earlier run left there. Others are not touched. */
bool clear_folder(const char *folder, struct error *error);

/*
 * Marks the reports of an earlier run in the folder as out of date, and keeps them. A run or merge calls this
 * first, so that the mark stands whatever stops it from starting. Clearing the folder or publishing a run
 * removes it.
 */
bool outdate_folder(const char *folder, struct error *error);

/* Fails if outdate_folder() has marked these results. */
bool results_are_current(const char *results_file, struct error *error);

/* Writes the text as folder/name, and frees it. */
bool write_into_folder(const char *folder, const char *name, struct text *text, struct error *error);

/* Removes the journal and the mark of outdate_folder(), once all reports are written. */
bool mark_folder_finished(const char *folder, struct error *error);

#endif
