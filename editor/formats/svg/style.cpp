#include "style.h"

#include "syntax.h"
#include "text.h"

#include <QColor>

#include <algorithm>
#include <array>
#include <set>

namespace topple::svg {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr auto effectNames =
    std::to_array<std::string_view>({"clip-path", "mask", "filter", "marker", "marker-start", "marker-mid",
                                     "marker-end", "transform", "transform-origin"});

/// Less the blanks and comments at either end.
std::string_view bare(std::string_view text) {
    for (text = trimmed(text); text.starts_with("/*");)
        text = trimmed(text.substr(std::min(text.find("*/", 2), text.size() - 2) + 2));
    while (text.ends_with("*/") && text.rfind("/*") != npos) text = trimmed(text.substr(0, text.rfind("/*")));
    return text;
}

/// Takes the text up to the first `end` that is in no comment, string or block, and drops that.
std::string_view takeUntil(std::string_view& text, char end) {
    std::size_t i = 0;
    for (int depth = 0; i < text.size() && (text[i] != end || depth > 0); ++i) {
        if (text.substr(i).starts_with("/*")) {
            i = std::min(text.find("*/", i + 2), text.size()) + 1;
        } else if (text[i] == '"' || text[i] == '\'') {
            i = std::min(text.find(text[i], i + 1), text.size());
        } else if (text[i] == '{' || text[i] == '}') {
            depth += text[i] == '{' ? 1 : -1;
        }
    }
    const std::string_view taken = text.substr(0, i);
    text.remove_prefix(std::min(i + 1, text.size()));
    return bare(taken);
}

/// From 0 to 1. As in CSS, a value that makes no sense changes nothing.
double shareOf(std::string_view text, double otherwise) {
    Scanner scanner(text);
    if (!scanner.atNumber()) return otherwise;
    const double value = scanner.number();
    return std::clamp(scanner.take("%") ? value / 100 : value, 0.0, 1.0);
}

void apply(Style& style, const Style& parent, std::string_view name, std::string_view value) {
    const bool inherits = value == "inherit" || value.empty();
    if (name == "fill") {
        style.fill = inherits ? parent.fill : value;
    } else if (name == "stroke") {
        style.stroke = inherits ? parent.stroke : value;
    } else if (name == "color") {
        style.color = inherits ? parent.color : value;
    } else if (name == "fill-opacity") {
        style.fillOpacity = shareOf(value, parent.fillOpacity);
    } else if (name == "stroke-opacity") {
        style.strokeOpacity = shareOf(value, parent.strokeOpacity);
    } else if (name == "opacity") {
        style.opacity = parent.opacity * shareOf(value, 1);
    } else if (name == "fill-rule") {
        style.evenOdd = inherits ? parent.evenOdd : value == "evenodd";
    } else if (name == "visibility") {
        style.visible = inherits ? parent.visible : value == "visible";
    } else if (name == "display") {
        style.displayed = value != "none";
    } else if (name == "stop-color") {
        style.stopColor = value;
    } else if (std::ranges::find(effectNames, name) != effectNames.end()) {
        std::erase(style.effects, name);
        if (value != "none") style.effects.push_back(name);
    }
}

/// All that a selector may ask of the element.
std::set<std::string, std::less<>> traitsOf(const XmlElement& element) {
    std::set<std::string, std::less<>> traits{"*", std::string(tagOf(element))};
    if (const auto id = element.attribute("id")) traits.insert("#" + std::string(*id));
    for (const std::string_view name : split(element.attribute("class").value_or(""), blanks))
        traits.insert("." + std::string(name));
    return traits;
}

QColor colorFromFunction(std::string_view text) {
    Scanner scanner(text.substr(text.find('(') + 1));
    const bool hsl = text.starts_with("hsl");
    std::array<float, 3> shares{};
    for (std::size_t i = 0; i < shares.size(); ++i) {
        if (!scanner.atNumber()) return {};
        const double value = scanner.number();
        const double share =
            hsl && i == 0 ? value / 360 - std::floor(value / 360) : value / (scanner.take("%") ? 100 : 255);
        scanner.take("deg");
        shares[i] = static_cast<float>(std::clamp(share, 0.0, 1.0));
    }
    return hsl ? QColor::fromHslF(shares[0], shares[1], shares[2]) : QColor::fromRgbF(shares[0], shares[1], shares[2]);
}

} // namespace

