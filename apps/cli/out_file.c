#include "cli/out_file.h"

#include <string.h>

// The end of the file's name from its last dot, or "".
static const char *ending_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strpbrk(dot, "/\\") ? dot : strchr(path, '\0');
}

bool out_file_choose_format(Invocation *invocation, Error *error) {
    const char *ending = invocation->out && !invocation->json ? ending_of(invocation->out) : "";
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const Option *given = verb_option(invocation->verb, invocation->arguments.items[i].name);
        if (given && (given->sets_format || strcmp(given->name, "to") == 0))
            return true;
    }
    const Option *to = *ending ? verb_option(invocation->verb, "to") : NULL;
    const char *format = string_equal_folded(ending, ".htm") ? "html" : ending + 1;
    invocation->json |= string_equal_folded(ending, ".json");
    return !to || option_find_choice(to, format) == NOT_CHOSEN ||
           ARRAY_PUSH(&invocation->arguments, (Argument){"to", format}) ||
           error_out_of_memory(error);
}

static bool write_draft(void *context, const void *bytes, size_t count, Error *error) {
    OutFile *out = context;
    out->written = true;
    return file_write(out->draft, bytes, count, error);
}

bool out_file_open(OutFile *out, const char *path, Request *request, Error *error) {
    *out = (OutFile){path, file_replace(path, error), file_exists(path), false};
    request->output = (Sink){write_draft, out};
    request->style = (Style){.json = request->style.json};
    return out->draft;
}

// Copies `from` to the first free name of STEM.SUFFIX, STEM.2.SUFFIX and so on, which `name` gets.
static bool copy_beside(File *from, Span stem, const char *suffix, const char *ending, Text *name,
                        Error *error) {
    for (int number = 1; number == 1 || (!name->failed && file_exists(name->data)); number++) {
        text_truncate(name, 0);
        text_add_bytes(name, stem.bytes, stem.count);
        if (number > 1)
            text_format(name, ".%d", number);
        text_format(name, ".%s%s", suffix, ending);
    }
    File *copy = text_check(name, error) ? file_replace(name->data, error) : NULL;
    if (!copy)
        return false;
    file_match_access(copy, from);
    char bytes[1 << 16];
    for (uint64_t done = 0, size = file_size(from); done < size; done += sizeof bytes) {
        size_t count = size - done < sizeof bytes ? (size_t)(size - done) : sizeof bytes;
        if (!file_read_at(from, done, bytes, count, error) ||
            !file_write(copy, bytes, count, error)) {
            file_close(copy);
            return false;
        }
    }
    return file_commit(copy, error);
}

// A pipe cannot say which file it came from, so the file gets a copy then too.
static bool back_up(const char *path, SameFile input, Request *request, Error *error) {
    Text name = {0};
    File *original = file_open(path, error);
    bool empty = original && !file_size(original);
    bool kept = empty || (original && copy_beside(original, (Span){path, strlen(path)}, "bak", "",
                                                  &name, error));
    if (kept && !empty)
        request_note(request, "%s %s the input, and is kept as %s", path,
                     input == SAME_FILE_YES ? "was" : "may have been", name.data);
    file_close(original);
    text_free(&name);
    return kept;
}

static bool set_aside(const OutFile *out, Request *request, Error *error) {
    const char *ending = ending_of(out->path);
    Text name = {0};
    bool saved = copy_beside(out->draft, (Span){out->path, (size_t)(ending - out->path)}, "partial",
                             ending, &name, error);
    if (saved)
        request_note(request, "%s was left as it was; the partial answer is in %s", out->path,
                     name.data);
    text_free(&name);
    return saved;
}

bool out_file_close(OutFile *out, Request *request, SameFile input, bool keep, bool whole,
                    Error *error) {
    bool exists = file_is_same(out->path, out->path) == SAME_FILE_YES;
    bool has_answer = out->written && !request->found_nothing;
    bool replaces = keep && (exists ? whole && has_answer : whole || out->written);
    if (replaces &&
        (input == SAME_FILE_NO || !out->existed || back_up(out->path, input, request, error)))
        return file_commit(out->draft, error);
    bool closed = !replaces;
    if (keep && !replaces && has_answer)
        closed = set_aside(out, request, error);
    else if (keep && !replaces && exists)
        request_note(request, "%s was left as it was, since nothing was %s", out->path,
                     whole ? "found" : "written");
    file_close(out->draft);
    return closed;
}
