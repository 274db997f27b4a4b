#include <topple/error.h>
#include <topple/math.h>

#include <array>
#include <cstddef>

// The C library's sine and arctangent differ in their last bits from one platform to the next.
// These use only + - * / and sqrt, which IEEE 754 defines exactly.
namespace topple {
namespace {

template <std::size_t N>
constexpr double horner(const std::array<double, N>& coefficients, double x) {
    double sum = coefficients[N - 1];
    for (std::size_t i = N - 1; i-- > 0;) sum = sum * x + coefficients[i];
    return sum;
}

/// Taylor coefficients in x², of cos x for `first` 0 and of (sin x) / x for `first` 1.
constexpr std::array<double, 9> sineSeries(int first) {
    std::array<double, 9> terms{1};
    for (std::size_t i = 1; i < terms.size(); ++i) {
        const double power = 2.0 * static_cast<double>(i) + first;
        terms[i] = -terms[i - 1] / (power * (power - 1));
    }
    return terms;
}

/// Taylor coefficients in x² of (atan x) / x.
constexpr std::array<double, 12> arctangentSeries() {
    std::array<double, 12> terms{};
    for (std::size_t i = 0; i < terms.size(); ++i)
        terms[i] = (i % 2 == 0 ? 1 : -1) / (2.0 * static_cast<double>(i) + 1);
    return terms;
}

/// For t from 0 to 1. Halving the angle twice leaves t under 0.2, where twelve terms reach full precision.
double arctangent(double t) {
    constexpr auto series = arctangentSeries();
    for (int halving = 0; halving < 2; ++halving) t /= 1 + std::sqrt(1 + t * t);
    return 4 * t * horner(series, t * t);
}

} // namespace

Vec2 direction(double angle) {
    constexpr auto cosine = sineSeries(0);
    constexpr auto sine = sineSeries(1);
    // pi / 2 in two parts. The first has 33 bits, so its product with a count of quarter turns is exact.
    constexpr double quarterHigh = 1.57079632673412561417;
    constexpr double quarterLow = 6.07710050650619224932e-11;

    if (!(std::abs(angle) < 1e9)) angle = std::fmod(angle, 2 * pi);
    if (std::isnan(angle)) return {angle, angle};
    const auto quarters = static_cast<long long>(angle * (2 / pi) + (angle < 0 ? -0.5 : 0.5));
    const double rest =
        (angle - static_cast<double>(quarters) * quarterHigh) - static_cast<double>(quarters) * quarterLow;
    const Vec2 turn{horner(cosine, rest * rest), rest * horner(sine, rest * rest)};
    const Vec2 half = (quarters & 2) != 0 ? -turn : turn;
    return (quarters & 1) != 0 ? perp(half) : half;
}

double angleOf(Vec2 v) {
    const double x = std::abs(v.x);
    const double y = std::abs(v.y);
    if (x == 0 && y == 0) return 0;
    const double acute = y <= x ? arctangent(y / x) : pi / 2 - arctangent(x / y);
    const double upper = v.x < 0 ? pi - acute : acute;
    return v.y < 0 ? -upper : upper;
}

Transform Transform::inverse() const {
    const double area = determinant();
    if (area == 0) throw Error("A transform with determinant 0 has no inverse: scale by a number other than 0");
    Transform result{Vec2{yAxis.y, -xAxis.y} / area, Vec2{-yAxis.x, xAxis.x} / area, {}};
    result.origin = -result.vector(origin);
    return result;
}

} // namespace topple
