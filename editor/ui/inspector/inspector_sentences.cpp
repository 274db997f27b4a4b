#include "inspector_sentences.h"

#include "engine_answers.h"
#include "inspection.h"
#include "qt_text.h"
#include "record_names.h"

#include <QCoreApplication>

namespace topple {
namespace {

class Words {
    Q_DECLARE_TR_FUNCTIONS(InspectorRow)
};

const scene::Shape& shapeAt(const Scene& scene, Ref ref) {
    return *std::ranges::find(scene.bodies.find(ref.owner)->shapes, ref.key, &scene::Shape::key);
}

QString nameOf(const Scene& scene, Ref ref) {
    if (ref.kind == Kind::Body) return toQString(scene.idOf(ref.key));
    const scene::Body& body = *scene.bodies.find(ref.owner);
    return toQString(scene::shapeName(body, static_cast<std::size_t>(&shapeAt(scene, ref) - body.shapes.data())));
}

/// One shape for each way in which those of a body or shape can interact; at most four.
std::vector<Ref> distinctShapes(const Scene& scene, Ref ref) {
    std::vector<Ref> shapes;
    std::set<std::tuple<Key, Key, Key, bool>> seen;
    for (const Ref each : shapesIn(scene, {ref})) {
        const scene::Shape& shape = shapeAt(scene, each);
        if (seen.emplace(shape.filter, shape.fluid, shape.group, shape.sensor).second) shapes.push_back(each);
        if (shapes.size() == 4) break;
    }
    return shapes;
}

QString explain(const Scene& scene, const Verdict& verdict, Ref first, Ref second) {
    const auto filterOf = [&](Ref ref) {
        const Key filter = shapeAt(scene, ref).filter;
        return filter == Key::None ? Words::tr("Default") : toQString(scene.idOf(filter));
    };
    const auto byFilters = [&](const QString& text) { return text.arg(filterOf(first), filterOf(second)); };
    const QString decider = toQString(scene.idOf(verdict.decider));
    using enum InteractionRule;
    switch (verdict.rule) {
    case SameBody: return Words::tr("never interact: they are parts of one body");
    case BothStatic: return Words::tr("never interact: both are static");
    case JointIgnores: return Words::tr("pass through each other: the joint “%1” ignores contact").arg(decider);
    case GroupIgnores: return Words::tr("pass through each other: their common group “%1” says to ignore").arg(decider);
    case Sensor:
        return byFilters(Words::tr("only sense each other: one is a sensor, and the filters “%1” and “%2” let it act"));
    case NeitherDynamic: return Words::tr("pass through each other: neither is dynamic");
    case Fluid:
        return byFilters(
            Words::tr("meet as fluid and float: one is a fluid, and the filters “%1” and “%2” let it act"));
    case Collision: return byFilters(Words::tr("collide: the filters “%1” and “%2” allow it"));
    case FiltersDisagree:
        return byFilters(Words::tr("pass through each other: the filters “%1” and “%2” do not collide"));
    }
    return {};
}

QString describe(const Scene& scene, const scene::Options& options) {
    const auto listed = [&](const std::vector<Key>& tags, const QString& joint) {
        QStringList words;
        for (const Key tag : tags) {
            namespace builtin = scene::builtin;
            words << (tag == builtin::anyBody         ? Words::tr("any body")
                      : tag == builtin::anyShape      ? Words::tr("any shape")
                      : tag == builtin::anyCompound   ? Words::tr("any compound")
                      : tag == builtin::anyConstraint ? Words::tr("any joint")
                                                      : toQString(scene.idOf(tag)));
        }
        return words.join(joint);
    };
    QString included =
        options.include.empty() ? Words::tr("(nothing yet)") : listed(options.include, Words::tr(" or "));
    if (options.exclude.empty()) return included;
    return Words::tr("%1 (but not %2)").arg(included, listed(options.exclude, Words::tr(" or ")));
}

QString preSentence(const scene::Listener& listener) {
    if (listener.oneWay) return Words::tr("Lets %1 pass one way through %2.");
    if (listener.flag == PreFlag::Ignore || listener.flag == PreFlag::IgnoreOnce)
        return Words::tr("Makes %1 and %2 ignore each other when they meet.");
    if (listener.flag) return Words::tr("Lets %1 and %2 interact when they meet.");
    return Words::tr("Asks the game whether %1 and %2 may interact, just before they do.");
}

} // namespace

QString interactionSentence(const SceneIndex& index, const Selection& selection) {
    const Scene& scene = index.scene();
    if (selection.size() != 2) return {};
    const Ref first = *selection.begin();
    const Ref second = *std::next(selection.begin());
    for (const Ref ref : selection)
        if (ref.kind != Kind::Body && ref.kind != Kind::Shape) return {};

    std::vector<Verdict> verdicts;
    QStringList sentences;
    QString whole;
    const QString pattern = Words::tr("%1 and %2 %3.");
    for (const Ref a : distinctShapes(scene, first)) {
        for (const Ref b : distinctShapes(scene, second)) {
            const std::optional<Verdict> verdict = verdictOn(index, a, b);
            if (!verdict || std::ranges::count(verdicts, *verdict) > 0) continue;
            verdicts.push_back(*verdict);
            const QString why = explain(scene, *verdict, a, b);
            sentences << pattern.arg(nameOf(scene, a), nameOf(scene, b), why);
            whole = pattern.arg(nameOf(scene, first), nameOf(scene, second), why);
        }
    }
    return verdicts.size() == 1 ? whole : sentences.join(' ');
}

QString listenerSentence(const Scene& scene, const scene::Listener& listener) {
    const QString first = describe(scene, listener.options1);
    const QString second = describe(scene, listener.options2);
    const std::array ways{Words::tr("colliding with"), Words::tr("sensing"), Words::tr("sharing a fluid with"),
                          Words::tr("touching")};
    const QString& way = ways.at(static_cast<std::size_t>(listener.interaction));
    switch (listener.event) {
    case CbEvent::Begin: return Words::tr("Hears when %1 starts %2 %3.").arg(first, way, second);
    case CbEvent::Ongoing: return Words::tr("Hears on every step while %1 is %2 %3.").arg(first, way, second);
    case CbEvent::End: return Words::tr("Hears when %1 stops %2 %3.").arg(first, way, second);
    case CbEvent::Pre: return preSentence(listener).arg(first, second);
    case CbEvent::Wake: return Words::tr("Hears when %1 wakes.").arg(first);
    case CbEvent::Sleep: return Words::tr("Hears when %1 falls asleep.").arg(first);
    case CbEvent::Break: return Words::tr("Hears when %1 breaks.").arg(first);
    }
    return {};
}

QString countText(const std::vector<Ref>& records) {
    std::map<Kind, std::size_t> counts;
    for (const Ref ref : records) ++counts[ref.kind];
    QStringList parts;
    for (const auto& [kind, count] : counts)
        parts << Words::tr("%1 %2").arg(count).arg(kindName(kind, count > 1).toLower());
    return parts.isEmpty() ? Words::tr("nothing") : parts.join(", ");
}

} // namespace topple
