#include "cue_text.h"

#include "text.h"

#include <topple/error.h>

#include <fmt/core.h>

#include <algorithm>

namespace topple::scene {
namespace {

using Verb = Cue::Verb;

// Both are in the order of Verb.
constexpr std::array<std::string_view, 7> verbs{"press", "release", "grab", "pull", "drop", "mouse", "blast"};
constexpr std::array<std::string_view, 7> forms{
    " KEY", " KEY", " BODY X Y", " X Y", "", " X Y down|up", " X Y RADIUS SPEED",
};

std::string argumentsOf(const Scene& scene, const Cue& cue) {
    std::string point = fmt::format(" {} {}", cue.point.x, cue.point.y);
    switch (cue.verb) {
    case Verb::Press:
    case Verb::Release: return " " + cue.input;
    case Verb::Grab: return " " + referenceText(scene, cue.body) + point;
    case Verb::Pull: return point;
    case Verb::Drop: return {};
    case Verb::Mouse: return point + (cue.down ? " down" : " up");
    case Verb::Blast: return fmt::format("{} {} {}", point, cue.radius, cue.speed);
    }
    return {};
}

/// Takes words from either end of a line, so that an id in the middle may hold spaces.
class Words {
public:
    explicit Words(std::string_view line) : rest_(line) {}

    std::string_view first() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
        const std::string_view word = rest_.substr(0, rest_.find(' '));
        rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
        return word;
    }

    std::string_view last() {
        rest_ = rest_.substr(0, rest_.find_last_not_of(' ') + 1);
        const std::string_view word = rest_.substr(rest_.rfind(' ') + 1);
        rest_.remove_suffix(std::min(word.size() + 1, rest_.size()));
        return word;
    }

    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

template <class Number>
bool read(std::string_view word, Number& number) {
    const auto found = asNumber<Number>(word);
    number = found.value_or(number);
    return found.has_value();
}

bool readArguments(Linker& linker, Words words, Cue& cue) {
    const auto point = [&] { return read(words.first(), cue.point.x) && read(words.first(), cue.point.y); };
    const auto ends = [&] { return words.first().empty(); };
    switch (cue.verb) {
    case Verb::Press:
    case Verb::Release: cue.input = words.first(); return !cue.input.empty() && ends();
    case Verb::Grab:
        if (!read(words.last(), cue.point.y) || !read(words.last(), cue.point.x)) return false;
        cue.body = linker.refer(Kind::Body, std::string(words.rest()));
        return cue.body != Key::None;
    case Verb::Pull: return point() && ends();
    case Verb::Drop: return ends();
    case Verb::Mouse: {
        const std::string_view button = words.last();
        cue.down = button == "down";
        return (cue.down || button == "up") && point() && ends();
    }
    case Verb::Blast: return point() && read(words.first(), cue.radius) && read(words.first(), cue.speed) && ends();
    }
    return false;
}

Cue parse(Linker& linker, std::string_view line) {
    Words words(line);
    Cue cue;
    if (!read(words.first(), cue.step)) throw Error(R"(must start with a number of steps, as "30 press Right" does)");
    const std::string_view verb = words.first();
    const auto index = static_cast<std::size_t>(std::ranges::find(verbs, verb) - verbs.begin());
    if (index == verbs.size()) {
        throw Error(
            fmt::format("has the unknown word {}; the nearest is \"{}\"", inQuotes(verb), nearestWord(verb, verbs)));
    }
    cue.verb = static_cast<Verb>(index);
    if (!readArguments(linker, words, cue)) throw Error(fmt::format("must read \"STEP {}{}\"", verb, forms.at(index)));
    return cue;
}

} // namespace

CueLines encode(const Scene& scene, const std::vector<Cue>& cues) {
    CueLines text;
    for (const Cue& cue : cues) {
        const std::string_view verb = verbs.at(static_cast<std::size_t>(cue.verb));
        text.lines.push_back(fmt::format("{} {}{}", cue.step, verb, argumentsOf(scene, cue)));
    }
    return text;
}

std::vector<Cue> decode(Linker& linker, const CueLines& text) {
    std::vector<Cue> cues;
    for (const std::string& line : text.lines) {
        try {
            cues.push_back(parse(linker, line));
        } catch (const Error& error) {
            throw Error(fmt::format("the line {} {}", inQuotes(line), error.what()));
        }
    }
    return cues;
}

} // namespace topple::scene
