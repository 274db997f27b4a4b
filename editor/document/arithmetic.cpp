#include "arithmetic.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace topple {
namespace {

constexpr double invalid = std::numeric_limits<double>::quiet_NaN();
constexpr int maxNesting = 64;

/// Recursive descent. A mistake is a NaN, which every operator passes on.
class Reader {
public:
    explicit Reader(std::string_view text) : rest_(text) {}

    double whole() {
        const double value = sum(0);
        return rest_.find_first_not_of(' ') == std::string_view::npos ? value : invalid;
    }

private:
    bool take(char symbol) {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    double sum(int depth) {
        double value = product(depth);
        for (bool plus = false; (plus = take('+')) || take('-');) value += plus ? product(depth) : -product(depth);
        return value;
    }

    double product(int depth) {
        double value = factor(depth);
        for (bool times = false; (times = take('*')) || take('/');) {
            const double next = factor(depth);
            value = times ? value * next : next == 0 ? invalid : value / next;
        }
        return value;
    }

    double factor(int depth) {
        if (depth > maxNesting) return invalid;
        if (take('-')) return -factor(depth + 1);
        if (take('+')) return factor(depth + 1);
        if (take('(')) {
            const double value = sum(depth + 1);
            return take(')') ? value : invalid;
        }
        double value = invalid;
        const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return value;
    }

    std::string_view rest_;
};

} // namespace

std::optional<double> evaluate(std::string text) {
    std::ranges::replace(text, ',', '.');
    const double value = Reader(text).whole();
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

} // namespace topple
