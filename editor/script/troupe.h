#pragma once

#include "interpreter.h"

#include <bitset>

namespace topple {

/// The instances of a run's behaviours: it makes them as the scene gains them, and calls their hooks in order.
class Troupe final : public Scripts {
public:
    Troupe(const Scene& scene, std::filesystem::path sceneFile, const ScriptConsole& console);

    void beforeStep(Simulation& simulation) override;
    void afterStep(Simulation& simulation) override;
    void describe(Simulation& simulation, Frame& frame) override;
    Saved save() override;
    void restore(Simulation& simulation, const Saved& saved) override;

private:
    /// The first four are in the order of CbEvent.
    enum Hook : std::uint8_t { OnBegin, OnOngoing, OnEnd, OnPre, Init, Update, Draw, HookCount };

    struct Actor {
        Key behaviour{};
        Key body{}; ///< None on the level.
        const Interpreter::Module* module = nullptr;
        QJSValue instance;
        std::bitset<HookCount> hooks;
    };
    using Actors = std::vector<std::shared_ptr<const Actor>>;

    /// Two bodies that meet, as the first sees it.
    struct Touch {
        Hook hook = OnBegin;
        Key first{};
        Key second{};
        InteractionType type = InteractionType::Any;
        Vec2 point;
        Vec2 normal;
        double impulse = 0;
    };

    /// A copy is a snapshot of all but what lies inside the instances.
    struct Cast {
        Actors actors;                ///< In the order that they run.
        std::map<Key, Actors> byBody; ///< The same.
        Scene scene;                  ///< What they were made for.
        /// For each hook that has a listener, the CbType of the bodies that it hears of.
        std::array<std::optional<CbType>, OnPre + 1> tags;
    };

    struct Kept {
        std::weak_ptr<const void> ticket;
        std::shared_ptr<const Cast> cast;
        ScriptStage::State state;
        QJSValue data;
    };

    std::vector<ApiEntry> ownApi();
    const Interpreter::Module& moduleOf(const scene::Behaviour& behaviour);
    bool isAlive(const Actor& actor) const;
    void followScene();
    /// Makes and starts the instances that these bodies lack, and drops those that are no longer called for.
    void recast(const std::vector<Key>& bodies);
    void listenFor(Cast& cast, const Actor& actor);
    QJSValue run(const Actor& actor, Hook hook, const QJSValue& a = {}, const QJSValue& b = {});
    void runAll(Hook hook, const QJSValue& argument);

    bool isOurs(const Callback& call) const { return stepping_ == &call.space; }
    Touch touchOf(const Callback& call, const std::vector<Arbiter>& arbiters) const;
    /// Calls the hook of both bodies' instances, and returns their answer: false if any says so.
    std::optional<bool> announce(const Touch& touch);
    std::optional<PreFlag> ask(const PreCallback& call);
    void moveInDepth();

    std::filesystem::path sceneFile_;
    ScriptStage stage_;
    Interpreter interpreter_;
    std::shared_ptr<const Cast> cast_ = std::make_shared<Cast>();
    /// Values of the engine must stay on its thread and go before it does, so a snapshot is only a ticket for one.
    std::map<const void*, Kept> kept_;
    std::vector<Touch> touches_;
    const Space* stepping_ = nullptr;
    std::uint64_t restarts_ = 0;
    std::exception_ptr failure_; ///< Of an onPre in this step.
    /// Copies of the Space share its handlers, and may outlive this.
    std::shared_ptr<Troupe*> self_ = std::make_shared<Troupe*>(this);
};

} // namespace topple
