#pragma once

#include "theme.h"

#include <QQuickTextDocument>
#include <QSyntaxHighlighter>

namespace topple {

/// Colours JavaScript in a TextEdit.
class ScriptHighlighter : public QSyntaxHighlighter {
    Q_OBJECT
    QML_ELEMENT

public:
    explicit ScriptHighlighter(QObject* parent = nullptr) : QSyntaxHighlighter(parent) {}

    Q_INVOKABLE void attach(QQuickTextDocument* text, topple::Theme* theme);

private:
    void highlightBlock(const QString& line) override;

    Theme* theme_ = nullptr;
};

} // namespace topple
