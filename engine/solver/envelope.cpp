#include "envelope.h"

namespace topple::detail {

void Envelope::clear() {
    first_.clear();
    diagonal_.clear();
    entries_.clear();
}

void Envelope::addRow(Index firstColumn) {
    entries_.resize(entries_.size() + (size() - firstColumn) + 1);
    diagonal_.push_back(static_cast<Index>(entries_.size() - 1));
    first_.push_back(firstColumn);
}

void Envelope::factor(double regularization) {
    for (Index i = 0; i < size(); ++i) {
        // Both row pointers are indexed by column. Every row holds its diagonal, so neither lies before the array.
        double* row = entries_.data() + (diagonal_[i] - i);
        for (Index j = first_[i] + 1; j < i; ++j) {
            const double* above = entries_.data() + (diagonal_[j] - j);
            double sum = row[j];
            for (Index k = std::max(first_[i], first_[j]); k < j; ++k) sum -= row[k] * above[k];
            row[j] = sum;
        }
        const double least = row[i] * regularization;
        double pivot = row[i];
        for (Index j = first_[i]; j < i; ++j) {
            const double scaled = row[j] * entries_[diagonal_[j]];
            pivot -= scaled * row[j];
            row[j] = scaled;
        }
        row[i] = least > 1e-200 ? 1 / (std::max(pivot, 0.0) + least) : 0;
    }
}

void Envelope::solve(std::span<double> b) const {
    for (Index i = 0; i < size(); ++i) {
        const double* row = entries_.data() + (diagonal_[i] - i);
        double sum = b[i];
        for (Index j = first_[i]; j < i; ++j) sum -= row[j] * b[j];
        b[i] = sum;
    }
    for (Index i = 0; i < size(); ++i) b[i] *= entries_[diagonal_[i]];
    for (Index i = size(); i-- > 0;) {
        const double* row = entries_.data() + (diagonal_[i] - i);
        const double x = b[i];
        for (Index j = first_[i]; j < i; ++j) b[j] -= row[j] * x;
    }
}

} // namespace topple::detail
