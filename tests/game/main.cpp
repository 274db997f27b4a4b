// Plays a level by its rules, and starts it afresh whenever it is exported again.
#include "level_file.h"
#include "window.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <thread>

using topple::Game;

namespace {

constexpr const char* usage = "usage: topple-game LEVEL [--steps N]";
constexpr double longestFrame = 0.25;                 ///< Seconds. What a stall takes beyond this is not made up for.
constexpr std::chrono::milliseconds shortestFrame(8); ///< For a display that does not hold the game to its own rate.

std::string titleOf(const LevelFile& file, const Game& game) {
    std::ostringstream title;
    title << file.name();
    for (const auto& [counter, count] : game.counters()) title << " | " << counter << ": " << count;
    if (game.outcome() == Game::Outcome::Won) title << " | You won!";
    if (game.outcome() == Game::Outcome::Lost) title << " | You lost.";
    if (!game.message().empty()) title << " | " << game.message();
    return title.str();
}

void announce(const LevelFile& file, const Game& game) {
    std::cout << "playing " << file.name() << ", with " << game.space().bodies().size() << " bodies\n" << std::flush;
}

void reload(LevelFile& file, Game& game, Camera& camera) {
    try {
        game = file.load();
        camera = Camera(game);
        announce(file, game);
    } catch (const topple::Error& error) {
        std::cerr << "keeping the old level: " << error.what() << '\n';
    }
}

void play(LevelFile& file, Game& game) {
    using Clock = std::chrono::steady_clock;
    Window window;
    Camera camera(game);
    announce(file, game);

    double owed = 0; // Seconds that have passed and are not yet simulated.
    for (Clock::time_point last = Clock::now(); Window::readKeys(game);) {
        if (file.changed()) reload(file, game, camera);

        const Clock::time_point now = Clock::now();
        owed += std::min(std::chrono::duration<double>(now - last).count(), longestFrame);
        last = now;
        const double step = game.level().stepSeconds();
        while (owed >= step) {
            game.step();
            camera.follow(game, step);
            owed -= step;
        }
        window.show(game.space(), camera, titleOf(file, game));
        std::this_thread::sleep_until(now + shortestFrame);
    }
}

/// The N of `--steps N`, if that follows the level's name.
std::optional<std::uint64_t> stepsIn(const std::vector<std::string_view>& words) {
    if (words.size() == 1 && !words[0].starts_with('-')) return std::nullopt;
    if (words.size() != 3 || words[1] != "--steps") throw std::runtime_error(usage);
    std::uint64_t steps = 0;
    const std::string count(words[2]);
    const char* end = count.data() + count.size();
    const auto [stop, error] = std::from_chars(count.data(), end, steps);
    if (error != std::errc() || stop != end) throw std::runtime_error(usage);
    return steps;
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::optional<std::uint64_t> steps = stepsIn({argv + 1, argv + argc});
        LevelFile file(argv[1]);
        Game game = file.load();
        if (steps) {
            while (game.steps() < *steps) game.step();
        } else {
            play(file, game);
        }
        std::cout << game.steps() << " steps, hash " << std::hex << std::setfill('0') << std::setw(16)
                  << game.level().hash(game.space()) << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "topple-game: " << error.what() << '\n';
        return 2;
    }
}
