// A preparation for a terminal and for paper.
#include "games/prepare/wording.h"

#include "base/wrap.h"
#include "charts/chart.h"
#include "notation/diagram.h"
#include "notation/figure.h"

static const char sheet_style[] =
    "<style>\n"
    ".findings{display:grid;grid-template-columns:1fr 1fr;gap:2mm 6mm;font-size:8.5pt}\n"
    ".findings div{break-inside:avoid}.findings p{margin:0}.findings span{white-space:nowrap}\n"
    ".findings svg{float:left;width:32mm;margin:0 2.5mm 1mm 0}\n"
    ".cooks{grid-template-columns:1fr;font-size:9.5pt}.cooks svg{width:36mm}\n"
    "</style>\n";

static const char stopped_note[] = "The work was stopped, so there may be more to find.";

void preparation_report(Text *out, const PreparationStyle *style) {
    Text words = {0};
    preparation_title_format(&words, style);
    text_take_wrapped(out, &words, 0, style->width);
    preparation_summary_format(&words, style);
    text_format(&words, " %s", style->preparation->complete ? "" : stopped_note);
    text_take_wrapped(out, &words, 0, style->width);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        text_format(out, "\n%s\n", section_heading(style, section));
        WordedFinding worded;
        int count = 0;
        for (; finding_word(&worded, style, section, count); count++) {
            text_add_wrapped(out, text_string(&worded.title), 2, style->width);
            text_add_wrapped(out, text_string(&worded.note), 6, style->width);
            if (style->boards && (section == SECTION_COOKS || section == SECTION_SLIPS))
                diagram_format(out, worded.position,
                               (DiagramStyle){style->notation, .colour = style->colour});
            worded_free(&worded, out);
        }
        const char *excuse = section_excuse(style, section);
        if (!count)
            text_add_wrapped(out, excuse ? excuse : "None so far.", 2, style->width);
    }
}

static void add_element(Text *out, const char *open, Text *words, const char *close) {
    text_add(out, open);
    if (words->data)
        html_add_unbroken(out, words->data);
    text_add(out, close);
}

static void add_section(Text *out, const PreparationStyle *style, Section section) {
    text_format(out, "<h2>%s</h2>\n<section class=\"findings %s\">\n",
                section_heading(style, section), section_keys[section]);
    WordedFinding worded;
    int count = 0;
    for (; finding_word(&worded, style, section, count); count++) {
        text_add(out, "<div>");
        if (section != SECTION_HABITS)
            svg_format_diagram(out, worded.position, style->notation);
        add_element(out, "<p><b>", &worded.title, "</b></p>");
        add_element(out, "<p>", &worded.note, "</p></div>\n");
        worded_free(&worded, out);
    }
    const char *excuse = section_excuse(style, section);
    text_format(out, "%s</section>\n", count ? "" : excuse ? excuse : "None so far.");
}

void preparation_sheet(Text *out, const PreparationStyle *style) {
    Text title = {0}, summary = {0};
    preparation_title_format(&title, style);
    chart_open_html(out, text_string(&title));
    text_add(out, sheet_style);
    add_element(out, "<h1>", &title, "</h1>\n");
    preparation_summary_format(&summary, style);
    text_format(
        &summary,
        " A diagram is the position before the move, and a star marks the only safe move. %s",
        style->preparation->complete ? "" : stopped_note);
    add_element(out, "<p>", &summary, "</p>\n");
    for (Section section = 0; section < SECTION_COUNT; section++)
        add_section(out, style, section);
    chart_close_html(out);
    out->failed |= title.failed || summary.failed;
    text_free(&title);
    text_free(&summary);
}
