#include "puzzles/worksheet.h"

#include "base/wrap.h"
#include "charts/chart.h"
#include "charts/print.h"
#include "notation/diagram.h"

// Nine to a page, on Letter and on A4.
static const char sheet_style[] =
    "<style>\n"
    ".puzzles{orphans:1;widows:1}.answers span{white-space:nowrap}\n"
    ".puzzles figure{width:33.3%;padding:1.5mm 3mm 0;font-size:9pt}\n"
    ".puzzles figcaption{border-bottom:.4pt solid #777;height:18mm}\n"
    ".puzzles small{font-size:7.5pt}\n"
    ".answers{break-before:page}.answers .notes{font-size:9.5pt}.answers p{margin:0 0 .6em}\n"
    "@media screen{.answers{margin-top:60vh}}\n"
    "</style>\n";

static void add_question(const Worksheet *sheet, Text *out, const Tree *tree,
                         const PuzzleLabel *label) {
    Position position = tree_node(tree, ROOT_NODE)->position;
    if (sheet->html) {
        text_add(out, "<figure>");
        svg_format_diagram(out, position, tree->notation);
        text_add(out, "<figcaption>");
    }
    text_format(out, sheet->html ? "<b>%d.</b> " : "%d. ", sheet->count);
    puzzle_task_format(out, tree, label->goal);
    text_format(out, sheet->html ? "<small>Grade %d of %d" : " (grade %d of %d", label->grade,
                HARDEST_GRADE);
    if (tree->rules != RULES_POOL)
        text_format(out, ", %s rules", tree->rules->name);
    const char *composer = puzzle_composer(tree);
    if (composer) {
        text_add(out, ", by ");
        (sheet->html ? html_escape : text_add)(out, composer);
    }
    text_add(out, sheet->html ? "</small></figcaption></figure>" : ")\n");
    if (!sheet->html) {
        diagram_format(out, position,
                       (DiagramStyle){.notation = tree->notation, .colour = sheet->colour});
        text_add_char(out, '\n');
    }
}

static void add_answer(Worksheet *sheet, const Tree *tree, const PuzzleLabel *label) {
    Text words = {0};
    if (!sheet->html)
        text_format(&words, "%d. ", sheet->count);
    puzzle_answer_format(&words, tree, tree->notation);
    if (label->term_count) {
        text_add(&words, " (");
        puzzle_terms_format(&words, label);
        text_add_char(&words, ')');
    }
    if (sheet->html) {
        text_format(&sheet->answers, "<p><b>%d.</b> ", sheet->count);
        if (!words.failed)
            html_add_unbroken(&sheet->answers, words.data);
        text_add(&sheet->answers, "</p>\n");
    } else {
        text_take_wrapped(&sheet->answers, &words, 0, sheet->width);
    }
    sheet->answers.failed |= words.failed;
    text_free(&words);
}

void worksheet_add(Worksheet *sheet, Text *out, const Tree *tree, const PuzzleLabel *label) {
    const char *title = puzzle_title(tree);
    if (sheet->html && !sheet->count) {
        chart_open_html(out, title ? title : "Puzzles");
        text_format(out, "%s<section class=\"puzzles\">\n<h1>", sheet_style);
        html_escape(out, title ? title : "Puzzles");
        text_add(out, "</h1>\n<p>Black moves down the board, and White up.</p>\n");
    } else if (title && !sheet->count) {
        text_format(out, "%s\n\n", title);
    }
    sheet->count++;
    add_question(sheet, out, tree, label);
    add_answer(sheet, tree, label);
}

void worksheet_close(Worksheet *sheet, Text *out) {
    if (!sheet->count)
        return;
    text_add(out, sheet->html ? "\n</section>\n<section class=\"answers\">\n<h1>Answers</h1>\n"
                                "<div class=\"notes\">\n"
                              : "Answers\n");
    text_add(out, text_string(&sheet->answers));
    out->failed |= sheet->answers.failed;
    if (sheet->html) {
        text_add(out, "</div>\n</section>\n");
        chart_close_html(out);
    }
}
