#include "rule_rows.h"

#include "qt_text.h"
#include "rule_makers.h"

#include <QCoreApplication>

namespace topple {
namespace {

using scene::Action;
using scene::Rule;
using scene::Target;
using scene::Trigger;

class Words {
    Q_DECLARE_TR_FUNCTIONS(InspectorRow)
};

QString named(const Scene& scene, Key key) {
    return key == Key::None ? Words::tr("nothing") : Words::tr("“%1”").arg(toQString(scene.idOf(key)));
}

QString occasion(const Scene& scene, const Rule& rule) {
    const QString key = toQString(rule.input);
    switch (rule.when) {
    case Trigger::Heard: return Words::tr("When %1 is heard").arg(named(scene, rule.listener));
    case Trigger::Held: return Words::tr("While %1 is held").arg(key);
    case Trigger::Pressed: return Words::tr("When %1 is pressed").arg(key);
    case Trigger::Released: return Words::tr("When %1 is let go").arg(key);
    case Trigger::Start: return Words::tr("At the start");
    case Trigger::Always: break;
    }
    return Words::tr("After every step");
}

QString object(const Scene& scene, const Rule& rule) {
    switch (rule.target) {
    case Target::First: return Words::tr("the first object");
    case Target::Second: return Words::tr("the second object");
    case Target::Tagged: return Words::tr("all with %1").arg(named(scene, rule.cbType));
    case Target::Named: break;
    }
    return named(scene, actsOnJoints(rule.type) ? rule.joint : rule.body);
}

QString deed(const Scene& scene, const Rule& rule) {
    const QString target = object(scene, rule);
    switch (rule.type) {
    case Action::Remove: return Words::tr("remove %1").arg(target);
    case Action::Impulse: return Words::tr("kick %1").arg(target);
    case Action::Push: return Words::tr("push %1").arg(target);
    case Action::Drive: return Words::tr("drive %1").arg(target);
    case Action::SwitchJoint: return Words::tr("switch %1").arg(target);
    case Action::SetJoint: return Words::tr("set %1").arg(target);
    case Action::Count: return Words::tr("add %1 to “%2”").arg(QString::number(rule.amount), toQString(rule.counter));
    case Action::Message: return Words::tr("say “%1”").arg(toQString(rule.text));
    case Action::Win: return Words::tr("win");
    case Action::Lose: return Words::tr("lose");
    case Action::Restart: break;
    }
    return Words::tr("start again");
}

} // namespace

QString ruleSentence(const Scene& scene, const Rule& rule) {
    if (rule.needs.empty()) return Words::tr("%1, %2.").arg(occasion(scene, rule), deed(scene, rule));
    return Words::tr("%1, if “%2” has reached %3, %4.")
        .arg(occasion(scene, rule), toQString(rule.needs), QString::number(rule.atLeast), deed(scene, rule));
}

bool isIdleInRules(const Section& section, std::string_view field) {
    const auto allHave = [&](std::string_view key, const auto& test) {
        const auto found = std::ranges::find(section.fields, key, [](const SharedField& it) { return it.info->key; });
        return found != section.fields.end() && !found->mixed[0] && test(found->value);
    };
    const auto noneIs = [&](std::string_view key, auto... choices) {
        return allHave(key, [&](const scene::Value& value) {
            return ((value != scene::Value(static_cast<std::int64_t>(choices))) && ...);
        });
    };
    if (field == "listener") return noneIs("when", Trigger::Heard);
    if (field == "key") return noneIs("when", Trigger::Held, Trigger::Pressed, Trigger::Released);
    if (field == "body" || field == "joint") return noneIs("target", Target::Named);
    if (field == "cbType") return noneIs("target", Target::Tagged);
    return field == "atLeast" &&
           allHave("needs", [](const scene::Value& value) { return std::get<std::string>(value).empty(); });
}

InspectorRow actionsRow(const Scene& scene, Key listener) {
    InspectorRow row{.editor = "Shapes",
                     .name = "actions",
                     .label = Words::tr("Actions"),
                     .help = Words::tr("The rules that each call sets off. Click one to edit it.")};
    for (const Rule& rule : scene.rules) {
        if (rule.when != Trigger::Heard || rule.listener != listener) continue;
        row.texts << deed(scene, rule);
        row.links.push_back({Kind::Rule, rule.key});
    }
    row.texts << Words::tr("Add…");
    return row;
}

} // namespace topple
