#include "chart.h"

#include "physics_glyphs.h"

#include <charconv>

namespace topple {
namespace {

struct Curve {
    Quantity quantity;
    std::size_t gauge;
    Phrase name;
    std::string_view unit;
    bool isPart = false;
};

constexpr std::string_view energyUnit = "kg px²/s²";

constexpr std::array curves{
    Curve{Quantity::Position, gauge::X, Phrase("x"), "px"},
    Curve{Quantity::Position, gauge::Y, Phrase("y"), "px"},
    Curve{Quantity::Speed, gauge::Speed, Phrase("speed"), "px/s"},
    Curve{Quantity::Speed, gauge::VelocityX, Phrase("velocity x"), "px/s", true},
    Curve{Quantity::Speed, gauge::VelocityY, Phrase("velocity y"), "px/s", true},
    Curve{Quantity::Energy, gauge::Energy, Phrase("energy"), energyUnit},
    Curve{Quantity::Energy, gauge::Kinetic, Phrase("kinetic"), energyUnit, true},
    Curve{Quantity::Energy, gauge::Potential, Phrase("potential"), energyUnit, true},
    Curve{Quantity::Force, gauge::Force, Phrase("force"), "kg px/s²"},
    Curve{Quantity::StepTime, gauge::Total, Phrase("whole step"), "ms"},
    Curve{Quantity::StepTime, gauge::Pairs, Phrase("pairs"), "ms"},
    Curve{Quantity::StepTime, gauge::Contacts, Phrase("contacts"), "ms"},
    Curve{Quantity::StepTime, gauge::Solve, Phrase("solve"), "ms"},
    Curve{Quantity::StepTime, gauge::Move, Phrase("move"), "ms"},
    Curve{Quantity::StepTime, gauge::Sleep, Phrase("sleep"), "ms"},
    Curve{Quantity::StepTime, gauge::Callbacks, Phrase("callbacks"), "ms"},
};

bool onlyTurns(const scene::Joint* joint) {
    return joint && (joint->type == scene::JointType::Angle || joint->type == scene::JointType::Motor);
}

std::string digitsOf(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

/// Strokes a curve from left to right. Of the points in one column of pixels it keeps the highest and the lowest, so
/// that a spike of one step still shows in ten minutes.
class Pen {
public:
    Pen(Painter& painter, Color color) : painter_(painter), color_(color) {}

    void add(Vec2 point) {
        if (!column_.empty() && std::floor(point.x) != std::floor(column_.min.x)) closeColumn();
        column_.include(point);
        lastY_ = point.y;
    }
    void lift() {
        if (!column_.empty()) closeColumn();
        painter_.strokePath(path_, color_, 1.5);
        path_.clear();
    }

private:
    void closeColumn() {
        if (column_.size().y > 1) painter_.line({column_.max.x, column_.min.y}, column_.max, color_, 1.5);
        const Vec2 point{column_.max.x, lastY_};
        // A path thins out at a hairpin, so a steep stretch gets a line of its own.
        if (!path_.empty() && std::abs(point.y - path_.back().y) > 4) painter_.line(path_.back(), point, color_, 1.5);
        path_.push_back(point);
        column_ = {};
    }

    Painter& painter_;
    Color color_;
    Ring path_;
    Aabb column_;
    double lastY_ = 0;
};

} // namespace

std::vector<Series> seriesOf(const Scene& scene, std::span<const Ref> subjects, Quantity quantity) {
    const Kind kind = quantity == Quantity::StepTime ? Kind::Space
                      : quantity == Quantity::Force  ? Kind::Joint
                                                     : Kind::Body;
    const bool alone = std::ranges::count(subjects, kind, &Ref::kind) == 1;
    std::vector<Series> all;
    for (const Ref subject : subjects) {
        for (const Curve& curve : curves) {
            if (subject.kind != kind || curve.quantity != quantity || (curve.isPart && !alone)) continue;
            const bool torque = onlyTurns(scene.joints.find(subject.key));
            all.push_back({subject, curve.gauge, std::string(scene.idOf(subject.key)),
                           torque ? Phrase("torque") : curve.name, torque ? energyUnit : curve.unit});
        }
    }
    return all;
}

Scale Scale::around(double low, double high, double parts) {
    // A curve that is flat but for rounding is shown flat.
    const double least = std::max(std::abs(low), std::abs(high)) * 1e-3;
    if (high - low <= least) {
        const double margin = least > 0 ? least : 1;
        return around(low - margin, high + margin, parts);
    }
    const double rough = (high - low) / std::max(parts, 1.0);
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double tick = decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
    return {std::floor(low / tick + 1e-3) * tick, std::ceil(high / tick - 1e-3) * tick, tick};
}

std::vector<double> Scale::ticks() const {
    std::vector<double> all;
    for (auto i = std::llround(min / tick); i <= std::llround(max / tick); ++i)
        all.push_back(static_cast<double>(i) * tick);
    return all;
}

void Chart::fit(const Readings& readings, std::uint64_t end) {
    double low = infinity;
    double high = -infinity;
    for (const Series& each : series) {
        for (const Reading& reading : readings.of(each.subject)) {
            low = std::min(low, reading.values[each.gauge]);
            high = std::max(high, reading.values[each.gauge]);
        }
    }
    // Only a position has no natural zero.
    if (low > high || series[0].unit != "px") low = std::min(low, 0.0), high = std::max(high, 0.0);
    value = Scale::around(low, low == 0 && high == 0 ? 1 : high, size.y / 26);
    const std::uint64_t first = end - std::min<std::uint64_t>(end, Readings::capacity);
    time = Scale::around(static_cast<double>(first) / stepRate, std::max(static_cast<double>(end) / stepRate, 2.0),
                         size.x / 60);
}

std::uint64_t Chart::stepAt(double x) const {
    return static_cast<std::uint64_t>(std::max(std::llround(time.valueAt(x / size.x) * stepRate), 0LL));
}

void Chart::draw(Painter& painter, const Readings& readings, std::uint64_t now, std::uint64_t cursor,
                 const Palette& palette) const {
    const auto crisp = [](double at) { return std::floor(at) + 0.5; };
    const auto upright = [&](double x, Color color) { painter.line({crisp(x), 0}, {crisp(x), size.y}, color, 1); };
    for (const double tick : time.ticks()) upright(time.shareOf(tick) * size.x, palette.outline.faded(0.45));
    for (const double tick : value.ticks())
        painter.line({0, crisp(yOf(tick))}, {size.x, crisp(yOf(tick))}, palette.outline.faded(tick == 0 ? 1 : 0.45), 1);
    if (cursor != now) upright(xOf(cursor), palette.faintText);
    upright(xOf(now), palette.text);

    for (std::size_t i = series.size(); i-- > 0;) {
        const Color color = seriesColor(i, palette);
        Pen past(painter, color);
        Pen future(painter, color.faded(0.35));
        std::uint64_t expected = 0;
        for (const Reading& reading : readings.of(series[i].subject)) {
            if (std::exchange(expected, reading.step + 1) != reading.step) past.lift(), future.lift();
            const Vec2 point{xOf(reading.step), yOf(reading.values[series[i].gauge])};
            if (reading.step <= now) past.add(point);
            if (reading.step >= now) future.add(point);
        }
        past.lift();
        future.lift();
        if (const Reading* reading = readings.at(series[i].subject, cursor))
            painter.circle({xOf(cursor), yOf(reading->values[series[i].gauge])}, 3.5, color, palette.panel, 1);
    }
}

std::string Chart::csv(const Readings& readings) const {
    std::string table = "step,time (s)";
    std::set<std::uint64_t> steps;
    for (const Series& each : series) {
        const std::string owner = each.id.empty() ? "" : each.id + ' ';
        table += ',' + csvText(owner + each.name.source() + " (" + std::string(each.unit) + ')');
        for (const Reading& reading : readings.of(each.subject)) steps.insert(reading.step);
    }
    for (const std::uint64_t step : steps) {
        table += "\r\n" + std::to_string(step) + ',' + digitsOf(static_cast<double>(step) / stepRate);
        for (const Series& each : series) {
            table += ',';
            if (const Reading* reading = readings.at(each.subject, step))
                table += digitsOf(reading->values[each.gauge]);
        }
    }
    return table + "\r\n";
}

std::string csvText(std::string_view text) {
    std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
    return text.find_first_of(",;\"\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

} // namespace topple
