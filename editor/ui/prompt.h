#pragma once

#include <QObject>
#include <QPointer>
#include <QStringList>
#include <QtQml/qqmlregistration.h>

#include <deque>
#include <functional>
#include <vector>

namespace topple {

/// Questions and messages for the user, shown one at a time.
class Prompt : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The workspace has one")
    Q_PROPERTY(bool open READ isOpen NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString text READ text NOTIFY changed)
    Q_PROPERTY(QStringList answers READ answers NOTIFY changed)
    Q_PROPERTY(int usual READ usual NOTIFY changed)

public:
    struct Answer {
        QString label;
        std::function<void()> then;
        bool usual = false;
    };

    /// Enter gives the usual answer, or else the last. Esc dismisses the question without any.
    void ask(const QString& title, const QString& text, std::vector<Answer> answers, const QObject* topic = nullptr);
    /// Whether a question on that topic is on show, or waits its turn.
    bool isAsking(const QObject& topic) const;
    void tell(const QString& title, const QString& text);
    /// The first few as paragraphs, and how many more there are.
    static QString listed(const std::vector<std::string>& messages);
    /// An index outside `answers` dismisses the question.
    Q_INVOKABLE void answer(int index);

    bool isOpen() const { return !questions_.empty(); }
    QString title() const { return isOpen() ? questions_.front().title : QString(); }
    QString text() const { return isOpen() ? questions_.front().text : QString(); }
    QStringList answers() const;
    int usual() const;

signals:
    void changed();

private:
    struct Question {
        QString title;
        QString text;
        std::vector<Answer> answers;
        QPointer<const QObject> topic;
    };

    std::deque<Question> questions_;
};

} // namespace topple
