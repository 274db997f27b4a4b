#include "prompt.h"

#include "qt_text.h"

namespace topple {

void Prompt::ask(const QString& title, const QString& text, std::vector<Answer> answers, const QObject* topic) {
    questions_.push_back({title, text, std::move(answers), topic});
    emit changed();
}

bool Prompt::isAsking(const QObject& topic) const {
    return std::ranges::any_of(questions_, [&](const Question& question) { return question.topic == &topic; });
}

void Prompt::tell(const QString& title, const QString& text) {
    ask(title, text, {{tr("OK")}});
}

QString Prompt::listed(const std::vector<std::string>& messages) {
    constexpr std::size_t mostShown = 5;
    QStringList lines;
    for (std::size_t i = 0; i < std::min(messages.size(), mostShown); ++i) lines << sentence(toQString(messages[i]));
    if (messages.size() > mostShown) lines << tr("And %1 more.").arg(messages.size() - mostShown);
    return lines.join("\n\n");
}

void Prompt::answer(int index) {
    if (!isOpen()) return;
    const std::vector<Answer> answers = std::move(questions_.front().answers);
    questions_.pop_front();
    emit changed();
    if (index >= 0 && index < std::ssize(answers) && answers[index].then) answers[index].then();
}

int Prompt::usual() const {
    if (!isOpen()) return -1;
    const std::vector<Answer>& answers = questions_.front().answers;
    return static_cast<int>(std::find_if(answers.begin(), answers.end() - 1, std::mem_fn(&Answer::usual)) -
                            answers.begin());
}

QStringList Prompt::answers() const {
    QStringList labels;
    if (isOpen())
        for (const Answer& answer : questions_.front().answers) labels << answer.label;
    return labels;
}

} // namespace topple
