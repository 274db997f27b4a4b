#pragma once

#include "assembly.h"
#include "workers.h"

namespace topple::detail {

/// The assemblies of one step. They share no body, so each pass may take them on any threads.
class DirectSolver {
public:
    void begin() { count_ = 0; }
    /// An empty assembly, valid until the next is added.
    Assembly& add() {
        if (count_ == assemblies_.size()) assemblies_.emplace_back();
        assemblies_[count_].clear();
        return assemblies_[count_++];
    }
    std::span<Assembly> assemblies() { return std::span(assemblies_).first(count_); }

    template <class Pass>
    void run(Workers& workers, Pass pass) {
        const std::span all = assemblies();
        const bool serial = std::ranges::any_of(all, &Assembly::serial);
        workers.run(all.size(), serial ? all.size() : grain, [&](std::size_t first, std::size_t last, std::size_t) {
            for (Assembly& assembly : all.subspan(first, last - first)) pass(assembly);
        });
    }

    std::size_t bytes() const {
        std::size_t total = heapBytes(assemblies_);
        for (const Assembly& assembly : assemblies_) total += assembly.bytes();
        return total;
    }

private:
    static constexpr std::size_t grain = 4;

    std::vector<Assembly> assemblies_; ///< Those past `count_` only keep their memory.
    std::size_t count_ = 0;
};

} // namespace topple::detail
