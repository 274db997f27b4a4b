#include "commands.h"

#include "fields.h"
#include "json_writer.h"
#include "script_loader.h"
#include "simulation.h"
#include "text.h"

#include <topple/scene_file.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>

namespace topple::cli {
namespace {

using Layout = JsonWriter::Layout;

/// A level being stepped, and all that is reported of it.
class Report {
public:
    Report(const Scene& scene, const ScriptLoader& scripts, int threads) : simulation_(scene, scripts) {
        simulation_.game().space().setThreads(threads);
    }

    void advance(int steps) {
        using Clock = std::chrono::steady_clock;
        while (std::ssize(stepMs_) < steps) {
            const Clock::time_point start = Clock::now();
            simulation_.step();
            stepMs_.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
            simulation_.nameEvents(events_);
        }
        std::ranges::sort(stepMs_);
        for (const BodyId body : space().parkedBodies())
            warn(
                fmt::format("body {} flew to the coordinate limit, and is parked there", inQuotes(level().idOf(body))));
    }

    std::string json() const {
        JsonWriter out;
        out.beginObject().key("steps").integer(std::ssize(stepMs_)).key("hash").string(hash());
        out.key("stepMs").beginObject(Layout::Inline);
        out.key("total").number(totalMs()).key("median").number(medianMs()).key("max").number(maxMs()).end();
        out.key("bytes").integer(static_cast<std::int64_t>(space().bytes()));

        out.key("outcome").string(outcome()).key("message").string(game().message());
        out.key("counters").beginObject(Layout::Inline);
        for (const auto& [name, count] : game().counters()) out.key(name).number(count);
        out.end().key("bodies").beginObject();
        forEachBody([&](const std::string& id, const Body& body) {
            out.key(id).beginObject(Layout::Inline);
            out.key("position").vector(body.position()).key("rotation").number(body.rotation());
            out.key("velocity").vector(body.velocity()).key("angularVel").number(body.angularVel());
            out.key("mass").number(body.mass()).key("inertia").number(body.inertia());
            out.key("sleeping").boolean(body.sleeping());
            if (body.parked()) out.key("parked").boolean(true);
            out.end();
        });
        out.end().key("joints").beginObject();
        for (const scene::Joint& joint : level().scene().joints) {
            const JointId handle = level().joint(joint.key);
            if (!space().contains(handle)) continue;
            out.key(joint.id).beginObject(Layout::Inline).key("active").boolean(space()[handle].active()).end();
        }
        out.end().key("events").beginArray();
        for (const PlayEvent& event : events_) {
            out.beginObject(Layout::Inline)
                .key("step")
                .integer(static_cast<std::int64_t>(event.step))
                .key("listener")
                .string(event.listener);
            out.key("event").string(wordFor(event.event)).key("first").string(event.first);
            if (!event.second.empty()) out.key("second").string(event.second);
            out.end();
        }
        return out.finish();
    }

    std::string text() const {
        std::string out;
        for (const PlayEvent& event : events_) {
            out += fmt::format("step {}: listener {}: {} {}{}\n", event.step, inQuotes(event.listener),
                               wordFor(event.event), inQuotes(event.first),
                               !event.second.empty() ? " with " + inQuotes(event.second) : "");
        }
        forEachBody([&](const std::string& id, const Body& body) {
            if (body.type() == BodyType::Static) return;
            out += fmt::format(
                "body {}: at [{:.2f}, {:.2f}], turned {:.3f}, {}\n", inQuotes(id), body.position().x, body.position().y,
                body.rotation(),
                body.sleeping() ? "asleep"
                                : fmt::format("{:.1f} px/s, {:.2f} rad/s", length(body.velocity()), body.angularVel()));
        });
        for (const auto& [name, count] : game().counters())
            out += fmt::format("counter {}: {}\n", inQuotes(name), count);
        if (game().outcome() != Game::Outcome::Playing) out += fmt::format("the level is {}\n", outcome());
        return out + fmt::format("{} steps in {:.1f} ms (median {:.3f}, longest {:.3f}), {} KiB, hash {}\n",
                                 stepMs_.size(), totalMs(), medianMs(), maxMs(), space().bytes() / 1024, hash());
    }

private:
    const Game& game() const { return simulation_.game(); }
    const Space& space() const { return game().space(); }
    const Level& level() const { return game().level(); }

    template <class Visit>
    void forEachBody(const Visit& visit) const {
        for (const scene::Body& body : level().scene().bodies) {
            if (const BodyId handle = level().body(body.key); space().contains(handle)) visit(body.id, space()[handle]);
        }
    }

    static std::string_view wordFor(CbEvent event) {
        return scene::findField(scene::Listener(), "event")->choices[static_cast<std::size_t>(event)];
    }

    std::string_view outcome() const {
        return std::array{"playing", "won", "lost"}.at(static_cast<std::size_t>(game().outcome()));
    }

    std::string hash() const { return fmt::format("{:016x}", level().hash(space())); }
    double totalMs() const { return std::accumulate(stepMs_.begin(), stepMs_.end(), 0.0); }
    double medianMs() const { return stepMs_.empty() ? 0 : stepMs_[stepMs_.size() / 2]; }
    double maxMs() const { return stepMs_.empty() ? 0 : stepMs_.back(); }

    Simulation simulation_;
    std::vector<double> stepMs_; ///< Sorted.
    std::vector<PlayEvent> events_;
};

class Run final : public Command {
public:
    std::string name() const override { return "run"; }
    std::string summary() const override { return "Simulate a scene, and print its state and events"; }

    void declare(Parameters& parameters) override {
        parameters.file("SCENE", "A .topple or .topplebin file", scene_);
        parameters.integer("--steps", "How many steps to take", steps_, 0, 100'000'000);
        parameters.integer("--threads", "How many threads step it; the result is the same", threads_, 1, 64);
    }

    Outcome run(bool json) override {
        std::vector<std::string> warnings;
        const Scene scene = loadScene(scene_, &warnings);
        for (const std::string& warning : warnings) warn(warning);
        print(simulate(scene, json));
        return Outcome::Success;
    }

private:
    std::string simulate(const Scene& scene, bool json) const {
        try {
            Report report(scene, scriptLoader(scene_), threads_);
            report.advance(steps_);
            return json ? report.json() : report.text();
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", toText(scene_), error.what()));
        }
    }

    std::filesystem::path scene_;
    int steps_ = 60;
    int threads_ = 1;
};

} // namespace

std::unique_ptr<Command> runCommand() {
    return std::make_unique<Run>();
}

} // namespace topple::cli
