#pragma once

#include "simulation.h"

#include <chrono>
#include <functional>

namespace topple {

/// Where some bodies of a level will go if nobody touches anything.
struct Forecast {
    struct Pose {
        Vec2 position;
        double rotation = 0;

        friend bool operator==(const Pose&, const Pose&) = default;
    };
    struct Path {
        Key body{};
        /// One for each step from 0. It ends early if the body is removed or the level restarts.
        std::vector<Pose> poses;
    };
    struct Question {
        Scene scene;
        std::vector<Key> bodies;
        double seconds = 0;
        ScriptLoader scripts;
    };

    double stepRate = 60;
    std::vector<Path> paths; ///< None if the level cannot be played.

    /// The paths stop short if `giveUp`, which is asked before each step, says so.
    static Forecast of(const Question& question, const std::function<bool()>& giveUp = {});
};

/// Works out forecasts on a thread of its own, which starts with the first question. The newest question wins.
/// All its functions are for one thread, the interface's.
class Forecaster {
public:
    /// The longest that it works on one question. The paths then stop short.
    static constexpr std::chrono::milliseconds maxWork{1000};

    /// `wake` is called on its thread when there is a new answer.
    explicit Forecaster(std::function<void()> wake = {});
    ~Forecaster();

    void ask(Forecast::Question question);
    /// Drops the question and the answer.
    void cancel();
    /// The newest, which may be to an earlier question; or null.
    std::shared_ptr<const Forecast> answer() const;
    /// Whether the last question has yet to be answered.
    bool busy() const;

private:
    class Worker;
    std::function<void()> wake_;
    std::unique_ptr<Worker> worker_;
};

} // namespace topple
