#pragma once

#include "chart.h"

#include <QPointer>
#include <QQuickItem>

Q_MOC_INCLUDE("theme.h")
Q_MOC_INCLUDE("workspace.h")

namespace topple {

class OpenLevel;
class Theme;
class Workspace;

/// The curves of the Plots panel. Their labels are for QML to lay out round it.
class PlotView : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(topple::OpenLevel* level READ level WRITE setLevel NOTIFY levelChanged)
    Q_PROPERTY(topple::Theme* theme MEMBER theme_ WRITE setTheme REQUIRED)
    Q_PROPERTY(int quantity READ quantity WRITE setQuantity NOTIFY changed)
    Q_PROPERTY(QVariantList timeTicks MEMBER timeTicks_ NOTIFY ticksChanged)
    Q_PROPERTY(QVariantList valueTicks MEMBER valueTicks_ NOTIFY ticksChanged)
    Q_PROPERTY(QVariantList legend MEMBER legend_ NOTIFY changed)
    Q_PROPERTY(QString unit MEMBER unit_ NOTIFY changed)
    Q_PROPERTY(QString moment MEMBER moment_ NOTIFY changed)
    Q_PROPERTY(QString note MEMBER note_ NOTIFY changed)

public:
    explicit PlotView(QQuickItem* parent = nullptr);

    OpenLevel* level() const;
    void setLevel(OpenLevel* level);
    void setTheme(Theme* theme);
    /// A Quantity.
    int quantity() const { return static_cast<int>(quantity_); }
    void setQuantity(int quantity);

    /// Reads out the step at `x`; or, if that is negative, the present one.
    Q_INVOKABLE void pointAt(double x);
    /// These two stay within what has been played.
    Q_INVOKABLE void seekAt(double x);
    Q_INVOKABLE void seekBy(int steps);
    /// Asks where to, and writes the curves as they are now.
    Q_INVOKABLE void exportCsv(topple::Workspace* workspace) const;

signals:
    void levelChanged();
    void ticksChanged();
    void changed();

protected:
    void geometryChange(const QRectF& now, const QRectF& before) override;
    void updatePolish() override;
    QSGNode* updatePaintNode(QSGNode* old, UpdatePaintNodeData* data) override;

private:
    void suitSubjects(const std::vector<Ref>& subjects);
    void label(std::uint64_t cursor);
    void seek(std::uint64_t step);

    QPointer<QObject> level_;
    Theme* theme_ = nullptr;
    Quantity quantity_ = Quantity::Speed;
    std::vector<Ref> subjects_;
    double pointerX_ = -1;
    Chart chart_;
    DrawList list_;
    QVariantList timeTicks_; ///< The text and place of each, as with the next.
    QVariantList valueTicks_;
    QVariantList legend_; ///< The name, color and value of each curve.
    QString unit_;
    QString moment_;
    QString note_; ///< Why there is nothing to show, if there is not.
};

} // namespace topple
