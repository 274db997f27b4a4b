#pragma once

#include "draw_list.h"
#include "gauges.h"
#include "overlays.h"
#include "pair_study.h"
#include "playback.h"

namespace topple {

class Recollection;
class Workbench;

/// Asks the simulation's thread for just what the overlays, plots and pair inspector need, and keeps the answers.
class Monitor {
public:
    /// The most bodies and joints of a selection that are plotted and trailed.
    static constexpr std::size_t maxSubjects = 16;
    static constexpr double trailSeconds = 3;

    /// `wake` is called on another thread when `follow` has something new to take in.
    explicit Monitor(std::function<void()> wake = {});
    ~Monitor();

    bool plotting = false;               ///< Whether the plots are on show.
    bool inspectingPair = false;         ///< Whether the pair inspector is.
    std::optional<std::size_t> onlyAxis; ///< The one of the pair's axes to draw, if not all.

    /// Takes in the observations of a poll. `follow` must come next.
    void take(std::span<Playback::Observation> observations);
    /// Catches up with any change to the bench, or to the members above.
    void follow(Workbench& bench);

    /// The step itself, and then the selected bodies and joints; none unless they are plotted or trailed.
    const std::vector<Ref>& subjects() const { return asked_.subjects; }
    const Readings& readings() const { return readings_; }
    /// Whether earlier steps are being played again, to read them.
    bool recollecting() const { return recollection_ != nullptr; }
    const Sketch& sketch() const { return sketch_; }
    const std::optional<PairStudy>& study() const { return study_; }

    /// In screen pixels.
    void draw(const Workbench& bench, DrawList& list, const Palette& palette, double pixelRatio) const;

private:
    struct Question {
        Overlays overlays;
        Aabb view;
        std::vector<Ref> subjects;
        std::optional<RefPair> pair;

        friend bool operator==(const Question&, const Question&) = default;
    };
    struct Answer;

    Question questionFor(Workbench& bench) const;
    void ask(Playback& playback, Question question);
    void forgetReadings();
    void recollect(const Playback& playback);
    void studyPair(const Workbench& bench);

    std::function<void()> wake_;
    Question asked_;
    Sketch sketch_;
    std::vector<PairContact> contacts_;
    std::optional<PairStudy> study_;
    bool studyStale_ = false;
    Scene studied_;
    std::shared_ptr<const Frame> studiedFrame_;

    Readings readings_;
    std::optional<Scene> start_; ///< Of the run.
    std::unique_ptr<Recollection> recollection_;
    std::uint64_t recollectedTo_ = 0; ///< What it finds after this step has since been played otherwise.
    bool cannotRecollect_ = false;
    std::vector<std::unique_ptr<Recollection>> cancelled_;
};

} // namespace topple
