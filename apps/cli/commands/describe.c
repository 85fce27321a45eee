// The manual page and the shells' completions, written from the commands themselves.
#include "cli/catalogue.h"
#include "cli/help.h"

#include <string.h>

// Keeps the help's own layout, and lets no line of it pass for a request to the formatter.
static void add_verbatim(Text *out, Text *help) {
    text_add(out, ".nf\n\\&");
    for (const char *next = text_string(help); *next; next++) {
        const char *escape = *next == '\\'   ? "\\e"
                             : *next == '-'  ? "\\-"
                             : *next == '\n' ? "\n\\&"
                                             : NULL;
        text_add_bytes(out, escape ? escape : next, escape ? strlen(escape) : 1);
    }
    text_add(out, "\n.fi\n");
    text_truncate(help, 0);
}

static void write_manual(Text *out) {
    Text help = {0};
    text_add(out,
             ".TH SPEARHIT 1 \"\" \"Spearhit " SPEARHIT_VERSION "\"\n.SH NAME\n"
             "spearhit \\- engine and study tool for American Pool Checkers\n.SH DESCRIPTION\n");
    help_overview(&help, NULL);
    add_verbatim(out, &help);
    text_add(out, ".SH COMMANDS\n");
    for (const Verb *verb = catalogue_next_listed(""); verb;
         verb = catalogue_next_listed(verb->name)) {
        text_format(out, ".SS %s\n", verb->name);
        help_verb(&help, verb);
        add_verbatim(out, &help);
    }
    out->failed |= help.failed;
    text_free(&help);
}

// Adds a line for each command: its name, a colon, and its options.
static void add_option_table(Text *out) {
    for (const Verb *verb = catalogue_next_listed(""); verb;
         verb = catalogue_next_listed(verb->name)) {
        text_format(out, "    '%s:--help --json", verb->name);
        for (const Option *const *group = verb->option_groups; group && *group; group++)
            for (const Option *option = *group; option->name; option++)
                text_format(out, " --%s", option->name);
        text_add(out, "' \\\n");
    }
}

static void write_bash(Text *out) {
    text_add(out, "_spearhit() {\n"
                  "  local entry name words= before=\"${COMP_WORDS[*]:1:COMP_CWORD-1} \"\n"
                  "  local current=${COMP_WORDS[COMP_CWORD]}\n"
                  "  for entry in \\\n");
    add_option_table(out);
    text_add(out,
             "    'help:'; do\n"
             "    name=${entry%%:*}\n"
             "    if [[ $before == \"$name \"* && $current == -* ]]; then words+=\" ${entry#*:}\"\n"
             "    elif ((COMP_CWORD == 1)); then words+=\" ${name%% *}\"\n"
             "    elif [[ $name == \"$before\"* ]]; then words+=\" ${name#* }\"\n"
             "    fi\n"
             "  done\n"
             "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
             "}\n"
             "complete -o default -F _spearhit spearhit\n");
}

static bool run(Request *request, Error *error) {
    static const char *const formats[] = {"man", "bash", NULL};
    int format = 0;
    if (!request_choice(request, "format", formats, &format, error))
        return false;
    (format == 0 ? write_manual : write_bash)(&request->out);
    return request_send(request, error);
}

static const Option options[] = {{"format", OPTION_VALUE, "NAME", "man or bash"}, {0}};

const Verb command_describe = {.name = "describe",
                               .summary = "Write the manual page, or the completions for bash",
                               .example = "spearhit describe man",
                               .operand = "format",
                               .flags = VERB_UNLISTED,
                               .option_groups = (const Option *const[]){options, NULL},
                               .run = run};
