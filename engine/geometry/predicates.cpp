#include "predicates.h"

#include <array>
#include <cstddef>

namespace topple {
namespace {

/// A sum of up to twelve doubles with no rounding, held as parts of rising size whose bits do not overlap.
class ExactSum {
public:
    void addProduct(double a, double b) {
        const double product = a * b;
        const double aHigh = upperHalf(a);
        const double bHigh = upperHalf(b);
        const double aLow = a - aHigh;
        const double bLow = b - bHigh;
        add(((aHigh * bHigh - product) + aLow * bHigh + aHigh * bLow) + aLow * bLow);
        add(product);
    }

    int sign() const {
        if (count_ == 0) return 0;
        return parts_[count_ - 1] > 0 ? 1 : -1;
    }

private:
    /// The leading 26 bits, so that the product of two halves is exact.
    static double upperHalf(double value) {
        const double shifted = (0x1p27 + 1) * value;
        return shifted - (shifted - value);
    }

    void add(double carry) {
        if (carry == 0) return;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            const double sum = carry + parts_[i];
            const double taken = sum - carry;
            const double lost = (carry - (sum - taken)) + (parts_[i] - taken);
            if (lost != 0) parts_[kept++] = lost;
            carry = sum;
        }
        if (carry != 0) parts_[kept++] = carry;
        count_ = kept;
    }

    std::array<double, 12> parts_{};
    std::size_t count_ = 0;
};

} // namespace

int exactTurn(Vec2 a, Vec2 b, Vec2 c) {
    ExactSum sum;
    const auto addCross = [&sum](Vec2 u, Vec2 v) {
        sum.addProduct(u.x, v.y);
        sum.addProduct(-u.y, v.x);
    };
    addCross(a, b);
    addCross(b, c);
    addCross(c, a);
    return sum.sign();
}

} // namespace topple
