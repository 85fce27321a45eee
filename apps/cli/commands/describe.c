// The manual page, the shells' completions and the contract, written from the commands themselves.
#include "cli/catalogue.h"
#include "cli/help.h"
#include "requests/answer_types.h"
#include "requests/wire.h"
#include "server/server.h"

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
        const Option *option;
        for (size_t i = 0; (option = verb_option_at(verb, i)); i++)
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
    const Option *option;
    for (size_t i = 0; (option = verb_option_at(verb, i)); i++) {
        text_format(out, "complete -c spearhit -n '_spearhit_after \"%s *\"' -l %s%s", name,
                    option->name, option->type == OPTION_FLAG ? "" : " -r");
        add_fish_description(out, option->help);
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

static void add_option_json(Text *out, const Option *option) {
    static const char *const types[] = {"text",    "list", "path",   "flag",
                                        "integer", "real", "choice", "rules"};
    json_begin_object(out, NULL);
    json_string(out, "name", option->name);
    json_string(out, "type", types[option->type]);
    json_string(out, "help", option->help);
    json_bool(out, "required", option->required);
    json_number(out, "least", option->least);
    json_number(out, "most", option->most);
    json_number(out, "default", option->has_default ? option->default_value : NAN);
    json_begin_list(out, "choices");
    for (int i = 0; option_choice(option, i); i++)
        json_string(out, NULL, option_choice(option, i));
    json_end_list(out);
    json_end_object(out);
}

static bool is_served_only(const Verb *verb) {
    return verb->flags & VERB_PRIVATE && catalogue_is_command(verb);
}

static void add_verb_json(Text *out, const Verb *verb) {
    json_begin_object(out, NULL);
    json_string(out, "name", verb->name);
    json_string(out, "summary", verb->summary);
    json_string(out, "answer", verb->answer);
    json_string(out, "place",
                is_served_only(verb)         ? "server"
                : catalogue_is_command(verb) ? "process"
                : verb->flags & VERB_LOCAL   ? "local"
                                             : "anywhere");
    json_bool(out, "private", verb->flags & VERB_PRIVATE);
    json_integer(out, "queue", verb_queue(verb));
    json_bool(out, "reads_file", verb->flags & VERB_READS_FILE);
    json_begin_list(out, "options");
    for (size_t j = 0; verb_option_at(verb, j); j++)
        add_option_json(out, verb_option_at(verb, j));
    text_add(out, "]}\n");
}

// What tools/contract reads:a line for each shared type, and one for each verb.
static void write_contract(Text *out) {
    for (const AnswerType *type = answer_types; type->name; type++) {
        json_begin_object(out, NULL);
        json_string(out, "name", type->name);
        json_string(out, "type", type->type);
        json_string(out, "meaning", type->meaning);
        text_add(out, "}\n");
    }
    const Verb *verb;
    for (size_t i = 0; (verb = catalogue_at(i)); i++)
        add_verb_json(out, verb);
    for (size_t i = 0; server_verbs[i]; i++)
        add_verb_json(out, server_verbs[i]);
}

static bool run(Request *request, Error *error) {
    static void (*const writers[])(Text *) = {write_manual, write_bash, write_zsh, write_fish,
                                              write_contract};
    writers[request_int(request, "format")](&request->out);
    return request_send(request, error);
}

static const Option options[] = {
    {"format", OPT_ONE_OF("man", "bash", "zsh", "fish", "contract"), "what to write", DEFAULT(0)},
    {0}};

const Verb command_describe = {
    .name = "describe",
    .summary = "Write the manual page, a shell's completions, or every declaration as JSON",
    .example = "spearhit describe man",
    .operand = "format",
    .flags = VERB_UNLISTED,
    .options = OPTIONS(options),
    .run = run};
