#pragma once

#include "inspection.h"
#include "property_edits.h"
#include "scene_index.h"

#include <QObject>
#include <QStringList>

namespace topple {

class Insight;

/// Runs a change on each of the lists of properties that some rows show.
using PropertyAccess = std::function<void(Scene&, const std::function<void(Properties&)>&)>;

/// One line of the inspector, ready to show, and the way to change what it shows.
struct InspectorRow {
    Q_GADGET
    Q_PROPERTY(QString editor MEMBER editor)
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString help MEMBER help)
    Q_PROPERTY(QString unit MEMBER unit)
    Q_PROPERTY(QStringList texts MEMBER texts)
    Q_PROPERTY(QString placeholder MEMBER placeholder)
    Q_PROPERTY(QString icon MEMBER icon)
    Q_PROPERTY(QString material MEMBER material)
    Q_PROPERTY(QString swatch MEMBER swatch)
    Q_PROPERTY(QString note MEMBER note)
    Q_PROPERTY(QString error MEMBER error)
    Q_PROPERTY(QString extra MEMBER extra)
    Q_PROPERTY(QList<int> lit MEMBER lit)
    Q_PROPERTY(bool on MEMBER on)
    Q_PROPERTY(bool mixed MEMBER mixed)
    Q_PROPERTY(bool numeric MEMBER numeric)
    Q_PROPERTY(bool nested MEMBER nested)

public:
    QString editor; ///< Which control shows it: "Flag" for FlagControl.qml.
    QString name;   ///< Kind and key, as in "body.position"; the control's objectName.
    QString label;  ///< Without one, the control takes the whole width.
    QString help;
    QString unit;
    QStringList texts; ///< The value: one text, a vector's two, or one for each tag. A mixed part is empty.
    QString placeholder;
    QString icon;
    QString material; ///< Whose colour it shows...
    QString swatch;   ///< ...unless it has this one, as "#aarrggbb".
    QString note;
    QString error;   ///< Why the last value offered was refused.
    QString extra;   ///< A button after the control: "unfold" or "property".
    QList<int> lit;  ///< Which of `texts` are chosen.
    bool on = false; ///< Ticked, or unfolded.
    bool mixed = false;
    bool numeric = false; ///< Whether it can be scrubbed and stepped.
    bool nested = false;  ///< Whether it belongs to the record that a row above names.

    std::vector<Ref> links; ///< What each of a listener's actions selects.
    const Section* section = nullptr;
    SharedField field; ///< Its `info` is null for a row that holds no value.
    std::function<void(Scene&, const ValueChange&)> change;
    PropertyAccess properties; ///< For a property, whose name is the label, and for the row that adds them.
};

using InspectorRows = std::vector<InspectorRow>;

/// Lays out the sections, which must outlive the rows. `unfolded` has the names of the rows that are.
InspectorRows layOut(const std::vector<Section>& sections, const Selection& selection, const SceneIndex& index,
                     const Insight& insight, const std::set<QString>& unfolded);

/// A row that shows the field, and has no `change` yet.
InspectorRow valueRow(const SharedField& field, const Scene& scene);

/// A row that adds properties, and one for each name in any of the lists. An edit reaches them all.
InspectorRows propertyRows(const scene::FieldInfo& info, const std::vector<Properties>& lists,
                           const PropertyAccess& access, const Scene& scene);

/// A row for each parameter of the behaviours that all the section's bodies have. An edit overrides it on each.
InspectorRows overrideRows(const Section& section, const Scene& scene);

/// The rows for a symbolic joint's "source", "bodies" or "parameters".
InspectorRows symbolicRows(const Section& section, const SharedField& field, const Scene& scene);

} // namespace topple
