#pragma once

#include "drops.h"
#include "level_model.h"
#include "level_outline.h"
#include "library.h"
#include "outliner_row.h"

namespace topple {

class Document;

/// The rows of the level's tree or of its library. They are read from the scene as they come into view.
class OutlinerModel : public topple::LevelModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool library READ library WRITE setLibrary NOTIFY viewChanged)
    Q_PROPERTY(QString search READ search WRITE setSearch NOTIFY viewChanged)
    Q_PROPERTY(int cursor READ cursor NOTIFY cursorChanged)

public:
    OutlinerModel();

    int rowCount(const QModelIndex& = {}) const override { return rows_; }
    QVariant data(const QModelIndex& index, int role) const override;

    bool library() const { return showsLibrary_; }
    void setLibrary(bool library);
    QString search() const { return search_; }
    void setSearch(const QString& words);
    /// The row that the keys act on, or -1.
    int cursor() const { return cursorRow_; }

    /// Selects a row: alone, with Ctrl in addition, with Shift all from the last one. A layer becomes the current one.
    Q_INVOKABLE void activate(int row, int modifiers);
    /// Moves the cursor, and leaves the selection as it is.
    Q_INVOKABLE void point(int row);
    Q_INVOKABLE bool isSelected(int row) const;
    /// Selects all that the search itself has found.
    Q_INVOKABLE void selectFound();
    Q_INVOKABLE void toggleFold(int row);
    /// The Left key folds the cursor's row, or goes to its parent. Right unfolds it, or goes to its first child.
    Q_INVOKABLE void stepOut();
    Q_INVOKABLE void stepIn();
    Q_INVOKABLE void toggleHidden(int row) { toggle(row, &scene::Layer::hidden); }
    Q_INVOKABLE void toggleLocked(int row) { toggle(row, &scene::Layer::locked); }

    /// The id that renaming starts from; undefined if the row cannot be renamed now.
    Q_INVOKABLE QVariant nameIn(int row) const;
    /// Renames the cursor's record. Returns why not, or nothing.
    Q_INVOKABLE QString rename(const QString& id);

    /// What dropping the selection there would do: `y` and `depth` of its mark, `into`, `refused` and `text`.
    /// Places are measured in rows from the top.
    Q_INVOKABLE QVariantMap aim(double place) const;
    Q_INVOKABLE void dropOn(double place);
    /// Moves the selection above the row before the cursor's, or below the one after, among its siblings.
    Q_INVOKABLE void shift(int direction);

    /// The layers that the selection could move to, topmost first; none if it cannot.
    Q_INVOKABLE QStringList layerNames() const;
    Q_INVOKABLE void moveToLayer(int nameIndex);

signals:
    void viewChanged();
    void cursorChanged();
    /// This row should come into view.
    void revealed(int row);

private:
    void refresh() override;
    void followSelection();
    void showRows();
    Outline& outline();
    const Outline& outline() const;
    const Document& document() const;
    bool mayEdit() const;
    std::optional<Ref> refIn(int row) const;
    void select(Selection selection);
    void toggle(int row, bool scene::Layer::* flag);
    Drop dropFor(double place) const;
    void perform(const Drop& drop);

    QPointer<QObject> shown_; ///< The level that the outlines are of.
    LevelOutline tree_;
    LibraryOutline library_;
    bool showsLibrary_ = false;
    QString search_;
    int rows_ = 0;
    Selection selection_;
    Key currentLayer_{};
    Ref cursor_;
    Ref anchor_; ///< Where a range starts.
    int cursorRow_ = -1;
    mutable int describedRow_ = -1; ///< A view asks for each role of a row in turn.
    mutable OutlinerRow described_;
};

} // namespace topple
