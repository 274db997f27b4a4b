#include "prompt.h"

namespace topple {

void Prompt::ask(const QString& title, const QString& text, std::vector<Answer> answers) {
    questions_.push_back({title, text, std::move(answers)});
    emit changed();
}

void Prompt::tell(const QString& title, const QString& text) {
    ask(title, text, {{tr("OK")}});
}

void Prompt::answer(int index) {
    if (!isOpen()) return;
    const std::vector<Answer> answers = std::move(questions_.front().answers);
    questions_.pop_front();
    emit changed();
    if (index >= 0 && index < std::ssize(answers) && answers[index].then) answers[index].then();
}

QStringList Prompt::answers() const {
    QStringList labels;
    if (isOpen())
        for (const Answer& answer : questions_.front().answers) labels << answer.label;
    return labels;
}

} // namespace topple
