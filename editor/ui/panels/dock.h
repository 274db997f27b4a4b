#pragma once

#include <QObject>
#include <QVariant>
#include <QtQml/qqmlregistration.h>

#include <functional>
#include <vector>

namespace topple {

class OpenLevel;
class Preferences;

/// All that defines a panel of the dock. Its tab and its command, "panel." and its name, are made from this.
struct PanelSpec {
    QString name;
    QString title;
    QString icon;
    QString file; ///< In ui/qml, with a DockPanel at its root. It is loaded only while it shows.
    QString keys;
    std::function<int(OpenLevel&)> count; ///< Shown on its tab, unless unset or 0.
};

/// In the order of the tabs.
std::vector<PanelSpec> panelTable();

/// The panels under the canvas, of which one shows at most.
class Dock : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The workspace has one")
    Q_PROPERTY(QVariantList tabs READ tabs CONSTANT)
    Q_PROPERTY(QString shown READ shown NOTIFY changed)
    Q_PROPERTY(QString file READ file NOTIFY changed)
    Q_PROPERTY(QList<int> counts MEMBER counts_ NOTIFY countsChanged)

public:
    Dock(Preferences& preferences, QObject* parent);

    /// The name, title and icon of each panel.
    QVariantList tabs() const;
    /// Empty while the dock is collapsed, as is the next.
    QString shown() const { return open_ ? current_ : QString(); }
    QString file() const;

    void show(const QString& name) { set(name, true); }
    /// Shows the panel, or collapses the dock if it is showing.
    void toggle(const QString& name) { set(name, name != shown()); }
    /// Collapses the dock, or opens it where it last was.
    void toggle() { set(current_, !open_); }
    void refresh(OpenLevel& level);

signals:
    void changed();
    void countsChanged();

private:
    void set(const QString& name, bool open);

    Preferences& preferences_;
    std::vector<PanelSpec> panels_ = panelTable();
    QList<int> counts_;
    QString current_ = panels_.front().name;
    bool open_ = false;
};

} // namespace topple
