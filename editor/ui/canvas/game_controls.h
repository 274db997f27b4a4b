#pragma once

#include <QPointer>
#include <QQuickItem>

#include <set>

Q_MOC_INCLUDE("open_level.h")

namespace topple {

class OpenLevel;

/// The player's side of a running level: it takes the keys that the level uses, ahead of any shortcut, and the pointer
/// for its scripts, and tells what the rules have to show. It lies over the view, and stops no event of the pointer.
class GameControls : public QQuickItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(topple::OpenLevel* level READ level WRITE setLevel NOTIFY changed)
    /// Whether there is no canvas beneath it, so that it works the hand itself.
    Q_PROPERTY(bool alone MEMBER alone_ NOTIFY changed)
    Q_PROPERTY(QStringList counters MEMBER counters_ NOTIFY changed)
    Q_PROPERTY(QString message MEMBER message_ NOTIFY changed)
    Q_PROPERTY(bool won MEMBER won_ NOTIFY changed)
    Q_PROPERTY(bool lost MEMBER lost_ NOTIFY changed)

public:
    explicit GameControls(QQuickItem* parent = nullptr);

    OpenLevel* level() const;
    void setLevel(OpenLevel* level);
    /// Plays from the start, with the camera on whatever has the CbType PLAYER, or else on the whole level.
    Q_INVOKABLE void playAfresh();

signals:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    bool wants(const std::string& key) const;
    bool handleKey(QKeyEvent& event);
    void handlePointer(const QMouseEvent& event);
    void releaseAll();

    QPointer<QObject> level_;
    std::set<std::string> held_;
    QStringList counters_; ///< Names and numbers by turns.
    QString message_;
    bool alone_ = false;
    bool won_ = false;
    bool lost_ = false;
};

} // namespace topple
