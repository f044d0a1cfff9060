/* The file of -log: every line to and from the engines. */
#pragma once

#include "src/platform/append_file.h"
#include "tools/common/connection.h"

/* Lines are held back until log_file_release, so that a refused match costs the file nothing. */
typedef struct {
    bool wanted, released;
    Text held;
    AppendFile file;
    int64_t start;      /* on clock_milliseconds() */
    atomic_bool broken; /* once a write has failed; the match goes on without a log */
} LogFile;

/* Writes what was held back to the open file. From then on any thread may log. */
void log_file_release(LogFile *log);

/* Where one engine's lines enter the log. */
typedef struct {
    LogFile *log;
    const char *name;
    int game; /* from 1; 0 before the first */
} LogSource;

/* The source must outlive the client. */
ClientLog log_file_listen(LogSource *source);
