#pragma once

#include "storage.h"

#include <span>

namespace topple::detail {

/// A symmetric, positive semi-definite matrix of which each row is stored from its first entry to the diagonal.
/// Factoring fills in only within that envelope, so a chain or a ring costs time in proportion to its length.
class Envelope {
public:
    void clear();
    void addRow(Index firstColumn);
    Index size() const { return static_cast<Index>(first_.size()); }

    void setZero() { std::ranges::fill(entries_, 0); }
    /// `column` is from the row's first column to `row`.
    double& at(Index row, Index column) { return entries_[diagonal_[row] - (row - column)]; }

    /// Replaces the matrix by L D Lᵀ, after adding `regularization` times each diagonal entry to itself, which
    /// lets rows that say the same thing share the load. A row of zeros solves to zero.
    void factor(double regularization);
    /// Replaces b by the x of A x = b.
    void solve(std::span<double> b) const;

    std::size_t bytes() const { return heapBytes(first_, diagonal_, entries_); }

private:
    std::vector<Index> first_;
    std::vector<Index> diagonal_;
    std::vector<double> entries_; ///< Once factored, L below the diagonal and 1 / D on it.
};

} // namespace topple::detail
