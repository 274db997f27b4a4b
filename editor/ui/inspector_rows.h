#pragma once

#include "inspection.h"
#include "scene_index.h"

#include <QObject>
#include <QStringList>

namespace topple {

/// One line of the inspector, ready to show.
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
    Q_PROPERTY(QString note MEMBER note)
    Q_PROPERTY(QString error MEMBER error)
    Q_PROPERTY(bool on MEMBER on)
    Q_PROPERTY(bool mixed MEMBER mixed)

public:
    QString editor; ///< Which control FieldRow.qml shows.
    QString name;   ///< Kind and key, as in "body.position"; the control's objectName.
    QString label;
    QString help;
    QString unit;
    QStringList texts; ///< The value: one text, a vector's two, or one for each tag. A mixed part is empty.
    QString placeholder;
    QString icon;
    QString material; ///< Whose colour the icon takes.
    QString note;
    QString error; ///< Why the last value offered was refused.
    bool on = false;
    bool mixed = false;

    std::size_t section = 0;
    const SharedField* field = nullptr; ///< Null for a row that is not a field's.
};

/// Lays out the sections. Seldom-used fields are left out, but for the kinds in `unfolded`.
std::vector<InspectorRow> layOut(const std::vector<Section>& sections, const SceneIndex& index,
                                 const std::set<Kind>& unfolded);

} // namespace topple
