#pragma once

#include "exporting.h"
#include "problem_list.h"
#include "task.h"

#include <set>

namespace topple {

class Workspace;

/// The Export panel: how the current level is to be written, with a row for each thing that would not carry over.
class Exporter : public topple::RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The workspace has one")
    Q_PROPERTY(QStringList formats READ formats CONSTANT)
    Q_PROPERTY(int format READ format NOTIFY changed)
    Q_PROPERTY(QString file READ file NOTIFY changed)
    Q_PROPERTY(bool inMetres READ inMetres NOTIFY changed)
    Q_PROPERTY(QString pixelsPerMetre READ pixelsPerMetre NOTIFY changed)
    Q_PROPERTY(bool copyImages READ copyImages NOTIFY changed)
    Q_PROPERTY(bool checked READ checked NOTIFY changed)

public:
    explicit Exporter(Workspace& workspace);

    /// Keeps the rows up to date while the panel shows.
    void refresh();
    /// Takes the settings that the level remembers for that format.
    Q_INVOKABLE void chooseFormat(int index);
    Q_INVOKABLE void setPixelsPerMetre(const QString& text);
    Q_INVOKABLE void setCopyImages(bool copy);
    /// Selects what a row is about, and brings it into view.
    Q_INVOKABLE void activate(int row);

    /// Shows the panel, and gives it the keyboard.
    void show();
    /// Exports, and takes it that the rows have been read. It asks for a file if told to, or if there is none yet.
    Q_INVOKABLE void exportAsListed(bool elsewhere);
    /// With the settings of the level's latest export.
    void exportAgain();

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(report_.notices.size()); }
    QVariant data(const QModelIndex& index, int role) const override;
    static QStringList formats();
    int format() const;
    QString file() const;
    bool inMetres() const { return settings_.type == scene::ExportType::Rube; }
    QString pixelsPerMetre() const { return QString::number(settings_.pixelsPerMetre, 'g', 12); }
    bool copyImages() const { return settings_.copyImages; }
    bool checked() const { return !checking_.busy() && !pause_.isActive(); }

signals:
    void changed();
    void focusWanted();

private:
    struct Report {
        Scene scene;
        std::vector<Notice> notices;
        bool refused = false; ///< Then the one notice says why.
    };

    const Scene& level() const;
    void exportAs();
    void exportNow();
    void followLevel();
    void recheck();
    void check();
    void list(Report report);
    void confirm(const scene::Export& settings, const std::shared_ptr<const ExportPlan>& plan);
    void write(const scene::Export& settings, const std::shared_ptr<const ExportPlan>& plan);
    void perform(const scene::Export& settings);

    Workspace& workspace_;
    scene::Export settings_;
    scene::List<scene::Export> remembered_; ///< The level's, as last seen.
    std::optional<Scene> seen_;             ///< What the rows are of, or will be.
    Report report_;
    /// What the user has agreed to lose of this level, which is no reason to stop an export.
    std::set<std::pair<scene::ExportType, std::string>> known_;
    QTimer pause_;
    Task checking_;
};

} // namespace topple
