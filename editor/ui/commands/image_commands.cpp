#include "commands.h"

#include "image_edits.h"
#include "image_paths.h"
#include "image_selection.h"
#include "qt_text.h"
#include "workspace.h"

#include <QPointer>

namespace topple {
namespace {

const scene::Image* inHand(Workbench& bench) {
    return editable(bench) ? imageInHand(bench.index(), bench.document.selection()) : nullptr;
}

/// Starts in `folder` if there is such a folder, and else in the level's.
void chooseImage(Workspace& workspace, FileChooser::Request request, const std::filesystem::path& folder,
                 std::function<void(LevelImages&, const QString&)> then) {
    const bool exists = QFileInfo(fromPath(folder)).isDir();
    request.folder = fromPath(exists ? folder : workspace.level()->bench().document.path().parent_path());
    request.suffixes = QStringList{"png", "jpg", "jpeg"};
    request.then = [images = QPointer(workspace.level()->images()), then = std::move(then)](const QString& path) {
        if (images) then(*images, path);
    };
    workspace.files()->choose(std::move(request));
}

void add(Workspace& workspace) {
    Workbench& bench = workspace.level()->bench();
    const auto& others = bench.document.scene().images;
    const Selection& selection = bench.document.selection();
    const Key body =
        selection.size() == 1 && selection.begin()->kind == Kind::Body ? selection.begin()->key : Key::None;
    const QString title = body == Key::None
                              ? Command::tr("Add a backdrop")
                              : Command::tr("Add art to %1").arg(toQString(bench.document.scene().idOf(body)));
    chooseImage(workspace, {.title = title, .verb = Command::tr("Add")},
                fileOf(others.empty() ? "" : others[others.size() - 1].path).parent_path(),
                [body, place = bench.camera.center](LevelImages& images, const QString& path) {
                    images.add({path}, place, body);
                });
}

void relink(Workspace& workspace) {
    const scene::Image& image = *inHand(workspace.level()->bench());
    const std::filesystem::path file = fileOf(image.path);
    chooseImage(workspace,
                {.title = Command::tr("Relink %1").arg(toQString(image.id)),
                 .verb = Command::tr("Relink"),
                 .name = fromPath(file.filename())},
                file.parent_path(),
                [key = image.key](LevelImages& images, const QString& path) { images.relink(key, path); });
}

void trace(Workspace& workspace) {
    OpenLevel& level = *workspace.level();
    level.images()->tracer()->begin(inHand(level.bench())->key);
}

void attachTo(Workbench& bench, Key body) {
    bench.document.edit(body == Key::None ? Phrase("Detach Image") : Phrase("Attach Image"),
                        [body](Scene& scene, Selection& selection) {
                            for (const Ref image : imagesIn(selection)) attachImage(scene, image.key, body);
                            if (body != Key::None) selection = {{Kind::Body, body}};
                        });
}

Key target(Workbench& bench) {
    return bodyToAttachTo(bench.index(), bench.document.selection());
}

void detach(Workbench& bench) {
    if (const scene::Image* image = inHand(bench)) bench.document.select({{Kind::Image, image->key}});
    attachTo(bench, Key::None);
}

bool detachable(Workbench& bench) {
    if (const scene::Image* image = inHand(bench)) return image->body != Key::None;
    return editable(bench) && std::ranges::any_of(imagesIn(bench.document.selection()), [&](Ref ref) {
               const scene::Image* image = bench.document.scene().images.find(ref.key);
               return image && image->body != Key::None;
           });
}

} // namespace

Commands imageCommands() {
    const auto hasImage = [](Workbench& bench) { return inHand(bench) != nullptr; };
    Commands table{
        {.name = "add.image",
         .text = Command::tr("Image…"),
         .icon = "image",
         .keys = "Shift+I",
         .run = add,
         .enabled = editable,
         .startsGroup = true},
        {.name = "edit.traceImage",
         .text = Command::tr("Trace Image"),
         .icon = "trace",
         .keys = "Shift+T",
         .run = trace,
         .enabled = hasImage,
         .startsGroup = true},
        {"edit.attachImage", Command::tr("Attach Image to Body"), "attach", "",
         onLevel([](Workbench& bench) { attachTo(bench, target(bench)); }),
         [](Workbench& bench) { return editable(bench) && target(bench) != Key::None; }},
        {"edit.detachImage", Command::tr("Detach Image"), "detach", "", onLevel(detach), detachable},
        {"edit.relinkImage", Command::tr("Relink Image…"), "", "", relink, hasImage},
        {.name = "view.images",
         .text = Command::tr("Show Images"),
         .icon = "image",
         .keys = "Alt+I",
         .run = onLevel([](Workbench& bench) { bench.images().setShown(!bench.images().shown()); }),
         .checked = [](Workbench& bench) { return bench.images().shown(); }},
    };
    for (CommandSpec& spec : table)
        if (spec.name.startsWith("edit.")) spec.submenu = Command::tr("Image");
    return table;
}

} // namespace topple
