#include "monitor.h"

#include "physics_glyphs.h"
#include "recollection.h"
#include "workbench.h"

namespace topple {
namespace {

std::vector<Ref> subjectsIn(Workbench& bench) {
    const Selection& selection = bench.working().selection();
    const bool hasCompound = std::ranges::binary_search(selection, Kind::Compound, {}, &Ref::kind);
    std::vector<Ref> subjects{Ref{}};
    for (const Ref ref : hasCompound ? bench.load().records : selection) {
        if (subjects.size() > Monitor::maxSubjects) break;
        const Ref subject = ref.kind == Kind::Shape ? Ref{Kind::Body, ref.owner} : ref;
        const bool measurable = subject.kind == Kind::Body || subject.kind == Kind::Joint;
        if (measurable && std::ranges::count(subjects, subject) == 0) subjects.push_back(subject);
    }
    return subjects;
}

/// A little more than is visible, and the same as before if that will do, so that a pan seldom needs a new question.
Aabb cover(const Aabb& visible, const Aabb& before) {
    const bool willDo = before.contains(visible) && length(before.size()) < 2 * length(visible.size());
    return willDo ? before : visible.inflated(length(visible.size()) / 10);
}

} // namespace

struct Monitor::Answer {
    std::shared_ptr<const Question> question;
    Sketch sketch;
    std::vector<std::pair<Ref, Reading>> readings;
    std::vector<PairContact> contacts;
};

Monitor::Monitor(std::function<void()> wake) : wake_(std::move(wake)) {}

Monitor::~Monitor() = default;

void Monitor::take(std::span<Playback::Observation> observations) {
    for (Playback::Observation& observation : observations) {
        auto* answer = std::any_cast<Answer>(&observation.value);
        if (!answer) continue;
        // One may still be on its way when the question changes.
        const Question& question = *answer->question;
        if (question.overlays == asked_.overlays) sketch_ = std::move(answer->sketch);
        if (question.pair == asked_.pair) contacts_ = std::move(answer->contacts);
        if (question.subjects == asked_.subjects)
            for (const auto& [subject, reading] : answer->readings) readings_.add(subject, reading);
        studyStale_ = true;
    }
}

void Monitor::follow(Workbench& bench) {
    if (Question question = questionFor(bench); question != asked_) ask(bench.playback, std::move(question));
    if (bench.playback.frame()) {
        if (!start_) start_ = bench.playback.started();
        readings_.dropAfter(bench.playback.end());
        recollect(bench.playback);
    } else if (std::exchange(start_, std::nullopt)) {
        forgetReadings();
        sketch_ = {};
        contacts_.clear();
    }
    std::erase_if(cancelled_, [](const auto& recollection) { return recollection->done(); });
    studyPair(bench);
}

Monitor::Question Monitor::questionFor(Workbench& bench) const {
    Question question{.overlays = bench.options.overlays};
    if (question.overlays.has(Overlay::Trails)) question.overlays.toggle(Overlay::Trails);
    if (question.overlays.any()) question.view = cover(bench.camera.visible(), asked_.view);
    if (plotting || bench.options.overlays.has(Overlay::Trails)) question.subjects = subjectsIn(bench);
    if (inspectingPair) question.pair = pairIn(bench.working().selection());
    return question;
}

void Monitor::ask(Playback& playback, Question question) {
    if (question.subjects != asked_.subjects) forgetReadings();
    if (!question.overlays.any()) sketch_ = {};
    if (question.pair != asked_.pair) {
        contacts_.clear();
        onlyAxis.reset();
        studyStale_ = true;
    }
    asked_ = std::move(question);
    if (asked_ == Question{}) return playback.observe({});
    playback.observe([asked = std::make_shared<const Question>(asked_)](Simulation& simulation) {
        const Game& game = simulation.game();
        Answer answer{asked, topple::sketch(game, asked->overlays, asked->view)};
        for (const Ref subject : asked->subjects)
            if (const auto reading = readGauges(game, subject)) answer.readings.emplace_back(subject, *reading);
        if (asked->pair) answer.contacts = contactsBetween(game.space(), game.level(), *asked->pair);
        return std::any(std::move(answer));
    });
}

void Monitor::forgetReadings() {
    readings_ = {};
    cannotRecollect_ = false;
    if (!recollection_) return;
    recollection_->cancel();
    cancelled_.push_back(std::move(recollection_));
}

void Monitor::recollect(const Playback& playback) {
    recollectedTo_ = std::min(recollectedTo_, playback.end());
    if (recollection_ && recollection_->done()) {
        for (const Ref subject : asked_.subjects) readings_.fillIn(subject, recollection_->readings(), recollectedTo_);
        cannotRecollect_ = recollection_->failed();
        recollection_.reset();
    }
    // The step itself is read whenever anything is, so its track tells what has been missed.
    const std::size_t read = readings_.of({}).size();
    const bool missing = read > 0 && read <= playback.end() && read < Readings::capacity;
    const bool wanted = plotting || asked_.subjects.size() > 1;
    if (!wanted || !missing || recollection_ || cannotRecollect_) return;
    recollectedTo_ = playback.end();
    recollection_ = std::make_unique<Recollection>(
        Recollection::Request{*start_, playback.startedScripts(), playback.log(), asked_.subjects, recollectedTo_},
        wake_);
}

void Monitor::studyPair(const Workbench& bench) {
    if (!asked_.pair) return study_.reset();
    const SceneIndex& index = bench.index();
    const auto& frame = bench.playback.frame();
    if (!studyStale_ && frame == studiedFrame_ && index.scene() == studied_) return;
    studyStale_ = false;
    studied_ = index.scene();
    studiedFrame_ = frame;
    study_ =
        topple::studyPair(index, frame.get(), *asked_.pair, frame ? contacts_ : firstContacts(index, *asked_.pair));
}

void Monitor::draw(const Workbench& bench, DrawList& list, const Palette& palette, double pixelRatio) const {
    Painter painter(list, bench.camera.view(), pixelRatio);
    if (const Frame* frame = bench.playback.frame().get()) {
        const auto steps = static_cast<std::uint64_t>(std::ceil(trailSeconds * frame->scene.space.stepRate));
        for (const Ref subject : asked_.subjects)
            if (subject.kind == Kind::Body && bench.options.overlays.has(Overlay::Trails))
                drawTrail(painter, readings_.of(subject), frame->step, steps, colorOf(Overlay::Trails, palette));
        drawSketch(painter, sketch_, bench.index(), *frame, palette);
    }
    if (study_) drawStudy(painter, *study_, onlyAxis, palette);
}

} // namespace topple
