#include "tools/record/output.h"

#include "src/platform/file.h"

#include <errno.h>
#include <sys/stat.h>

bool output_open(Output *output, const char *path, Error *error) {
    *output = (Output){.stream = stdout, .name = path ? path : "standard output"};
    if (!path)
        return true;
    struct stat status;
    output->is_draft = stat(path, &status) != 0 || S_ISREG(status.st_mode);
    int draft = output->is_draft ? file_open_draft(path, error) : 0;
    if (draft < 0)
        return false;
    output->stream = output->is_draft ? fdopen(draft, "w") : fopen(path, "w");
    return output->stream || error_set_system(error, path, errno);
}

void output_close(Output *output) {
    if (output->stream != stdout)
        fclose(output->stream);
}

bool output_write(Output *output, Text *text, Error *error) {
    if (text->failed)
        return error_set(error, "out of memory");
    if (fwrite(text_string(text), 1, text->length, output->stream) != text->length ||
        fflush(output->stream) != 0)
        return error_set_system(error, output->name, errno);
    text_clear(text);
    return true;
}

bool output_commit(Output *output, Error *error) {
    return !output->is_draft || file_publish_draft(output->name, fileno(output->stream), error);
}