std::optional<scene::Color> parseCssColor(std::string_view text) {
    // Qt would take the first digits as the alpha, where CSS has it last.
    if (text.starts_with('#')) text = text.substr(0, text.size() == 5 ? 4 : 7);
    const std::string lower = lowerCase(text.substr(0, 100));
    const QColor color = lower.starts_with("rgb") || lower.starts_with("hsl") ? colorFromFunction(lower)
                                                                              : QColor::fromString(lower.c_str());
    if (!color.isValid()) return std::nullopt;
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    return scene::Color{byte(color.red()), byte(color.green()), byte(color.blue())};
}

bool StyleSheet::add(std::string_view css) {
    bool understood = true;
    while (!css.empty()) {
        std::string_view selectors = takeUntil(css, '{');
        const std::string_view declarations = takeUntil(css, '}');
        // Such as @import, which is never followed.
        while (selectors.starts_with('@') && selectors.find(';') != npos) {
            takeUntil(selectors, ';');
            selectors = bare(selectors);
            understood = false;
        }
        if (selectors.starts_with("@font-face")) continue;
        while (!selectors.empty()) understood = addRule(takeUntil(selectors, ','), declarations) && understood;
    }
    return understood;
}

bool StyleSheet::addRule(std::string_view selector, std::string_view declarations) {
    if (selector.empty() || selector.size() > 1000 || selector.find_first_of(" \t\r\n>+~[:@") != npos) return false;
    if (rules_.size() == 100'000) throw Error("the drawing has over 100,000 style rules");
    Rule rule{.declarations = declarations, .rank = {0, rules_.size()}};
    while (!selector.empty()) {
        const std::string_view need = selector.substr(0, selector.find_first_of(".#", 1));
        rule.rank.first += need[0] == '#' ? 1'000'000 : need[0] == '.' ? 1000 : need[0] == '*' ? 0 : 1;
        rule.needs.push_back(need);
        selector.remove_prefix(need.size());
    }
    rules_.emplace(rule.needs.back(), rule);
    return true;
}

Style StyleSheet::styleOf(const XmlElement& element, const Style& parent, Budget& budget) const {
    Style style = parent;
    style.displayed = true;
    style.effects.clear();
    for (const auto& [name, value] : element.attributes) {
        budget.spendSteps(name.size() + value.size());
        if (name != "transform") apply(style, parent, name, trimmed(value));
    }

    std::map<std::pair<int, std::size_t>, std::string_view> blocks;
    blocks[{std::numeric_limits<int>::max(), 0}] = element.attribute("style").value_or("");
    const auto traits = traitsOf(element);
    for (const std::string& trait : traits) {
        for (auto [entry, end] = rules_.equal_range(trait); entry != end; ++entry) {
            const Rule& rule = entry->second;
            budget.spendSteps(8 * rule.needs.size() + rule.declarations.size());
            if (std::ranges::all_of(rule.needs, [&](std::string_view need) { return traits.contains(need); }))
                blocks[rule.rank] = rule.declarations;
        }
    }

    std::vector<std::pair<std::string_view, std::string_view>> important;
    for (auto [rank, block] : blocks) {
        while (!block.empty()) {
            std::string_view value = takeUntil(block, ';');
            const std::string_view name = takeUntil(value, ':');
            if (value.ends_with("important")) {
                important.emplace_back(name, takeUntil(value, '!'));
            } else {
                apply(style, parent, name, bare(value));
            }
        }
    }
    for (const auto& [name, value] : important) apply(style, parent, name, value);
    return style;
}

} // namespace topple::svg
