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

static void write_zsh(Text *out) {
    text_add(out, "#compdef spearhit\n"
                  "local entry name before=\"${(j: :)words[2,CURRENT-1]} \"\n"
                  "local -aU offered\n"
                  "for entry in \\\n");
    add_option_table(out);
    text_add(out,
             "    'help:'; do\n"
             "  name=${entry%%:*}\n"
             "  if [[ $before == \"$name \"* && $PREFIX == -* ]]; then offered+=(${=entry#*:})\n"
             "  elif ((CURRENT == 2)); then offered+=(${name%% *})\n"
             "  elif [[ $name == \"$before\"* ]]; then offered+=(${name#* })\n"
             "  fi\n"
             "done\n"
             "compadd -a offered || _files\n");
}

static void add_fish_description(Text *out, const char *description) {
    text_add(out, " -d '");
    for (; *description; description++) {
        if (*description == '\'' || *description == '\\')
            text_add_char(out, '\\');
        text_add_char(out, *description);
    }
    text_add(out, "'\n");
}

static void add_fish_command(Text *out, const Verb *verb) {
    const char *name = verb->name, *space = strchr(name, ' ');
    if (space)
        text_format(out, "_spearhit_word '' %.*s\n_spearhit_word '%.*s ' %s", (int)(space - name),
                    name, (int)(space - name), name, space + 1);
    else
        text_format(out, "_spearhit_word '' %s", name);
    add_fish_description(out, verb->summary);
    for (const Option *const *group = verb->option_groups; group && *group; group++) {
        for (const Option *option = *group; option->name; option++) {
            text_format(out, "complete -c spearhit -n '_spearhit_after \"%s *\"' -l %s%s", name,
                        option->name, option->kind == OPTION_FLAG ? "" : " -r");
            add_fish_description(out, option->help);
        }
    }
}

static void write_fish(Text *out) {
    text_add(out, "function _spearhit_after\n"
                  "  string match -q -- $argv (string join ' ' -- (commandline -opc)[2..] '')\n"
                  "end\n"
                  "function _spearhit_word\n"
                  "  complete -c spearhit -f -n \"_spearhit_after '$argv[1]'\" -a $argv[2..]\n"
                  "end\n"
                  "_spearhit_word '' help\n"
                  "complete -c spearhit -l help -l json\n");
    for (const Verb *verb = catalogue_next_listed(""); verb;
         verb = catalogue_next_listed(verb->name))
        add_fish_command(out, verb);
}

static bool run(Request *request, Error *error) {
    static const char *const formats[] = {"man", "bash", "zsh", "fish", NULL};
    static void (*const writers[])(Text *) = {write_manual, write_bash, write_zsh, write_fish};
    int format = 0;
    if (!request_choice(request, "format", formats, &format, error))
        return false;
    writers[format](&request->out);
    return request_send(request, error);
}

static const Option options[] = {{"format", OPTION_VALUE, "NAME", "man, bash, zsh or fish"}, {0}};

const Verb command_describe = {.name = "describe",
                               .summary = "Write the manual page, or a shell's completions",
                               .example = "spearhit describe man",
                               .operand = "format",
                               .flags = VERB_UNLISTED,
                               .option_groups = (const Option *const[]){options, NULL},
                               .run = run};
