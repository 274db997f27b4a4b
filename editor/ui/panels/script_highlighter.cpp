#include "script_highlighter.h"

#include <QRegularExpression>

namespace topple {
namespace {

/// What a line leaves open for the next.
enum Open : std::int8_t { Nothing = -1, Comment, Template };

} // namespace

void ScriptHighlighter::attach(QQuickTextDocument* text, Theme* theme) {
    theme_ = theme;
    connect(theme, &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    setDocument(text->textDocument());
}

void ScriptHighlighter::highlightBlock(const QString& line) {
    static const QRegularExpression token(
        R"((?<comment>//.*|/\*.*?\*/|(?<openComment>/\*.*)))"
        R"(|(?<string>(?<quote>["'`])(?:\\.|[^\\])*?\k<quote>|(?<openTemplate>`.*)))"
        R"(|(?<number>\b\d[\w.]*|\b(?:true|false|null|undefined|Infinity)\b))"
        R"(|(?<!\.)\b(?<keyword>as|break|case|catch|class|const|continue|default|delete|do|else|export|extends|finally)"
        R"(|for|from|function|if|import|in|instanceof|let|new|of|return|static|super|switch|this|throw|try|typeof|var)"
        R"(|while|yield)\b)");
    const QString carried = previousBlockState() == Comment ? "/*" : previousBlockState() == Template ? "`" : "";
    setCurrentBlockState(Nothing);
    for (const QRegularExpressionMatch& match : token.globalMatch(carried + line)) {
        const auto is = [&](const char* group) { return match.capturedStart(QString(group)) >= 0; };
        const auto start = static_cast<int>(std::max<qsizetype>(0, match.capturedStart() - carried.size()));
        setFormat(start, static_cast<int>(match.capturedEnd() - carried.size()) - start,
                  is("comment")  ? theme_->faintText()
                  : is("string") ? theme_->playing()
                  : is("number") ? theme_->joint()
                                 : theme_->accent());
        if (is("openComment")) setCurrentBlockState(Comment);
        if (is("openTemplate")) setCurrentBlockState(Template);
    }
}

} // namespace topple
