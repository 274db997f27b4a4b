#pragma once

#include "rule_book.h"

#include <mutex>
#include <set>

namespace topple {

/// Takes each listener call to the Game whose Space is stepping. Copies of a Space share their handlers, and may be
/// stepped on several threads, so a handler cannot hold on to one Game.
class Ears {
public:
    /// While it lives, the calls of that Space go into `events`.
    class Lent {
    public:
        Lent(std::shared_ptr<Ears> ears, const Space& space, std::vector<Game::Event>& events);
        ~Lent();
        Lent(const Lent&) = delete;
        Lent& operator=(const Lent&) = delete;

    private:
        std::shared_ptr<Ears> ears_; ///< A handler may replace the Game that had them.
        const Space& space_;
    };

    void hear(scene::Key listener, const Callback& call);

private:
    std::mutex mutex_;
    std::map<const Space*, std::vector<Game::Event>*> logs_;
};

/// The compiler's own copy of it is a snapshot.
struct Game::State {
    using Keys = std::set<std::string>; ///< In lower case.

    explicit State(const Scene& scene);

    /// Takes over the handler of one of the level's listeners.
    void listen(const scene::Listener& listener);
    void performEach(const std::function<bool(const scene::Rule&)>& due, const Event& cause = {});
    bool isDueByKey(const scene::Rule& rule) const;
    void advance();
    void performHeard();
    void restart();
    template <class Other>
    void replaceWith(Other&& other) {
        const std::uint64_t next = edition + 1;
        *this = std::forward<Other>(other);
        edition = next;
    }

    Space space; ///< First, as assigning it may throw.
    Scene start; ///< What a restart goes back to.
    std::shared_ptr<Ears> ears = std::make_shared<Ears>();
    Level level;
    RuleBook book;
    std::vector<Event> events;
    Keys down;
    Keys pressed; ///< Since the last step, as with the next.
    Keys released;
    std::uint64_t steps = 0;
    std::uint64_t restarts = 0;
    std::uint64_t edition = 0; ///< Changes when the Game is assigned to.
};

} // namespace topple
