#include "cli/console.h"
#include "cli/help.h"
#include "cli/run.h"

enum { STATUS_DONE, STATUS_REFUSED, STATUS_USAGE, STATUS_INTERRUPTED = 130 };

static bool describe(const Invocation *invocation, Error *error) {
    Text text = {0};
    if (invocation->action == ACTION_VERSION)
        text_add(&text, "spearhit " SPEARHIT_VERSION "\n");
    else if (invocation->verb)
        help_verb(&text, invocation->verb);
    else
        help_overview(&text, invocation->family);
    Sink output = console_output();
    bool done = text_check(&text, error) && sink_drain(&output, &text, error);
    text_free(&text);
    return done;
}

static int report_failure(Display *display, const Invocation *invocation, const Error *error) {
    Text message = {0};
    text_add(&message, error->message);
    if (error->kind == ERROR_USAGE) {
        const char *topic = invocation->verb ? invocation->verb->name : invocation->family;
        text_format(&message, "\nSee 'spearhit help%s%s'.", topic ? " " : "", topic ? topic : "");
    }
    display_message(display, message.failed ? error->message : message.data);
    text_free(&message);
    if (error->kind == ERROR_CANCELLED)
        return STATUS_INTERRUPTED;
    return error->kind == ERROR_USAGE ? STATUS_USAGE : STATUS_REFUSED;
}

int main(int count, char **words) {
    console_start();
    Error error = {0};
    Display display;
    if (!display_start(&display, &error))
        return STATUS_REFUSED;

    Invocation invocation;
    int problems = 0;
    bool done =
        invocation_parse(&invocation, count - 1, words + 1, &error) &&
        (invocation.action == ACTION_RUN ? run_invocation(&invocation, &display, &problems, &error)
                                         : describe(&invocation, &error));
    int status = problems ? STATUS_REFUSED : STATUS_DONE;
    // A reader that has seen enough, such as `head`, is no failure.
    if (!done && !console_output_closed())
        status = report_failure(&display, &invocation, &error);
    invocation_free(&invocation);
    display_end(&display);
    return status;
}
