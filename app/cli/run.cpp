#include "commands.h"

#include "fields.h"
#include "json_writer.h"
#include "text.h"

#include <topple/level.h>
#include <topple/scene_file.h>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <numeric>

namespace topple::cli {
namespace {

using Layout = JsonWriter::Layout;

/// A level being stepped, and all that is reported of it.
class Simulation {
public:
    Simulation(const Scene& scene, int threads) : space_(scene.space.properties), level_(space_, scene) {
        space_.setThreads(threads);
        for (const scene::Listener& listener : scene.listeners) overhear(listener);
    }
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    void advance(int steps) {
        using Clock = std::chrono::steady_clock;
        while (step_ < steps) {
            ++step_;
            const Clock::time_point start = Clock::now();
            space_.step(level_.stepSeconds());
            stepMs_.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        }
        std::ranges::sort(stepMs_);
    }

    std::string json() const {
        JsonWriter out;
        out.beginObject().key("steps").integer(step_).key("hash").string(hash());
        out.key("stepMs").beginObject(Layout::Inline);
        out.key("total").number(totalMs()).key("median").number(medianMs()).key("max").number(maxMs()).end();
        out.key("bytes").integer(static_cast<std::int64_t>(space_.bytes()));

        out.key("bodies").beginObject();
        forEachBody([&](const std::string& id, const Body& body) {
            out.key(id).beginObject(Layout::Inline);
            out.key("position").vector(body.position()).key("rotation").number(body.rotation());
            out.key("velocity").vector(body.velocity()).key("angularVel").number(body.angularVel());
            out.key("mass").number(body.mass()).key("inertia").number(body.inertia());
            out.key("sleeping").boolean(body.sleeping()).end();
        });
        out.end().key("joints").beginObject();
        for (const scene::Joint& joint : level_.scene().joints) {
            const JointId handle = level_.joint(joint.key);
            if (!space_.contains(handle)) continue;
            out.key(joint.id).beginObject(Layout::Inline).key("active").boolean(space_[handle].active()).end();
        }
        out.end().key("events").beginArray();
        for (const Event& event : events_) {
            out.beginObject(Layout::Inline).key("step").integer(event.step).key("listener").string(event.listener->id);
            out.key("event").string(wordFor(event)).key("first").string(firstOf(event));
            if (event.second) out.key("second").string(level_.idOf(event.second));
            out.end();
        }
        return out.finish();
    }

    std::string text() const {
        std::string out;
        for (const Event& event : events_) {
            out += fmt::format("step {}: listener {}: {} {}{}\n", event.step, inQuotes(event.listener->id),
                               wordFor(event), inQuotes(firstOf(event)),
                               event.second ? " with " + inQuotes(level_.idOf(event.second)) : "");
        }
        forEachBody([&](const std::string& id, const Body& body) {
            if (body.type() == BodyType::Static) return;
            out += fmt::format(
                "body {}: at [{:.2f}, {:.2f}], turned {:.3f}, {}\n", inQuotes(id), body.position().x, body.position().y,
                body.rotation(),
                body.sleeping() ? "asleep"
                                : fmt::format("{:.1f} px/s, {:.2f} rad/s", length(body.velocity()), body.angularVel()));
        });
        return out + fmt::format("{} steps in {:.1f} ms (median {:.3f}, longest {:.3f}), {} KiB, hash {}\n", step_,
                                 totalMs(), medianMs(), maxMs(), space_.bytes() / 1024, hash());
    }

private:
    /// Names are looked up afterwards, to keep that out of the steps' time.
    struct Event {
        int step;
        const scene::Listener* listener;
        Interactor first;
        Interactor second;
        JointId joint;
    };

    void overhear(const scene::Listener& listener) {
        const auto note = [this, &listener](const Callback& call) {
            events_.push_back({step_, &listener, call.first, call.second, call.joint});
        };
        const ListenerId handle = level_.listener(listener.id);
        if (listener.event != CbEvent::Pre) return space_.setHandler(handle, note);
        space_.setPreHandler(handle, [note, answer = level_.preHandler(listener.id)](const PreCallback& call) {
            note(call);
            return answer(call);
        });
    }

    template <class Visit>
    void forEachBody(const Visit& visit) const {
        for (const scene::Body& body : level_.scene().bodies) {
            if (const BodyId handle = level_.body(body.key); space_.contains(handle)) visit(body.id, space_[handle]);
        }
    }

    static std::string_view wordFor(const Event& event) {
        return findField(*event.listener, "event")->choices[variantOf(*event.listener)];
    }

    std::string firstOf(const Event& event) const {
        return event.joint ? level_.idOf(event.joint) : level_.idOf(event.first);
    }

    std::string hash() const { return fmt::format("{:016x}", level_.hash(space_)); }
    double totalMs() const { return std::accumulate(stepMs_.begin(), stepMs_.end(), 0.0); }
    double medianMs() const { return stepMs_.empty() ? 0 : stepMs_[stepMs_.size() / 2]; }
    double maxMs() const { return stepMs_.empty() ? 0 : stepMs_.back(); }

    Space space_;
    Level level_;
    int step_ = 0;
    std::vector<double> stepMs_; ///< Sorted.
    std::vector<Event> events_;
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
            Simulation simulation(scene, threads_);
            simulation.advance(steps_);
            return json ? simulation.json() : simulation.text();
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
