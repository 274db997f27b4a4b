#pragma once

#include "prompt.h"
#include "row_model.h"

#include <QDir>

namespace topple {

struct FileRow {
    Q_GADGET
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(bool folder MEMBER folder)
    Q_PROPERTY(QString modified MEMBER modified)

public:
    QString name;
    bool folder = false;
    QString modified;
};

/// The file dialog, whose rows are a folder's entries. Qt 6.4's own overwrites without asking and ignores Enter.
class FileChooser : public topple::RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The workspace has one")
    Q_PROPERTY(bool open READ isOpen NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString verb READ verb NOTIFY changed)
    Q_PROPERTY(QString folder READ folder NOTIFY changed)
    Q_PROPERTY(QString error MEMBER error_ NOTIFY changed)

public:
    struct Request {
        QString title;
        QString verb;         ///< For the button.
        QStringList suffixes; ///< Without dots. When saving, the first is added to a name that has none of them.
        bool saving = false;
        QString folder; ///< If empty, the one that was last shown.
        QString name;
        std::function<void(const QString& path)> then;

        /// For saving in the folder of `like`, with its name but another ending.
        static Request writing(const std::filesystem::path& like, const QString& suffix);
    };

    explicit FileChooser(Prompt& prompt) : RowModel(FileRow::staticMetaObject), prompt_(prompt) {}

    void choose(Request request);
    /// Takes a name or a path, which may start with ~. A folder is entered, and a file ends the dialog.
    Q_INVOKABLE void offer(const QString& text);
    Q_INVOKABLE void cancel();
    Q_INVOKABLE QString nameAt(int row) const { return entries_.value(row).fileName(); }

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(entries_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;
    bool isOpen() const { return request_.then != nullptr; }
    QString title() const { return request_.title; }
    QString verb() const { return request_.verb; }
    QString folder() const { return QDir::toNativeSeparators(folder_.absolutePath()); }

signals:
    void changed();
    /// What the name box should now hold.
    void nameSuggested(const QString& name);

private:
    void enter(const QString& folder);
    void refuse(const QString& reason);
    void finish(const QString& path);

    Prompt& prompt_;
    Request request_;
    QDir folder_;
    QFileInfoList entries_;
    QString error_;
};

} // namespace topple
